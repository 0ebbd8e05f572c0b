"""Sliders, boxes and buttons over the pictures."""

from pathlib import Path

from polytutor.running.source_lines import not_students

from .explorer import Explorer
from .game import Game
from .projector import LadderShow, PolygonShow, Projector
from .replay import Replay

__all__ = ["Explorer", "Game", "LadderShow", "PolygonShow", "Projector", "Replay"]

not_students(Path(__file__).parent.parent)
