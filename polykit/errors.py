"""The error for a request that the kit has to turn down."""


class Refusal(ValueError):
    """A ValueError that a notebook shows as its one sentence, with none of the kit's code."""

    def _render_traceback_(self) -> list[str]:
        return [f"ValueError: {self}"]
