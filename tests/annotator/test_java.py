"""With no Java on the PATH, against a local stand-in for the index of Java builds."""

import functools
import http.server
import json
import shutil
import ssl
import subprocess
import sys
import tarfile
import tempfile
import threading

import pytest
import trustme

from eventmill.annotator.corenlp import java as java_finding
from eventmill.annotator.corenlp.install import install
from eventmill.annotator.corenlp.java import FETCHED, find_java
from eventmill.annotator.corenlp.process import JavaProcess
from eventmill.core.errors import ParserError
from eventmill.core.settings import load_settings
from tests.needs import need


@pytest.fixture
def vendor(tmp_path, monkeypatch):
    """The URL of an HTTPS server of `tmp_path`, and the real Java that has been hidden."""
    real, authority, context = find_java(), trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    need(shutil.which("sh"), "This test needs a POSIX shell.")
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"https://127.0.0.1:{server.server_port}"
        monkeypatch.delenv("JAVA_HOME", raising=False)
        for name, value in {
            "PATH": tmp_path,
            "REQUESTS_CA_BUNDLE": tmp_path / "authority.pem",
            "CJDK_INDEX_URL": f"{url}/index.json",
            "CJDK_OS": "linux",
            "CJDK_ARCH": "amd64",
        }.items():
            monkeypatch.setenv(name, str(value))
        monkeypatch.setattr(java_finding, "user_cache_path", lambda _: tmp_path / "cache")
        yield url, real
        server.shutdown()


@pytest.fixture
def offered(vendor, tmp_path):
    url, real = vendor
    (tmp_path / "launcher").write_text(f'#!/bin/sh\nexec "{real}" "$@"\n')
    (tmp_path / "launcher").chmod(0o755)
    with tarfile.open(tmp_path / "jre.tgz", "w:gz") as archive:
        archive.add(tmp_path / "launcher", "jre/bin/java")
    name, version = FETCHED.split(":")
    index = {"linux": {"amd64": {f"jdk@{name}": {f"{version}.0.1": f"tgz+{url}/jre.tgz"}}}}
    (tmp_path / "index.json").write_text(json.dumps(index))


def test_a_java_is_fetched(offered, tmp_path):
    java = find_java()
    assert java.startswith(str(tmp_path / "cache"))
    assert b"version" in subprocess.run([java, "-version"], capture_output=True, check=True).stderr


def test_a_fetched_java_needs_the_vendor_no_more(offered, tmp_path, monkeypatch):
    java = find_java()
    (tmp_path / "index.json").unlink()
    monkeypatch.setenv("CJDK_INDEX_TTL", "0")
    assert find_java() == java


def test_a_download_that_was_cut_off_holds_up_no_later_one(offered, tmp_path):
    dying = """if True:
        import os, pathlib, sys
        from cjdk import _download
        from eventmill.annotator.corenlp import java
        _download.download_and_extract = lambda *_, **__: os._exit(9)
        java._fetch(pathlib.Path(sys.argv[1]))"""
    assert subprocess.run([sys.executable, "-c", dying, tmp_path / "cache" / "java"]).returncode == 9
    assert list(tmp_path.glob("cache/**/fetching/jdks/*"))
    assert find_java().startswith(str(tmp_path / "cache"))


def test_a_class_that_java_cannot_find_is_not_blamed_on_memory(tmp_path):
    with pytest.raises(ParserError, match="another Java"):
        JavaProcess(find_java(), [tmp_path / "Дмитрий"], threads=1, timeout=1).url()


def test_java_starts_from_folders_whose_letters_the_locale_lacks(tmp_path, monkeypatch):
    home = tmp_path / "Дмитрий"
    shutil.copytree(install(load_settings().corenlp_dir)[0], home)
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    process = JavaProcess(
        find_java(), install(str(home)), threads=1, timeout=1, properties={"annotators": "tokenize,pos"}
    )
    try:
        assert process.url().startswith("http://")
    finally:
        process.stop()


def test_when_none_can_be_fetched_the_cure_is_named(vendor):
    with pytest.raises(ParserError, match=r"no Java .* JAVA_HOME"):
        find_java()
