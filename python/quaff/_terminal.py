"""The real NetHack's terminal, as NumPy arrays."""

from binascii import a2b_base64
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .protocol import Json

Arrays = dict[str, NDArray[Any]]

_MAP, _SCREEN, _PACK = (21, 79), (24, 80), (55,)
# The type and the shape that each array has in NLE.
_FORMS: dict[str, tuple[str, tuple[int, ...]]] = {
    "glyphs": ("<i2", _MAP),
    "chars": ("u1", _MAP),
    "colors": ("u1", _MAP),
    "specials": ("u1", _MAP),
    "blstats": ("<i8", (27,)),
    "message": ("u1", (256,)),
    "inv_glyphs": ("<i2", _PACK),
    "inv_strs": ("u1", (*_PACK, 80)),
    "inv_letters": ("u1", _PACK),
    "inv_oclasses": ("u1", _PACK),
    "tty_chars": ("u1", _SCREEN),
    "tty_colors": ("i1", _SCREEN),
    "tty_cursor": ("u1", (2,)),
    "misc": ("<i4", (3,)),
}


def read_terminal(reply: Json) -> Arrays:
    """The arrays of a `terminal` reply. They are read-only."""
    return {
        name: np.frombuffer(a2b_base64(reply["arrays"][name]), kind).reshape(shape)
        for name, (kind, shape) in _FORMS.items()
    }
