"""The protocol's values, which are plain dicts and lists, and its requests."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NotRequired, TypedDict, cast

from . import _native
from .errors import QuaffError

Json = dict[str, Any]
Action = Mapping[str, Any]
Counters = Mapping[str, float]
# A built-in name, a file, or the structure of a file.
Scenario = str | os.PathLike[str] | Mapping[str, Any]
Seed = int | str


class Mark(TypedDict):
    """A square for the viewer to draw on the map."""

    x: int
    y: int
    #: A name such as "red", or "#rrggbb".
    color: NotRequired[str | None]
    label: NotRequired[str | None]


Marks = Iterable[Mark | Mapping[str, Any]]


class Hero(TypedDict):
    """The hero's position, health and abilities."""

    x: int
    y: int
    hp: int
    max_hp: int
    ac: int
    level: int
    experience: int
    role: str
    race: str
    alignment: str
    form: str | None
    attributes: dict[str, int]
    energy: int
    max_energy: int
    hunger: str
    encumbrance: str
    gold: int
    traits: list[str]
    conditions: list[str]
    spells: dict[str, int]
    steed: str | None
    reaches_floor: bool
    engraving: str | None
    shop: str | None


class Monster(TypedDict):
    """A monster that the hero sees or senses."""

    id: int
    kind: str
    x: int
    y: int
    attitude: str
    conditions: list[str]
    race: NotRequired[str]


class Presence(TypedDict):
    """A monster that the hero cannot make out. `warning` is its danger, from 0 to 5, if known."""

    x: int
    y: int
    warning: int | None


class Trap(TypedDict):
    """A trap that the hero knows of."""

    kind: str
    x: int
    y: int


class Outcome(TypedDict):
    """How a game ended. `type` is such as `won` or `died`, and `cause` is for people."""

    type: str
    cause: str
    harm: str | None
    killer: str | None
    helpless: str | None


class Task(TypedDict):
    """What wins the game, and the limits under which it is played."""

    goal: Json | None
    max_steps: int
    world: dict[str, bool]


# `class` is a keyword, so this one cannot be written as a class.
Item = TypedDict(
    "Item",
    {
        "id": int,
        "slot": NotRequired[str],
        "x": NotRequired[int],
        "y": NotRequired[int],
        "name": str,
        "class": str,
        "count": int,
        "appearance": str | None,
        "kind": str | None,
        "beatitude": str | None,
        "enchantment": int | None,
        "charges": int | None,
        "diluted": bool,
        "partly_eaten": bool,
        "species": str | None,
        "price": int | None,
        "worn": str | None,
        "wielded": bool,
        "poisoned": NotRequired[bool],
        "lit": NotRequired[bool],
        "erosion": NotRequired[int],
        "tin": NotRequired[str],
        "unpaid": NotRequired[bool],
        "quivered": NotRequired[bool],
        "artifact": NotRequired[str],
        "race": NotRequired[str],
    },
)


class Observation(TypedDict):
    """All that the hero knows. Successive ones share what did not change, so only read them."""

    turn: int
    depth: int
    branch: NotRequired[str]
    level_kind: str
    score: int
    hero: Hero
    map: list[str]
    visible: list[list[int]]
    traps: list[Trap]
    monsters: list[Monster]
    presences: NotRequired[list[Presence]]
    can_enhance: NotRequired[list[str]]
    inventory: list[Item]
    objects: list[Item]
    events: list[Json]
    legal_actions: NotRequired[list[Json]]
    outcome: Outcome | None


class StartOptions(TypedDict, total=False):
    """The fields of the `start` request, beside `scenario`."""

    seed: Seed | None
    engine: str | None
    rules: str | None
    role: str | None
    race: str | None
    alignment: str | None
    max_steps: int | None
    legal_actions: bool
    sealed: bool
    snapshot: str | None


def apply_delta(observation: Observation, delta: Mapping[str, Any]) -> Observation:
    """The next observation. The one that is given stays as it is."""
    after: Json = {**observation, "events": [], **delta}
    if "hero" in delta:
        after["hero"] = {**observation["hero"], **delta["hero"]}
    if "map" in delta:
        rows = after["map"] = list(observation["map"])
        for x, y, run in delta["map"]:
            rows[y] = rows[y][:x] + run + rows[y][x + len(run) :]
    return cast(Observation, after)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    # NumPy's numbers and arrays.
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"{type(value).__name__} has no form in JSON")


