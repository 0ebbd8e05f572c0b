"""Rebuild the shipped word list from Debian's `scowl` package and the two lists beside this."""

import argparse
import gzip
import io
import re
from collections.abc import Set
from pathlib import Path

TOOLS = Path(__file__).resolve().parent
LEVELS = (10, 20, 35, 40, 50, 55, 60, 70)
FAMILIAR = 35
# SCOWL lists every letter of the alphabet as a word.
ONE_LETTER_WORDS = {"a", "i"}
# What people are is no obscenity, so these count as real words. But no ladder or new puzzle
# offers them: the names of these peoples are slurs in lowercase, and the rest are about sex.
DICTIONARY_ONLY = re.compile(r"jews?|mongols?|lesbianism|[a-z]+sexual(s|ly|ity|ism)?")


def read_blocklist(path: Path) -> set[str]:
    """Return the words of a blocklist: any number on a line, with `#` starting a comment."""
    text = re.sub(r"#.*", "", path.read_text(encoding="utf-8-sig"))
    return set(text.lower().replace(",", " ").split())


def read_scowl(folder: Path, kind: str, level: int) -> set[str]:
    """Return the English and American entries of one kind and level that are all a to z."""
    spelling = re.compile("[a-z]+" if kind == "words" else "[A-Za-z]+")
    paths = [folder / f"{dialect}-{kind}.{level}" for dialect in ("english", "american")]
    return {
        entry.lower()
        for path in paths
        if path.exists()
        for entry in path.read_text(encoding="utf-8").split()
        if spelling.fullmatch(entry) and (len(entry) > 1 or entry.lower() in ONE_LETTER_WORDS)
    }


def build(folder: Path, blocked: Set[str]) -> dict[str, list[str]]:
    """Return the sorted words of each level, then those for the dictionary alone, each once."""
    sections = {}
    taken = set(blocked)
    extra: set[str] = set()
    for level in LEVELS:
        words = read_scowl(folder, "words", level)
        held_back = set(filter(DICTIONARY_ONLY.fullmatch, words))
        sections[str(level)] = sorted(words - held_back - taken)
        taken |= words - held_back
        extra |= held_back | read_scowl(folder, "upper", level)
    return sections | {"dictionary": sorted(extra - taken)}


def matching(words: list[str], entries: Set[str]) -> list[str]:
    """Return the sorted words that are an entry, or begin as one that ends in `*` does."""
    beginnings = tuple(entry[:-1] for entry in entries if entry.endswith("*"))
    return sorted(word for word in words if word in entries or word.startswith(beginnings))


def pack(sections: dict[str, list[str]]) -> bytes:
    """Return the data file: a `[name]` line above each section, gzipped with no date or name."""
    lines = [line for name, words in sections.items() for line in (f"[{name}]", *words)]
    buffer = io.BytesIO()
    with gzip.GzipFile(fileobj=buffer, mode="wb", mtime=0) as file:
        file.write("\n".join([*lines, ""]).encode("ascii"))
    return buffer.getvalue()


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default, meaning in [
        ("--scowl", Path("/usr/share/dict/scowl"), "the folder of SCOWL's lists"),
        ("--notice", Path("/usr/share/doc/scowl/copyright"), "SCOWL's license notice"),
        ("--blocklist", TOOLS / "blocklist.txt", "the words to leave out"),
        ("--not-plain", TOOLS / "not_plain.txt", "the familiar words never to pick at random"),
        ("--output", TOOLS.parent / "polykit" / "words", "the folder to write to"),
    ]:
        parser.add_argument(option, type=Path, default=default, help=meaning)
    args = parser.parse_args(argv)
    for needed in [*(args.scowl / f"english-words.{level}" for level in LEVELS), args.notice]:
        if not needed.is_file():
            parser.error(f"{needed} is missing: install SCOWL with `apt install scowl`")

    sections = build(args.scowl, read_blocklist(args.blocklist))
    familiar = [word for level in LEVELS if level <= FAMILIAR for word in sections[str(level)]]
    not_plain = matching(familiar, read_blocklist(args.not_plain))
    args.output.mkdir(parents=True, exist_ok=True)
    (args.output / "scowl.txt.gz").write_bytes(pack(sections | {"not plain": not_plain}))
    (args.output / "SCOWL-LICENSE.txt").write_bytes(args.notice.read_bytes())
    total = 0
    for name, words in sections.items():
        total += len(words)
        print(f"up to {name}: {total:,} words")
    print(f"plain: {len(familiar) - len(not_plain):,} words")


if __name__ == "__main__":
    main()
