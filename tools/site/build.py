"""Put the site together: a front page, and JupyterLite in `app/` with the lessons and polykit."""

import hashlib
import json
import shutil
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from polykit.course import KIT
from polytutor.lessons import notebooks

from .downloads import HERE, ROOT, builder, python_for_browsers, run
from .front_page import front_page

MARK = "app/lesson-page.js"  # only a site has this, so a folder with it may be replaced
START = "polykit/startup.py"  # it leaves no name behind in the notebook
SETTINGS = {
    "@jupyterlab/notebook-extension:tracker": {
        "windowingMode": "none",  # a widget that is scrolled out of view stays on the page
        "kernelShutdown": True,  # closing a lesson frees the memory of its Python
    },
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # lesson-page.js saves
}


def build(folder: Path, with_solutions: bool = False) -> None:
    """Write the site. An earlier site in the folder is replaced, and nothing else ever is."""
    is_empty = folder.is_dir() and not any(folder.iterdir())
    if folder.exists() and not is_empty and not (folder / MARK).is_file():
        raise ValueError(f"{folder} holds something other than a site. Name another folder.")
    with TemporaryDirectory() as temporary:
        source, site = Path(temporary, "source"), Path(temporary, "site")
        lessons = _write_lessons(source / "files", with_solutions)
        packages = _write_python(source / "static" / "pyodide")
        _write_json(source / "overrides.json", SETTINGS)
        _write_json(source / "jupyter-lite.json", _configuration(packages))
        options = "--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"
        command = builder(), "-m", "jupyterlite_core", "build", *options
        run(*command, "--output-dir", site / "app", cwd=source)
        _add_lesson_page(site / "app")
        (site / "index.html").write_text(front_page(lessons, with_solutions), encoding="utf-8")
        (site / ".nojekyll").touch()  # or GitHub Pages would hide names that begin with _
        if folder.exists():
            shutil.rmtree(folder)
        shutil.copytree(site, folder)


def _write_lessons(folder: Path, with_solutions: bool) -> dict[str, notebooks.Notebook]:
    """The students' copies come from the masters, so a fork need only edit those."""
    masters = {path.name: notebooks.read(path) for path in KIT.masters}
    files = {name: notebooks.students_copy(master) for name, master in masters.items()}
    if with_solutions:
        files |= {f"solutions/{name}": master for name, master in masters.items()}
    for name, notebook in files.items():
        _write_json(folder / name, notebook)
    return masters


def _write_python(folder: Path) -> list[str]:
    """Pyodide with every wheel, and a lock file that lists just those. Gives their names."""
    with TemporaryDirectory() as temporary:
        run(builder(), "-m", "hatchling", "build", "-t", "wheel", "-d", temporary, cwd=ROOT)
        (wheel,) = Path(temporary).glob("*.whl")
        kit = Path(temporary, "kit", wheel.name)
        _write_kit(wheel, kit)
        runtime = python_for_browsers()
        run("node", HERE / "in_pyodide.mjs", runtime, HERE / "bytecode.py", kit.parent)
        shutil.copytree(runtime, folder)
        shutil.copy(kit, folder)
    # The kernel will not start without a package of this name, and works without its contents.
    with zipfile.ZipFile(folder / "jedi-0-py3-none-any.whl", "w") as empty:
        empty.writestr(zipfile.ZipInfo("jedi-0.dist-info/METADATA"), "Name: jedi\nVersion: 0\n")
    lock = json.loads((folder / "pyodide-lock.json").read_text(encoding="utf-8"))
    entries = map(_lock_entry, sorted(folder.glob("*.whl")))
    lock["packages"] = {entry["name"]: entry for entry in entries}
    _write_json(folder / "pyodide-lock.json", lock)
    return list(lock["packages"])


def _write_kit(wheel: Path, target: Path) -> None:
    """polykit's wheel, with the kernel's start-up, and without the pictures in its notebooks."""
    target.parent.mkdir()
    with zipfile.ZipFile(wheel) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name.endswith(".ipynb"):  # model_answer reads the code
                notebook = json.loads(data)
                for cell in notebook["cells"]:
                    cell.get("outputs", []).clear()
                data = json.dumps(notebook).encode()
            new.writestr(name, data)
        new.write(HERE / "kernel_start.py", "polykit/kernel_start.py")
        new.writestr(START, "__import__('polykit.kernel_start').kernel_start.start()")


def _lock_entry(wheel: Path) -> dict[str, Any]:
    """The wheel is renamed after its contents, so no browser mistakes an old copy for it."""
    name, version, *_ = wheel.name.split("-")
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    wheel = wheel.rename(wheel.with_name(f"{name}-{version}.{digest[:12]}-py3-none-any.whl"))
    return {
        "name": name.replace("_", "-"),
        "version": version,
        "file_name": wheel.name,
        "install_dir": "site",
        "package_type": "package",
        "sha256": digest,
        "depends": [],  # all are loaded at the start
        "imports": [],
    }


def _configuration(packages: list[str]) -> dict[str, Any]:
    start = {"PYTHONSTARTUP": f"/lib/python3.14/site-packages/{START}"}
    pyodide = {"packages": packages, "env": start}
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": pyodide}
    settings = {
        "appName": "polykit",
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        # The layout is forgotten, so a link opens its own lesson and starts one Python.
        "enableMemoryStorage": True,
        "workspacesStorageDrivers": ["memoryStorageDriver"],
        "contentsStorageDrivers": ["asyncStorage"],
    }
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}


def _add_lesson_page(app: Path) -> None:
    for name in "lesson-page.js", "lesson-page.css":
        shutil.copy(HERE / name, app)
    page = app / "lab" / "index.html"
    before, after = page.read_text(encoding="utf-8").split("</body>")
    bar = (HERE / "lesson-bar.html").read_text(encoding="utf-8")
    page.write_text(f"{before}{bar}</body>{after}", encoding="utf-8")


def _write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value), encoding="utf-8")
