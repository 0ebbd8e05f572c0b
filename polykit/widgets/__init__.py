"""Sliders, boxes and buttons over the pictures."""

from .explorer import Explorer
from .game import Game
from .projector import LadderShow, PolygonShow
from .replay import Replay

__all__ = ["Explorer", "Game", "LadderShow", "PolygonShow", "Replay"]
