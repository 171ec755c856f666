"""Follows the steps of games, and stops the bot at the one that `QUAFF_BREAK_AT` names."""

import json
import os
from collections.abc import Mapping
from typing import Any

from . import _debugger
from .errors import QuaffError


def _wanted_step() -> int | None:
    written = os.environ.get("QUAFF_BREAK_AT", "")
    if written and not written.isdecimal():
        message = f"QUAFF_BREAK_AT: expected the number of a step, not {written!r}"
        raise QuaffError("bad_request", message)
    return int(written) if written else None


#: None unless a bot is being debugged. Callers look at it first, so that others pay nothing.
STEP = _wanted_step()


class Follower:
    """It stops once, in the first of its games that gets to the step and goes on from there."""

    def __init__(self) -> None:
        self.is_waiting = STEP is not None
        self._stop: _debugger.Stop | None = None
        self._game: object = None
        self._step = 0

    def saw(self, game: object, step: int, is_over: bool) -> None:
        """The bot is about to get this step. `game` tells its game from the others."""
        if self.is_waiting and step == STEP and not is_over and _debugger.is_available():
            self.is_waiting, self._game = False, game
            self._stop = _debugger.Stop(self._remark)
        if game == self._game:
            self._step = step

    def _remark(self) -> str:
        if self._step == STEP:
            return f"\nStopped at step {STEP}, which the bot has yet to answer."
        return (
            f"\nStopped at step {self._step}. Step {STEP} was answered before the bot's own code"
            " ran again, as a prompt that NLE skips or a part of a batch is."
        )


class RemoteFollower(Follower):
    """It goes by the requests and replies, so it does not matter which method sent them."""

    def __init__(self) -> None:
        super().__init__()
        self.has_client = False
        # Forks are left out.
        self._sessions: set[str] = set()

    def announced(self, url: str) -> str | None:
        """The URL with a word to `quaff play` that the bot stops by itself. None if it will not."""
        if STEP is None:
            return None
        self.has_client = True
        if not url.startswith(os.environ.get("QUAFF_URL", "")) or not _debugger.is_available():
            return None
        return f"{url}{'&' if '?' in url else '?'}debugger=1"

    def sending(self, game: object) -> None:
        if self._stop:
            self._stop.come_if_stranded(game)

    def exchanged(self, frame: str, reply: Mapping[str, Any]) -> None:
        self._read(json.loads(frame), reply)

    def _read(self, request: Any, reply: Mapping[str, Any]) -> None:
        if reply["type"] == "batch":
            for part, answer in zip(request["requests"], reply["replies"], strict=False):
                self._read(part, answer)
        elif reply["type"] in ("started", "stepped", "observed"):
            if request["type"] == "start":
                self._sessions.add(reply["session"])
            if reply["session"] in self._sessions:
                seen = reply.get("observation") or reply["delta"]
                self.saw(reply["session"], reply["step"], seen.get("outcome") is not None)


#: For games on a server.
remote = RemoteFollower()
#: For games in this process. A bot that plays on a server has those only to think with.
local = Follower()


def follows_local_games() -> bool:
    return not remote.has_client
