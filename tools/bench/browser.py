"""The browser edition: its size, and its waits beside those of `polykit lab`."""

import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from polykit.course import KIT

from ..driven_lab import KERNEL_IDLE, browser_page, server
from ..site.build import build
from ..site.driven_site import hosted, visitor
from .timing import duration, require, row, verdict

RUNS = 5
MOST_BYTES = 18e6
PICTURE = ".jp-OutputArea :is(img, svg[role=img])"
# Presses a key on the slider, and gives the milliseconds until the frame that shows the result.
PRESS = """key => new Promise((resolve) => {
    const widget = document.querySelector('.polykit-explorer')
    const shown = () => widget.querySelector('svg[role=img], img')?.outerHTML
    const before = shown(), start = performance.now()
    new MutationObserver((_, observer) => {
        if (shown() === before) return
        observer.disconnect()
        requestAnimationFrame(() => resolve(performance.now() - start))
    }).observe(widget, {childList: true, subtree: true, attributes: true})
    widget.querySelector('.polykit-letters .noUi-handle')
        .dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))
})"""


def run() -> None:
    """Visit lesson 1 both ways in turn, each time with a new browser profile."""
    lesson = KIT.masters[0].name
    sizes, ours, theirs = [], [], []
    with TemporaryDirectory() as folder:
        build(Path(folder, "site"))
        for number in range(RUNS):
            with (
                hosted(Path(folder, "site")) as host,
                visitor(host, Path(folder, f"{number}")) as v,
            ):
                start = time.perf_counter()
                v.page.goto(host.address)
                v.page.get_by_role("link", name="Start").click()
                v.wait_for(lesson)
                ours.append((_first_picture(v.page) - start, _slider(v.page)))
                require(not v.other_hosts(), "the site asked another host for something")
                sizes.append(host.gzipped_bytes())
            theirs.append(_desktop(Path(folder, f"lessons-{number}"), lesson))
    row("Measure", "Browser edition", "`polykit lab`", "Ratio", "Target", header=True)
    size = max(sizes)
    target = f"under {MOST_BYTES / 1e6:g} MB, {verdict(size < MOST_BYTES)}"
    row("A first visit, gzipped", f"{size / 1e6:.1f} MB", "", "", target)
    for column, (name, most) in enumerate([("First picture", 2), ("Key press to picture", 1.5)]):
        a, b = (statistics.median(run[column] for run in runs) for runs in (ours, theirs))
        target = f"at most {most:g}x, {verdict(a <= most * b)}"
        row(name, duration(a), duration(b), f"{a / b:.2f}x", target)


def _desktop(folder: Path, lesson: str) -> tuple[float, float]:
    """As for the site, the browser is open before the clock starts."""
    options = "--expose-app-in-browser", "--ip=127.0.0.1"
    with browser_page() as page:
        start = time.perf_counter()
        with server("polykit", "lab", str(folder), *options) as (address, token):
            page.goto(f"{address}/lab/tree/{lesson}?token={token}")
            page.wait_for_function(KERNEL_IDLE)
            return _first_picture(page) - start, _slider(page)


def _first_picture(page: Page) -> float:
    """Run the first cell of code, and read the clock when its picture shows."""
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    page.locator(PICTURE).first.wait_for()
    return time.perf_counter()


def _slider(page: Page) -> float:
    """The median wait after a key press, down the Letters slider and back, twice."""
    page.locator(".jp-CodeCell .cm-content", has_text="Explorer(SQUARE)").first.click()
    page.keyboard.press("Shift+Enter")
    page.locator(".polykit-letters .noUi-handle").scroll_into_view_if_needed()
    page.wait_for_timeout(2000)
    waits = []
    for key in (["ArrowLeft"] * 7 + ["ArrowRight"] * 7) * 2:
        waits.append(page.evaluate(PRESS, key) / 1000)
        page.wait_for_timeout(150)
    return float(statistics.median(waits))
