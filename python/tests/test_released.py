"""What version 0.1.0 of the package gave its users. The files in released/ never change."""

import gzip
import hashlib
import json
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import quaff
from quaff.envs import CODES, HERO, ITEM, MONSTER

RELEASED = Path(__file__).with_name("released")
SEARCH = 57


def released(name):
    return json.loads((RELEASED / name).read_text())


def tables():
    found = {"hero": list(HERO), "monster": list(MONSTER), "item": list(ITEM)}
    found |= {f"codes of {name}": codes for name, codes in CODES.items()}
    for slots in [1, 4, 26, 52]:
        env = gymnasium.make("quaff/Game-v0", slots=slots)
        actions = json.dumps(env.actions, sort_keys=True).encode()
        found[f"actions with {slots} slots"] = [
            int(env.action_space.n),
            hashlib.sha256(actions).hexdigest(),
        ]
        found[f"spaces with {slots} slots"] = {
            key: [list(box.shape), box.dtype.name, int(box.low.min()), int(box.high.max())]
            for key, box in env.observation_space.items()
        }
    return found


def digest_of_episodes(scenario):
    """Of every array, mask and reward, through several episodes of three games."""
    envs = gymnasium.make_vec("quaff/Game-v0", 3, scenario=scenario, max_steps=15)
    envs.reset(seed=7)
    digest = hashlib.sha256()
    for step in range(40):
        masks = envs.action_masks()
        legal = [np.flatnonzero(mask) for mask in masks]
        arrays, *results, _ = envs.step([some[step * 7 % len(some)] for some in legal])
        for array in [masks, *arrays.values(), *results]:
            digest.update(array.tobytes())
    return digest.hexdigest()


def things_in_play():
    game = quaff.Game("emergency-healing", seed=3)
    game.act("search", note="first", counters={"tries": 1})
    env = gymnasium.make("quaff/Game-v0", max_steps=3, slots=2)
    env.reset(seed=4)
    env.step(SEARCH)
    envs = gymnasium.make_vec("quaff/Game-v0", 2, scenario="price-id", max_steps=3, slots=2)
    envs.reset(seed=5)
    envs.step([SEARCH] * 2)
    return game, env, envs, quaff.IllegalAction("illegal_action", "no", "no_such_item")


def test_game_v0_keeps_its_codes_columns_actions_and_spaces():
    assert tables() == released("game-v0.json")


@pytest.mark.parametrize(("scenario", "digest"), released("episodes.json").items())
def test_seeded_episodes_stay_the_same(scenario, digest):
    assert digest_of_episodes(scenario) == digest


def test_released_pickles_go_on_as_new_ones_do():
    pickled = pickle.loads(gzip.decompress((RELEASED / "pickles.gz").read_bytes()))
    (old_game, old_env, old_envs, old_error), (game, env, envs, error) = pickled, things_in_play()
    assert old_game.act("search") == game.act("search")
    assert old_game.recording() == game.recording()
    for _ in range(4):
        assert data_equivalence(old_env.step(SEARCH), env.step(SEARCH), exact=True)
        assert data_equivalence(old_envs.step([SEARCH] * 2), envs.step([SEARCH] * 2), exact=True)
    assert data_equivalence(old_env.reset(), env.reset(), exact=True)
    assert (type(old_error), vars(old_error)) == (type(error), vars(error))
