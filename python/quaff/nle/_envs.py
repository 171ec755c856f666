"""NLE's own environment classes, with a game of quaff's in place of their NetHack.

Action lists, rewards, spaces and the skipping of prompts are inherited, so they cannot differ.
"""

import inspect
import os
from collections.abc import Callable
from typing import Any

from nle import nethack
from nle.env import base, tasks

from ..errors import QuaffError
from ..protocol import Json, Seed, whole_seed
from ..session import Session
from ._games import Games
from ._nethack import Nethack
from ._tiles import read_tiles

# The only value that each of these arguments of NLE's can have, and why.
_FIXED = {
    "save_ttyrec_every": (0, "quaff writes no ttyrec files; use save_recording"),
    "wizard": (False, "quaff has no wizard mode"),
    "spawn_monsters": (True, "quaff cannot turn the spawning of monsters off here"),
    "fix_moon_phase": (True, "in quaff the seed always picks the phase of the moon"),
}


def _check_arguments(given: dict[str, Any]) -> None:
    for name, (value, cause) in _FIXED.items():
        if bool(given.get(name, value)) != bool(value):
            raise QuaffError("unsupported", f"{name}: {cause}")
    options = given.get("options")
    if options is not None and (changed := set(options) ^ set(nethack.NETHACKOPTIONS)):
        cause = f"quaff plays with NLE's default options, and these differ: {sorted(changed)}"
        raise QuaffError("unsupported", f"options: {cause}")


class NLE(base.NLE):
    """As `nle.env.NLE`. The games have the seeds `seed`, `seed + 1` and so on, or random ones."""

    nethack: Any
    _close_nethack: Callable[[], object]

    def __init__(self, *args: Any, seed: Seed | None = None, **kwargs: Any) -> None:
        _check_arguments(inspect.signature(base.NLE).bind(*args, **kwargs).arguments)
        super().__init__(*args, **kwargs)
        tiles = read_tiles(self.nethack) if self.render_mode == "pixel" else None
        # NLE has made a NetHack of its own, which never gets a game.
        self._close_nethack()
        self._games = Games(self.character, seed)
        self.nethack = Nethack(self._games, self._observation_keys, tiles)
        self._close_nethack = self._games.close

    @property
    def game(self) -> Session:
        """The episode's game, with its `observation`, `outcome` and `seed`."""
        return self._games.current()

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        """Writes the episode so far, for `quaff verify` and `quaff view`."""
        self.game.save_recording(path)

    def seed(
        self,
        core: int | None = None,
        disp: int | None = None,
        reseed: bool = False,
        lgen: int | None = None,
    ) -> tuple[int, int, bool, None]:
        """Picks the next game. It has one seed, which serves as both `core` and `disp`."""
        others = {"disp": disp not in (None, core), "reseed": reseed, "lgen": lgen is not None}
        for name, is_given in others.items():
            # The lab picks the seeds, whatever is asked for.
            if is_given and not self._games.are_remote:
                cause = "one seed fixes a game of quaff's, so give only core"
                raise QuaffError("unsupported", f"{name}: {cause}")
        chosen = self._games.choose_seed(core)
        return chosen, chosen, False, None

    def reset(self, seed: int | None = None, options: Json | None = None) -> Any:
        """Begins the next game, or that of `seed`. When the lab has no more, the program exits."""
        if options and options.get("wizkit_items") is not None:
            raise QuaffError("unsupported", f"wizkit_items: {_FIXED['wizard'][1]}")
        if seed is not None and not self._games.has_chosen_seed:
            self._games.choose_seed(whole_seed(seed))
        return super().reset(seed=seed)

    def step(self, action: int) -> Any:
        """As in NLE. A scenario's limit, such as the lab's `--max-steps`, truncates the episode."""
        observation, reward, done, truncated, info = super().step(action)
        return observation, reward, done, truncated or self._is_cut_off(), info

    def _get_end_status(self, observation: Any, done: bool) -> Any:
        if self._is_cut_off():
            return self.StepStatus.ABORTED
        return super()._get_end_status(observation, done)

    def _is_cut_off(self) -> bool:
        outcome = self.game.outcome
        return outcome is not None and outcome["type"] == "truncated"


class NetHackScore(tasks.NetHackScore, NLE):
    """As `nle.env.tasks.NetHackScore`."""


class NetHackStaircase(tasks.NetHackStaircase, NetHackScore):
    """As `nle.env.tasks.NetHackStaircase`."""


class NetHackStaircasePet(tasks.NetHackStaircasePet, NetHackStaircase):
    """As `nle.env.tasks.NetHackStaircasePet`."""


class NetHackOracle(tasks.NetHackOracle, NetHackStaircase):
    """As `nle.env.tasks.NetHackOracle`."""


class NetHackScout(tasks.NetHackScout, NetHackScore):
    """As `nle.env.tasks.NetHackScout`."""


class NetHackChallenge(tasks.NetHackChallenge, NetHackScore):
    """As `nle.env.tasks.NetHackChallenge`."""
