"""The Gymnasium environments."""

import json
import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, TypedDict, Unpack

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _break_at, _native
from ._array_conversion import register_text_and_objects
from ._layout import Layout
from ._seeds import game_seed, is_list, seeds_of_games, whole_env_seed
from .errors import QuaffError
from .game import Game
from .protocol import Action, Json, Scenario, encode, start_request, whole_action

Arrays = dict[str, NDArray[Any]]

#: The columns and codes of `quaff/Game-v0` and of `quaff/Game-v1`.
V0, V1 = Layout(0), Layout(1)
#: The parts of `V0`, under names of their own.
HERO, MONSTER, ITEM, CODES = V0.hero, V0.monster, V0.item, V0.codes

_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}
# With fewer games than this for a thread, starting it costs more than it saves.
_GAMES_PER_THREAD = 128

# What to do with an option that is given in the wrong place.
_ADVICE = {
    "seed": "; give it to reset",
    "autoreset_mode": "; in make_vec's sync and async modes, put it in vector_kwargs",
    "independent_seeds": "; it is for make_vec's default mode. In others, give reset seeds that no"
    " other run has, such as seed=run * num_envs",
}

register_text_and_objects()


class Overrides(TypedDict, total=False):
    """Replacements for the scenario's own values."""

    engine: str | None
    rules: str | None
    role: str | None
    race: str | None
    alignment: str | None
    max_steps: int | None


def _settings(
    scenario: Scenario, slots: int, rewards: Mapping[str, float] | None, overrides: Overrides
) -> tuple[str, int, str]:
    if unknown := overrides.keys() - Overrides.__annotations__.keys():
        name = min(unknown)
        raise TypeError(f"unexpected keyword argument {name!r}{_ADVICE.get(name, '')}")
    return encode(start_request(scenario, overrides)), slots, encode(rewards or {}, "rewards")


def _checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi", "rgb_array"):
        raise QuaffError("bad_request", f"render_mode: {render_mode!r} is not ansi or rgb_array")
    return render_mode


