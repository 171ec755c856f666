"""Text commands, carried out as ordinary steps. Nothing here waits, so every client can use it."""

import json
from collections.abc import Iterator
from typing import Protocol, Self

from . import _native
from .errors import QuaffError
from .protocol import Action, Counters, Marks, Observation, Task, encode

# The errors with which a game turns an action down. Any other is no answer to the command.
_REFUSALS = ("illegal_action", "unsupported", "limit_exceeded")

Step = tuple[Action, str | None, Counters | None, Marks | None]
#: The observation that a command ended on, and the command.
Finished = tuple[Observation, _native.TextCommand]


class _Game(Protocol):
    observation: Observation
    task: Task
    _finished: Finished | None


class Steps:
    """The arguments for each step of a command. Take each step inside the `with` block.

    Every step has the note, and the first also has the counters and the marks.
    """

    def __init__(
        self,
        game: _Game,
        command: str,
        note: str | None,
        counters: Counters | None,
        marks: Marks | None,
    ) -> None:
        self._game, self._command = game, command
        self._note, self._counters, self._marks = note, counters, marks
        # Reading an observation takes longer than a step does, so most commands do without.
        self._plain = _native.plain_action(command)
        self._native = None if self._plain else self._read()

    def _read(self) -> _native.TextCommand:
        game = self._game
        return _native.TextCommand(self._command, encode(game.observation), encode(game.task))

    def _next_action(self) -> str | None:
        if self._native is None:
            action, self._plain = self._plain, None
            return action
        return self._native.next_action(encode(self._game.observation))

    def __iter__(self) -> Iterator[Step]:
        while (action := self._next_action()) is not None:
            yield json.loads(action), self._note, self._counters, self._marks
            self._counters = self._marks = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        is_refused = isinstance(error, QuaffError) and error.code in _REFUSALS
        if isinstance(error, QuaffError) and is_refused:
            self._take_refusal(error)
        if self._native is not None and (error is None or is_refused):
            self._game._finished = self._game.observation, self._native
        return is_refused

    def _take_refusal(self, error: QuaffError) -> None:
        """Raises it with advice, unless the command had taken a step."""
        seen = encode(self._game.observation)
        if self._native is None:
            self._native = self._read()
            self._native.next_action(seen)
        fields = {"code": error.code, "reason": error.reason, "message": error.message}
        try:
            self._native.refused(encode(fields), seen)
        except QuaffError as advised:
            raise advised from None
