"""NLE's `screen_descriptions`, worked out from the glyphs and quaff's observation.

NetHack's own descriptions are never asked for, because that would roll its dice.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from nle import nethack
from numpy.typing import NDArray

from .._terminal import Arrays
from ..protocol import Observation

_LENGTH = nethack.NLE_SCREEN_DESCRIPTION_LENGTH
_PEOPLE = {"elf": "elven", "dwarf": "dwarven", "gnome": "gnomish", "orc": "orcish"}


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def _species(glyph: int, first_glyph: int) -> str:
    return str(nethack.permonst((glyph - first_glyph) % nethack.NUMMONS).mname)


def _meaning(glyph: int) -> str:
    """What a glyph says by itself."""
    if nethack.glyph_is_monster(glyph):
        name = _species(nethack.glyph_to_mon(glyph), 0)
        return f"tame {name}" if nethack.glyph_is_pet(glyph) else name
    if nethack.glyph_is_invisible(glyph):
        return "remembered, unseen, creature"
    if nethack.glyph_is_body(glyph):
        return _with_article(f"{_species(glyph, nethack.GLYPH_BODY_OFF)} corpse")
    if nethack.glyph_is_statue(glyph):
        return f"a statue of {_with_article(_species(glyph, nethack.GLYPH_STATUE_OFF))}"
    if nethack.glyph_is_normal_object(glyph):
        group = nethack.objclass(nethack.glyph_to_obj(glyph)).oc_class
        if ord(group) == nethack.ROCK_CLASS:
            return "a boulder"
        return _with_article(nethack.class_sym.from_oc_class(group).explain)
    if nethack.glyph_is_swallow(glyph):
        return f"interior of {_species((glyph - nethack.GLYPH_SWALLOW_OFF) // 8, 0)}"
    if nethack.glyph_is_warning(glyph):
        return "unknown creature"
    # The first of the map's symbols is what has not been seen.
    if nethack.glyph_is_cmap(glyph) and glyph != nethack.GLYPH_CMAP_OFF:
        return str(nethack.symdef.from_idx(glyph - nethack.GLYPH_CMAP_OFF).explanation)
    return ""


def _padded(text: str) -> NDArray[np.uint8]:
    return np.frombuffer(text.encode("ascii", "replace")[:_LENGTH].ljust(_LENGTH, b"\0"), np.uint8)


@cache
def _meanings() -> NDArray[np.uint8]:
    return np.stack([_padded(_meaning(glyph)) for glyph in range(nethack.MAX_GLYPH + 1)])


def _details(terminal: Arrays, seen: Observation) -> Iterator[tuple[int, int, str]]:
    """The squares of which the observation says more than the glyph does."""
    glyphs = terminal["glyphs"]
    for item in seen["objects"]:
        x, y = item["x"], item["y"]
        if nethack.glyph_is_object(glyphs[y, x]):
            yield x, y, item["name"]
    for monster in seen["monsters"]:
        x, y = monster["x"], monster["y"]
        if monster["attitude"] == "peaceful" and nethack.glyph_is_monster(glyphs[y, x]):
            yield x, y, f"peaceful {_meaning(glyphs[y, x])}"
    # In the middle of a command, the observation still has the hero's last square.
    hero, (x, y) = seen["hero"], terminal["blstats"][:2]
    if nethack.glyph_is_monster(glyphs[y, x]):
        people = "" if hero["form"] else f"{_PEOPLE.get(hero['race'], hero['race'])} "
        yield x, y, f"{people}{_meaning(glyphs[y, x])} called Agent"


def describe_screen(terminal: Arrays, seen: Observation, out: NDArray[np.uint8]) -> None:
    """Fills `out` with the description of each square."""
    glyphs = terminal["glyphs"]
    if not glyphs.any():
        out.fill(0)
        return
    _meanings().take(glyphs, axis=0, out=out, mode="clip")
    for x, y, text in _details(terminal, seen):
        out[y, x] = _padded(text)
