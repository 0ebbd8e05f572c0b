"""From the bytes of a file to its text."""

from typing import Any

from ..errors import Refusal

# The first of these that fits is wanted. Given more encodings, or a sample of more than one
# byte to judge as prose, charset-normalizer misreads short files.
_RULE: dict[str, Any] = {
    "cp_isolation": ["utf_32", "utf_16", "utf_8", "cp1252"],
    "steps": 1,
    "chunk_size": 1,
    "threshold": 99,
    "preemptive_behaviour": False,
}


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and its encoding: the given one, or else Unicode, or else "cp1252".

    A Refusal holds a clause to put after the file's name, such as "it is not text in utf-8".
    """
    from charset_normalizer import from_bytes

    if encoding is None:
        match = from_bytes(data, **_RULE).best()
        if match is None:
            raise Refusal("it is not text in Unicode or Windows-1252")
        encoding = "utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError:
        raise Refusal(f"there is no encoding named {encoding!r}") from None
    except UnicodeError:
        raise Refusal(f"it is not text in {encoding}") from None
