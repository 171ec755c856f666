"""What the numbers in an environment's arrays mean."""

import json
from typing import Any

import numpy as np
from gymnasium import spaces

from . import _native


def _columns(names: list[str]) -> dict[str, int]:
    return {name: column for column, name in enumerate(names)}


class Layout:
    """The columns and codes of one version of the environment."""

    def __init__(self, version: int) -> None:
        self._facts = facts = json.loads(_native.layout(version))
        self.version = version
        #: The column of each name in `hero`.
        self.hero = _columns(facts["hero"])
        #: The column of each name in `monsters`.
        self.monster = _columns(facts["monster"])
        #: The column of each name in `inventory` and `objects`.
        self.item = _columns(facts["item"])
        #: The column of each name in `presences`. It is empty if the version has no such array.
        self.presence = _columns(facts["presence"])
        #: The name that each code stands for, such as `codes["monster"][kind]`.
        self.codes: dict[str, list[str | None]] = facts["codes"]

    def space(self, slots: int) -> spaces.Space[Any]:
        """The space of one game's observations."""
        facts, short, long = self._facts, np.iinfo(np.int16), np.iinfo(np.int32)
        nearest = facts["nearest"]
        boxes: dict[str, spaces.Space[Any]] = {
            "hero": spaces.Box(long.min, long.max, (facts["hero_width"],), np.int32),
            "inventory": spaces.Box(-128, short.max, (slots, len(self.item)), np.int16),
            "map": spaces.Box(0, facts["highest_map_code"], facts["map_shape"], np.uint8),
            "monsters": spaces.Box(0, short.max, (nearest, len(self.monster)), np.int16),
            "objects": spaces.Box(-128, short.max, (nearest, len(self.item)), np.int16),
        }
        if self.presence:
            boxes["presences"] = spaces.Box(0, short.max, (nearest, len(self.presence)), np.int16)
        return spaces.Dict(boxes)
