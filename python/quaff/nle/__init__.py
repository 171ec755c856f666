"""NLE's environments, played through quaff. It needs the extra: `pip install 'quaff[nethack]'`.

With `QUAFF_URL` set, as under `quaff eval`, the games come from that server. Otherwise they are
played in this process.
"""

from importlib import metadata
from typing import Any

import gymnasium

try:
    _installed = f"version {metadata.version('nle')}"
except metadata.PackageNotFoundError:
    _installed = "none"
if _installed != "version 1.3.0":
    raise ImportError(
        f"quaff.nle needs NLE 1.3.0, but {_installed} is installed: pip install 'quaff[nethack]'"
    )

from ..errors import QuaffError
from ._envs import (
    NLE,
    NetHackChallenge,
    NetHackOracle,
    NetHackScore,
    NetHackScout,
    NetHackStaircase,
    NetHackStaircasePet,
)

__all__ = [
    "NLE",
    "NetHackChallenge",
    "NetHackOracle",
    "NetHackScore",
    "NetHackScout",
    "NetHackStaircase",
    "NetHackStaircasePet",
    "make",
]

_CLASSES = {"NetHack-v0": "NLE"} | {f"{it}-v0": it for it in __all__ if it.startswith("NetHack")}
_LEFT_OUT = {
    "NetHackEat-v0": "its reward is the hero's exact nutrition, which is a hidden fact",
    "NetHackGold-v0": "it changes NetHack's options, and quaff plays with NLE's default ones",
}

for _id, _class in _CLASSES.items():
    gymnasium.register(f"quaff/{_id}", entry_point=f"quaff.nle:{_class}", order_enforce=False)


def make(id: str, **options: Any) -> gymnasium.Env[Any, Any]:
    """Stands in for `gymnasium.make`, with the id of one of NLE's environments."""
    # Gymnasium lets an id begin with a module to import, and leave out its version.
    name = id.rpartition(":")[2].removesuffix("-v0") + "-v0"
    if name not in _CLASSES:
        cause = _LEFT_OUT.get(name, f"choose from {', '.join(_CLASSES)}")
        raise QuaffError("unsupported", f"quaff.nle has no {id}: {cause}")
    return gymnasium.make(f"quaff/{name}", **options)
