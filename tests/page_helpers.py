"""What the tests of the lesson page and of the site share."""

import shutil
from pathlib import Path

import pytest

from polykit.course import KIT

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

from tools.driven_lab import PATIENCE, find_chromium  # noqa: E402
from tools.site.build import build  # noqa: E402

ROOT = Path(__file__).parent.parent
AXE = ROOT / "node_modules/axe-core/axe.min.js"
FIRST, _, WALK, FOURTH, MAKE, LADDERS, SEARCH, *_ = (path.name for path in KIT.masters)
LAPTOP = {"width": 1366, "height": 650}
HEAD = "def walk_from(polygon, start):\n"
RIGHT = f"""{HEAD}    letters = ""
    for i in range(len(polygon[0])):
        letters += polygon[(start + i) % len(polygon)][i]  # élève
    return letters"""
WRONG = RIGHT.replace("start + i", "start - i")

expect.set_options(timeout=PATIENCE * 1000)
needs_a_browser = pytest.mark.skipif(
    not (find_chromium() and shutil.which("npm")), reason="needs Chromium and npm"
)


def built_site(tmp_path_factory):
    """The kit's site with its solutions. It is built once for a run of the tests."""
    folder = tmp_path_factory.getbasetemp() / "site"
    if not folder.exists():
        build(folder, with_solutions=True)
    return folder


def axe_findings(page, *selectors):
    """What axe has against these parts of the page, or else against all of it."""
    if not AXE.is_file():
        pytest.skip("needs axe-core, which `npm ci` installs")
    for selector in selectors:
        assert page.locator(f"{selector} >> visible=true").count(), f"{selector} is not on show"
    page.evaluate(AXE.read_text(encoding="utf-8"))
    script = """async parts => (await axe.run(parts.length ? parts : document)).violations
        .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html.slice(0, 200)}`))"""
    return page.evaluate(script, list(selectors))
