import copy
import hashlib
import json
import os
import pickle
import subprocess
import sys
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AsyncVectorEnv

import quaff
from quaff.envs import V0, V1

SEARCH = 57
# The schema's name for the values that each list of codes must have.
ENUMS = {
    "map": ["Terrain", "TrapKind"],
    "monster": ["MonsterKind"],
    "monster_condition": ["MonsterCondition"],
    "item": ["ItemKind"],
    "class": ["ItemClass"],
    "worn": ["BodySlot"],
    "shop": ["ShopKind"],
    "level_kind": ["LevelKind"],
} | {
    name.lower(): [name]
    for name in ["Alignment", "Appearance", "Artifact", "Attitude", "Beatitude", "Branch"]
    + ["Encumbrance", "Hunger", "Race", "Role", "Tin"]
}
FLAGS = {"is": "Condition", "has": "Trait", "casts": "Spell", "can_enhance": "Skill"}
KIT = {
    "map": "@{...\n_....",
    "hero": {"role": "ranger", "inventory": ["bow", "9 arrows", "sack", "oil lamp", "apple"]},
    "objects": [{"item": "large box", "at": [0, 0]}],
}


def make(**options):
    return gymnasium.make("quaff/Game-v1", **{"engine": "nethack"} | options)


def same(first, second):
    return data_equivalence(first, second, exact=True)


def test_every_value_of_the_catalogue_has_a_code(command):
    """If this fails, add the missing names at the ends of v1's lists in src/gym/codes.toml."""
    values = {name: it.get("enum") for name, it in json.loads(command("schema"))["$defs"].items()}
    assert ENUMS.keys() == V1.codes.keys() - {"presence"}
    for name, enums in ENUMS.items():
        listed = sorted(filter(None, V1.codes[name]))
        assert listed == sorted(value for enum in enums for value in values[enum]), name
    flags = {f"{prefix}_{value}" for prefix, enum in FLAGS.items() for value in values[enum]}
    assert flags - V1.hero.keys() == set()
    actions = make(engine="quaff", slots=1).actions
    for field, enum in [("spell", "Spell"), ("skill", "Skill")]:
        assert {action[field] for action in actions if field in action} == set(values[enum])
    assert len(V1.hero) <= 256 and len(V1.codes["map"]) <= 256
    assert len(V1.codes["monster_condition"]) <= 15, "they are the bits of an int16"


def numbered_names():
    columns = {"hero": V1.hero, "monster": V1.monster, "item": V1.item, "presence": V1.presence}
    found = {f"columns of {name}": list(names) for name, names in columns.items()}
    found |= {f"codes of {name}": names for name, names in V1.codes.items()}
    return found | {
        f"actions with {n} slots": make(engine="quaff", slots=n).actions for n in (4, 52)
    }


def digest(names):
    return hashlib.sha256(json.dumps(names, sort_keys=True).encode()).hexdigest()[:16]


def test_no_code_column_or_action_has_moved():
    """The file has the length and the digest of each list's beginning, and never changes."""
    frozen, now = json.loads(Path(__file__).with_name("game-v1.json").read_text()), numbered_names()
    for name, (length, expected) in frozen.items():
        assert digest(now[name][:length]) == expected, name


def test_on_the_small_game_it_is_v0_with_more_after_it():
    assert all(V1.codes[name][: len(names)] == names for name, names in V0.codes.items())
    assert V0.hero.items() <= V1.hero.items() and V0.item.items() <= V1.item.items()
    old, new = (gymnasium.make_vec(f"quaff/Game-v{n}", 3, slots=9, max_steps=20) for n in (0, 1))
    old.reset(seed=1), new.reset(seed=1)
    dice = np.random.default_rng(0)
    for _ in range(50):
        masks, more = old.action_masks(), new.action_masks()
        assert same(more[:, : masks.shape[1]], masks) and more.sum() == masks.sum()
        actions = [dice.choice(np.flatnonzero(mask)) for mask in masks]
        (before, *results), (after, *same_results) = old.step(actions), new.step(actions)
        assert same(results, same_results) and after in new.observation_space
        assert all(same(after[key][..., : it.shape[-1]], it) for key, it in before.items())


def test_an_action_of_nethacks_is_masked_in_the_small_game():
    env = make(engine="quaff")
    env.reset(seed=1)
    assert env.step(env.action_index({"type": "sit"}))[4]["masked"]


def test_each_action_of_the_table_has_its_own_number():
    env = make(engine="quaff")
    for number, action in enumerate(env.actions):
        assert "pile" in action or env.action_index(action) == number


@pytest.mark.parametrize("build", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize("options", [{"engine": "nethack"}, {"scenario": {"engine": "nethack"}}])
def test_v0_refuses_nethack_and_points_to_v1(build, options):
    with pytest.raises(quaff.QuaffError, match="use quaff/Game-v1"):
        build("quaff/Game-v0", **options)


def test_gymnasiums_checker_has_no_complaint(nethack):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(role="random"))


def in_order_of_distance(things, hero):
    return sorted(things, key=lambda it: max(abs(it[a] - hero[a]) for a in "xy"))[:32]


def rows_of(table, columns, codes):
    rows = table[table.any(axis=1)][:, [columns[name] for name in ["kind", "x", "y"]]]
    return [(V1.codes[codes][kind], x, y) for kind, x, y in rows]


