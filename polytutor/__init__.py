"""A tutor and a grader for Python exercises on any subject."""
