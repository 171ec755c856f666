import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import quaff
from quaff import _native
from quaff.envs import CODES, HERO, ITEM, MONSTER

KIT = {
    "map": "@....>\n}.....",
    "hero": {
        "role": "healer",
        "inventory": [
            "2 potions of extra healing",
            "potion of levitation",
            "+0 helmet (worn)",
            "+0 dagger",
            "unicorn horn",
            "wand of digging",
            "stethoscope",
        ],
    },
    "objects": [{"item": "food ration", "at": [0, 0]}, {"item": "dagger", "at": [0, 0]}],
}


def make(scenario="emergency-healing", **options):
    return gymnasium.make("quaff/Game-v0", scenario=scenario, **options)


def same(first, second):
    return data_equivalence(first, second, exact=True)


def choose(env, dice):
    legal = np.flatnonzero(env.action_masks())
    return dice.choice(legal[legal < 8] if dice.random() < 0.7 and legal[0] < 8 else legal)


def do(env, command):
    return env.step(env.action_index(command))


@pytest.mark.parametrize("scenario", ["dungeon", "emergency-healing"])
def test_gymnasiums_checker_has_no_complaint(scenario):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(scenario))


@pytest.mark.parametrize("scenario", _native.scenario_names())
def test_the_arrays_and_the_mask_say_what_the_protocol_says(scenario):
    env, dice = make(scenario), np.random.default_rng(0)
    arrays, _ = env.reset(seed=1)
    game = quaff.Game(scenario, seed=1, legal_actions=True)
    symbols = {row["kind"]: row["symbol"] for row in quaff.catalog()["legend"]}
    for _ in range(25):
        seen, hero = game.observation, game.observation["hero"]
        assert arrays in env.observation_space
        shown = [symbols.get(name, "^") for name in CODES["map"]]
        rows = [list(row) for row in seen["map"]]
        for trap in seen["traps"]:
            rows[trap["y"]][trap["x"]] = "^"
        assert np.array(shown)[arrays["map"]].tolist() == rows
        for name, column in HERO.items():
            if type(value := hero.get(name, seen.get(name))) is int:
                assert arrays["hero"][column] == value, name
            if name.startswith("is_"):
                assert arrays["hero"][column] == (name[3:] in hero["conditions"])
        for key, columns, codes in [("monsters", MONSTER, "monster"), ("objects", ITEM, "item")]:
            near = sorted(seen[key], key=lambda it: max(abs(it[a] - hero[a]) for a in "xy"))
            used = arrays[key][arrays[key].any(axis=1)][:, [columns[a] for a in ["kind", "x", "y"]]]
            listed = [(CODES[codes][kind], x, y) for kind, x, y in used]
            assert listed == [(it["kind"], it["x"], it["y"]) for it in near[:32]]
        counts = arrays["inventory"][:, ITEM["count"]]
        carried = {chr(ord("a") + row): counts[row] for row in np.flatnonzero(counts)}
        assert carried == {item["slot"]: item["count"] for item in seen["inventory"]}
        if game.outcome:
            break
        legal = {env.action_index(action): action for action in seen["legal_actions"]}
        assert set(np.flatnonzero(env.action_masks())) == legal.keys() - {None}
        action = choose(env, dice)
        arrays, _, _, _, info = env.step(action)
        assert info["events"] == game.act(legal[action])["events"]


def test_a_known_trap_is_on_the_map():
    env = make({"map": "@..", "traps": [{"kind": "pit", "at": [1, 0]}]})
    env.reset(seed=1)
    do(env, "move e")
    assert CODES["map"][do(env, "wait")[0]["map"][0, 1]] == "pit"


@pytest.mark.parametrize("slots", [1, 26, 52])
def test_each_action_of_the_table_has_its_own_number(slots):
    env = make(slots=slots)
    for number, action in enumerate(env.actions):
        assert "pile" in action or env.action_index(action) == number
    assert env.action_index("wait 5") is None