@pytest.mark.parametrize("seed", range(4))
def test_the_arrays_and_events_say_what_the_protocol_says(nethack, seed):
    env, dice = make(role="random"), np.random.default_rng(seed)
    arrays, info = env.reset(seed=seed)
    symbols = {row["kind"]: row["symbol"] for row in quaff.catalog(engine="nethack")["legend"]}
    shown = np.array([symbols.get(name, "^") for name in V1.codes["map"]])
    for _ in range(60):
        seen = env.game().observation
        assert arrays in env.observation_space and info["events"] == seen["events"]
        rows = [list(row) for row in seen["map"]]
        for trap in seen["traps"]:
            rows[trap["y"]][trap["x"]] = "^"
        assert shown[arrays["map"]].tolist() == rows
        hero = dict(zip(V1.hero, arrays["hero"], strict=False))
        assert V1.codes["branch"][hero["branch"]] == seen["branch"]
        assert V1.codes["role"][hero["role"]] == seen["hero"]["role"]
        spells = {name[6:]: it for name, it in hero.items() if name.startswith("casts_") and it}
        assert spells == {name: it for name, it in seen["hero"]["spells"].items() if it}
        for key, columns, codes in [
            ("monsters", V1.monster, "monster"),
            ("objects", V1.item, "item"),
        ]:
            near = in_order_of_distance(seen[key], hero)
            assert rows_of(arrays[key], columns, codes) == [
                (it["kind"], it["x"], it["y"]) for it in near
            ]
        quivered = np.flatnonzero(arrays["inventory"][:, V1.item["quivered"]])
        assert len(quivered) == sum(item.get("quivered", False) for item in seen["inventory"])
        if seen["outcome"]:
            break
        legal = np.flatnonzero(env.action_masks())
        arrays, *_, info = env.step(
            dice.choice(legal[legal < 8] if dice.random() < 0.6 and legal[0] < 8 else legal)
        )
        assert not info["masked"]


def test_an_unseen_attacker_is_a_presence(nethack):
    hero = {"hp": 500, "max_hp": 500, "inventory": ["blindfold"]}
    env = make(scenario={"map": "@.", "hero": hero, "monsters": [{"kind": "jackal", "at": [1, 0]}]})
    env.reset(seed=1)
    env.step(env.action_index("wear a"))
    arrays = [env.step(SEARCH) for _ in range(3)][-1][0]
    (presence,) = env.game().observation["presences"]
    expected = [("unseen", presence["x"], presence["y"])]
    assert rows_of(arrays["presences"], V1.presence, "presence") == expected


def test_the_new_actions_are_within_reach_and_a_masked_one_does_nothing(nethack):
    env = make(scenario=KIT, slots=5)
    env.reset(seed=1)
    first, offered = env.game().snapshot(), set()
    for action, is_legal in enumerate(env.action_masks()):
        assert env.step(action)[4]["masked"] != is_legal, env.actions[action]
        if is_legal:
            offered.add(json.dumps(env.actions[action], sort_keys=True))
            env.reset(seed=1)
    assert env.game().snapshot() == first
    for wanted in [
        {"type": "sit"},
        {"type": "quiver", "item": "b"},
        {"type": "rub", "item": "d"},
        {"type": "loot", "pile": 0},
        {"type": "loot", "item": "c"},
        {"type": "stash", "item": "e"},
        {"type": "stash", "item": "e", "into": "c"},
    ]:
        assert json.dumps(wanted, sort_keys=True) in offered


def test_vectors_workers_and_copies_play_the_same_games(nethack):
    options = {"engine": "nethack", "role": "random", "max_steps": 4, "slots": 4}
    envs = gymnasium.make_vec("quaff/Game-v1", 2, num_threads=2, **options)
    inherited = make(**options)
    others = [
        gymnasium.make_vec("quaff/Game-v1", 2, vectorization_mode="async", **options),
        AsyncVectorEnv([lambda: inherited] * 2, context="fork"),
    ]
    for each in [envs, *others]:
        each.reset(seed=1), each.step([SEARCH] * 2)
    others += [copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))]
    for _ in range(6):
        expected = envs.step([SEARCH] * 2)[:4]
        assert all(same(other.step([SEARCH] * 2)[:4], expected) for other in others)
    for other in others:
        other.close()


FAILING = """
import gymnasium, quaff
env, action = {}
env.reset(seed=1)
# The step must copy the game that `held` shares, and the engine has no room for the copy.
held, other = env.game(*{}), quaff.Game(engine="nethack")
try:
    env.step(action)
except quaff.QuaffError as error:
    print(error.message)
del other
print(bool(env.step(action)[4]["masked"]), env.game(*{}).step)
"""


@pytest.mark.parametrize(("build", "index"), [("make", []), ("make_vec", [0])])
def test_a_failure_of_the_engine_is_raised_and_the_episode_goes_on(nethack, build, index):
    made = f"gymnasium.{build}('quaff/Game-v1', engine='nethack'), {[SEARCH] if index else SEARCH}"
    program = [sys.executable, "-c", FAILING.format(made, index, index)]
    limited = os.environ | {"QUAFF_NETHACK_GAMES": "2"}
    failure, after = subprocess.check_output(program, env=limited, text=True).splitlines()
    assert "too many games" in failure and after == "False 1"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("version", [0, 1])
def test_neither_version_is_called_out_of_date(version):
    assert gymnasium.make(f"quaff/Game-v{version}").spec.version == version
