"""What Gymnasium and Python expect of any environment, held against Gymnasium's own classes."""

import copy
import json
import pickle
from functools import partial

import array_api_strict
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AsyncVectorEnv, AutoresetMode

import quaff

BRIEF = {"scenario": "emergency-healing", "max_steps": 3, "slots": 2}
WAIT, DESCEND = 56, 59


def make(**options):
    return gymnasium.make("quaff/Game-v0", **BRIEF | options)


def make_vec(num_envs=3, **options):
    return gymnasium.make_vec("quaff/Game-v0", num_envs, **BRIEF | options)


def native_and_sync(mode=AutoresetMode.NEXT_STEP, **options):
    sync = {"vectorization_mode": "sync", "vector_kwargs": {"autoreset_mode": mode}}
    return make_vec(autoreset_mode=mode, **options), make_vec(**sync, **options)


def same(first, second):
    return data_equivalence(first, second, exact=True)


def seeds(envs):
    return [envs.game(index).seed for index in range(envs.num_envs)]


@pytest.mark.parametrize("context", ["fork", "spawn"])
@pytest.mark.parametrize("was_reset", [False, True])
def test_workers_that_copy_one_unseeded_environment_play_different_games(context, was_reset):
    env = make()
    if was_reset:
        env.reset()
    envs = AsyncVectorEnv([lambda: env] * 2, context=context)
    envs.reset()
    assert len({game.seed for game in envs.call("game")}) == 2
    envs.close()


@pytest.mark.parametrize("build", [make, make_vec])
@pytest.mark.parametrize("seed", [None, 5])
def test_only_an_unseeded_copy_in_another_process_leaves_the_originals_games(
    build, seed, monkeypatch
):
    env = build(scenario="dungeon")
    env.reset(), env.reset(seed=seed)
    here, elsewhere = copy.deepcopy(env), copy.deepcopy(env)
    following = env.reset()
    assert same(here.reset(), following)
    monkeypatch.setattr("os.getpid", lambda: -1)
    first = elsewhere.reset(), elsewhere.reset()
    assert same(first[0], following) == (seed is not None)
    if seed is None:
        assert same((env.reset(seed=elsewhere.np_random_seed), env.reset()), first)


@pytest.mark.parametrize(
    "arguments",
    [{}, {"seed": [None] * 3}, {"options": {"reset_mask": np.array([True, False, False])}}],
)
def test_copies_of_an_unseeded_vector_environment_play_different_games(arguments):
    envs = make_vec()
    twin = copy.deepcopy(envs)
    envs.reset(**arguments), twin.reset(**arguments)
    assert len({*seeds(envs), *seeds(twin)}) == 6


@pytest.mark.parametrize("build", [make, make_vec, partial(make_vec, vectorization_mode="sync")])
def test_np_random_seed_repeats_an_unseeded_run(build):
    env, other = build(scenario="dungeon"), build()
    first = env.reset(), env.reset()
    seed = env.np_random_seed
    assert same((env.reset(seed=seed), env.reset()), first)
    assert env.np_random_seed == seed
    other.reset(seed=other.np_random_seed)


def test_a_generator_that_is_put_in_decides_the_first_game():
    envs = [make(), make()]
    for env in envs:
        env.np_random = np.random.default_rng(1)
        env.reset()
    assert envs[0].game().seed == envs[1].game().seed


def test_seeds_above_64_bits_give_games_of_their_own():
    native, sync = native_and_sync()
    native.reset(seed=2**64), sync.reset(seed=2**64)
    assert seeds(native) == [game.seed for game in sync.call("game")]
    assert len({*seeds(native), 0, 1, 2}) == 6
    for bad in [-1, 1.5, [1, 2], [1, 2, "x"]]:
        with pytest.raises(quaff.QuaffError, match="seed"):
            native.reset(seed=bad)


@pytest.mark.parametrize(("independent", "shared"), [(False, 35), (True, 7)])
def test_runs_with_neighboring_seeds_can_share_only_their_first_episodes(independent, shared):
    def played(seed):
        envs = make_vec(8, max_steps=1, independent_seeds=independent, autoreset_mode="SameStep")
        envs.reset(seed=seed)
        assert seeds(envs) == list(range(seed, seed + 8))
        games = []
        for _ in range(5):
            games += seeds(envs)
            envs = pickle.loads(pickle.dumps(envs))
            envs.step([WAIT] * 8)
        return games

    first = played(0)
    assert first == played(0) and len(set(first)) == 40
    assert len(set(first) & set(played(1))) == shared


@pytest.mark.parametrize("hold", [lambda it: it, lambda it: it[1, ::2], memoryview, np.from_dlpack])
def test_later_steps_leave_alone_whatever_is_kept_of_a_vectors_arrays(hold):
    envs, kept = make_vec(max_steps=20), []
    envs.reset(seed=1)
    for step in range(12):
        arrays = envs.step([WAIT] * 3)[0]
        if step % 3 == 0:
            kept.append((hold(arrays["hero"]), np.array(hold(arrays["hero"]))))
        # Nor may changes to an array that is dropped show in a later one.
        assert arrays["map"].flags.writeable and arrays["map"].max() < 255
        arrays["map"].fill(255)
        arrays["map"].flags.writeable = False
    assert all(np.array_equal(held, then) for held, then in kept)
    assert not np.array_equal(kept[0][1], kept[1][1])


