"""Exercises, judging, diagnosis and reports. Nothing here knows a puzzle."""
