"""NLE's `character`, such as "val-dwa-law-fem", in quaff's words."""

from ..errors import QuaffError

_NAMES = {
    "role": "archeologist barbarian caveman healer knight monk priest rogue ranger samurai tourist"
    " valkyrie wizard",
    "race": "human elf dwarf gnome orc",
    "alignment": "lawful neutral chaotic",
    "gender": "male female",
}
# NetHack goes by the first three letters, and also knows "elven".
_PARTS = {name[:3]: (field, name) for field, names in _NAMES.items() for name in names.split()} | {
    "elv": ("race", "elf")
}


def read_character(character: str) -> dict[str, str]:
    """The fields of the hero that it gives. Without a role, as in "@", the role is `random`."""
    hero = {"role": "random"}
    for part in character.lower().split("-"):
        if part in ("@", "random"):
            continue
        if part[:3] not in _PARTS:
            message = f"character: {part!r} is no role, race, alignment or gender"
            raise QuaffError("bad_request", message)
        field, name = _PARTS[part[:3]]
        hero[field] = name
    return hero
