import contextlib
import platform
import subprocess
import sys

import pytest

QUAFF = [sys.executable, "-m", "quaff"]


@pytest.fixture(scope="session")
def command():
    """Runs the package's `quaff` command, and gives what it prints."""

    def run(*arguments, status=0):
        done = subprocess.run(
            [*QUAFF, *map(str, arguments)], capture_output=True, text=True, timeout=300
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def nethack():
    """Skips a test where NLE cannot be installed. Elsewhere, a missing NLE fails it."""
    if (sys.platform, platform.machine()) != ("linux", "x86_64") or sys.version_info >= (3, 14):
        pytest.skip("the nethack engine needs Linux on x86-64, and NLE a Python before 3.14")


@contextlib.contextmanager
def serving(*flags):
    arguments = [*QUAFF, "serve", "--listen", "127.0.0.1:0", *flags]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().removeprefix("listening on ").strip()
        finally:
            server.kill()


@pytest.fixture(scope="session")
def url():
    with serving() as address:
        yield address


@pytest.fixture
def guarded_url():
    with serving("--access-token", "sesame-sesame-sesame") as address:
        yield address
