"""A bot whose best value is known, to try `quaff tune` on. It does not play, but rolls a die.

It scores a point with a chance that rises from 20% to 80% as its argument nears 0.63:

    quaff tune 'exec:python planted.py {x}' --param x=0..1 --metric point
"""

import json
import math
import os
import random
import sys
from typing import Any

from websockets.sync.client import connect

x = float(sys.argv[1])
chance = 0.2 + 0.6 * math.exp(-(((x - 0.63) / 0.15) ** 2) / 2)

with connect(os.environ["QUAFF_URL"], proxy=None) as socket:

    def ask(**request: Any) -> Any:
        socket.send(json.dumps(request))
        return json.loads(socket.recv())

    while (game := ask(type="start"))["type"] == "started":
        roll = random.Random(f"{game['bot_seed']} {x}").random()
        counters = {"point": int(roll < chance)}
        ask(type="act", session=game["session"], action={"type": "quit"}, counters=counters)
