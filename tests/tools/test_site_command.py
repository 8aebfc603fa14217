"""`hextiles site`, as far as it can be tested without a browser."""

import contextlib
import http.client
import json
import os
import re
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from hexsim.site import runtime
from hextools.cli import main
from tests.sim.web.headless import OWN_GAME


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: tmp_path / "cache")
    Path("given").mkdir()
    for name in runtime.FILES:
        Path("given", name).write_text(name)
    monkeypatch.setenv("PATH", "")  # So that neither npm nor Node.js is found.


def site(*arguments):
    return main(["site", "out", "--runtime", "given", *arguments])


def test_a_games_helpers_go_with_it_and_a_site_can_be_built_over_itself():
    Path("shades.py").write_text("RED = 1\n")
    Path("paint.py").write_text("import shades\n" + OWN_GAME)
    assert site() == 0
    Path("out/CNAME").write_text("mine")
    assert site("--game", "paint.py") == 0
    listed = json.loads(Path("out/site.json").read_text())
    assert (listed["games"], listed["files"]["shades.py"]) == (["paint.py"], "RED = 1\n")
    assert Path("out/CNAME").read_text() == "mine"


def test_with_no_npm_the_site_has_a_plain_editor_and_with_a_folder_it_has_ace(capsys):
    assert site() == 0
    assert "plain editor" in capsys.readouterr().err
    assert not json.loads(Path("out/site.json").read_text())["has_ace"]
    for name in runtime.EDITOR.files:
        Path("ace", name).parent.mkdir(parents=True, exist_ok=True)
        Path("ace", name).write_text(name)
    assert site("--editor", "ace") == 0
    assert json.loads(Path("out/site.json").read_text())["has_ace"]
    assert Path("out/ace/ace.js.bin").is_file() and Path("out/ace/LICENSE").is_file()


def test_serve_listens_on_loopback_and_sends_scripts_as_scripts(monkeypatch, capsys):
    def serve_one_request(server):
        url = re.search(r"http://127\.0\.0\.1:\d+/", capsys.readouterr().out)[0]
        threading.Thread(target=server.handle_request).start()
        with contextlib.closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
            connection.request("GET", "/site.js")
            answer = connection.getresponse()
            served.append((server.server_address[0], answer.headers["Content-Type"]))
        raise KeyboardInterrupt

    served = []
    monkeypatch.setattr("mimetypes.guess_type", lambda *_: ("text/plain", None))  # As on Windows.
    monkeypatch.setattr("socketserver.BaseServer.serve_forever", serve_one_request)
    assert site("--serve", "--port", "0") == 0
    assert served == [("127.0.0.1", "text/javascript")]


def test_it_replaces_no_file_that_it_did_not_write(capsys):
    Path("out").mkdir()
    Path("out/index.html").write_text("mine")
    assert site() == 2
    assert "index.html" in capsys.readouterr().err
    assert [path.read_text() for path in Path("out").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--game none.py", "there is no game file"),
        ("--game broken.py", "line 1: SyntaxError"),
        ("--game one.py --game two.py", "give their games one name"),
        ("--editor nowhere", "with the files of the Ace editor"),
        ("--runtime nowhere", "with the files of Pyodide"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(capsys, arguments, complaint):
    for name, text in {"broken": "def", "one": OWN_GAME, "two": OWN_GAME}.items():
        Path(f"{name}.py").write_text(text)
    assert site(*arguments.split()) == 2
    assert complaint in capsys.readouterr().err
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        (None, "Install Node.js"),
        ("echo no network >&2", "could not fetch Pyodide (no network)"),
        ("echo other > pyodide.tgz", "is not Pyodide"),
    ],
)
def test_npm_that_is_missing_fails_or_brings_something_else(monkeypatch, capsys, script, complaint):
    if script:
        Path("npm").write_text(f"#!/bin/sh\n{script}\n")
        Path("npm").chmod(0o755)
    monkeypatch.setenv("PATH", os.getcwd())
    assert main(["site", "out"]) == 2
    assert complaint in capsys.readouterr().err


def test_a_cached_runtime_needs_no_npm():
    Path("cache").mkdir()
    Path("given").rename(f"cache/pyodide-{runtime.VERSION}")
    assert main(["site", "out"]) == 0
