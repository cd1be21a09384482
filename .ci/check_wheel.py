"""Run with an installed wheel's Python, outside the checkout: is everything in the package?"""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import explorer as rx

TOKEN = "only-for-this-check"


def serves(command: str, path: str) -> bytes:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    program = Path(sys.executable).with_name("explorer")
    server = subprocess.Popen(
        [program, command, "--no-browser", "--port", str(port)],
        env=os.environ | {"JUPYTER_TOKEN": TOKEN},
        stderr=subprocess.DEVNULL,
    )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(600):
            try:
                return direct.open(f"http://127.0.0.1:{port}{path}?token={TOKEN}").read()
            except urllib.error.URLError as error:
                if not isinstance(error.reason, ConnectionRefusedError):
                    raise
                time.sleep(0.2)
        raise SystemExit(f"explorer {command} did not start.")
    finally:
        server.terminate()
        server.wait()


if __name__ == "__main__":
    assert Path(rx.__file__).is_relative_to(sys.prefix), rx.__file__
    for name in rx.rule_sets():
        app = rx.explore(rx.rules(name, max_rounds=1))
        assert not app._session.failed, app._session.message
        app.close()
    assert (
        len(rx.simulate(rx.rules("risk"), games=4, workers=2, cache=False, progress=False).games)
        == 4
    )
    assert rx.export_replay(rx.Game(rx.rules("risk", max_rounds=1)), "replay.html").exists()
    assert b"rx.explore" in serves("lab", "/api/contents/01_start_here.ipynb")
    assert b"application/vnd.jupyter.widget-view+json" in serves("app", "/")
    print("The wheel works outside the checkout.")
