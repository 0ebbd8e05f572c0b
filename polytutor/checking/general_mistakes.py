"""Mistakes that any exercise can have. Each is known by one symptom: (name, message)."""

from collections.abc import Callable, Hashable

from .evidence import Evidence

# Exception messages that say more than the exception's type does. Each is its own symptom.
TELLING_ERRORS = (
    "unhashable",
    "returned non-string",
    "pop from",
    "'<' not supported",
    "'dict' object has no attribute 'add'",
    "is not defined",
)

GENERAL: dict[Hashable, tuple[str, str]] = {
    "printed": (
        "prints-instead",
        "Your code prints its result, but does not hand it back. Printing shows a value to "
        "a person. Which statement gives it to the code that made the call?",
    ),
    "no-return": (
        "no-return",
        "Python gives None when a function ends without a value to return. "
        "Follow this call through your code: where does it come out?",
    ),
    "wrong-type": ("wrong-type", "Look at what kind of value the exercise asks for."),
    "changed": (
        "changes-argument",
        "What you are given still belongs to the caller, who sees every change that you make "
        "to it. Can you read it without changing it, or work on a copy?",
    ),
    "remembers": (
        "mutable-default",
        "A call is affected by the calls before it, so something is kept between them. All "
        "calls share a variable outside the function, an attribute of a class, and a default "
        "value such as `[]` or `set()`.",
    ),
    "endless": (
        "endless-loop",
        "This call was still running when its time was up. For a loop to end, something has to "
        "change on every round. What is that here?",
    ),
    "waiting": ("waits", "Your code sleeps or waits for something. It has no need to."),
    "RecursionError": (
        "endless-recursion",
        "A function keeps calling itself. Is it meant to? If so, when should it stop, "
        "and does every call get closer to that?",
    ),
    "input": (
        "asks-for-input",
        "All that your code needs arrives in its parameters. It need not ask anyone.",
    ),
    "SystemExit": (
        "calls-exit",
        "exit() ends the whole program. Which statement ends only the function?",
    ),
    "'dict' object has no attribute 'add'": (
        "braces-make-a-dict",
        "Empty braces make a dict, not a set. How is an empty set written?",
    ),
    "is not defined": (
        "unknown-name",
        "Python does not know that name. Is it spelled as where you set it, and has that cell "
        "been run in this notebook?",
    ),
    "refused the call": (
        "wrong-parameters",
        "Python could not fit this call to your parameters. Compare your `def` line with "
        "the exercise: the names, their order, and which of them have default values.",
    ),
    "memory": ("eats-memory", "Something seems to grow without end. What should make it stop?"),
    "slow": ("too-slow", "The calls take far longer than they need to."),
}

# These messages speak of the code, so they are given only where the code bears them out.
GENERAL_ONLY_IF: dict[Hashable, Callable[[Evidence], bool]] = {
    "no-return": Evidence.can_end_without_a_value,
    "'dict' object has no attribute 'add'": lambda code: code.has_instruction("BUILD_MAP", 0),  # {}
}
