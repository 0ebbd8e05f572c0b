"""Puzzles to solve on paper, and their answer key."""

from .pages import PAPERS
from .pdf import write_worksheets
from .puzzles import Plan, make_sheet

__all__ = ["PAPERS", "Plan", "make_sheet", "write_worksheets"]
