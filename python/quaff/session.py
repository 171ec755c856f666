"""What a bot has of a game, wherever that game runs."""

import gzip
import os
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Self

from . import _native
from ._commands import Finished
from ._terminal import Arrays
from .errors import QuaffError
from .protocol import Action, Counters, Json, Marks, Observation, Outcome, Seed, Task, encode


class View:
    """The state of a game, as its last reply left it."""

    observation: Observation
    task: Task
    #: How many actions have been accepted.
    step: int
    #: None while the game is sealed.
    seed: int | None
    #: For the bot's own dice. It does not give away the seed.
    bot_seed: int
    #: For a scenario that begins mid-game, the steps that led there.
    history: Json | None
    _finished: Finished | None = None

    def _take(self, reply: Json) -> None:
        self.observation = reply["observation"]
        self.task = reply["task"]
        self.step = reply["step"]
        self.seed = None if reply.get("seed") is None else int(reply["seed"])
        self.bot_seed = reply["bot_seed"]
        self.history = reply.get("history")

    @property
    def outcome(self) -> Outcome | None:
        """None until the game ends."""
        return self.observation["outcome"]

    @property
    def text(self) -> str:
        """The text view, for a language model. After a text command, it answers that command."""
        if command := self._last_command():
            return command.text(encode(self.observation))
        return _native.describe(encode(self.observation), encode(self.task))

    @property
    def stopped(self) -> str | None:
        """Why the last command stopped, if it was one of many steps, such as "explore"."""
        command = self._last_command()
        return None if command is None else command.stopped()

    def _last_command(self) -> _native.TextCommand | None:
        is_latest = self._finished is not None and self._finished[0] is self.observation
        return self._finished[1] if self._finished and is_latest else None


class Session(View, ABC):
    """A `Game` or a `RemoteGame`. Leaving its `with` block closes it."""

    @abstractmethod
    def act(
        self,
        action: Action | str,
        note: str | None = None,
        counters: Counters | None = None,
        marks: Marks | None = None,
    ) -> Observation:
        """Takes one step, or all those of a text command, such as "move ne" or "explore".

        The rest goes into the recording. `marks` are squares for the viewer to draw on the map.
        """

    @abstractmethod
    def fork(self, resample: Seed | None = None, *, reseed: Seed | None = None) -> "Session":
        """A copy. With `resample`, all that the hero does not know is redrawn from that seed.

        With `reseed`, the hidden facts stay, and only the dice from here on come from that seed.
        """

    def terminal(self) -> Arrays:
        """What the real NetHack's terminal shows, as arrays under NLE's names."""
        raise QuaffError("unsupported", "this game has no terminal")

    def _act_and_look(self, action: Action) -> Arrays:
        """Takes a step, and gives the terminal after it."""
        self.act(action)
        return self.terminal()

    @abstractmethod
    def snapshot(self) -> str:
        """The whole game, for the `snapshot` option of a new one."""

    @abstractmethod
    def recording(self) -> str:
        """The game so far, as the text of a recording."""

    @abstractmethod
    def close(self) -> None:
        """Frees the game, if it is on a server."""

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        """Writes the recording, gzipped if the name ends in `.gz`."""
        write_recording(path, self.recording())

    def __copy__(self) -> "Session":
        return self.fork()

    def __deepcopy__(self, memo: object) -> "Session":
        return self.fork()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def write_recording(path: str | os.PathLike[str], text: str) -> None:
    file, data = Path(path), text.encode()
    file.write_bytes(gzip.compress(data, mtime=0) if file.suffix == ".gz" else data)
