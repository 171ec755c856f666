"""Recordings as iterables. No engine is involved, so those of any revision can be read."""

import gzip
import json
import os
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from .errors import QuaffError
from .protocol import Json, Mark, Observation, apply_delta

FORMAT = 1


class _StepItems(NamedTuple):
    observation: Observation
    action: Json
    next_observation: Observation
    #: The number of the action, from 1. An autopsy has it as `action_step`.
    step: int
    note: str | None
    counters: dict[str, float] | None


class Step(_StepItems):
    """`action` answered `observation`, and led to `next_observation`."""

    #: The squares that the bot marked in `observation`. It is not among the items that unpack.
    marks: list[Mark] | None = None

    @property
    def observation_step(self) -> int:
        """The number of `observation`, from 0: the `step` of an autopsy and of `quaff show`."""
        return self.step - 1


def load_recording(path: str | os.PathLike[str]) -> "Recording":
    """Opens a recording, plain or gzipped. `quaff verify` tells whether it is genuine."""
    return Recording(path)


def _number(written: str) -> float:
    # In JSON, 3.0 means the same as 3, and some tools write it so.
    number = float(written)
    return int(number) if number.is_integer() else number


class Recording:
    """Each iteration reads the file again, a step at a time. One that is cut off stops early."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        with closing(self._lines()) as lines:
            _, header = next(lines, (0, {}))
        if header.get("type") != "header":
            raise self._damage("it is not a recording, as it does not begin with a header")
        if header.get("format") != FORMAT:
            raise self._damage(f"it has format {header.get('format')}; this release reads {FORMAT}")
        #: The first line: `rules`, `revision`, `seed`, `scenario` and the first `observation`.
        self.header: Json = header

    def __iter__(self) -> Iterator[Step]:
        before = self.header["observation"]
        for number, line in self._lines():
            try:
                if line["type"] == "header":
                    before = line["observation"]
                if line["type"] != "step":
                    continue
                after = apply_delta(before, line["delta"])
                remarks = line.get("note"), line.get("counters")
                step = Step(before, line["action"], after, line["step"], *remarks)
                step.marks = line.get("marks")
            except (LookupError, TypeError, ValueError) as cause:
                raise self._damage(f"line {number} is damaged: {cause!r}") from cause
            yield step
            before = after

    def _lines(self) -> Generator[tuple[int, Json], None, None]:
        with self.path.open("rb") as file:
            is_gzipped = file.peek(2).startswith(b"\x1f\x8b")
            unpacked = gzip.GzipFile(fileobj=file) if is_gzipped else file
            try:
                for number, text in enumerate(unpacked, 1):
                    if text.isspace():
                        continue
                    try:
                        line = json.loads(text, parse_float=_number)
                    except ValueError as cause:
                        if not text.endswith(b"\n"):
                            return
                        raise self._damage(f"line {number} is not valid JSON: {cause}") from None
                    if not isinstance(line, dict):
                        raise self._damage(f"line {number} is not an object")
                    yield number, line
            except EOFError:
                return
            except (gzip.BadGzipFile, zlib.error) as cause:
                raise self._damage(f"it cannot be unpacked: {cause}") from cause

    def _damage(self, cause: str) -> QuaffError:
        return QuaffError("bad_json", f"{self.path}: {cause}")
