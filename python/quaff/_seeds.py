"""Turns the seeds that Gymnasium allows, which may be of any size, into games' 64-bit seeds."""

from typing import Any

import numpy as np

from .errors import QuaffError

_LIMIT = 2**64


def whole_env_seed(seed: object) -> int:
    """A seed that was given to `reset`, as a number."""
    digits = str(seed)
    if not (digits.isascii() and digits.isdigit()):
        raise QuaffError("bad_request", f"a seed is a whole number, 0 or more, not {seed!r}")
    return int(digits)


def game_seed(seed: int) -> int:
    """The seed itself if a game can have it, and otherwise a hash of it."""
    if seed < _LIMIT:
        return seed
    return int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])


def is_list(seed: Any) -> bool:
    """Whether a vector environment was given a seed for each game, and not one for all."""
    return np.ndim(seed) > 0


def seeds_of_games(seed: Any, games: int) -> list[int | None]:
    """What a vector environment's `seed` means for each game. It is None, a number or a list."""
    if seed is None:
        return [None] * games
    if is_list(seed):
        return [None if one is None else game_seed(whole_env_seed(one)) for one in seed]
    first = whole_env_seed(seed)
    if first < _LIMIT:
        return [(first + game) % _LIMIT for game in range(games)]
    return [game_seed(first + game) for game in range(games)]
