import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from forest_core.ui import server


@pytest.fixture
def api():
    """The routes, with no Streamlit around them."""
    with TestClient(Starlette(routes=server.routes()), base_url="http://app/api/") as client:

        def ask(method, path, **options):
            """As the browser does, it asks again while the answer is 202."""
            while (reply := client.request(method, path, **options)).status_code == 202:
                pass
            return reply

        client.ask = ask
        yield client
