"""Measures the CPU that a server spends on a plain Python client. Prints JSON.

Each batch has one random move for each of 64 games. Refused moves take their share of the time, and
so does replacing a game that has ended or has had 1,000 tries.
"""

import argparse
import itertools
import json
import os
import random
import subprocess
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

GAMES = 64
TRIES = 1000
DIRECTIONS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def ask(socket: ClientConnection, request: dict[str, Any]) -> Any:
    socket.send(json.dumps(request))
    return json.loads(socket.recv())


def walk(socket: ClientConnection, batches: int) -> dict[str, float]:
    dice, seeds = random.Random(0), itertools.count()

    def start() -> dict[str, Any]:
        request = {"type": "start", "scenario": "dungeon", "seed": next(seeds), "view": "delta"}
        return {"session": ask(socket, request)["session"], "turn": 1, "tries": 0}

    games, steps, turns = [start() for _ in range(GAMES)], 0, 0
    for _ in range(batches):
        moves = ({"type": "move", "dir": dice.choice(DIRECTIONS)} for _ in games)
        acts = [
            {"type": "act", "session": game["session"], "action": move}
            for game, move in zip(games, moves, strict=True)
        ]
        replies = ask(socket, {"type": "batch", "requests": acts})["replies"]
        for index, (game, reply) in enumerate(zip(games, replies, strict=True)):
            delta = reply.get("delta", {})
            steps += reply["type"] == "stepped"
            turns += delta.get("turn", game["turn"]) - game["turn"]
            game.update(turn=delta.get("turn", game["turn"]), tries=game["tries"] + 1)
            if delta.get("outcome") or game["tries"] == TRIES:
                ask(socket, {"type": "close", "session": game["session"]})
                games[index] = start()
    return {"steps": steps, "turns": turns}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quaff", type=Path, help="the command to measure")
    parser.add_argument("--batches", type=int, default=3000)
    options = parser.parse_args()
    command = [options.quaff, "serve", "--listen", "127.0.0.1:0"]
    quiet = os.environ | {"RUST_LOG": "warn"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=quiet) as server:
        try:
            assert server.stdout is not None
            with connect(server.stdout.readline().split()[-1], max_size=None) as socket:
                before = cpu_seconds(server.pid)
                counts = walk(socket, options.batches)
                spent = cpu_seconds(server.pid) - before
        finally:
            server.terminate()
    rates = {f"{name}_per_second": count / spent for name, count in counts.items()}
    print(json.dumps(rates | {"refused": 1 - counts["steps"] / (GAMES * options.batches)}))


if __name__ == "__main__":
    main()
