import pytest

from eventmill.api.access import check_settings
from eventmill.core.errors import SettingError
from eventmill.core.settings import load_settings

DOCUMENT = {"title": "Kenya accuses Somalia"}
TOKENS = {"token": "to-write", "read_token": "to-read"}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.1", "news.example", "localhost.example"])
def test_an_address_that_others_can_reach_needs_a_token(host):
    for weak in ({"token": ""}, {"token": "short"}, {"token": "long" * 4, "read_token": "short"}):
        with pytest.raises(SettingError, match="EVENTMILL_TOKEN"):
            check_settings(load_settings(host=host, **weak))
    check_settings(load_settings(host=host, token="long" * 4))


def test_the_two_tokens_must_differ():
    with pytest.raises(SettingError, match="read token"):
        check_settings(load_settings(token="same", read_token="same"))


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:8000", 200), ("127.0.0.1", 200), ("[::1]:80", 200), ("127.0.0.1.example", 403), ("", 403), ("[", 403)],
)
def test_with_no_token_only_this_computers_names_are_answered(client_of, empty, host, status):
    assert client_of(empty).get("/api/v1/events", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:3000"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_another_sites_page_can_neither_post_nor_read(client_of, empty, headers):
    client = client_of(empty)
    for method, path in [("POST", "/api/v1/documents"), ("POST", "/uploads"), ("GET", "/api/v1/documents")]:
        response = client.open(path, method=method, json=DOCUMENT, headers=headers)
        assert response.status_code == 403
        assert "Access-Control-Allow-Origin" not in response.headers
    assert client.get("/api/v1/documents").json["total"] == 0


def test_a_link_from_another_site_opens_a_page_but_its_form_is_refused(client_of, empty):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client_of(empty).get("/events", headers=headers).status_code == 200
    assert client_of(empty).post("/pipeline/retry", headers=headers).status_code == 403


def test_every_route_but_a_few_needs_a_token_and_only_one_token_writes(client_of, empty):
    client, open_routes = client_of(empty, **TOKENS), set()
    for rule in client.application.url_map.iter_rules():
        path = rule.build(dict.fromkeys(rule.arguments, 1), append_unknown=False)[1]
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            if {client.open(path, method=method, headers=wrong).status_code for wrong in ({}, bearer("é"))} != {401}:
                open_routes.add(rule.rule)
            elif method != "GET" and not path.startswith("/sign-"):
                assert client.open(path, method=method, headers=bearer("to-read")).status_code == 403
    assert open_routes == {"/api/v1/health", "/api/v1/ready", "/static/<path:filename>", "/sign-in", "/sign-out"}
    assert client.post("/api/v1/documents", json=DOCUMENT, headers=bearer("to-write")).status_code == 202
    assert client.get("/api/v1/documents", headers=bearer("to-read") | {"Host": "api:8000"}).json["total"] == 1


def test_a_read_token_alone_lets_nobody_write(client_of, empty):
    client = client_of(empty, read_token="to-read")
    assert client.post("/api/v1/documents", json=DOCUMENT).status_code == 401
    assert client.post("/api/v1/documents", json=DOCUMENT, headers=bearer("to-read")).status_code == 403


@pytest.mark.parametrize(
    ("destination", "location"),
    [("/events?root=19", "/events?root=19"), ("//other.example", "/"), ("/\\other.example", "/"), ("/\t/x", "/")],
)
def test_signing_in_returns_to_this_server_and_keeps_no_token(client_of, empty, destination, location):
    client = client_of(empty, **TOKENS)
    response = client.post("/sign-in", data={"token": "to-read", "destination": destination})
    assert response.location == location
    assert "to-read" not in response.headers["Set-Cookie"]
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert client.get("/events").status_code == 200
    client.post("/sign-out")
    assert client.get("/events").status_code == 401
