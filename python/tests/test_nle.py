"""`quaff.nle`, beside NLE itself."""

import importlib
import json
import shlex
import sys

import gymnasium
import numpy as np
import pytest

import quaff

# Like NLE, it fills the same arrays at each step, and Gymnasium remarks on that.
pytestmark = pytest.mark.filterwarnings("ignore:.*share an object", "ignore:The .warn. method")

HERO = "val-dwa-law-fem"
AGENT = """
import random, sys
import quaff.nle

env = quaff.nle.make("NetHackScore-v0")
try:
    while True:
        env.reset(), env.reset()
        dice = random.Random(0)
        for _ in range(int(sys.argv[1])):
            _, _, done, truncated, info = env.step(dice.randrange(9))
            if done:
                assert truncated and info["end_status"].name == "ABORTED"
                break
        assert sys.argv[2:] != ["crash"], "on purpose"
finally:
    env.close()
"""


@pytest.fixture(autouse=True)
def nle(nethack, monkeypatch):
    monkeypatch.delenv("QUAFF_URL", raising=False)
    importlib.import_module("quaff.nle")
    return importlib.import_module("nle")


def pair(name, seed, **options):
    """NLE's environment and quaff's, each about to begin the same game."""
    plain = gymnasium.make(name, character=HERO, fix_moon_phase=True, **options)
    # The challenge forbids seeds by covering this method.
    type(plain.unwrapped.nethack).set_initial_seeds(plain.unwrapped.nethack, seed, seed, False)
    return plain, quaff.nle.make(name, character=HERO, seed=seed, **options)


def without_twins(glyphs, nle):
    """Gives items that look the same one glyph."""
    game = nle.nethack
    table = np.arange(game.MAX_GLYPH + 1)
    first = {}
    for number in range(game.NUM_OBJECTS):
        kind = game.objclass(number)
        look = (game.objdescr.from_idx(number).oc_descr or number, kind.oc_class)
        table[game.GLYPH_OBJ_OFF + number] = game.GLYPH_OBJ_OFF + first.setdefault(look, number)
    return table[glyphs]


def assert_same_arrays(expected, found, nle):
    assert expected.keys() == found.keys()
    for key in expected:
        one, other = expected[key], found[key]
        assert one.dtype == other.dtype, key
        if key.endswith("glyphs"):
            one, other = without_twins(one, nle), without_twins(other, nle)
        np.testing.assert_array_equal(other, one, key)


@pytest.mark.parametrize(
    ("name", "seed", "options"),
    [
        ("NetHack-v0", 1, {}),
        ("NetHack-v0", 2, {"allow_all_yn_questions": True}),
        ("NetHackScore-v0", 3, {"penalty_mode": "linear"}),
        ("NetHackScout-v0", 4, {}),
        ("NetHackChallenge-v0", 5, {}),
    ],
)
def test_the_same_seed_and_keys_give_what_nle_gives(nle, name, seed, options):
    # Asking NLE for `screen_descriptions` would change its game.
    keys = nle.nethack.OBSERVATION_DESC.keys() - {
        "screen_descriptions",
        "internal",
        "program_state",
    }
    plain, ours = pair(name, seed, observation_keys=sorted(keys), **options)
    assert (ours.observation_space, ours.action_space) == (
        plain.observation_space,
        plain.action_space,
    )
    assert ours.unwrapped.actions == plain.unwrapped.actions
    (expected, info), (found, our_info) = plain.reset(), ours.reset()
    assert_same_arrays(expected, found, nle)
    assert our_info == info
    command = nle.nethack.Command
    # These end the game, or show the date and the options.
    shunned = {command.QUIT, command.SAVE, command.VERSION, command.OPTIONS}
    choices = [number for number, key in enumerate(plain.unwrapped.actions) if key not in shunned]
    dice = np.random.default_rng(seed)
    for _ in range(120):
        action = dice.choice(choices)
        (expected, *results), (found, *our_results) = plain.step(action), ours.step(action)
        if ours.unwrapped.game.outcome:
            break
        assert_same_arrays(expected, found, nle)
        assert our_results == results
    assert ours.unwrapped.game.step > 100
    plain.close(), ours.close()


def test_the_limit_of_steps_ends_the_game_as_in_nle(nle, command, tmp_path):
    options = {"character": HERO, "max_episode_steps": 3, "observation_keys": ["blstats", "chars"]}
    plain, ours = nle.env.NLE(fix_moon_phase=True, **options), quaff.nle.NLE(**options)
    for env in (plain, ours):
        assert env.seed(9, 9) == (9, 9, False, None)
        env.reset()
    for _ in range(3):
        (expected, *results), (found, *our_results) = plain.step(1), ours.step(1)
        assert_same_arrays(expected, found, nle)
        assert our_results == results
    assert results[1] and ours.game.outcome["type"] == "quit"
    ours.save_recording(tmp_path / "game.jsonl")
    command("verify", tmp_path / "game.jsonl")
    seeds = [(ours.reset(seed=seed), ours.get_seeds()[0])[1] for seed in (None, 4, None)]
    assert seeds == [10, 4, 5]
    plain.close(), ours.close()


