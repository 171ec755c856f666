"""The protocol's errors as exceptions."""


class QuaffError(Exception):
    """A refused request, which changed nothing. `code` is the protocol's, such as `sealed`."""

    def __init__(self, code: str, message: str, reason: str | None = None) -> None:
        super().__init__(code, message, reason)
        self.code = code
        self.message = message
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.message} ({self.code})"


class IllegalAction(QuaffError):
    """The hero cannot do that now. `reason` says why, such as `no_such_item`."""


class GameOver(QuaffError):
    """The game has ended."""


class NoMoreGames(QuaffError):
    """A runner, such as `quaff eval`, has given out every game."""


class Disconnected(QuaffError, ConnectionError):
    """The server cannot be reached. The code is `disconnected`, which no server sends."""


_CLASSES = {
    "illegal_action": IllegalAction,
    "game_over": GameOver,
    "no_more_games": NoMoreGames,
    "disconnected": Disconnected,
}


def for_code(code: str, message: str, reason: str | None = None) -> QuaffError:
    """The exception for an error reply."""
    return _CLASSES.get(code, QuaffError)(code, message, reason)
