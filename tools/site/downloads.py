"""Fetch the pinned parts of the site, once for each set of pins."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
CACHE = ROOT / "build" / "site"
# The release that the pinned jupyterlite-pyodide-kernel names as its PYODIDE_VERSION.
PYODIDE = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PYODIDE_FILES = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json"
KERNEL_WHEELS = "share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension/static/pypi"
BUILDER_PINS, BROWSER_PINS = HERE / "builder-versions.txt", HERE / "browser-versions.txt"


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    """Run a program, and show what it said only if it fails."""
    if not (program := shutil.which(command[0])):
        raise ValueError(f"Building the site needs {command[0]}, which is not on the PATH.")
    # JupyterLite would put the user's own Jupyter extensions into the site.
    private = {"JUPYTER_PATH": "", "JUPYTER_DATA_DIR": str(CACHE / "none")}
    done = subprocess.run(
        [program, *command[1:]], cwd=cwd, env=os.environ | private, capture_output=True
    )
    if done.returncode:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        raise ValueError(f"This failed: {' '.join(map(str, command))}")


def builder() -> Path:
    """The Python of an environment that has JupyterLite."""

    def install(folder: Path) -> None:
        run(sys.executable, "-m", "venv", folder)
        run(folder / python, "-m", "pip", "install", "--no-compile", "-r", BUILDER_PINS)

    python = "Scripts/python.exe" if os.name == "nt" else "bin/python"
    return _kept("builder", [BUILDER_PINS], install) / python


def python_for_browsers() -> Path:
    """A folder with Pyodide and the wheels of the kernel and its libraries, all as bytecode."""

    def fetch(folder: Path) -> None:
        run("npm", "pack", f"pyodide@{PYODIDE}", cwd=folder)
        archive = folder / f"pyodide-{PYODIDE}.tgz"
        if hashlib.sha256(archive.read_bytes()).hexdigest() != PYODIDE_SHA256:
            raise ValueError(f"{archive} is not the release of Pyodide that is pinned.")
        with tarfile.open(archive) as package:
            for name in PYODIDE_FILES.split():
                member = package.extractfile(f"package/{name}")
                assert member
                (folder / name).write_bytes(member.read())
        archive.unlink()
        # With --no-deps, since pip would choose the dependencies for this machine's system.
        wanted = "--no-deps", "--only-binary=:all:", "--python-version=3.14", "--platform=any"
        run(builder(), "-m", "pip", "download", *wanted, "-r", BROWSER_PINS, "-d", folder)
        for name in "ipykernel", "piplite", "pyodide_kernel":
            (wheel,) = (builder().parent.parent / KERNEL_WHEELS).glob(f"{name}-*.whl")
            shutil.copy(wheel, folder)
        run("node", HERE / "in_pyodide.mjs", folder, HERE / "bytecode.py", folder)

    return _kept("python", [BUILDER_PINS, BROWSER_PINS, HERE / "bytecode.py"], fetch)


def _kept(name: str, pins: list[Path], make: Callable[[Path], None]) -> Path:
    """A folder in the cache. It is made again if its pins changed, or it was left unfinished."""
    folder = CACHE / name
    stamp = CACHE / f"{name}.made"
    wanted = hashlib.sha256(b"".join(map(Path.read_bytes, [*pins, Path(__file__)]))).digest()
    if not (folder.is_dir() and stamp.is_file() and stamp.read_bytes() == wanted):
        print(f"Fetching the site's {name}.", file=sys.stderr)
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_bytes(wanted)
    return folder
