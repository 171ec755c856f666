"""Notices a connection that has died without a word, as when a cable is pulled."""

from collections.abc import Iterator

from websockets.protocol import Protocol

_CHECKS = 10
_FRAGMENT_LENGTH = 64 << 10


class Watchdog:
    """Measures the silence while a client waits for a reply.

    Any bytes from the server end a silence, so neither a long reply nor a slow one from a server
    that answers pings is taken for a loss. Silence is counted in checks and not by the clock, so
    the time for which this process was suspended or busy does not count.
    """

    def __init__(self, protocol: Protocol, longest_silence: float) -> None:
        #: The seconds between two calls of `has_expired`.
        self.interval = longest_silence / _CHECKS
        self._longest_silence = longest_silence
        self._is_waiting = False
        self._has_expired = False
        self._silent_checks = 0
        receive_data = protocol.receive_data

        def note_and_receive_data(data: bytes | bytearray) -> None:
            self._silent_checks = 0
            receive_data(data)

        # websockets itself tells only of whole messages.
        protocol.receive_data = note_and_receive_data  # type: ignore[method-assign]

    def __enter__(self) -> None:
        self._silent_checks, self._is_waiting = 0, True

    def __exit__(self, kind: object, failure: BaseException | None, traceback: object) -> None:
        self._is_waiting = False
        if isinstance(failure, Exception) and self._has_expired:
            raise TimeoutError(f"the server was silent for {self._longest_silence:g} s")

    def has_expired(self) -> bool:
        """Counts one interval, and says whether the connection should now be cut."""
        if not self._is_waiting:
            return False
        self._silent_checks += 1
        self._has_expired |= self._silent_checks >= _CHECKS
        return self._has_expired

    def in_fragments(self, frame: str) -> str | Iterator[str]:
        """What to send. A long request goes in parts, each of which shows that the line is open."""
        return frame if len(frame) <= _FRAGMENT_LENGTH else self._fragments(frame)

    def _fragments(self, frame: str) -> Iterator[str]:
        for start in range(0, len(frame), _FRAGMENT_LENGTH):
            self._silent_checks = 0
            yield frame[start : start + _FRAGMENT_LENGTH]