@pytest.mark.parametrize(
    "command",
    ["quaff a", "throw b e", "wield d", "dip a into b", "dip d into here", "take off c", "pick up"],
)
def test_the_featured_mechanics_are_within_reach(command):
    env, game = make(KIT), quaff.Game(KIT, seed=1)
    env.reset(seed=1)
    assert env.action_masks()[env.action_index(command)]
    assert do(env, command)[4]["events"] == game.act(command)["events"]
    assert env.game().snapshot() == game.snapshot()


def test_the_stairs_are_within_reach():
    env = make(KIT)
    env.reset(seed=1)
    for _ in range(5):
        do(env, "move e")
    assert do(env, "descend")[0]["hero"][HERO["depth"]] == 2


@pytest.mark.parametrize("asks_for_masks", [False, True])
def test_an_action_does_nothing_exactly_when_it_is_masked(asks_for_masks):
    guide, env = make(KIT, slots=8), make(KIT, slots=8)
    before, _ = guide.reset(seed=1)
    env.reset(seed=1)
    for action, is_legal in enumerate(guide.action_masks()):
        if asks_for_masks:
            env.action_masks()
        after, reward, terminated, truncated, info = env.step(action)
        assert info["masked"] != is_legal, env.actions[action]
        if is_legal:
            env.reset(seed=1)
        else:
            assert same(after, before) and not (reward or terminated or truncated or info["events"])


def test_masked_actions_cannot_prolong_an_episode():
    env = make(max_steps=4, rewards={"masked": -0.5})
    env.reset(seed=1)
    steps = [do(env, "descend") for _ in range(4)]
    assert [step[1:4] for step in steps] == [(-0.5, False, False)] * 3 + [(-0.5, False, True)]
    assert steps[-1][4]["outcome"] == "truncated"


def test_a_death_on_the_last_allowed_step_is_a_termination():
    doomed = {"map": "@.", "hero": {"hp": 1}, "monsters": [{"kind": "wolf", "at": [1, 0]}]}
    env, endings = make(doomed, max_steps=2), set()
    for seed in range(30):
        env.reset(seed=seed)
        assert not any(do(env, "wait")[2:4])
        arrays, reward, terminated, truncated, info = do(env, "wait")
        is_dead = bool(arrays["hero"][HERO["hp"]] <= 0)
        assert arrays["hero"][HERO["max_hp"]] > 0
        endings.add((is_dead, reward, terminated, truncated, info["outcome"]))
        assert do(env, "wait")[1:4] == (0, terminated, truncated)
    assert endings == {(True, -1, True, False, "died"), (False, 0, False, True, "truncated")}


def test_score_and_a_win_are_rewarded():
    gold = {"item": "50 gold pieces", "at": [0, 0]}
    env = make({"map": "@.", "objects": [gold], "goal": {"type": "survive", "turns": 2}})
    env.reset(seed=1)
    assert do(env, "pick up")[1:4] == (pytest.approx(0.05), False, False)
    assert do(env, "wait")[1:4] == (1, True, False)


def test_an_observation_that_is_kept_never_changes_and_changing_it_does_no_harm():
    env, twin, dice = make("dungeon"), make("dungeon"), np.random.default_rng(0)
    kept, scribbled = env.reset(seed=1)[0], twin.reset(seed=1)[0]
    for array in scribbled.values():
        array.fill(7)
    for _ in range(20):
        action = choose(env, dice)
        assert same(env.step(action), twin.step(action))
    assert same(kept, twin.reset(seed=1)[0])


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_made_mid_episode_has_the_same_future(twin_of):
    env, dice = make("dungeon", max_steps=12), np.random.default_rng(0)
    env.reset(seed=9)
    do(env, "descend")
    env.step(choose(env, dice))
    twin = twin_of(env)
    for _ in range(10):
        action = choose(env, dice)
        assert same(step := env.step(action), twin.step(action))
    assert step[2] or step[3]
    assert env.game().recording() == twin.game().recording()
    assert same(env.reset(), twin.reset())
    assert type(twin_of(step[4])["events"]) is list


