"""The pages in Chromium as they are deployed: with a broker and workers, and behind a proxy that adds TLS."""

import ssl
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import requests
import trustme
from playwright.sync_api import expect

from infra.stack.services import Stack
from tests.reports import add_document, make_report

TOKEN = "open sesame"


@contextmanager
def tls_proxy(url):
    """Passes on `Host` and `X-Forwarded-Proto`, as the manual asks. Gives its own URL."""

    class Forward(BaseHTTPRequestHandler):
        def forward(self):
            server = HTTPConnection(urlsplit(url).netloc)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.request(self.command, self.path, body, {**self.headers, "X-Forwarded-Proto": "https"})
            answer = server.getresponse()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.read())
            server.close()

        do_GET = do_POST = forward

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    with ThreadingHTTPServer(("127.0.0.1", 0), Forward) as proxy:
        proxy.socket = context.wrap_socket(proxy.socket, server_side=True)
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield f"https://127.0.0.1:{proxy.server_port}"
        finally:
            proxy.shutdown()


def sign_in(page):
    page.get_by_label("Token").fill(TOKEN)
    page.keyboard.press("Enter")


def test_signing_in_and_out_behind_tls(page, showing, empty):
    add_document(empty, "key", [make_report()], title="A private title")
    with tls_proxy(showing(empty, token=TOKEN)) as url:
        page.goto(f"{url}/sign-in")
        sign_in(page)
        expect(page).to_have_url(f"{url}/")
        assert [cookie["secure"] for cookie in page.context.cookies()] == [True]

        page.goto(f"{url}/try")
        page.context.clear_cookies()
        page.get_by_label("Files of articles").set_input_files({"name": "a", "mimeType": "text/plain", "buffer": b"a"})
        page.get_by_role("button", name="Upload").click()
        sign_in(page)
        expect(page.get_by_role("heading", name="Upload articles")).to_be_visible()

        page.goto(f"{url}/documents/key")
        expect(page.get_by_text("A private title")).to_be_visible()
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_label("Token")).to_be_visible()
        page.go_back(wait_until="commit")
        expect(page).to_have_url(f"{url}/documents/key")
        expect(page.get_by_label("Token")).to_be_visible()


def test_pipeline_follows_a_cluster(page, postgres_url, rabbitmq_url, serving, tmp_path, corenlp_url):
    url = serving(postgres_url, broker=rabbitmq_url)
    german = {"title": "Streik im Hafen", "language": "de"}
    requests.post(f"{url}/api/v1/documents", json=[{"text": "Kenya accused Somalia.", "date": "2024-03-14"}, german])
    page.goto(f"{url}/pipeline")
    expect(page.get_by_text("No annotator is running.")).to_be_visible()
    with Stack(tmp_path, postgres_url, rabbitmq_url, corenlp_url=corenlp_url, cores=1) as stack:
        for stage in ("annotator", "coder", "clusterer"):
            stack.worker(stage)
        stack.start()
        expect(page.get_by_text("Nothing is waiting.")).to_be_visible(timeout=120_000)
        expect(page.get_by_text("1 worker:")).to_have_count(3)
        expect(page.locator(".figures")).to_contain_text("Done2")
