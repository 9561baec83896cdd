import functools
import http.server
import os
import shutil
import threading

import pytest

from eventmill.annotator.corenlp.install import PARTS, install
from eventmill.annotator.extractor import install as encoder
from eventmill.core.errors import ExtractorError, ParserError
from infra.stack.process import free_port

JAR = PARTS[0]


@pytest.fixture(scope="module")
def fetched():
    return install(os.environ.get("EVENTMILL_CORENLP_DIR"))[0]


@pytest.fixture
def mirror(tmp_path):
    """An empty Maven repository: its URL, and where the main jar would lie in it."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    (tmp_path / "mirror" / JAR.archive).parent.mkdir(parents=True)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", tmp_path / "mirror" / JAR.archive
        server.shutdown()


def test_a_copied_folder_needs_no_network_and_a_damaged_file_is_fetched_again(fetched, mirror, tmp_path):
    folder = shutil.copytree(fetched, tmp_path / "copy")
    assert install(str(folder), mirror[0])[0] == folder.resolve()
    (folder / JAR.name).write_bytes(b"cut short")
    shutil.copy(fetched / JAR.name, mirror[1])
    install(str(folder), mirror[0])
    assert (folder / JAR.name).stat().st_size == JAR.size


def test_a_wrong_download_is_never_kept(mirror, tmp_path):
    mirror[1].write_bytes(b"<html>Please log in to the hotel's network</html>")
    with pytest.raises(ParserError, match=r"wrong checksum.*--corenlp-dir"):
        install(str(tmp_path / "corenlp"), mirror[0])
    assert not (tmp_path / "corenlp" / JAR.name).exists()


def test_a_failed_download_names_the_cause(mirror, tmp_path):
    with pytest.raises(ParserError, match="answered 404"):
        install(str(tmp_path / "corenlp"), mirror[0])
    with pytest.raises(ParserError, match=r"connection to 127\.0\.0\.1 failed\. Check the network"):
        install(str(tmp_path / "corenlp"), f"http://127.0.0.1:{free_port()}")


def test_the_encoder_works_from_a_copied_folder_and_a_failed_download_offers_the_ways_out(mirror, tmp_path):
    folder = shutil.copytree(encoder.install(), tmp_path / "copy")
    assert encoder.install(str(folder), mirror[0]) == folder.resolve()
    (folder / encoder.TOKENIZER).write_bytes(b"cut short")
    with pytest.raises(ExtractorError, match=r"answered 404.*--encoder-dir.*--no-extractor"):
        encoder.install(str(folder), mirror[0])