def test_both_render_modes_show_the_hero_move():
    text, picture = make(KIT, render_mode="ansi"), make(KIT, render_mode="rgb_array")
    text.reset(seed=1), picture.reset(seed=1)
    before = picture.render()
    do(text, "move e"), do(picture, "move e")
    assert text.render()[1] == "@"
    assert (before.shape, before.dtype) == ((176, 640, 3), np.uint8)
    assert before[:8, :8].any() and (picture.render()[:8, 8:16] == before[:8, :8]).all()


@pytest.mark.parametrize("threads", [1, 2, 5, 16])
def test_the_vector_environment_equals_single_ones(threads):
    options = {"scenario": "emergency-healing", "max_steps": 25, "num_envs": 7}
    native = gymnasium.make_vec("quaff/Game-v0", num_threads=threads, **options)
    singles = gymnasium.make_vec("quaff/Game-v0", vectorization_mode="sync", **options)
    assert type(native) is quaff.envs.GameVectorEnv
    first, kept = native.reset(seed=40), singles.reset(seed=40)
    dice, endings = np.random.default_rng(0), 0
    for _ in range(60):
        masks = native.action_masks()
        assert (masks == np.array(singles.call("action_masks"))).all()
        actions = [choose(env, dice) if dice.random() < 0.9 else 59 for env in singles.envs]
        assert same(step := native.step(actions), singles.step(actions))
        assert step[0] in native.observation_space
        endings += sum(step[2] | step[3])
    assert endings >= 14 and same(first, kept)


def test_the_vector_environment_pickles_and_resets_some_games():
    envs = gymnasium.make_vec("quaff/Game-v0", num_envs=3, render_mode="ansi")
    envs.reset(seed=[5, 6, 2**64 - 1])
    wait = envs.actions.index({"type": "wait"})
    envs.step([wait] * 3)
    twin = pickle.loads(pickle.dumps(envs))
    assert same(twin.step([wait] * 3), envs.step([wait] * 3))
    arrays, _ = envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert arrays["hero"][:, HERO["turn"]].tolist()[1] == 1
    assert [envs.game(index).step for index in range(3)] == [2, 0, 2]
    assert all("@" in screen for screen in envs.render())


def test_the_vector_environment_takes_gymnasiums_name_for_the_limit():
    envs = gymnasium.make_vec("quaff/Game-v0", num_envs=2, max_episode_steps=1)
    envs.reset(seed=1)
    assert envs.step([envs.actions.index({"type": "wait"})] * 2)[3].all()
    brief = {"map": "@..", "max_steps": 1}
    envs = gymnasium.make_vec("quaff/Game-v0", num_envs=2, scenario=brief, max_episode_steps=50)
    envs.reset(seed=1)
    assert envs.step([envs.actions.index({"type": "wait"})] * 2)[3].all()


def test_bad_input_is_named_and_changes_nothing():
    for options, words in [({"slots": 53}, "slots"), ({"rewards": {"wno": 1}}, "wno")]:
        with pytest.raises(quaff.QuaffError, match=words):
            make(**options)
    with pytest.raises(gymnasium.error.ResetNeeded):
        make().step(0)
    envs = gymnasium.make_vec("quaff/Game-v0", num_envs=2)
    envs.reset(seed=1)
    wait = envs.actions.index({"type": "wait"})
    for actions in [[wait, -1], [wait, len(envs.actions)], [wait], [0.5, 1.0]]:
        with pytest.raises(quaff.QuaffError, match="action"):
            envs.step(actions)
    assert envs.game(0).step == 0


def test_episodes_are_recordings_that_verify_and_view_accept(command, tmp_path):
    env, dice = make(), np.random.default_rng(0)
    env.reset(seed=3)
    do(env, "descend")
    while not any(env.step(choose(env, dice))[2:4]):
        pass
    env.save_recording(single := tmp_path / "single.jsonl.gz")
    envs = gymnasium.make_vec("quaff/Game-v0", num_envs=2)
    envs.reset(seed=1)
    envs.step([envs.actions.index({"type": "search"})] * 2)
    envs.save_recording(unfinished := tmp_path / "unfinished.jsonl", 1)
    assert command("verify", single, unfinished).count("ok, ") == 2
    command("view", single, "--export", tmp_path / "page.html")
    assert (tmp_path / "page.html").stat().st_size > 0
