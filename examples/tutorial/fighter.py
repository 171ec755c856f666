"""A bot that walks up to the nearest monster and hits it."""

import json
import os
from collections.abc import Callable
from typing import Any

from websockets.sync.client import connect

Json = dict[str, Any]


def fight(seen: Json) -> Json:
    x, y = seen["hero"]["x"], seen["hero"]["y"]
    offsets = [(monster["x"] - x, monster["y"] - y) for monster in seen["monsters"]]
    if not offsets:
        return {"action": {"type": "wait"}, "note": "wait"}
    dx, dy = min(offsets, key=lambda offset: max(map(abs, offset)))
    direction = "n" * (dy < 0) + "s" * (dy > 0) + "w" * (dx < 0) + "e" * (dx > 0)
    note = "attack" if max(abs(dx), abs(dy)) == 1 else "charge"
    return {"action": {"type": "move", "dir": direction}, "note": note}


def run(decide: Callable[[Json], Json]) -> None:
    """Plays games until quaff has no more."""
    # The server is on this machine, so `http_proxy` must not apply.
    with connect(os.environ["QUAFF_URL"], proxy=None) as socket:

        def ask(request: Json) -> Json:
            socket.send(json.dumps(request))
            reply: Json = json.loads(socket.recv())
            if reply["type"] == "error" and reply["code"] != "no_more_games":
                raise RuntimeError(reply["message"])
            return reply

        while (reply := ask({"type": "start"}))["type"] == "started":
            while not reply["observation"]["outcome"]:
                decision = decide(reply["observation"])
                reply = ask({"type": "act", "session": reply["session"], **decision})


if __name__ == "__main__":
    run(fight)
