"""From a file to text: the size limit, gzip and character encodings."""

import codecs
import gzip
import io
import re
import unicodedata
import zlib
from pathlib import Path

from .common import Unreadable

MAX_BYTES = 50_000_000
SAVE_AS = "save it as plain text, .csv or .xlsx"

_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
# UTF-32 comes first, because its mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What comes along, unseen, with words pasted from a web page, a PDF or a word processor.
_PASTED = dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\xad\x1a", "") | {
    char: unicodedata.normalize("NFKC", char) for char in "\xa0\u202fĳĲﬀﬁﬂﬃﬄ"
}


def read_bytes(path: Path) -> bytes:
    """Return the content of a file, unpacked if it is gzipped. Never read past the limit."""
    if path.is_dir():
        raise Unreadable("it is a folder, not a file")
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    verb = "is"
    if data.startswith(b"\x1f\x8b") and len(data) <= MAX_BYTES:
        verb = "unpacks to"
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
                data = packed.read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise Unreadable("it is a damaged or incomplete gzip file") from None
    if len(data) > MAX_BYTES:
        raise Unreadable(f"it {verb} more than the limit of {MAX_BYTES / 1e6:g} MB")
    return data


def decode(data: bytes) -> str:
    """Return the text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    for start, name in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Unreadable(f"it is {name}; {SAVE_AS}")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise Unreadable(f"it is binary or damaged text; {SAVE_AS}") from None
        _refuse_binary(data.decode("latin-1"))
        # Line by line, since a list that grew on two computers can hold both encodings.
        text = "\n".join(map(_decode_line, data.splitlines()))
    _refuse_binary(text)
    text = tidy(text)
    if not text.strip():
        raise Unreadable("it is empty")
    if re.match(r'\s*(<[?!a-zA-Z]|\{\s*"|\[\s*["{\[])', text):
        raise Unreadable(f"it is HTML, XML or JSON; {SAVE_AS}")
    return text


def tidy(text: str) -> str:
    """Compose accents, spell out ligatures and remove invisible characters."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    for char, plain in _PASTED.items():
        text = text.replace(char, plain)
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows as a zero in every other byte.
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 and 0 not in even:
        return "utf-16-le"
    if even.count(0) > len(even) / 2 and 0 not in odd:
        return "utf-16-be"
    return "utf-8"


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        text = line.decode("cp1252", errors="replace")
    # Mac and DOS accents come out as "cafŽ" or "caf‚", and Cyrillic or Greek as "êîøêà".
    if re.search("\ufffd|[a-z][ŽŠŒŸ‚ƒˆ‡]|[À-ÿ]{5}", text):
        raise Unreadable(
            f"{text[:40]!r} is in neither UTF-8 nor Windows-1252; save the file as UTF-8"
        )
    return text


def _refuse_binary(text: str) -> None:
    if "\0" in text or re.search("[\x01-\x08\x0e-\x19\x1b]", text[:10_000]):
        raise Unreadable(f"it is a binary file, not text; {SAVE_AS}")
