"""quaff: a headless, deterministic NetHack-like game for testing bots.

`Game` plays in this process and `connect` on a server; `play` and `run` give either to a bot.
Importing the package registers `quaff/Game-v0` and `quaff/Game-v1` with Gymnasium. Agents that
were written for NLE use `quaff.nle`.
"""

import gymnasium

from . import aio, toolkit
from ._native import SYSTEM_PROMPT, VERSION
from .bots import Bot, Decision, play, run
from .client import Client, RemoteGame, connect
from .errors import Disconnected, GameOver, IllegalAction, NoMoreGames, QuaffError
from .game import Game
from .protocol import Action, Mark, Observation, Outcome, apply_delta
from .recordings import Recording, Step, load_recording
from .session import Session
from .toolkit import catalog

__version__ = VERSION
__all__ = [
    "SYSTEM_PROMPT",
    "Action",
    "Bot",
    "Client",
    "Decision",
    "Disconnected",
    "Game",
    "GameOver",
    "IllegalAction",
    "Mark",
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
for _version, _suffix in enumerate(["", "V1"]):
    gymnasium.register(
        f"quaff/Game-v{_version}",
        entry_point=f"quaff.envs:GameEnv{_suffix}",
        vector_entry_point=f"quaff.envs:GameVectorEnv{_suffix}",
        order_enforce=False,
        disable_env_checker=True,
    )
# Otherwise Gymnasium would warn that v0 is out of date, and `quaff/Game` would come to mean v1.
gymnasium.spec("quaff/Game-v1").version = None
