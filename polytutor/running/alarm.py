"""Interrupt the main thread a hundred times a second, at no cost to the code in between.

A second thread asks Python for a "pending call", which the main thread makes between two of its
own steps, as it would handle a signal. Unlike a timer signal, that also works on Windows. A
browser has no threads, so a site gives `ALARM.wind` a clockwork of its own.
"""

import sys
import threading
import time
from collections.abc import Callable
from types import FrameType

TICK = 0.01
_sleep = time.sleep  # taken now, before a watch intercepts it


class Alarm:
    """Once it is wound, it calls `listener` with the running frame, until that returns False."""

    def __init__(self) -> None:
        self.listener: Callable[[FrameType], bool] = lambda frame: False
        self.ringing = False
        self._thread: threading.Thread | None = None
        self._rewound = threading.Semaphore(0)
        self._unanswered: set[str] = set()

    def wind(self) -> bool:
        """Keep the alarm going. False if it cannot reach the thread that asks."""
        if sys.platform == "emscripten" or threading.current_thread() != threading.main_thread():
            return False
        if self._thread is None or not self._thread.is_alive():
            self._thread = threading.Thread(target=self._run, name="alarm", daemon=True)
            self._thread.start()
        if not self.ringing:
            self.ringing = True
            self._rewound.release()
        return True

    def ring(self, frame: FrameType) -> None:
        """Tell the listener. An exception from it comes out in the interrupted code."""
        __tracebackhide__ = True
        self.ringing = self.listener(frame)

    def __bool__(self) -> bool:
        """The pending call is `bool(alarm)`, which has just the form that Python asks for."""
        __tracebackhide__ = True
        self.ring(sys._getframe(1))
        return False

    def _run(self) -> None:
        while True:
            while self.ringing:
                _sleep(TICK)
                if not self._unanswered:
                    self._ask()
            self._rewound.acquire()

    def _ask(self) -> None:
        """Ask for a ring, and for a second call that says it is over, however it ended.

        Under a trace function, Python 3.11 hangs if it is asked for a pending call during another.
        So the two are asked for in one step, which `map` makes inside C.
        """
        import ctypes

        python = ctypes.pythonapi
        self._unanswered.add("ring")
        functions = python.PyObject_IsTrue, python.PySet_Clear
        arguments = ctypes.py_object(self), ctypes.py_object(self._unanswered)
        list(map(python.Py_AddPendingCall, functions, arguments))


ALARM = Alarm()
