"""The protocol's errors as exceptions."""


class QuaffError(Exception):
    """A refused request, which changed nothing. `code` is the protocol's, such as `sealed`.

    It can also be made from one argument, another error or a message. That is how Gymnasium and
    PyTorch raise a worker's error in the main process.
    """

    code = "internal"
    message: str
    reason: str | None

    def __init__(
        self, code: "str | Exception", message: str | None = None, reason: str | None = None
    ) -> None:
        if isinstance(code, QuaffError):
            other = code
            code, message, reason = other.code, other.message, other.reason
        elif message is None:
            code, message = self.code, str(code)
        super().__init__(code, message, reason)
        self.code = str(code)
        self.message = message
        self.reason = reason

    def __str__(self) -> str:
        # It may quote a file's name or content, which must not steer a terminal.
        text = f"{self.message} ({self.code})"
        return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


class IllegalAction(QuaffError):
    """The hero cannot do that now. `reason` says why, such as `no_such_item`."""

    code = "illegal_action"


class GameOver(QuaffError):
    """The game has ended."""

    code = "game_over"


class NoMoreGames(QuaffError):
    """A runner, such as `quaff eval`, has given out every game."""

    code = "no_more_games"


class Disconnected(QuaffError, ConnectionError):
    """The server cannot be reached. The code is `disconnected`, which no server sends."""

    code = "disconnected"


_CLASSES = {kind.code: kind for kind in (IllegalAction, GameOver, NoMoreGames, Disconnected)}


def for_code(code: str, message: str, reason: str | None = None) -> QuaffError:
    """The exception for an error reply."""
    return _CLASSES.get(code, QuaffError)(code, message, reason)
