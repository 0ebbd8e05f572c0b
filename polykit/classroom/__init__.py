"""For the teacher: hand out the lessons, print worksheets, and grade a class."""
