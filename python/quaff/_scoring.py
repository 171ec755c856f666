"""Plays some games of an evaluation, wherever it is called."""

import pickle
import time
import traceback

from . import _native
from .bots import play
from .errors import QuaffError
from .game import Game
from .protocol import Observation, Seed

Scored = tuple[str, bytes | None]


class _LoggedGame(Game):
    """A game that keeps every `act` request that it is sent, refused or not."""

    acts: list[str]
    may_fork: bool

    def _send(self, frame: str) -> Observation:
        self.acts.append(frame)
        return super()._send(frame)

    def fork(self, resample: Seed | None = None, *, reseed: Seed | None = None) -> Game:
        if not self.may_fork:
            raise QuaffError("sealed", "this evaluation allows no forks")
        return super().fork(resample, reseed=reseed)


def play_games(
    plan: str, pickled_bot: bytes, seeds: range, legal_actions: bool, may_fork: bool
) -> list[Scored]:
    """The results of these seeds. A Python bot that raises an exception loses that game."""
    bot = pickle.loads(pickled_bot)
    evaluation = _native.Evaluation(plan)
    if isinstance(bot, str):
        return [evaluation.play(seed) for seed in seeds]
    scored = []
    for seed in seeds:
        game = _LoggedGame._around(evaluation.new_game(seed, legal_actions))
        game.acts, game.may_fork = [], may_fork
        began, cause, details = time.perf_counter(), "", ""
        try:
            play(bot, game)
        except KeyboardInterrupt:
            # This is how Ray cancels a task.
            raise
        except BaseException:
            details = traceback.format_exc()[-4000:]
            cause = f"raised {details.splitlines()[-1]}"
        seconds = time.perf_counter() - began
        scored.append(evaluation.score(seed, game.acts, cause, details, seconds))
    return scored
