"""The Rust bots' paths, threat estimates and catalogue. All work from observations alone."""

import json
from collections.abc import Iterable
from typing import NamedTuple, cast

from . import _native
from .protocol import Json, Monster, Observation, encode

Square = tuple[int, int]


def catalog(*, engine: str | None = None, rules: str | None = None) -> dict[str, list[Json]]:
    """A game's public tables, as in the `catalog` reply: `monsters`, `items`, `legend` and more."""
    query = encode({"engine": engine, "rules": rules})
    return cast(dict[str, list[Json]], json.loads(_native.catalog(query)))


class Route(NamedTuple):
    """A shortest path: how it begins, where it ends, and how many moves it has."""

    #: The direction of the first move.
    first: str
    end: Square
    length: int


class Navigator:
    """Finds paths, and remembers locked doors, stuck boulders and monsters in the way.

    Use one for each game, and show it every observation.
    """

    def __init__(self) -> None:
        self._native = _native.Navigator()

    def observe(self, observation: Observation) -> None:
        """Takes in an observation. The other methods answer for the latest one."""
        self._native.observe(encode(observation))

    def frontier(self) -> list[Square]:
        """The known squares from which more of the level may be seen."""
        return self._native.frontier()

    def route(self, goals: Iterable[Square], *, safe: bool = False) -> Route | None:
        """A shortest way to the nearest goal, round known traps and obstacles.

        If there is none, then one through them, unless `safe`.
        """
        found = self._native.route([(x, y) for x, y in goals], safe)
        return None if found is None else Route(*found)

    def path(self, goals: Iterable[Square], *, safe: bool = False) -> list[Square]:
        """The squares that this route enters, up to 128 of them. Empty if there is no route."""
        return self._native.path([(x, y) for x, y in goals], safe)

    def advance(self, goals: Iterable[Square], *, safe: bool = False) -> Json | None:
        """The next action along that route: a journey, a move, or a kick at a locked door."""
        action = self._native.advance([(x, y) for x, y in goals], safe)
        return None if action is None else cast(Json, json.loads(action))


class Threat(NamedTuple):
    """Damage that the hero may take."""

    worst: int
    mean: float
    variance: float


def threat(observation: Observation, turns: int = 1) -> Threat:
    """From all monsters, if they close in and the hero stays put for so many turns."""
    return Threat(*_native.threat(encode(observation), turns))


def cost_of_fight(observation: Observation, monster: Monster) -> float:
    """The HP that killing an unhurt monster in melee is likely to cost."""
    return _native.cost_of_fight(encode(observation), encode(monster))


def throw_line(observation: Observation, target: Square) -> str | None:
    """The direction in which to throw at a square, if there is a clear line."""
    return _native.throw_line(encode(observation), target)


def screen(observation: Observation) -> str:
    """The map with all that is on it, above a status line."""
    return _native.describe(encode(observation), None)
