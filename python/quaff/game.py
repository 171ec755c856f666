"""A game in this process."""

import json
import os
import secrets
from typing import Self, Unpack

from . import _break_at, _native
from ._commands import Steps
from ._terminal import Arrays, read_terminal
from .protocol import (
    Action,
    Counters,
    Marks,
    Observation,
    Scenario,
    Seed,
    StartOptions,
    act_request,
    apply_delta,
    encode,
    fork_seeds,
    start_request,
)
from .session import Session


class Game(Session):
    """The server's own session, without the socket. It can be pickled and copied unless sealed.

    Without a seed, one is picked and put in `seed`.
    """

    # Forks and copies never are.
    _is_debugged = False

    def __init__(self, scenario: Scenario | None = None, **options: Unpack[StartOptions]) -> None:
        self._hold(_native.Game(encode(start_request(scenario, options)), secrets.randbits(64)))
        # Under a runner, the game that counts is on its server.
        if _break_at.STEP is not None and not os.environ.get("QUAFF_URL"):
            self._is_debugged = True
            self._tell_debugger()

    def _tell_debugger(self) -> None:
        if _break_at.follows_local_games():
            _break_at.local.saw(id(self), self.step, self.outcome is not None)

    @classmethod
    def _around(cls, native: _native.Game) -> Self:
        game = cls.__new__(cls)
        game._hold(native)
        return game

    def _hold(self, native: _native.Game) -> None:
        self._native = native
        facts, observation = json.loads(native.started())
        self._take({**facts, "observation": observation})

    def act(
        self,
        action: Action | str,
        note: str | None = None,
        counters: Counters | None = None,
        marks: Marks | None = None,
    ) -> Observation:
        if not isinstance(action, str):
            return self._send(encode(act_request(action, note, counters, marks)))
        with Steps(self, action, note, counters, marks) as steps:
            for step in steps:
                self._send(encode(act_request(*step)))
        return self.observation

    def _send(self, frame: str) -> Observation:
        self.observation = apply_delta(self.observation, json.loads(self._native.act(frame)))
        self.step += 1
        if self.seed is None:
            self.seed = self._native.seed()
        if self._is_debugged:
            self._tell_debugger()
        return self.observation

    def fork(self, resample: Seed | None = None, *, reseed: Seed | None = None) -> "Game":
        request = {"type": "fork", "session": "", **fork_seeds(resample, reseed)}
        return Game._around(self._native.fork(encode(request)))

    def terminal(self) -> Arrays:
        return read_terminal(json.loads(self._native.terminal()))

    def snapshot(self) -> str:
        return self._native.snapshot()

    def recording(self) -> str:
        return self._native.recording()

    def close(self) -> None:
        pass

    def __getstate__(self) -> str:
        return self._native.save()

    def __setstate__(self, saved: str) -> None:
        self._hold(_native.Game.load(saved))

    def __repr__(self) -> str:
        return f"<quaff.Game seed={self.seed} step={self.step}>"
