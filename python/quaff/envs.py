"""The Gymnasium environments, and the layout of their arrays."""

import json
import os
import secrets
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, TypedDict, Unpack

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native
from .errors import QuaffError
from .game import Game
from .protocol import Action, Json, Scenario, encode, start_request, whole_action, whole_seed

Arrays = dict[str, NDArray[Any]]

_LAYOUT = json.loads(_native.layout())
#: The column of each name in `hero`, in `monsters`, and in `inventory` and `objects`.
HERO: dict[str, int] = {name: column for column, name in enumerate(_LAYOUT["hero"])}
MONSTER: dict[str, int] = {name: column for column, name in enumerate(_LAYOUT["monster"])}
ITEM: dict[str, int] = {name: column for column, name in enumerate(_LAYOUT["item"])}
#: The name that each code stands for, such as `CODES["monster"][kind]`.
CODES: dict[str, list[str | None]] = _LAYOUT["codes"]

_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}
# With fewer games than this for a thread, starting it costs more than it saves.
_GAMES_PER_THREAD = 128

Sequence.register(_native.Events)


class Overrides(TypedDict, total=False):
    """Replacements for the scenario's own values."""

    rules: str | None
    role: str | None
    max_steps: int | None


def _terms(
    scenario: Scenario, slots: int, rewards: Mapping[str, float] | None, overrides: Overrides
) -> tuple[str, int, str]:
    if unknown := overrides.keys() - Overrides.__annotations__.keys():
        advice = "; give it to reset" if "seed" in unknown else ""
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}{advice}")
    return encode(start_request(scenario, overrides)), slots, encode(rewards or {})


def _checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi", "rgb_array"):
        raise QuaffError("bad_request", f"render_mode: {render_mode!r} is not ansi or rgb_array")
    return render_mode


