import pytest

from polykit.checking.exercise import EXERCISES


@pytest.fixture(autouse=True)
def forget_added_exercises():
    yield
    for name in [name for name, each in EXERCISES.items() if not each.lesson]:
        del EXERCISES[name]
