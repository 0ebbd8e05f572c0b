"""Exercises, judging, diagnosis and reports. Nothing here knows any course."""
