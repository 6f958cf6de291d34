"""The app behind HAProxy, all on loopback: as the manual's replicas, or as on Community Cloud."""

import os
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from tests.driving import ROOT, free_port, running, running_server


@contextmanager
def replicas(pem=None, **environment):
    """With a certificate's file, `secure_url` serves HTTPS."""
    with ExitStack() as stack:
        one, two = (stack.enter_context(running_server(env=environment)) for _ in range(2))
        port, secure, text = free_port(), free_port(), (ROOT / "docs/haproxy.cfg").read_text()
        text = text.replace("bind :", "bind 127.0.0.1:")
        for shipped, ours in {8080: port, 8443: secure, 8501: one.port, 8502: two.port}.items():
            text = text.replace(f":{shipped}", f":{ours}")
        configuration = Path(stack.enter_context(TemporaryDirectory()), "haproxy.cfg")
        configuration.write_text(text)
        env = os.environ | ({"FOREST_LAB_PEM": str(pem)} if pem else {})
        proxy = stack.enter_context(running(["haproxy", "-q", "-f", configuration], port, env=env))
        yield SimpleNamespace(url=proxy.url, secure_url=f"https://127.0.0.1:{secure}", one=one, two=two)


def cloud(app_url, prefix="stripped", writing="allowed"):
    """The stand-in, before a running app. The prefix is "stripped" or "kept"."""
    port, folder = free_port(), ROOT / "tests/cloud"
    env = {"PORT": port, "APP_PORT": app_url.rpartition(":")[2], "FRAME": folder / "frame.html"}
    env = {name: str(value) for name, value in env.items()} | {"PREFIX": prefix, "WRITING": writing}
    return running(["haproxy", "-q", "-f", folder / "haproxy.cfg"], port, env=os.environ | env)
