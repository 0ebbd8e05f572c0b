"""Play a word ladder by typing each rung."""

from collections.abc import Iterable

import ipywidgets as w

from ..draw.ladders import ladder, moves
from ..engines.word_graph import WordGraph, differences, unknown_word
from ..ladder import illegal_move
from ..words import normalize
from .panel import LABEL, Panel, row


class Game(Panel):
    """A ladder to climb, with undo, hints and par. `rungs` holds the words so far."""

    def __init__(self, from_word: str, to_word: str, words: Iterable[str] | None = None) -> None:
        self._graph = WordGraph(words)
        from_word, self.goal = self._spelled(from_word), self._spelled(to_word)
        best = self._graph.shortest(from_word, self.goal)
        if not best:
            raise ValueError(self._graph.why_impossible(from_word, self.goal))
        self.par = len(best) - 1
        self.rungs = [from_word]
        self._news, self._hinted = "", False

        self.entry = w.Text(
            description="Next word",
            placeholder="type it, then Enter",
            continuous_update=False,
            style=LABEL,
        )
        self.undo = w.Button(description="Undo")
        self.hint = w.Button(description="Hint")
        super().__init__(row(self.entry, self.undo, self.hint), height=380, name="game")
        self.watch(self.entry, self._climb)
        self.watch(self.undo, self._step_back)
        self.watch(self.hint, self._advise)
        self.act()

    def update(self) -> None:
        taken, done = len(self.rungs) - 1, self.rungs[-1] == self.goal
        self.undo.disabled, self.hint.disabled = not taken, done
        self.show(ladder, tuple(self.rungs), goal=None if done else self.goal)
        if done:
            score = "That is par!" if taken == self.par else f"Par is {self.par}."
            self.say(
                f"You reached {self.goal} in {moves(taken)}. {score} Your ladder: {self.rungs}"
            )
        else:
            self.say(
                f"{moves(taken)} so far. Par, the fewest possible, is {self.par}. {self._news}"
            )

    def _climb(self) -> None:
        word, here = self._spelled(self.entry.value), self.rungs[-1]
        if not word:
            return
        if here == self.goal:
            raise ValueError("This ladder is finished. Press Undo to try another way.")
        if why := illegal_move(here, word, self._graph.words):
            one_change = len(word) == len(here) and len(differences(here, word)) == 1
            raise ValueError(unknown_word(word, self._graph.neighbors(here)) if one_change else why)
        if word in self.rungs:
            raise ValueError(f"You have been on {word!r} already. Undo takes you back to it.")
        self._stand_on([*self.rungs, word])

    def _step_back(self) -> None:
        self._stand_on(self.rungs[:-1] or self.rungs)

    def _stand_on(self, rungs: list[str]) -> None:
        self.rungs, self._news, self._hinted = rungs, "", False
        self.entry.value = ""

    def _advise(self) -> None:
        here, best, *rest = self._graph.shortest(self.rungs[-1], self.goal)
        if best in self.rungs:
            self._news = f"The shortest way from here goes back through {best}. Press Undo."
        elif self._hinted:
            self._news = f"Try {best}."
        else:
            k = differences(here, best)[0]
            self._news = (
                f"{moves(len(rest) + 1)} to go. Look for a word like {here[:k]}_{here[k + 1 :]}."
            )
        self._hinted = True

    def _spelled(self, typed: str) -> str:
        """A typed word as the list spells it."""
        forms = typed, normalize(typed), normalize(typed).upper()
        return next((form for form in forms if form in self._graph.words), forms[1])
