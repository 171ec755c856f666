"""`quaff eval` on a Ray cluster. It needs the extra: `pip install 'quaff[ray]'`."""

import json
import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, cast

try:
    import ray
    import ray.cloudpickle
    from ray import exceptions
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("quaff.ray needs Ray: pip install 'quaff[ray]'") from missing

from . import _native
from ._scoring import Scored, play_games
from .bots import Bot
from .errors import QuaffError
from .protocol import Json, Scenario, encode, start_request

# The worker's process ended, or Ray ended it for taking too much memory. The bot may be to blame.
_WORKER_LOST = (exceptions.WorkerCrashedError, exceptions.OutOfMemoryError)
# The worker's machine left the cluster, which is never held against the bot.
_NODE_LOST = (exceptions.NodeDiedError, exceptions.LocalRayletDiedError, exceptions.ObjectLostError)


def evaluate(
    bot: Bot | str,
    scenario: Scenario = "dungeon",
    seeds: range = range(100),
    *,
    out: str | os.PathLike[str] | None = None,
    fresh: bool = False,
    same_bot: bool = False,
    record: Literal["losses", "all", "none"] = "losses",
    engine: str | None = None,
    rules: str | None = None,
    role: str | None = None,
    race: str | None = None,
    alignment: str | None = None,
    max_steps: int | None = None,
    sealed: bool = True,
    forks: bool = True,
    salt: str | None = None,
    legal_actions: bool = False,
    name: str | None = None,
    games_per_task: int = 16,
    retries: int = 3,
) -> Json:
    """Plays the seeds on the cluster of `ray.init`, and returns what `quaff eval --json` prints.

    `bot` is a Python bot, a built-in name or `exec:COMMAND`, and `name` is what the report calls
    a Python bot. `out` is a folder on this machine; a run that is there already is continued.

    If a worker dies, its games are played again one by one. A game that kills its worker on its
    first try alone and on `retries` more is lost as `crashed`.
    """
    if not isinstance(seeds, range) or seeds.step != 1:
        raise QuaffError("bad_request", "seeds: expected a range with a step of 1")
    if games_per_task < 1:
        raise QuaffError("bad_request", "games_per_task: it must be at least 1")
    if retries < -1:
        raise QuaffError("bad_request", "retries: it must be at least 0, or -1 for no limit")
    own_name = f"python:{getattr(bot, '__name__', type(bot).__name__)}"
    plan = encode(
        {
            "bot": bot if isinstance(bot, str) else name or own_name,
            "is_built_in": isinstance(bot, str),
            "scenario": os.fspath(scenario)
            if isinstance(scenario, str | os.PathLike)
            else "inline",
            "start": encode(start_request(scenario, {"engine": engine})),
            "seeds": f"{seeds.start}..{seeds.stop}",
            "out": None if out is None else os.fspath(out),
            "fresh": fresh,
            "same_bot": same_bot,
            "record": record,
            "engine": engine,
            "rules": rules,
            "role": role,
            "race": race,
            "alignment": alignment,
            "max_steps": max_steps,
            "sealed": sealed,
            "forks": forks,
            "salt": salt,
        }
    )

    evaluation = _native.Evaluation(plan)

    def games() -> Iterator[Scored]:
        # This runs once the folder has been opened, and any run in it has been checked.
        # A run that `fresh` replaces is still there, until the first game arrives.
        done = 0 if out is None or fresh else _count_lines(Path(out, "games.jsonl"))
        tasks = _Tasks(evaluation, plan, bot, (legal_actions, forks), retries)
        yield from tasks.play(seeds[done:], games_per_task)

    return cast(Json, json.loads(evaluation.gather(games())))


class _Tasks:
    """Plays the games of one evaluation as Ray tasks."""

    def __init__(
        self,
        evaluation: _native.Evaluation,
        plan: str,
        bot: Bot | str,
        options: tuple[bool, bool],
        retries: int,
    ) -> None:
        self._evaluation = evaluation
        # Ray would give the bot read-only views of its NumPy arrays. A pickle makes copies.
        self._shared = ray.put(plan), ray.put(ray.cloudpickle.dumps(bot))
        self._options = options
        self._retries = retries
        # Ray's own retries could not tell which game of a task is the fatal one.
        self._function: Any = ray.remote(max_retries=0)(play_games)

    def play(self, seeds: range, games_per_task: int) -> Iterator[Scored]:
        """The results, in the order of their seeds."""
        pending: deque[tuple[range, Any]] = deque()
        try:
            while seeds or pending:
                # Rows are written in order, so only so many tasks may run ahead.
                ahead = 8 * max(1, int(ray.cluster_resources().get("CPU", 1)))
                while seeds and len(pending) < ahead:
                    share, seeds = seeds[:games_per_task], seeds[games_per_task:]
                    pending.append((share, self._submit(share)))
                share, task = pending.popleft()
                try:
                    results = ray.get(task)
                except _WORKER_LOST + _NODE_LOST:
                    results = map(self._play_alone, share)
                yield from results
        finally:
            for _, unwanted in pending:
                ray.cancel(unwanted)

    def _submit(self, seeds: range) -> Any:
        return self._function.remote(*self._shared, seeds, *self._options)

    def _play_alone(self, seed: int) -> Scored:
        retries_left = self._retries
        while True:
            try:
                return cast(Scored, ray.get(self._submit(range(seed, seed + 1)))[0])
            except _WORKER_LOST as loss:
                if retries_left == 0:
                    is_memory = isinstance(loss, exceptions.OutOfMemoryError)
                    cause = "ran out of memory" if is_memory else "killed its Ray worker"
                    return self._evaluation.score(seed, [], cause, cause, 0)
            except _NODE_LOST:
                if retries_left == 0:
                    raise
            retries_left -= 1


def _count_lines(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in file)
