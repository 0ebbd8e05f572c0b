"""Follow a student's code line by line, and show what it did."""