_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain)
_DEEPEST_PATH = 8


def encode(value: object, name: str = "") -> str:
    """The value as JSON. An error names the field that has no such form, within `name`."""
    try:
        return _ENCODER.encode(value)
    except (TypeError, ValueError) as cause:
        path, message = _find_fault(value, name, str(cause))
        raise QuaffError("bad_request", f"{path}: {message}" if path else message) from cause


def _find_fault(value: object, path: str, message: str, depth: int = 0) -> tuple[str, str]:
    """The path of the innermost part that cannot be encoded, and what is wrong with it."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        return path, f"expected a finite number, not {value}"
    parts: list[tuple[str, object]] = []
    if isinstance(value, Mapping):
        parts = [(f"{path}.{key}" if path else str(key), part) for key, part in value.items()]
    elif isinstance(value, list | tuple):
        parts = [(f"{path}[{index}]", part) for index, part in enumerate(value)]
    # The limit ends the search in a value that contains itself.
    for inner_path, part in parts if depth < _DEEPEST_PATH else []:
        try:
            _ENCODER.encode(part)
        except (TypeError, ValueError) as cause:
            return _find_fault(part, inner_path, str(cause), depth + 1)
    return path, message


def whole_seed(seed: Seed) -> int:
    """A game's seed as a number. It may be given as a string of digits."""
    digits = str(seed)
    if not (digits.isascii() and digits.isdigit() and int(digits) < 2**64):
        message = f"a seed is a whole number from 0 to {2**64 - 1}, not {seed!r}"
        raise QuaffError("bad_request", message)
    return int(digits)


def _scenario_field(scenario: Scenario, engine: object, rules: object) -> object:
    if not isinstance(scenario, str | os.PathLike):
        return scenario
    path = Path(scenario)
    if isinstance(scenario, str):
        could_be_a_file = os.path.exists(path) or any(mark in scenario for mark in "./\\")
        if scenario in _native.scenario_names() or not could_be_a_file:
            return scenario
    try:
        names = (name if isinstance(name, str) else None for name in (engine, rules))
        return json.loads(_native.read_scenario(path.read_bytes(), *names))
    except OSError as cause:
        raise QuaffError("bad_scenario", f"{path}: {cause.strerror}") from cause
    except QuaffError as mistake:
        raise QuaffError(mistake.code, f"{path}: {mistake.message}") from None


def start_request(scenario: Scenario | None, options: Mapping[str, Any]) -> Json:
    """The `start` request. A scenario that names a file is read here, and sent whole."""
    request = {"type": "start", **{key: it for key, it in options.items() if it is not None}}
    if scenario is not None:
        request["scenario"] = _scenario_field(scenario, request.get("engine"), request.get("rules"))
    if "seed" in request:
        request["seed"] = str(whole_seed(request["seed"]))
    return request


def fork_seeds(resample: Seed | None, reseed: Seed | None) -> dict[str, str]:
    """The seeds that are given, as fields of the `fork` request."""
    seeds = {"resample": resample, "reseed": reseed}
    return {name: str(whole_seed(seed)) for name, seed in seeds.items() if seed is not None}


def whole_action(action: Action | str) -> Action:
    """An action as it is, or the one that a text command such as "quaff f" stands for."""
    if isinstance(action, str):
        return cast(Json, json.loads(_native.parse_command(action)))
    return action


def act_request(
    action: Action | str, note: str | None, counters: Counters | None, marks: Marks | None = None
) -> Json:
    """The `act` request, with an empty `session`."""
    request: Json = {"type": "act", "session": "", "action": whole_action(action)}
    if note is not None:
        request["note"] = note
    if counters is not None:
        request["counters"] = counters
    if marks is not None:
        # Anything else goes as it is, so that the error names what was given.
        is_many = isinstance(marks, Iterable) and not isinstance(marks, str | Mapping)
        request["marks"] = list(marks) if is_many else marks
    return request
