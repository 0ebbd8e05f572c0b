"""IPython runs this when Python starts in the browser, while the student reads the lesson."""


def _start() -> None:
    import sys

    from polykit.running.guard import ipython_shell
    from polykit.tutor import guard_cells

    # The student's folder goes last, since each look into it is a round trip to the page.
    sys.path[:] = [*filter(None, sys.path), ""]
    ipython_shell().Completer.use_jedi = False  # it is left out of the site
    guard_cells()  # Stop does not work here, so even a cell run before the first needs the guard


_start()
del _start
