"""From key press to new picture in real JupyterLab, against `interact` with pyplot."""

import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from ..driven_lab import driven_lab, write_notebook
from .timing import compare, comparisons, require, verdict

SETUP = """from polykit import draw
from polykit.examples import PENTAGON
"""
CELLS = {
    "polykit": SETUP + "from polykit.widgets import Explorer\nExplorer(PENTAGON)",
    "interact": SETUP
    + """import matplotlib.pyplot as plt
from ipywidgets import IntSlider, interact
size = draw.solved(PENTAGON).get_size_inches()

@interact(letters=IntSlider(10, 0, 10).add_class("polykit-letters"))
def show(letters):
    draw.solved(PENTAGON, letters=letters, ax=plt.figure(figsize=size).add_axes((0, 0, 1, 1)))
    plt.show()
""",
}
# Notes the time of each key press, and of the first frame after each new picture has loaded.
WATCH = """() => {
    const area = document.querySelector('.jp-OutputArea')
    const picture = () => area.querySelector('svg[role=img], .jp-RenderedImage img')
    const content = (p) => p.src || [...p.querySelectorAll('text')].map(t => t.innerHTML).join('')
    let last = content(picture())
    Object.assign(window, {presses: [], pictures: []})
    document.addEventListener('keydown', () => presses.push(performance.now()), true)
    new MutationObserver(async () => {
        const p = picture()
        if (!p || content(p) === last) return
        last = content(p)
        await p.decode?.().catch(() => {})
        requestAnimationFrame(() => pictures.push(performance.now()))
    }).observe(area, {childList: true, subtree: true})
}"""
STEPS = 10
DRAG_MS = 60
TARGET = 4


def run() -> None:
    """Move the Letters slider through its positions: once cold, then four times more."""
    first, later, kept, cold_kept = {}, {}, {}, {}
    with TemporaryDirectory() as folder:
        for name, cell in CELLS.items():
            for copy in name, f"{name}-cold":
                write_notebook(Path(folder, f"{copy}.ipynb"), cell)
        with driven_lab(Path(folder)) as lab:
            for name in CELLS:
                page = _ready(lab.run_all(f"{name}.ipynb"))
                sweeps = [_sweep(page, key) for key in ["ArrowLeft", "ArrowRight"] * 3]
                first[name] = statistics.median(sweeps[0])
                later[name] = statistics.median(t for sweep in sweeps[1:] for t in sweep)
                kept[name] = _drag(page)
                cold_kept[name] = _drag(_ready(lab.run_all(f"{name}-cold.ipynb")))
    ratio = first["polykit"] / later["polykit"]
    comparisons()
    compare("Key press to picture", later.pop("polykit"), later, TARGET)
    compare("The same, first visit to a position", first.pop("polykit"), first, TARGET)
    all_shown = kept["polykit"] == cold_kept["polykit"] == STEPS
    print(f"\nA first visit takes {ratio:.2f} times as long as a later one.")
    print(f"Pictures for {STEPS} presses {DRAG_MS} ms apart: {kept}; first visits: {cold_kept}.")
    print(f"Target: no frame lost, {verdict(all_shown)}.")


def _ready(page: Page) -> Page:
    page.locator(".jp-RenderedImage img, .jp-OutputArea svg[role=img]").wait_for()
    page.wait_for_timeout(2000)
    page.evaluate(WATCH)
    page.locator(".polykit-letters .noUi-handle").focus()
    return page


def _sweep(page: Page, key: str) -> list[float]:
    page.evaluate("presses.length = pictures.length = 0")
    for count in range(1, STEPS + 1):
        page.keyboard.press(key)
        page.wait_for_function(f"pictures.length >= {count}", polling=100)
        page.wait_for_timeout(150)
    presses, pictures = page.evaluate("[presses, pictures]")
    require(len(presses) == len(pictures), "a key press did not give exactly one new picture")
    return [(shown - pressed) / 1000 for pressed, shown in zip(presses, pictures, strict=True)]


def _drag(page: Page) -> int:
    page.evaluate("presses.length = pictures.length = 0")
    for _ in range(STEPS):
        page.keyboard.press("ArrowLeft")
        page.wait_for_timeout(DRAG_MS)
    page.wait_for_timeout(3000)
    return int(page.evaluate("pictures.length"))
