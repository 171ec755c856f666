"""Measures quaff's Gymnasium environments as nle_baseline.py measures NLE's. Prints JSON.

The agent moves at random in the eight directions. Masked moves take their share of the time, but
only accepted ones count. The single environment's resets are left out, as NLE's are. The vector
environment resets its games within its steps, so there they are included.

With masks, the agent takes a random legal action. Its own time for choosing one is left out.
"""

import argparse
import itertools
import json
import random
import time
from typing import Any

import gymnasium
import numpy as np

import quaff  # noqa: F401 (it registers the environment)

EPISODE_STEPS = 1000
GAMES = 256


def moves(env: Any) -> list[int]:
    return [index for index, action in enumerate(env.actions) if action["type"] == "move"]


def single(seconds: float) -> float:
    env: Any = gymnasium.make("quaff/Game-v0")
    rng, choices = random.Random(0), moves(env.unwrapped)
    seeds, steps, spent = itertools.count(1), 0, 0.0
    while spent < seconds:
        env.reset(seed=next(seeds))
        actions = rng.choices(choices, k=EPISODE_STEPS)
        began = time.perf_counter()
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                break
        spent += time.perf_counter() - began
        steps += env.unwrapped.game().step
    return steps / spent


def vector(seconds: float) -> float:
    env: Any = gymnasium.make_vec("quaff/Game-v0", GAMES, max_episode_steps=EPISODE_STEPS)
    rng, choices = np.random.default_rng(0), moves(env)
    env.reset(seed=1)
    steps, spent, was_done = 0, 0.0, np.zeros(GAMES, bool)
    while spent < seconds:
        for actions in rng.choice(choices, (EPISODE_STEPS, GAMES)):
            began = time.perf_counter()
            _, _, terminated, truncated, info = env.step(actions)
            spent += time.perf_counter() - began
            steps += int(np.count_nonzero(~info["masked"] & ~was_done))
            was_done = terminated | truncated
    return steps / spent


def with_masks(seconds: float, name: str, **options: Any) -> float:
    env: Any = gymnasium.make_vec(name, GAMES, max_episode_steps=EPISODE_STEPS, **options)
    rng = np.random.default_rng(0)
    env.reset(seed=1)
    steps, spent, was_done = 0, 0.0, np.zeros(GAMES, bool)
    while spent < seconds:
        began = time.perf_counter()
        masks = env.action_masks()
        spent += time.perf_counter() - began
        counts = np.count_nonzero(masks, axis=1)
        picks = np.cumsum(counts) - counts + rng.integers(counts)
        actions = np.flatnonzero(masks)[picks] % masks.shape[1]
        began = time.perf_counter()
        _, _, terminated, truncated, _ = env.step(actions)
        spent += time.perf_counter() - began
        steps += int(np.count_nonzero(~was_done))
        was_done = terminated | truncated
    return steps / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2.0, help="for each environment")
    seconds: float = parser.parse_args().seconds
    rates = {
        "single": single(seconds),
        "vector": vector(seconds),
        "masked": with_masks(seconds, "quaff/Game-v0"),
        "faithful": with_masks(seconds, "quaff/Game-v1", rules="faithful"),
    }
    print(json.dumps({f"{name}_steps_per_second": rate for name, rate in rates.items()}))


if __name__ == "__main__":
    main()