# The mode `full` fails in NLE itself under NumPy 2.
@pytest.mark.parametrize("mode", ["human", "ansi", "pixel"])
def test_it_draws_what_nle_draws(mode, capsys):
    drawn = []
    for env in pair("NetHackScore-v0", 1, render_mode=mode):
        env.reset()
        drawn.append((env.render(), capsys.readouterr().out))
        env.close()
    np.testing.assert_equal(drawn[1], drawn[0])


def test_descriptions_are_nles_and_internal_has_no_hidden_fact(nle):
    keys = ["glyphs", "screen_descriptions", "internal", "program_state"]
    for seed in range(5):
        plain, ours = pair("NetHackScore-v0", seed, observation_keys=keys)
        (expected, _), (found, _) = plain.reset(), ours.reset()
        is_item = nle.nethack.glyph_is_object(expected["glyphs"])
        texts, our_texts = (
            it["screen_descriptions"].view("S80")[..., 0] for it in (expected, found)
        )
        assert our_texts[~is_item].tolist() == texts[~is_item].tolist()
        assert all(our_texts[is_item])
        assert found["program_state"].tolist() == expected["program_state"].tolist()
        assert found["internal"][:5].tolist() == expected["internal"][:5].tolist()
        assert expected["internal"][7] > 0 and not found["internal"][5:8].any()
        plain.close(), ours.close()


def test_the_staircase_task_is_won_on_the_stairs():
    env, east = quaff.nle.NetHackStaircase(penalty_step=0), 2
    env._games._scenario["map"] = "@.>"
    env.reset()
    results = [env.step(east) for _ in range(2)]
    statuses = [(reward, done, info["end_status"].name) for _, reward, done, _, info in results]
    assert statuses == [(0, False, "RUNNING"), (1, True, "TASK_SUCCESSFUL")]


@pytest.mark.parametrize(
    "options",
    [
        {"wizard": True},
        {"spawn_monsters": False},
        {"fix_moon_phase": False},
        {"save_ttyrec_every": 1},
        {"options": ["pettype:none"]},
        {"character": "val-hobbit"},
    ],
)
def test_an_argument_that_cannot_be_honoured_is_refused_by_name(options):
    with pytest.raises(quaff.QuaffError, match=f"^{min(options)}: "):
        quaff.nle.make("NetHackScore-v0", **options)


def test_so_are_seeds_and_tasks():
    for options in [{"disp": 2}, {"reseed": True}, {"lgen": 3}]:
        with pytest.raises(quaff.QuaffError, match=f"^{min(options)}: "):
            quaff.nle.NLE().seed(1, **options)
    with pytest.raises(quaff.QuaffError, match="hidden fact"):
        quaff.nle.make("NetHackEat-v0")


@pytest.fixture
def evaluate(command, tmp_path):
    def run(agent_flags, *flags, status=0):
        (tmp_path / "agent.py").write_text(AGENT)
        bot = f"exec:{shlex.join([sys.executable, str(tmp_path / 'agent.py')])} {agent_flags}"
        flags = [
            *flags,
            "--jobs",
            1,
            "--timeout",
            120,
            "--record",
            "all",
            "--out",
            tmp_path / "run",
        ]
        return json.loads(command("eval", "--bot", bot, "--json", *flags, status=status))

    return run


@pytest.mark.parametrize(("steps", "outcome"), [(10, "quit"), (99, "truncated")])
def test_an_agent_runs_under_eval_and_its_recordings_verify(
    evaluate, command, tmp_path, steps, outcome
):
    summary = evaluate(
        steps, "--engine", "nethack", "--role", "random", "--seeds", "0..3", "--max-steps", 25
    )
    assert summary["outcomes"] == {outcome: 3}
    recordings = sorted((tmp_path / "run" / "recordings").iterdir())
    assert len(recordings) == 3
    command("verify", *recordings)
    assert next(iter(quaff.load_recording(recordings[0]))).action["raw"]


@pytest.mark.parametrize(
    ("engine", "cause"), [("nethack", "on purpose"), ("quaff", "--engine nethack")]
)
def test_an_agents_crash_is_reported_as_one(evaluate, engine, cause):
    summary = evaluate("3 crash", "--engine", engine, "--seeds", "0..1", status=1)
    assert summary["outcomes"] == {"crashed": 1} and cause in json.dumps(summary["forfeits"])
