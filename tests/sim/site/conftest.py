import functools
import http.server
import json
import shutil
import threading
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from hextools.cli import main
from tests import toolchain
from tests.sim.web.fixtures import browser, open_page, pytest_generate_tests  # noqa: F401
from tests.sim.web.headless import OWN_GAME

OUTNUMBER = Path(__file__).parents[3] / "examples" / "outnumber.py"
RIPPLE = OUTNUMBER.with_name("ripple") / "ripple.ino"


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with two sites: "my tiles", and "plain", which is the same without Ace."""
    root = tmp_path_factory.mktemp("host")
    (root / "paint.py").write_text(OWN_GAME)
    games = ["--game", str(RIPPLE), "--game", str(OUTNUMBER), "--game", str(root / "paint.py")]
    packages = ["--runtime", toolchain.pyodide(), "--editor", toolchain.ace()]
    assert main(["site", str(root / "my tiles"), *packages, *games]) == 0
    shutil.copytree(root / "my tiles", root / "plain")
    listed = json.loads((root / "plain/site.json").read_text())
    (root / "plain/site.json").write_text(json.dumps(listed | {"has_ace": False}))
    return root


@pytest.fixture
def host(built):
    """A plain file server. `fault` makes it "refuse", "hang" or send scripts as "text"."""
    stopped = threading.Event()

    class Files(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            if host.fault == "refuse":
                self.send_error(503)
            elif host.fault == "hang":
                stopped.wait()
            else:
                super().do_GET()

        def guess_type(self, path):
            is_text = host.fault == "text" and path.endswith(".js")
            return "text/plain" if is_text else super().guess_type(path)

        def log_message(self, *_):
            host.asked.append(self.path)

        def copyfile(self, source, output):
            data = source.read()
            host.sent += len(data)
            output.write(data)

    def stop():
        stopped.set()
        server.shutdown()
        server.server_close()

    def link(**fields):
        return SimpleNamespace(url=f"{host.url}#{urlencode(fields)}")

    def at(folder):
        return SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}/{folder}/")

    handler = functools.partial(Files, directory=built)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    host = SimpleNamespace(asked=[], sent=0, fault=None, stop=stop, link=link, at=at)
    host.url = at("my%20tiles").url
    yield host
    stop()
