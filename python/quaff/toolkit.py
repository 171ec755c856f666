"""The Rust bots' paths, threat estimates and catalogue. All work from observations alone."""

import json
from collections.abc import Iterable
from typing import NamedTuple, cast

from . import _native
from .protocol import Item, Json, Monster, Observation, encode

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

    Use one for each game, and show it every observation. A `careful` one is for a long game of
    NetHack: it opens locks with a key, and strikes a monster in the way only if that is safe.
    """

    def __init__(self, *, careful: bool = False) -> None:
        self._native = _native.Navigator(careful)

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


class Journal:
    """What a whole game of NetHack calls for, and an observation does not hold.

    Use one for each game, and show it every observation. Its methods answer for the latest one.
    """

    def __init__(self) -> None:
        #: A careful navigator, which keeps away from monsters that the hero cannot beat. The
        #: journal shows it each observation.
        self.navigator = Navigator(careful=True)
        self._native = _native.Journal()
        self._objects: list[Item] = []

    def observe(self, observation: Observation) -> None:
        """Takes in an observation."""
        self._native.observe(self.navigator._native, encode(observation))
        self._objects = list(observation["objects"])

    def prayer_chance(self) -> float:
        """The chance that a prayer in major trouble would be heard."""
        return self._native.prayer_chance()

    def is_infected(self) -> bool:
        """Whether a werecreature's bite has infected the hero."""
        return self._native.is_infected()

    def meals(self) -> list[Item]:
        """The corpses on this level that are fresh, harmless, and not too much to eat."""
        ids = self._native.meals()
        return [item for item in self._objects if item["id"] in ids]

    def candidates(self, item: Item) -> list[str]:
        """The kinds that a potion, scroll, wand or ring may be, by the prices seen so far."""
        return self._native.candidates(encode(item))

    def is_cursed(self, item: Item) -> bool | None:
        """Whether it is cursed, by its name or by a pet's steps. `None` if neither tells."""
        return self._native.is_cursed(encode(item))

    def is_spent(self, item: Item) -> bool:
        """Whether it is a wand that has been found empty."""
        return self._native.is_spent(encode(item))

    def is_upgrade(self, item: Item) -> bool:
        """Whether it is a weapon, armor or amulet that beats what the hero has for its place."""
        return self._native.is_upgrade(encode(item))

    def equip(self) -> Json | None:
        """The next action toward using the best gear in the pack. `None` if that is done."""
        action = self._native.equip()
        return None if action is None else cast(Json, json.loads(action))

    def death_within(self, turns: int = 1) -> float:
        """The chance that the foes kill a hero who stands idle for so many turns, from 1 to 5."""
        return self._native.death_within(turns)

    def risk_of_fighting_on(self) -> float:
        """The chance of death for a hero who fights one more turn, and then writes Elbereth."""
        return self._native.risk_of_fighting_on()

    def cost(self, monster: Monster) -> float:
        """The HP that killing it in melee is likely to cost, after the blows that it has taken."""
        return self._native.cost(encode(monster))

    def is_overwhelming(self, monster: Monster) -> bool:
        """Whether a fight with it may well be lost, even from full health."""
        return self._native.is_overwhelming(encode(monster))


def fears_elbereth(monster: Monster) -> bool:
    """Whether Elbereth keeps it from attacking in melee."""
    return _native.fears_elbereth(encode(monster))


def likely_kind(item: Item) -> str | None:
    """Its kind, or else the commonest kind with its look. `None` where looks are shuffled."""
    return _native.likely_kind(encode(item))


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
