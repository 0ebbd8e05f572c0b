"""Sliders, boxes and buttons over the pictures."""

from pathlib import Path

from polytutor.running.source_lines import not_students

from .explorer import Explorer
from .game import Game
from .projector import LadderShow, PolygonShow, Projector
from .replay import Replay
from .stepper import Stepper

__all__ = ["Explorer", "Game", "LadderShow", "PolygonShow", "Projector", "Replay", "Stepper"]

not_students(Path(__file__).parent.parent)
