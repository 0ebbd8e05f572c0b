"""Run a student's code safely, and find their lines in it. Nothing here knows an exercise."""
