"""The error for a request that the tutor has to turn down."""


class Refusal(ValueError):
    """A ValueError that a notebook shows as its one sentence, with none of the tutor's code."""

    def _render_traceback_(self) -> list[str]:
        return [f"ValueError: {self}"]
