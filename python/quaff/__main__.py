"""The `quaff` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command on this process's arguments, and returns its exit status."""
    # Python's handler would wait for the command to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # -P keeps a folder named quaff in the working directory from being run in its place.
    return _native.main(["quaff", *sys.argv[1:]], [sys.executable, "-P", "-m", "quaff"])


if __name__ == "__main__":
    sys.exit(main())
