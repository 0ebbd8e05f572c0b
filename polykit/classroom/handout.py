"""Copy the lessons into a folder of the student's own, and open them in JupyterLab."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..course import notebooks
from .files import write_new

OFFLINE = [
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
]


def copy_lessons(folder: Path, with_solutions: bool = False) -> dict[str, str]:
    """Copy each notebook that is not there yet, and say what became of each."""
    sources = sorted(notebooks.FOLDER.glob("*.ipynb")) + notebooks.masters() * with_solutions
    names = {source: source.relative_to(notebooks.FOLDER).as_posix() for source in sources}
    return {name: write_new(folder / name, source.read_bytes()) for source, name in names.items()}


def split_lab_options(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """The bare words, and JupyterLab's options with their values: 9999 belongs to `--port`."""
    words: list[str] = []
    options: list[str] = []
    for before, argument in zip(["", *arguments], arguments, strict=False):
        belongs = argument.startswith("-") or (before.startswith("-") and _takes_value(before))
        (options if belongs else words).append(argument)
    return words, options


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab on the first lesson, with its usual token, until it is shut down."""
    from jupyterlab.labapp import LabApp

    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the kernel that has polykit
    usual = [f"--LabApp.default_url=/lab/tree/{notebooks.masters()[0].name}", *OFFLINE]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        usual.append("--allow-root")
    given = {option.partition("=")[0] for option in options}
    os.chdir(folder)
    LabApp.launch_instance([*(o for o in usual if o.partition("=")[0] not in given), *options])


def _takes_value(option: str) -> bool:
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    flags = [flag for app in (LabApp, ServerApp) for flag in app().flags]
    return "=" not in option and option.lstrip("-") not in flags