def test_info_is_plain_data_that_the_caller_may_change():
    env, seen = make(max_steps=30), []
    for _ in range(2):
        infos = [env.reset(seed=1)[1]] + [env.step(WAIT)[4] for _ in range(30)]
        seen.append(json.dumps(infos))
        assert json.loads(seen[-1]) == infos and "outcome" in infos[-1]
        events = max((info["events"] for info in infos), key=len)
        assert events.count(events[0]) >= 1 and events.index(events[0]) == 0
        for event in [event for info in infos for event in info["events"]]:
            event.get("attacker", {}).clear()
            event.clear()
        infos[-1]["events"].append("scribble")
    assert seen[0] == seen[1] and "attacker" in seen[0]


def test_array_conversion_keeps_the_text_in_info():
    plain = make(max_steps=1, slots=4)
    env = gymnasium.wrappers.ArrayConversion(copy.deepcopy(plain), np, array_api_strict)
    env.reset(seed=1), plain.reset(seed=1)
    drink = plain.action_index("quaff c")
    info, expected = env.step(array_api_strict.asarray(drink))[4], plain.step(drink)[4]
    assert (info["outcome"], info["cause"]) == (expected["outcome"], expected["cause"])
    assert [it["text"] for it in info["events"]] == [it["text"] for it in expected["events"]] != []


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_array_conversion_takes_a_vector_environment(mode):
    envs = gymnasium.wrappers.vector.ArrayConversion(
        make_vec(autoreset_mode=mode), np, array_api_strict
    )
    envs.reset(seed=1)
    for _ in range(3):
        *_, truncated, info = envs.step(array_api_strict.asarray([DESCEND] * 3))
    assert array_api_strict.all(truncated)
    assert info.get("final_info", info)["outcome"].tolist() == ["truncated"] * 3


@pytest.mark.parametrize("mode", AutoresetMode)
def test_each_autoreset_mode_gives_what_gymnasiums_own_vector_environment_gives(mode):
    native, sync = native_and_sync(mode, max_steps=12)
    assert native.metadata == sync.metadata
    assert same(native.reset(seed=2), sync.reset(seed=2))
    dice, uneven_endings = np.random.default_rng(0), 0
    for _ in range(50):
        actions = dice.choice([WAIT, WAIT, WAIT, DESCEND], 3)
        assert same(step := native.step(actions), sync.step(actions))
        ended = step[2] | step[3]
        uneven_endings += ended.any() and not ended.all()
        if mode == AutoresetMode.DISABLED and ended.any():
            with pytest.raises(quaff.QuaffError, match="reset_mask"):
                native.step(actions)
            results = [envs.reset(options={"reset_mask": ended}) for envs in (native, sync)]
            assert same(*results)
    assert uneven_endings
    assert make_vec().metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP


def test_a_partial_reset_reports_only_the_games_that_it_reset():
    results = []
    for envs in native_and_sync(max_steps=1):
        envs.reset(seed=1)
        envs.step([WAIT, WAIT, DESCEND])
        results.append(envs.reset(options={"reset_mask": np.array([False, True, False])}))
    assert same(*results)
    assert results[0][1]["_events"].tolist() == [False, True, False]


def test_make_vec_takes_what_make_takes():
    envs = make_vec(max_episode_steps=-1, disable_env_checker=True)
    envs.reset(seed=1)
    assert [envs.step([DESCEND] * 3)[3].all() for _ in range(3)] == [False, False, True]
    remade = gymnasium.make_vec(make_vec(autoreset_mode="Disabled").spec)
    assert remade.metadata["autoreset_mode"] is AutoresetMode.DISABLED
    for name, value in [("max_episode_steps", 0), ("autoreset_mode", "never")]:
        with pytest.raises(quaff.QuaffError, match=name):
            make_vec(**{name: value})


@pytest.mark.parametrize(
    "kind", [quaff.QuaffError, quaff.IllegalAction, quaff.GameOver, quaff.Disconnected]
)
def test_an_error_can_be_rebuilt_from_one_argument(kind):
    error = kind("some_code", "the words", "a_reason")
    for twin in [kind(error), pickle.loads(pickle.dumps(kind(error))), copy.copy(error)]:
        assert (type(twin), vars(twin), str(twin)) == (kind, vars(error), str(error))
    assert kind("the words").message == "the words"


def test_an_error_prints_no_control_characters():
    with pytest.raises(quaff.QuaffError) as error:
        quaff.Game().act("wait", counters={"é\x1b[2J\x9b": float("nan")})
    assert str(error.value).startswith(r"counters.é\x1b[2J\x9b: ")


@pytest.mark.filterwarnings("ignore:.*ERROR")
def test_an_async_workers_error_arrives_as_itself():
    envs = make_vec(1, vectorization_mode="async")
    envs.reset(seed=1)
    with pytest.raises(quaff.QuaffError, match="action: 9999") as error:
        envs.step([9999])
    assert error.value.code == "bad_request"
    envs.close(terminate=True)


@pytest.mark.parametrize("value", [float("nan"), -float("inf"), np.float32("nan"), {1}, 1j])
def test_a_value_that_json_lacks_is_named(value):
    with pytest.raises(quaff.QuaffError, match=r"^counters\.loss: "):
        quaff.Game().act("wait", counters={"nodes": 3, "loss": value})
    with pytest.raises(quaff.QuaffError, match=r"^rewards\.won: "):
        make(rewards={"won": value})
    with pytest.raises(quaff.QuaffError, match=r"^scenario\.monsters\[0\]\.hp: "):
        quaff.Game({"monsters": [{"hp": value}]})
