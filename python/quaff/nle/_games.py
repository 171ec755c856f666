"""Where an environment's games come from: the server at `QUAFF_URL`, or this process."""

import os
import secrets
import sys

from gymnasium.error import ResetNeeded

from ..client import Client, connect
from ..errors import NoMoreGames
from ..game import Game
from ..protocol import Seed, StartOptions, whole_seed
from ..session import Session
from ._character import read_character

# NLE has its own limit of steps, and one of them may take many keys.
_NO_LIMIT = 2**32 - 1


class Games:
    """One game after another."""

    def __init__(self, character: str, seed: Seed | None) -> None:
        self.are_remote = bool(os.environ.get("QUAFF_URL"))
        #: Whether the next game's seed was chosen after the last game began.
        self.has_chosen_seed = False
        self._scenario = {"hero": read_character(character), "max_steps": _NO_LIMIT}
        self._next_seed = secrets.randbits(63) if seed is None else whole_seed(seed)
        self._client: Client | None = None
        self._game: Session | None = None
        self._is_dealt = False

    def current(self) -> Session:
        if self._game is None:
            raise ResetNeeded("call reset first")
        return self._game

    def choose_seed(self, seed: Seed | None) -> int:
        self._next_seed = secrets.randbits(63) if seed is None else whole_seed(seed)
        self.has_chosen_seed = True
        return self._next_seed

    def begin_next(self) -> Session:
        """Ends the current game, and starts another. If the lab has none, the program exits."""
        seed, self.has_chosen_seed = self._next_seed, False
        # Wrappers often reset twice, which must not cost one of the lab's games.
        if self._game and self._is_dealt and self._game.step == 0 and not self._game.outcome:
            return self._game
        self._end_game()
        options: StartOptions = {"engine": "nethack", "seed": seed}
        if self.are_remote:
            self._client = self._client or connect()
            try:
                self._game = self._client.start(self._scenario, **options)
            except NoMoreGames:
                self.close()
                raise SystemExit(0) from None
        else:
            self._game = Game(self._scenario, **options)
        self._is_dealt = self._game.seed != seed
        self._next_seed = (seed + 1) % 2**64
        return self._game

    def close(self) -> None:
        # While an exception ends the program, the game stays open, so that the lab reports a crash.
        if sys.exception() is None:
            self._end_game()
        if self._client:
            self._client.close()
        self._client = self._game = None

    def _end_game(self) -> None:
        game, self._game = self._game, None
        if game is None:
            return
        # The lab would hold a game that is closed unfinished against the bot.
        if self._is_dealt and game.outcome is None:
            game.act({"type": "quit"})
        game.close()
