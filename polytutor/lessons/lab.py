"""Run JupyterLab so that a reopened lesson shows pictures where its widgets were."""

import os
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from jupyterlab.labapp import LabApp
from nbformat.v4 import new_output

VIEW = "application/vnd.jupyter.widget-view+json"  # in a saved file: "model not found"
NOTE = "**This is a still picture. To bring back its controls, choose Run ▸ Run All Cells.**"


class Stills(AsyncLargeFileManager):
    """Saves widgets as still pictures, and opens them as such whoever saved them."""

    async def get(self, *args: Any, **kwargs: Any) -> Any:
        return with_stills(await super().get(*args, **kwargs))

    async def save(self, model: dict[str, Any], path: str = "") -> Any:
        return await super().save(with_stills(model), path)


def with_stills(model: dict[str, Any]) -> dict[str, Any]:
    """Take the widgets' views out of a notebook that is on its way to or from the disk."""
    is_notebook = model.get("type") == "notebook" and model.get("content")
    for cell in model["content"]["cells"] if is_notebook else []:
        outputs = cell.get("outputs", [])
        outputs[:] = [out for out in outputs if out.get("metadata", {}).get("polykit") != "spare"]
        for data in [out.get("data", {}) for out in outputs]:
            if data.pop(VIEW, None) and "image/png" in data:  # from 0.1.0, which gave no advice
                outputs.insert(0, new_output("display_data", {"text/markdown": NOTE}))
    return model


def open_lab(folder: Path, options: list[str]) -> None:
    """Run JupyterLab on the first notebook, with its usual token, until it is shut down."""
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the kernel that has polykit
    usual = [
        f"--LabApp.default_url=/lab/tree/{min(folder.glob('*.ipynb')).name}",
        f"--ServerApp.contents_manager_class={__name__}.Stills",
        "--ServerApp.allow_root=True",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
    ]
    given = {option.partition("=")[0] for option in options}
    os.chdir(folder)
    LabApp.launch_instance([*(o for o in usual if o.partition("=")[0] not in given), *options])
