import mimetypes


def test_scripts_and_styles_keep_their_types_whatever_the_system_says(reader_of, empty, monkeypatch):
    mimetypes.init()
    for extension in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, extension, "text/plain")
    client = reader_of(empty)
    types = [client.get(f"/static/{name}").mimetype for name in ("pages.js", "base.css", "mill.svg")]
    assert types == ["text/javascript", "text/css", "image/svg+xml"]
