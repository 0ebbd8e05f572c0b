import re

import pytest
from jupyter_client.manager import start_new_kernel

from polytutor.checking.catalog import SESSION


@pytest.fixture(autouse=True)
def forget_added_exercises():
    yield
    SESSION.own.clear()


@pytest.fixture(scope="module")
def real_kernel():
    """A function that runs a cell, and returns all that the cell shows as text."""
    manager, client = start_new_kernel()

    def run(code, fails=False):
        shown = []

        def collect(message):
            content = message["content"]
            shown.append(content.get("text") or content.get("data", {}).get("text/plain", ""))
            shown.append(re.sub(r"\x1b\[[\d;]*m", "", "\n".join(content.get("traceback", []))))

        reply = client.execute_interactive(
            code, timeout=200, output_hook=collect, stop_on_error=False
        )
        assert reply["content"]["status"] == ("error" if fails else "ok"), "".join(shown)[-2000:]
        return "".join(shown)

    run.manager, run.client = manager, client
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)
