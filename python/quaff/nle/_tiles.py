"""The map in NetHack's tiles, for the render mode `pixel`."""

from typing import Any

import numpy as np
from nle import nethack
from numpy.typing import NDArray

_TILE_OF_GLYPH = np.array(nethack.glyph2tile)
# The rows and columns of tiles on the sheet that NLE keeps them in.
_SHEET = (27, 40)


def read_tiles(source: Any) -> NDArray[np.uint8]:
    """Each tile's pixels, from an `nle.nethack.Nethack` that has set its tiles up."""
    height, width, colors = nethack.TILE_SHAPE
    rows, columns = _SHEET
    sheet = np.zeros((rows * height, columns * width, colors), np.uint8)
    source.get_tileset(sheet)
    tiles = sheet.reshape(rows, height, columns, width, colors).swapaxes(1, 2)
    return tiles.reshape(-1, height, width, colors)


def draw_tiles(tiles: NDArray[np.uint8], glyphs: NDArray[Any]) -> NDArray[np.uint8]:
    """The picture of a map."""
    picture: NDArray[np.uint8] = tiles[_TILE_OF_GLYPH[glyphs]]
    return picture.swapaxes(1, 2).reshape(nethack.TILE_RENDER_SHAPE)
