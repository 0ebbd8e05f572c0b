"""The lessons in real JupyterLab, and the projector in Voilà, driven in Chromium."""

import re
import urllib.error
import urllib.request

import pytest

from polykit.course import notebooks

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

from tools.driven_lab import driven_lab, find_chromium, server  # noqa: E402

pytestmark = pytest.mark.skipif(
    not find_chromium(), reason="no Chromium on the PATH; install it or set POLYKIT_CHROMIUM"
)
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with driven_lab(tmp_path_factory.mktemp("lessons")) as lab:
        yield lab


def press(widget, slider, key, times=1):
    for _ in range(times):
        widget.locator(f".polykit-{slider} .noUi-handle").press(key)


def shows(widget, text):
    expect(widget.locator("svg[role=img]")).to_have_attribute("aria-label", re.compile(text))


def test_the_server_wants_its_token(lab):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{lab.address}/api/contents")


def test_lesson_1_by_the_sliders(lab):
    page = lab.run_all("01-find-the-word.ipynb")
    square, pentagon = (page.locator(".polykit-explorer").nth(k) for k in (0, 1))
    shows(pentagon, "KOPSAETIOS")
    height = square.bounding_box()["height"]
    press(square, "start", "ArrowRight", 2)
    expect(square).to_contain_text("Start 2, clockwise: CHRISTMAS")
    press(pentagon, "start", "ArrowRight", 3)
    press(pentagon, "direction", "ArrowRight")
    expect(pentagon).to_contain_text("Start 3, counterclockwise: SANTACLAUS")
    shows(pentagon, "SANTACLAUS")
    shows(square, "CHRISTMAS")
    square.locator(".widget-play button").first.click()
    shows(square, "after [1-8] of 9")
    shows(square, "CHRISTMAS")
    square.get_by_label("Your words").fill("cat d0g emu")
    square.get_by_label("Your words").press("Enter")
    expect(square).to_contain_text("'0' at corner 1 is not an uppercase letter")
    assert square.bounding_box()["height"] == height
    assert page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0


def test_the_game(lab):
    game = lab.run_all("06-word-ladders.ipynb").locator(".polykit-game")
    entry = game.get_by_label("Next word")

    def climb(word):
        entry.fill(word)
        entry.press("Enter")
        shows(game, word)
        expect(entry).to_have_value("")

    climb("bold")
    game.get_by_role("button", name="Undo").click()
    shows(game, "0 moves")
    game.get_by_role("button", name="Hint").click()
    expect(game).to_contain_text("4 moves to go")
    for word in "cord", "card", "ward", "warm":
        climb(word)
    expect(game).to_contain_text("That is par!")


def test_the_replay(lab):
    replay = lab.run_all("07-search.ipynb").locator(".polykit-replay").first
    press(replay, "step", "ArrowRight", 2)
    shows(replay, "Frontier of 3: cot, hat, bad")
    replay.locator(".widget-play button").first.click()
    shows(replay, "path of 3 moves.*path of 6 moves")


def test_the_projector(lab):
    pytest.importorskip("voila")
    notebook = str(notebooks.FOLDER / "projector.ipynb")
    with server("voila", notebook, "--Voila.ip=127.0.0.1") as (address, _):
        page = lab.page
        page.goto(address)
        for name, answer in ("polygon", "The hidden word is [A-Z]+"), ("ladder", "One answer: "):
            show = page.locator(f".polykit-{name}-show")
            show.get_by_role("button", name="Reveal").click()
            expect(show).to_contain_text(re.compile(answer))
            show.get_by_role("button", name="New puzzle").click()
            expect(show).not_to_contain_text(re.compile(answer))
        assert "import" not in page.locator("body").inner_text().split()
