"""Enters the debugger at the next line of the bot's own code, wherever that is."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

# The packages that lie between a game and a bot.
_LIBRARIES = sys.stdlib_module_names | {"gym", "gymnasium", "nle", "numpy", "quaff", "websockets"}

_is_put_off = False


def is_available() -> bool:
    """Whether a debugger could be used here. The workers of `multiprocessing` have no input."""
    workers = sys.modules.get("multiprocessing")
    is_worker = workers is not None and workers.parent_process() is not None
    return os.environ.get("PYTHONBREAKPOINT") != "0" and not is_worker


@contextmanager
def put_off() -> Iterator[None]:
    """Lets code of the bot's run without a stop, because it does not answer the observation."""
    global _is_put_off
    _is_put_off = True
    try:
        yield
    finally:
        _is_put_off = False


def _is_bots(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    # Named tuples and data classes have generated methods, in files such as "<string>".
    is_generated = frame.f_code.co_filename.startswith("<")
    return package == "__main__" or not (is_generated or package in _LIBRARIES)


def _bots_frames() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe()
    while frame:
        if _is_bots(frame):
            yield frame
        frame = frame.f_back


class Stop:
    """A stop that is due. `remark` gives what is printed when it comes."""

    def __init__(self, remark: Callable[[], str]) -> None:
        self._remark = remark
        self._is_due = True
        self._earlier_tracer = sys.gettrace()
        self._earlier = {frame: frame.f_trace for frame in _bots_frames()}
        for frame in self._earlier:
            frame.f_trace = self._trace
        sys.settrace(self._trace)

    def come_if_stranded(self, game: object) -> None:
        """Stops here if no line of the bot's is to come, as in a thread that only sends actions."""
        if self._is_due and not _is_put_off and next(_bots_frames(), None) is None:
            self._announce()
            breakpoint()
            pass  # noqa: PIE790 - Before Python 3.13, pdb stops at the line that follows.

    def _announce(self) -> None:
        self._is_due = False
        sys.settrace(self._earlier_tracer)
        for frame, tracer in self._earlier.items():
            frame.f_trace = tracer
        self._earlier.clear()
        print(self._remark(), file=sys.stderr, flush=True)

    def _trace(self, frame: FrameType, event: str, argument: object) -> Any:
        if not self._is_due or _is_put_off or not _is_bots(frame):
            return None
        if event != "line":
            return self._trace
        self._announce()
        _enter(frame)
        # The debugger may have put its own tracer there.
        return frame.f_trace


def _enter(frame: FrameType) -> None:
    """Does what `breakpoint()` would do before the line that the frame is about to run."""
    named = os.environ.get("PYTHONBREAKPOINT") or "pdb.set_trace"
    if named == "pdb.set_trace" and sys.breakpointhook is sys.__breakpointhook__:
        import pdb

        debugger = pdb.Pdb()
        debugger.set_trace(frame)
        debugger.trace_dispatch(frame, "line", None)
        return
    # Any other debugger looks at its caller, so that is made to look like the bot's frame.
    source = "\n" * (frame.f_lineno - 1) + "breakpoint()"
    code = compile(source, frame.f_code.co_filename, "exec").replace(co_name=frame.f_code.co_name)
    sys.call_tracing(exec, (code, frame.f_globals, frame.f_locals))
