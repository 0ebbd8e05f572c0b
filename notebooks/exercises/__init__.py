"""The exercises of the nine lessons. They are imported as `polykit.course.NAME`."""
