"""Sliders, boxes and buttons over the pictures."""

from .explorer import Explorer
from .game import Game
from .projector import LadderShow, PolygonShow, Projector
from .replay import Replay

__all__ = ["Explorer", "Game", "LadderShow", "PolygonShow", "Projector", "Replay"]
