"""A game of quaff's behind the methods of `nle.nethack.Nethack`, which NLE's environments call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from nle import nethack
from numpy.typing import NDArray

from .._terminal import Arrays
from ..errors import QuaffError
from ._descriptions import describe_screen
from ._games import Games
from ._tiles import draw_tiles

Shown = tuple[NDArray[Any], ...]


class Nethack:
    """As in NLE, each step fills the same arrays again."""

    def __init__(self, games: Games, keys: Sequence[str], tiles: NDArray[np.uint8] | None) -> None:
        self._games = games
        self._tiles = tiles
        self._arrays = {key: np.zeros(**nethack.OBSERVATION_DESC[key]) for key in keys}
        self._shown = tuple(self._arrays[key] for key in keys)
        self._deepest = 0

    def reset(self, new_ttyrec: None = None, options: None = None) -> Shown:
        game, self._deepest = self._games.begin_next(), 0
        try:
            return self._show(game.terminal())
        except QuaffError as error:
            if error.code != "unsupported":
                raise
            raise QuaffError(error.code, "quaff.nle needs the flag --engine nethack") from None

    def step(self, action: int) -> tuple[Shown, bool]:
        game = self._games.current()
        terminal = game._act_and_look({"type": "keys", "keys": chr(action), "raw": True})
        return self._show(terminal), game.outcome is not None

    def in_normal_game(self) -> bool:
        """Whether `blstats` hold the hero's figures. They are zero after NetHack has ended."""
        return bool(self._arrays["blstats"][nethack.NLE_BL_TIME])

    def how_done(self) -> Any:
        """Only `ASCENDED`, `ESCAPED` and `QUIT` are told apart from `DIED`."""
        outcome = self._games.current().outcome
        if outcome and outcome["cause"].startswith("ascended"):
            return nethack.ASCENDED
        endings = {"escaped": nethack.ESCAPED, "quit": nethack.QUIT}
        return endings.get(outcome["type"] if outcome else "", nethack.DIED)

    def get_current_seeds(self) -> tuple[int | None, int | None, bool, None]:
        seed = self._games.current().seed
        return seed, seed, False, None

    def draw_frame(self, buffer: NDArray[np.uint8]) -> None:
        if self._tiles is None:
            raise QuaffError("bad_request", "render_mode: give pixel when the environment is made")
        buffer[...] = draw_tiles(self._tiles, self._arrays["glyphs"])

    def _show(self, terminal: Arrays) -> Shown:
        arrays, seen = self._arrays, self._games.current().observation
        for key in arrays.keys() & terminal.keys():
            arrays[key][...] = terminal[key]
        if "screen_descriptions" in arrays:
            describe_screen(terminal, seen, arrays["screen_descriptions"])
        is_over, (x, y) = seen["outcome"] is not None, terminal["blstats"][:2]
        arrays["program_state"][:] = (is_over, 0, 0, 1, 0, not is_over)
        self._deepest = max(self._deepest, seen["depth"])
        is_on_stairs = seen["map"][y][x] == ">"
        # The zeros stand where NLE has had the seeds, and where it has the exact nutrition.
        known = (self._deepest, *terminal["misc"], is_on_stairs, 0, 0, 0, seen["score"])
        arrays["internal"][:] = known
        return self._shown
