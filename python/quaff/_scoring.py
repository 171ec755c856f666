"""Plays some games of an evaluation, wherever it is called."""

import time
import traceback

from . import _native
from .bots import Bot, play
from .errors import QuaffError
from .game import Game
from .protocol import Observation, Seed

Scored = tuple[str, bytes | None]


class _Watched(Game):
    """A game that keeps all that it is sent, refused or not."""

    acts: list[str]
    may_fork: bool

    def _send(self, frame: str) -> Observation:
        self.acts.append(frame)
        return super()._send(frame)

    def fork(self, resample: Seed | None = None) -> Game:
        if not self.may_fork:
            raise QuaffError("sealed", "this evaluation allows no forks")
        return super().fork(resample)


def play_games(
    plan: str, bot: Bot | str, seeds: range, legal_actions: bool, may_fork: bool
) -> list[Scored]:
    evaluation = _native.Evaluation(plan)
    if isinstance(bot, str):
        return [evaluation.play(seed) for seed in seeds]
    scored = []
    for seed in seeds:
        game = _Watched._around(evaluation.deal(seed, legal_actions))
        game.acts, game.may_fork = [], may_fork
        began, crash = time.perf_counter(), ""
        try:
            play(bot, game)
        except (Exception, SystemExit):
            crash = traceback.format_exc()[-4000:]
        scored.append(evaluation.score(seed, game.acts, crash, time.perf_counter() - began))
    return scored
