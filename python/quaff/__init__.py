"""quaff: a headless, deterministic NetHack-like game for testing bots.

`Game` plays in this process and `connect` on a server; `play` and `run` give either to a bot.
Importing the package registers `quaff/Game-v0` with Gymnasium.
"""

import gymnasium

from . import aio, toolkit
from ._native import VERSION
from .bots import Bot, Decision, play, run
from .client import Client, RemoteGame, connect
from .errors import Disconnected, GameOver, IllegalAction, NoMoreGames, QuaffError
from .game import Game
from .protocol import Action, Observation, Outcome, apply_delta
from .recordings import Recording, Step, load_recording
from .session import Session
from .toolkit import catalog

__version__ = VERSION
__all__ = [
    "Action",
    "Bot",
    "Client",
    "Decision",
    "Disconnected",
    "Game",
    "GameOver",
    "IllegalAction",
    "NoMoreGames",
    "Observation",
    "Outcome",
    "QuaffError",
    "Recording",
    "RemoteGame",
    "Session",
    "Step",
    "aio",
    "apply_delta",
    "catalog",
    "connect",
    "load_recording",
    "play",
    "run",
    "toolkit",
]

# Without wrappers, which would hide `action_masks` and cost more than a step does.
gymnasium.register(
    "quaff/Game-v0",
    entry_point="quaff.envs:GameEnv",
    vector_entry_point="quaff.envs:GameVectorEnv",
    order_enforce=False,
    disable_env_checker=True,
)