def _observation_space(slots: int) -> spaces.Space[Any]:
    nearest, short, long = _LAYOUT["nearest"], np.iinfo(np.int16), np.iinfo(np.int32)
    return spaces.Dict(
        hero=spaces.Box(long.min, long.max, (len(HERO),), np.int32),
        inventory=spaces.Box(-128, short.max, (slots, len(ITEM)), np.int16),
        map=spaces.Box(0, len(CODES["map"]) - 1, _LAYOUT["map_shape"], np.uint8),
        monsters=spaces.Box(0, short.max, (nearest, len(MONSTER)), np.int16),
        objects=spaces.Box(-128, short.max, (nearest, len(ITEM)), np.int16),
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class GameEnv(gymnasium.Env[Arrays, int | np.integer[Any]]):
    """`quaff/Game-v0`. Only the first `slots` inventory letters have rows and actions."""

    metadata = _METADATA

    def __init__(
        self,
        scenario: Scenario = "dungeon",
        *,
        slots: int = 26,
        rewards: Mapping[str, float] | None = None,
        render_mode: str | None = None,
        **overrides: Unpack[Overrides],
    ) -> None:
        self.render_mode = _checked_mode(render_mode)
        self._terms = _terms(scenario, slots, rewards, overrides)
        self._native = _native.Environment(*self._terms, secrets.randbits(64))
        self._has_reset = False
        self.observation_space = _observation_space(slots)
        self.action_space = spaces.Discrete(len(self.actions))

    @cached_property
    def actions(self) -> list[Json]:
        """The protocol's action for each number. `pile` is a place among the objects underfoot."""
        return list(json.loads(self._native.actions()))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, Json]:
        """Begins the game of `seed`. Without one, the seed follows from that of the last game."""
        seed = None if seed is None else whole_seed(seed)
        super().reset(seed=seed)
        self._has_reset = True
        return self._native.reset(seed)

    def step(self, action: int | np.integer[Any]) -> tuple[Arrays, float, bool, bool, Json]:
        """A masked-out action does nothing but count toward `max_steps`."""
        if not self._has_reset:
            raise ResetNeeded("call reset before step")
        return self._native.step(action)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now."""
        return self._native.mask()

    def action_index(self, action: Action | str) -> int | None:
        """The number that now stands for an action or a text command, if the table has it."""
        return self._native.action_index(encode(whole_action(action)))

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return self._native.screen() if self.render_mode == "ansi" else self._native.picture()

    def game(self) -> Game:
        """A fork of the episode's game, with its seed, history and the protocol's observation."""
        return Game._around(self._native.game())

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        """Writes the episode so far, for `quaff verify` and `quaff view`."""
        self.game().save_recording(path)

    def __getstate__(self) -> Json:
        state = self.__dict__ | {"_native": self._native.save()}
        state.pop("actions", None)
        return state

    def __setstate__(self, state: Json) -> None:
        self.__dict__.update(state)
        self._native = _native.Environment(*self._terms, 0)
        self._native.load(state["_native"])


class GameVectorEnv(VectorEnv[Arrays, Any, NDArray[Any]]):
    """Many `GameEnv`s, stepped in Rust. A game that has ended is reset by the next step."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        scenario: Scenario = "dungeon",
        *,
        num_threads: int | None = None,
        max_episode_steps: int | None = None,
        slots: int = 26,
        rewards: Mapping[str, float] | None = None,
        render_mode: str | None = None,
        **overrides: Unpack[Overrides],
    ) -> None:
        if num_threads is None:
            num_threads = max(1, min(_cores(), num_envs // _GAMES_PER_THREAD))
        # Gymnasium's name for it. A single environment gets a wrapper instead.
        if max_episode_steps is not None:
            own_limit = overrides.get("max_steps") or Game(scenario).task["max_steps"]
            overrides["max_steps"] = min(own_limit, max_episode_steps)
        self.num_envs = num_envs
        self.num_threads = num_threads
        self.render_mode = _checked_mode(render_mode)
        self._terms = _terms(scenario, slots, rewards, overrides)
        self._native = self._build()
        self._has_reset = False
        self.single_observation_space = _observation_space(slots)
        self.single_action_space = spaces.Discrete(len(self.actions))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _build(self) -> _native.VectorEnvironment:
        seeds = [secrets.randbits(64) for _ in range(self.num_envs)]
        return _native.VectorEnvironment(*self._terms, seeds, max(0, self.num_threads))

    @cached_property
    def actions(self) -> list[Json]:
        """As `GameEnv.actions`."""
        return list(json.loads(self._native.actions()))

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Arrays, Json]:
        """Game i gets `seed + i`, or `seed[i]`. The option `reset_mask` picks out some games."""
        seeds: list[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, Sequence) or np.ndim(seed):
            seeds = [None if one is None else whole_seed(one) for one in seed]  # type: ignore[union-attr]
        else:
            super().reset(seed=whole_seed(seed))
            seeds = [(whole_seed(seed) + game) % 2**64 for game in range(self.num_envs)]
        chosen = [bool(flag) for flag in (options or {}).get("reset_mask", [True] * len(seeds))]
        if len(chosen) != len(seeds):
            message = f"reset_mask: expected {len(seeds)}, but there are {len(chosen)}"
            raise QuaffError("bad_request", message)
        result = self._native.reset(list(zip(chosen, seeds, strict=True)))
        self._has_reset = True
        return result

    def step(self, actions: Any) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], Json]:
        if not self._has_reset:
            raise ResetNeeded("call reset before step")
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu" or numbers.ndim != 1:
            raise QuaffError("bad_request", "actions: expected one whole number for each game")
        return self._native.step(numbers.astype(np.int64, copy=False))

    def action_masks(self) -> NDArray[np.bool_]:
        """A row for each game."""
        return self._native.masks()

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        draw = self._native.screen if self.render_mode == "ansi" else self._native.picture
        return tuple(draw(game) for game in range(self.num_envs))

    def game(self, index: int) -> Game:
        """A fork of one game. A game that has ended is there until the next step."""
        return Game._around(self._native.game(range(self.num_envs)[index]))

    def save_recording(self, path: str | os.PathLike[str], index: int) -> None:
        self.game(index).save_recording(path)

    def __getstate__(self) -> Json:
        state = self.__dict__ | {"_native": self._native.save()}
        state.pop("actions", None)
        return state

    def __setstate__(self, state: Json) -> None:
        self.__dict__.update(state)
        self._native = self._build()
        self._native.load(state["_native"])
