"""Trains MaskablePPO on `emergency-healing`, then plays seeds that it has never seen.

pip install sb3-contrib matplotlib && python examples/train_ppo.py
"""

import argparse
import time
from typing import Any

import gymnasium
import numpy as np
import torch
from matplotlib.figure import Figure
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from quaff.envs import CODES, HERO, ITEM, MONSTER, Arrays, GameEnv

SCENARIO, SLOTS, MAX_STEPS, WATCHED = "emergency-healing", 4, 200, 3
COMPASS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
POTION = CODES["class"].index("potion")
# Training begins far from the seeds that judge it.
TRAINING_SEED, TEST_SEEDS = 1_000_000, range(1000)


def features(arrays: Arrays) -> NDArray[np.float32]:
    """Health, potions, and where the nearest monsters are from the hero."""
    x, y, hp, max_hp = (int(arrays["hero"][HERO[name]]) for name in ["x", "y", "hp", "max_hp"])
    row = [hp / 25 - 1, (max_hp - hp) / 25 - 1, x / 10 - 1, y / 3 - 1]
    row += [
        item[ITEM["count"]] / 2 * (item[ITEM["class"]] == POTION) for item in arrays["inventory"]
    ]
    monsters = [monster for monster in arrays["monsters"].tolist() if monster[MONSTER["kind"]]]
    offsets = [(monster[MONSTER["x"]] - x, monster[MONSTER["y"]] - y) for monster in monsters]
    row += [offset in offsets for offset in COMPASS]
    for dx, dy in (offsets + [(0, 0)] * WATCHED)[:WATCHED]:
        row += [np.sign(dx), np.sign(dy), max(abs(dx), abs(dy)) / 5]
    return np.array([*row, len(monsters) / 3], np.float32)


class Fighter(gymnasium.Env[NDArray[np.float32], int]):
    """The game with those features, and with the actions that move, wait and drink."""

    def __init__(self, max_steps: int | None = None) -> None:
        rewards = {"score": 0.001, "step": -0.002}
        self.game = GameEnv(SCENARIO, slots=SLOTS, max_steps=max_steps, rewards=rewards)
        kept = ["move", "wait", "quaff"]
        self.table = [n for n, action in enumerate(self.game.actions) if action["type"] in kept]
        self.action_space = gymnasium.spaces.Discrete(len(self.table))  # type: ignore[assignment]
        self.observation_space = gymnasium.spaces.Box(-5, 5, self.reset()[0].shape, np.float32)
        self.wins: list[bool] = []

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        return features(self.game.reset(seed=seed)[0]), {}

    def step(self, action: int) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        arrays, reward, terminated, truncated, info = self.game.step(self.table[action])
        if terminated or truncated:
            self.wins.append(info["outcome"] == "won")
        return features(arrays), reward, terminated, truncated, {}

    def action_masks(self) -> NDArray[np.bool_]:
        return self.game.action_masks()[self.table]


def win_rate(model: MaskablePPO, seeds: range) -> float:
    """Under the scenario's own limit of steps, with actions drawn from the policy."""
    games = [Fighter() for _ in range(50)]
    for first in range(0, len(seeds), len(games)):
        batch = zip(games, seeds[first:], strict=False)
        playing = {game: game.reset(seed=seed)[0] for game, seed in batch}
        while playing:
            masks = np.array([game.action_masks() for game in playing])
            actions, _ = model.predict(np.array(list(playing.values())), action_masks=masks)
            steps = {game: game.step(action) for game, action in zip(playing, actions, strict=True)}
            playing = {game: step[0] for game, step in steps.items() if not any(step[2:4])}
    return sum(sum(game.wins) for game in games) / len(seeds)


def plot(curve: list[tuple[int, float]], path: str) -> None:
    figure = Figure(figsize=(6.4, 3.2), layout="tight")
    axes = figure.subplots()
    axes.plot([steps / 1000 for steps, _ in curve], [100 * rate for _, rate in curve])
    axes.set(xlabel="Steps (thousands)", ylabel="Training games won (%)", ylim=(0, 100))
    axes.set_title(f"MaskablePPO on {SCENARIO}")
    axes.grid(alpha=0.3)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description="Train MaskablePPO on emergency-healing.")
    parser.add_argument("--steps", type=int, default=600_000)
    parser.add_argument("--curve", default="training.svg", help="where to draw the curve")
    options = parser.parse_args()

    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    games = [Fighter(MAX_STEPS) for _ in range(64)]
    model = MaskablePPO(
        "MlpPolicy",
        DummyVecEnv([lambda game=game: game for game in games]),
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        learning_rate=1e-3,
        ent_coef=0.003,
        seed=TRAINING_SEED,
        device="cpu",
    )
    curve, began = [], time.process_time()
    while model.num_timesteps < options.steps:
        model.learn(16_384, reset_num_timesteps=False)
        wins = [won for game in games for won in game.wins]
        for game in games:
            game.wins.clear()
        curve.append((model.num_timesteps, sum(wins) / max(1, len(wins))))
        seconds = time.process_time() - began
        print(
            f"{model.num_timesteps:7} steps  {seconds:4.0f} s  won {curve[-1][1]:.0%}", flush=True
        )
    plot(curve, options.curve)
    print(f"won {win_rate(model, TEST_SEEDS):.1%} of {len(TEST_SEEDS)} unseen seeds")


if __name__ == "__main__":
    main()