def _checked_autoreset(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        choices = ", ".join(repr(choice.value) for choice in AutoresetMode)
        message = f"autoreset_mode: {mode!r} is not an AutoresetMode or one of {choices}"
        raise QuaffError("bad_request", message) from None


def _upgraded(state: Json) -> Json:
    """A pickled environment's attributes, under their present names."""
    return {"_settings" if name == "_terms" else name: value for name, value in state.items()}


def _first_seed(env: "GameEnv | GameVectorEnv") -> int:
    """The seed for a first `reset` that was given none.

    Gymnasium picks `np_random_seed` when it is first read, so copies made before then differ.
    """
    seed = env.np_random_seed
    # It is -1 if someone has set `np_random` to a generator of their own.
    if seed is None or seed < 0:
        return int(env.np_random.integers(2**63))
    env._unseeded_in = os.getpid()
    return seed


def _seed_for_this_process(env: "GameEnv | GameVectorEnv", given: Any) -> Any:
    """The given seed, or a new one if `env` is a worker's copy of an unseeded environment.

    Otherwise a `reset` before the workers start would make them all play the same games.
    """
    if given is not None:
        env._unseeded_in = None
    elif env._unseeded_in not in (None, os.getpid()):
        env._unseeded_in = os.getpid()
        return secrets.randbits(64)
    return given


def _tell_debugger(env: object, game: Callable[[], Game]) -> None:
    # A masked-out action is no step of the game, so calls of `step` cannot be counted instead.
    if _break_at.follows_local_games():
        now = game()
        _break_at.local.saw(id(env), now.step, now.outcome is not None)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class GameEnv(gymnasium.Env[Arrays, int | np.integer[Any]]):
    """`quaff/Game-v0`. Only the first `slots` inventory letters have rows and actions."""

    layout = V0
    metadata = _METADATA
    # The process that picked the seed at random, unless a seed has been given since.
    _unseeded_in: int | None = None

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
        self._settings = _settings(scenario, slots, rewards, overrides)
        self._native = _native.Environment(self.layout.version, *self._settings, 0)
        self._has_reset = False
        self.observation_space = self.layout.space(slots)
        self.action_space = spaces.Discrete(len(self.actions))

    @cached_property
    def actions(self) -> list[Json]:
        """The protocol's action for each number. `pile` is a place among the objects underfoot."""
        return list(json.loads(self._native.actions()))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, Json]:
        """Begins the game of `seed`.

        Without one, the first game is picked at random, and each later game's seed follows from
        that of the game before it.
        """
        if (seed := _seed_for_this_process(self, seed)) is not None:
            super().reset(seed=(seed := whole_env_seed(seed)))
        elif not self._has_reset:
            seed = _first_seed(self)
        self._has_reset = True
        result = self._native.reset(None if seed is None else game_seed(seed))
        if _break_at.local.is_waiting:
            _tell_debugger(self, self.game)
        return result

    def step(self, action: int | np.integer[Any]) -> tuple[Arrays, float, bool, bool, Json]:
        """A masked-out action does nothing but count toward `max_steps`."""
        if not self._has_reset:
            raise ResetNeeded("call reset before step")
        result = self._native.step(action)
        if _break_at.local.is_waiting:
            _tell_debugger(self, self.game)
        return result

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now."""
        return self._native.mask()

    def action_index(self, action: Action | str) -> int | None:
        """The number that now stands for an action or a text command, if the table has it."""
        return self._native.action_index(encode(whole_action(action), "action"))

    def render(self) -> Any:
        """The screen as text or as pixels, according to `render_mode`."""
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
        self.__dict__.update(_upgraded(state))
        self._native = _native.Environment(self.layout.version, *self._settings, 0)
        self._native.load(state["_native"])


class GameVectorEnv(VectorEnv[Arrays, Any, NDArray[Any]]):
    """Many `GameEnv`s, stepped in Rust.

    `autoreset_mode` says when a game that has ended is reset. With `independent_seeds`, two runs
    share at most their first episodes, even if their seeds are as close as 0 and 1.
    """

    layout = V0
    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    # The values for a pickle from before these were options.
    autoreset_mode = AutoresetMode.NEXT_STEP
    independent_seeds = False
    # As in `GameEnv`.
    _unseeded_in: int | None = None

    def __init__(
        self,
        num_envs: int = 1,
        scenario: Scenario = "dungeon",
        *,
        num_threads: int | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        independent_seeds: bool = False,
        disable_env_checker: bool | None = None,
        slots: int = 26,
        rewards: Mapping[str, float] | None = None,
        render_mode: str | None = None,
        **overrides: Unpack[Overrides],
    ) -> None:
        if num_threads is None:
            num_threads = max(1, min(_cores(), num_envs // _GAMES_PER_THREAD))
        # `gymnasium.make` handles this and `disable_env_checker` itself, but `make_vec` passes
        # them on. There is no checker to disable, and -1 stands for no limit of Gymnasium's.
        if max_episode_steps is not None and max_episode_steps != -1:
            if max_episode_steps < 1:
                raise QuaffError("bad_request", "max_episode_steps: it must be at least 1, or -1")
            own_limit = _native.max_steps(_settings(scenario, slots, rewards, overrides)[0])
            overrides["max_steps"] = min(own_limit, max_episode_steps)
        self.num_envs = num_envs
        self.num_threads = num_threads
        self.autoreset_mode = _checked_autoreset(autoreset_mode)
        self.metadata = _METADATA | {"autoreset_mode": self.autoreset_mode}
        self.independent_seeds = bool(independent_seeds)
        self.render_mode = _checked_mode(render_mode)
        self._settings = _settings(scenario, slots, rewards, overrides)
        self._native = self._build()
        self._has_reset = False
        self.single_observation_space = self.layout.space(slots)
        self.single_action_space = spaces.Discrete(len(self.actions))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _build(self) -> _native.VectorEnvironment:
        return _native.VectorEnvironment(
            self.layout.version,
            *self._settings,
            list(range(self.num_envs)),
            max(0, self.num_threads),
            encode(self.autoreset_mode.value),
            self.independent_seeds,
        )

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
        seed = _seed_for_this_process(self, seed)
        if seed is None and not self._has_reset:
            seeds = seeds_of_games(_first_seed(self), self.num_envs)
        else:
            seeds = seeds_of_games(seed, self.num_envs)
        chosen = [bool(flag) for flag in (options or {}).get("reset_mask", [True] * len(seeds))]
        for name, length in [("seeds", len(seeds)), ("reset_mask", len(chosen))]:
            if length != self.num_envs:
                message = f"{name}: expected {self.num_envs}, but there are {length}"
                raise QuaffError("bad_request", message)
        if seed is not None and not is_list(seed):
            super().reset(seed=whole_env_seed(seed))
        if not self._has_reset and (None in seeds or not all(chosen)):
            # Otherwise the games that get no seed would be the same in every run.
            self._native.reset([(True, int(self.np_random.integers(2**63))) for _ in seeds])
        result = self._native.reset(list(zip(chosen, seeds, strict=True)))
        self._has_reset = True
        if _break_at.local.is_waiting:
            _tell_debugger(self, partial(self.game, 0))
        return result

    def step(self, actions: Any) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], Json]:
        """Takes an action in each game. If one is not in the table, no game changes."""
        if not self._has_reset:
            raise ResetNeeded("call reset before step")
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu" or numbers.ndim != 1:
            raise QuaffError("bad_request", "actions: expected one whole number for each game")
        result = self._native.step(numbers.astype(np.int64, copy=False))
        if _break_at.local.is_waiting:
            _tell_debugger(self, partial(self.game, 0))
        return result

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, in a row for each game."""
        return self._native.masks()

    def render(self) -> Any:
        """A tuple with each game's screen, as `GameEnv.render` gives it."""
        if self.render_mode is None:
            return None
        draw = self._native.screen if self.render_mode == "ansi" else self._native.picture
        return tuple(draw(game) for game in range(self.num_envs))

    def game(self, index: int) -> Game:
        """A fork of one game. A game that has ended is there until it is reset."""
        return Game._around(self._native.game(range(self.num_envs)[index]))

    def save_recording(self, path: str | os.PathLike[str], index: int) -> None:
        """Writes one game's episode so far."""
        self.game(index).save_recording(path)

    def __getstate__(self) -> Json:
        state = self.__dict__ | {"_native": self._native.save()}
        state.pop("actions", None)
        return state

    def __setstate__(self, state: Json) -> None:
        self.__dict__.update(_upgraded(state))
        self._native = self._build()
        self._native.load(state["_native"])


class GameEnvV1(GameEnv):
    """`quaff/Game-v1`, which covers every kind and action of the real NetHack."""

    layout = V1

    def __init__(self, scenario: Scenario = "dungeon", *, slots: int = 52, **options: Any) -> None:
        super().__init__(scenario, slots=slots, **options)


class GameVectorEnvV1(GameVectorEnv):
    """Many `GameEnvV1`s, stepped in Rust."""

    layout = V1

    def __init__(
        self, num_envs: int = 1, scenario: Scenario = "dungeon", *, slots: int = 52, **options: Any
    ) -> None:
        super().__init__(num_envs, scenario, slots=slots, **options)
