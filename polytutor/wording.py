"""The small pieces of English that messages and captions share."""


def clipped(text: str, most: int) -> str:
    """The text, cut to `most` characters with an ellipsis, and safe to encode."""
    text = text.encode("utf-8", "backslashreplace").decode("utf-8")
    return text if len(text) <= most else text[: most - 1] + "…"


def counted(number: int, noun: str) -> str:
    """A number of things: 1 move, 1,200 moves."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def kind_of(value: object) -> str:
    """A beginner's name for the type of a value."""
    names = {str: "a string", bool: "True or False", int: "a whole number", type(None): "None"}
    names[float] = "a decimal number"
    name = type(value).__name__
    return names.get(type(value), f"{'an' if name[0] in 'aeiouAEIOU' else 'a'} {name}")
