"""A first bot: it drinks when it is badly hurt, and otherwise moves at random."""

import json
import os
import random
from urllib.parse import urlsplit

from websockets.sync.client import connect

url = os.environ.get("QUAFF_URL", "ws://127.0.0.1:7878/v1")
# Left to itself, websockets sends even a local address through `http_proxy`.
is_local = urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")
with connect(url, proxy=None if is_local else True) as socket:
    start = {"type": "start", "scenario": "emergency-healing", "legal_actions": True}
    socket.send(json.dumps(start))
    reply = json.loads(socket.recv())
    dice = random.Random(reply["bot_seed"])
    while not (seen := reply["observation"])["outcome"]:
        wanted = "quaff" if seen["hero"]["hp"] < 15 else "move"
        choices = [action for action in seen["legal_actions"] if action["type"] == wanted]
        action = dice.choice(choices or seen["legal_actions"])
        socket.send(json.dumps({"type": "act", "session": reply["session"], "action": action}))
        if (answer := json.loads(socket.recv())).get("code") == "illegal_action":
            seen["legal_actions"].remove(action)
        else:
            reply = answer
    print(f"{seen['outcome']['type']} after {reply['step']} steps: {seen['outcome']['cause']}")
