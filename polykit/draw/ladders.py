"""Pictures of word ladders: one ladder, a word's neighbors, and words by distance."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from ..engines.word_graph import WordGraph, differences
from ..errors import Refusal
from ..ladder import word_of
from ..wording import clipped, counted
from .colors import BLUE, BLUSH, FAINT, GRAY, INK, MIST, RED, SKY
from .ring import MAX_LETTERS
from .scene import Scene
from .sketch import (
    PITCH,
    Box,
    Label,
    Line,
    Sketch,
    beside,
    boxed_word,
    link,
    paragraph,
    space,
    stack,
    word_width,
)

MAX_RUNGS = 32  # a longer ladder loses its middle
COLUMN = 8
RUNG = 38
MAX_NEIGHBORS = 10  # for each position
MAX_LAYERS = 12
LAYER_ROWS = 9

Words = Iterable[str] | WordGraph | None


def ladder(
    words: Sequence[str | None],
    *,
    goal: str | None = None,
    flagged: Mapping[int, str] | None = None,
) -> Scene:
    """A ladder with each changed letter marked. None is a rung to fill in.

    `goal` is a word still to be reached. `flagged` puts a remark on rungs, by number.
    """
    if not words:
        return Scene("There is no ladder.", [paragraph("There is no ladder.", 300)])
    if not isinstance(words, Iterable):
        raise Refusal(f"A ladder is a list of words, not {words!r}.")
    remarks = "".join(f" Rung {k}: {text}." for k, text in (flagged or {}).items())
    rungs = [word if word is None else word_of(word) for word in words]  # a solver's states too
    listed = summary([word or "?" for word in rungs])
    alt = f"A ladder of {counted(len(rungs) - 1, 'move')}: {listed}.{remarks}"
    if goal is None:
        return Scene(alt, [ladder_sketch(rungs, flagged)])
    box = Box(0, 0, word_width(len(goal), 16), 28, BLUE, SKY, 2.5, role="goal")
    below = [*boxed_word(goal, box, 16), Label(0, -26, "goal", 12, GRAY)]
    below.append(space(1, 1, -box.width / 2 - 22))  # as the rungs have their numbers there
    climbing = stack(ladder_sketch([*rungs, None], flagged), below)
    return Scene(f"{alt} The goal is {goal}.", [climbing])


def neighbors(word: str, words: Words = None) -> Scene:
    """A word, and below each of its letters the words made by changing that letter."""
    return fan(word, _graph(words).neighbors(word), {})


def fan(word: str, near: Sequence[str], flagged: Mapping[str, str]) -> Scene:
    """A word above any words offered as its neighbors. `flagged` puts a remark on some."""
    listed = ", ".join(f"{w} ({flagged[w]})" if w in flagged else w for w in near)
    return Scene(f"Neighbors of {word}: {listed or 'none'}.", [_fan(word, near, flagged)])


def layers(from_word: str, to_word: str, words: Words = None) -> Scene:
    """Words in columns by their distance from the start, with the shortest ladders picked out."""
    graph = _graph(words)
    onward = graph.shortest_moves(from_word, to_word)
    _require_short(from_word)
    first = next(graph.all_shortest(from_word, to_word), [])
    rings = graph.layers(from_word)[: len(first) or None]
    shown = _ends(len(rings), MAX_LAYERS)
    width = word_width(len(from_word), 13)
    pitch = max(width, 58) + 24
    sketch: Sketch = []
    at: dict[str, tuple[float, float]] = {}
    for column, k in enumerate(shown):
        x = column * pitch
        if k is None:
            sketch.append(Label(x, -28, "…", 20, GRAY))
            continue
        # One whole ladder runs along the top, whatever else is left out.
        ranked = sorted(rings[k], key=lambda w: (w not in first, w not in onward, w))
        sketch.append(Label(x, 46, counted(k, "move"), 12, bold=True))
        sketch.append(Label(x, 29, counted(len(rings[k]), "word"), 12, GRAY))
        for row, word in enumerate(ranked[:LAYER_ROWS]):
            at[word] = x, -28 * row
            box = Box(*at[word], width, 22, "none", MIST, role=f"word {word}")
            label = Label(*at[word], word, 13, GRAY, mono=True)
            if word in onward:
                box = box._replace(edge=BLUE, fill=SKY, weight=1.8)
                label = label._replace(color=INK, bold=True)
            sketch += box, label
        if (more := len(ranked) - LAYER_ROWS) > 0:
            sketch.append(Label(x, -28 * LAYER_ROWS + 3, f"+{more:,} more", 12, GRAY))
    for word, (x, y) in at.items():
        for x2, y2 in (at[other] for other in onward.get(word, ()) if other in at):
            sketch.append(link((x + width / 2, y), (x2 - width / 2, y2), BLUE, 1.6, "move"))
    if first:
        ways = counted(graph.count_shortest(from_word, to_word), "shortest ladder")
        text = f"{ways} of {counted(len(first) - 1, 'move')}, in bold."
        if hidden := len(onward.keys() - at.keys()):
            text += f" Left out: {hidden:,} of their words."
    else:
        text = graph.why_impossible(from_word, to_word)
    if None in shown:
        text += f" Left out: {len(rings) - len(shown) + 1} columns in the middle."
    sizes = ", ".join(str(len(ring)) for ring in rings)
    alt = f"Words by distance from {from_word}, on the way to {to_word}: {sizes}. {text}"
    return Scene(alt, [sketch], footer=paragraph(text, 330))


def ladder_sketch(words: Sequence[str | None], flagged: Mapping[int, str] | None = None) -> Sketch:
    """Rungs from top to bottom, in columns. None is an empty rung, to be filled in."""
    flagged = flagged or {}
    letters = min(max(len(word or "") for word in words), MAX_LETTERS)
    _require_short(words[0] or "")
    width = word_width(letters, 16)
    shown = _ends(len(words), MAX_RUNGS, keep=min(flagged, default=0))
    columns = []
    for top in range(0, len(shown), COLUMN):
        part = shown[top : top + COLUMN]
        rails = [-width / 2 - 7, width / 2 + 7]
        column: Sketch = [Line(x, 20, 0, -RUNG * len(part) - 2, GRAY, 2.5) for x in rails]
        for row, k in enumerate(part):
            y = -RUNG * row
            if k is None:
                column.append(Label(0, y, "…", 18, GRAY))
                continue
            column += [Line(rails[0], y, width + 14, 0, GRAY, 2.5)]
            column += [Label(rails[0] - 8, y, str(k), 12, GRAY, anchor=1, role="number")]
            word, before = clipped(words[k] or "", MAX_LETTERS), words[k - 1] if k else None
            box = Box(0, y, width, 28, dashed=words[k] is None, role=f"rung {k}")
            if k in flagged:
                box = box._replace(edge=RED, fill=BLUSH, weight=2.6, dashed=True)
                remark = Label(rails[1] + 8, y, f"← {flagged[k]}", 12, RED, True, anchor=0)
                column.append(remark._replace(role="remark"))
            column += boxed_word(word, box, 16, differences(before or "", word))
        columns.append(column)
    left_out = len(words) - sum(k is not None for k in shown)
    note = paragraph(f"{left_out:,} of {len(words):,} rungs are left out.", 400) if left_out else []
    return stack(beside(*columns, gap=22), note)


def _fan(word: str, near: Sequence[str], flagged: Mapping[str, str]) -> Sketch:
    _require_short(word)
    groups: dict[int | None, list[str]] = {position: [] for position in range(len(word))}
    for other in near:
        changed = differences(word, other)
        legal = len(other) == len(word) and len(changed) == 1
        groups.setdefault(changed[0] if legal else None, []).append(clipped(other, MAX_LETTERS))
    if len(word) > 6:
        groups = {position: group for position, group in groups.items() if group}
    width = word_width(max(map(len, [word, *(w for g in groups.values() for w in g)])), 15)
    pitch = max(width, 80 if flagged else 60) + 16
    top = Box(0, 72, word_width(len(word), 22), 40, BLUE, SKY, 3, role="word")
    sketch = boxed_word(word, top, 22)
    for column, (position, group) in enumerate(groups.items()):
        x, y = (column - (len(groups) - 1) / 2) * pitch, -28.0
        heading = "other" if position is None else f"{word[:position]}_{word[position + 1 :]}"
        sketch.append(Label(x, 0, heading, 14, GRAY, mono=True))
        if position is not None:
            letter_x = (position - (len(word) - 1) / 2) * PITCH * 22
            sketch.append(link((letter_x, 49), (x, 13), FAINT))
        group.sort(key=lambda other: other not in flagged)
        for other in group[:MAX_NEIGHBORS]:
            box = Box(x, y, width, 26, role=f"neighbor {other}")
            if other in flagged:
                box = box._replace(edge=RED, fill=BLUSH, weight=2.4, dashed=True)
                sketch.append(Label(x, y - 23, flagged[other], 12, RED, True, role="remark"))
            sketch += boxed_word(other, box, 15, differences(word, other))
            y -= 50 if other in flagged else 31
        more = len(group) - MAX_NEIGHBORS
        if more > 0 or not group:
            sketch.append(Label(x, y, f"+{more} more" if group else "none", 12, GRAY))
    return [space(pitch, 1), *sketch]


def summary(words: Sequence[str], most: int = 12, joint: str = " → ") -> str:
    """The words in a row, with the middle of a long row counted instead of listed."""
    gap = f"({len(words) - most + 1:,} more)"
    return joint.join(gap if k is None else words[k] for k in _ends(len(words), most))


def _ends(total: int, most: int, keep: int = 0) -> list[int | None]:
    """The numbers below `total`, or about `most` of them: both ends, and those near `keep`."""
    if total <= most:
        return list(range(total))
    head = most // 2
    kept = {*range(head), *range(total - (most - head - 1), total)}
    if keep not in kept or keep and keep - 1 not in kept:
        kept = {*range(head - 4), *range(total - (most - head - 1), total), keep - 1, keep}
    shown: list[int | None] = [0]
    for before, k in pairwise(sorted(kept)):
        shown += [k] if k == before + 1 else [None, k]
    return shown


def _graph(words: Words) -> WordGraph:
    return words if isinstance(words, WordGraph) else WordGraph(words)


def _require_short(word: str) -> None:
    if len(word) > MAX_LETTERS:
        raise Refusal(f"A picture holds words of up to {MAX_LETTERS} letters, not {len(word)}.")
