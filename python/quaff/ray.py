"""`quaff eval` on a Ray cluster. It needs the extra: `pip install 'quaff[ray]'`."""

import json
import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, cast

try:
    import ray
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("quaff.ray needs Ray: pip install 'quaff[ray]'") from missing

from . import _native
from ._scoring import Scored, play_games
from .bots import Bot
from .errors import QuaffError
from .protocol import Json, Scenario, encode, start_request


def evaluate(
    bot: Bot | str,
    scenario: Scenario = "dungeon",
    seeds: range = range(100),
    *,
    out: str | os.PathLike[str] | None = None,
    fresh: bool = False,
    record: Literal["losses", "all", "none"] = "losses",
    rules: str | None = None,
    role: str | None = None,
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
    a Python bot. If a worker dies, its task is played again, up to `retries` times. `out` is a
    folder on this machine; a run that is there already is continued.
    """
    if not isinstance(seeds, range) or seeds.step != 1:
        raise QuaffError("bad_request", "seeds: expected a range with a step of 1")
    if games_per_task < 1:
        raise QuaffError("bad_request", "games_per_task: it must be at least 1")
    own_name = f"python:{getattr(bot, '__name__', type(bot).__name__)}"
    plan = encode(
        {
            "bot": bot if isinstance(bot, str) else name or own_name,
            "is_built_in": isinstance(bot, str),
            "scenario": os.fspath(scenario)
            if isinstance(scenario, str | os.PathLike)
            else "inline",
            "start": encode(start_request(scenario, {})),
            "seeds": f"{seeds.start}..{seeds.stop}",
            "out": None if out is None else os.fspath(out),
            "fresh": fresh,
            "record": record,
            "rules": rules,
            "role": role,
            "max_steps": max_steps,
            "sealed": sealed,
            "forks": forks,
            "salt": salt,
        }
    )

    def games() -> Iterator[Scored]:
        left = seeds[0 if out is None else _count_lines(Path(out, "games.jsonl")) :]
        task: Any = ray.remote(max_retries=retries)(play_games)
        shared = ray.put(plan), ray.put(bot)
        # Rows are written in order, so only so many tasks are let run ahead.
        pending: deque[Any] = deque()
        try:
            while left or pending:
                ahead = 8 * max(1, int(ray.cluster_resources().get("CPU", 1)))
                while left and len(pending) < ahead:
                    pending.append(
                        task.remote(*shared, left[:games_per_task], legal_actions, forks)
                    )
                    left = left[games_per_task:]
                yield from ray.get(pending.popleft())
        finally:
            for unwanted in pending:
                ray.cancel(unwanted)

    return cast(Json, json.loads(_native.Evaluation(plan).gather(games())))


def _count_lines(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in file)
