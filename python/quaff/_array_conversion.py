"""Lets an `info` with text in it pass through `NumpyToTorch` and the other conversion wrappers.

Left to themselves, they turn a string into "<generator object …>", and raise an error on an array
of Python objects, which is how every vector environment batches what is not a number.
"""

from typing import Any

import numpy as np
from gymnasium.error import DependencyNotInstalled
from numpy.typing import NDArray


def register_text_and_objects() -> None:
    try:
        from gymnasium.wrappers.array_conversion import array_conversion
    except (ImportError, DependencyNotInstalled):
        # The wrappers are an optional part of Gymnasium.
        return
    convert_numbers = array_conversion.dispatch(np.ndarray)

    @array_conversion.register(str)
    def keep_text(text: str, xp: Any, device: Any = None) -> str:
        return text

    @array_conversion.register(np.ndarray)
    def convert_array(array: NDArray[Any], xp: Any, device: Any = None) -> Any:
        if array.dtype != object:
            return convert_numbers(array, xp, device)
        converted = np.empty_like(array)
        for index, value in np.ndenumerate(array):
            converted[index] = array_conversion(value, xp, device)
        return converted
