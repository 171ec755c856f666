"""The real NetHack as a `Game`, on a server and under a bot, and the options that came with it."""

import asyncio
import copy
import multiprocessing
import os
import pickle
import subprocess
import sys
import threading

import pytest

import quaff

ELF = {"engine": "nethack", "role": "ranger", "race": "elf", "alignment": "chaotic", "seed": 7}


def rest(game, steps=30):
    return [game.act("search") for _ in range(steps) if game.outcome is None]


def test_the_seed_picks_a_random_role():
    heroes = [quaff.Game(role="random", seed=seed).observation["hero"] for seed in range(40)]
    assert {hero["role"] for hero in heroes} == {row["kind"] for row in quaff.catalog()["roles"]}


def test_a_reseeded_fork_keeps_the_moment_and_changes_the_dice(url):
    def futures(game):
        forks = [game.fork(reseed=seed) for seed in (1, 1, 2)]
        assert forks[0].observation["hero"] == game.observation["hero"]
        with pytest.raises(quaff.QuaffError, match="not both"):
            game.fork(1, reseed=1)
        return [rest(fork) for fork in forks]

    first, again, other = futures(quaff.Game("emergency-healing", seed=1))
    assert first == again != other
    with quaff.connect(url) as client:
        assert futures(client.start("emergency-healing", seed=1)) == [first, again, other]


def test_without_nle_the_error_says_how_to_get_it():
    program = "import quaff; quaff.Game().act('wait'); quaff.Game(engine='nethack')"
    lacking = os.environ | {"QUAFF_PYTHON": "/no/such/python"}
    done = subprocess.run([sys.executable, "-c", program], env=lacking, capture_output=True)
    assert b"engine_unavailable" in done.stderr and b"pip install" in done.stderr


def test_nle_is_found_in_the_interpreter_that_imports_the_package(nethack):
    program = "import quaff; quaff.Game(engine='nethack').act('search')"
    bare = {name: value for name, value in os.environ.items() if name != "QUAFF_PYTHON"}
    subprocess.run([sys.executable, "-c", program], env=bare | {"PATH": ""}, check=True)


def test_every_way_to_play_gives_the_same_game(nethack, url):
    def summary(game, seen, terminal):
        return seen, terminal["tty_chars"].tobytes(), game.step

    async def played():
        async with quaff.aio.connect(url) as client, await client.start(**ELF) as game:
            fork = await game.fork(reseed=3)
            return summary(fork, await fork.act("search"), await fork.terminal())

    game = quaff.Game(**ELF).fork(reseed=3)
    expected = summary(game, game.act("search"), game.terminal())
    hero = game.observation["hero"]
    assert (hero["role"], hero["race"], hero["alignment"]) == ("ranger", "elf", "chaotic")
    assert game.observation["branch"] == "main" and b"Dlvl:1" in expected[1]
    assert asyncio.run(played()) == expected
    with quaff.connect(url) as client, client.start(**ELF) as game, game.fork(reseed=3) as fork:
        assert summary(fork, fork.act("search"), fork.terminal()) == expected


def test_run_takes_the_engine(nethack, url, capsys):
    quaff.run(lambda game: {"type": "sit"}, url=url, max_steps=3, **ELF)
    assert capsys.readouterr().out.startswith("truncated after 3 steps")


def test_the_catalog_is_that_of_the_engine(nethack):
    assert len(quaff.catalog(engine="nethack")["roles"]) == 13
    assert quaff.catalog(engine="quaff", rules="nethack-3.7") == quaff.catalog()


def test_a_scenario_file_may_name_what_only_nethack_has(nethack, tmp_path):
    file = tmp_path / "katana.toml"
    file.write_text('map = "@.."\n[hero]\nrole = "knight"\ninventory = ["katana"]\n')
    assert "katana" in quaff.Game(file, engine="nethack").observation["inventory"][0]["name"]
    with pytest.raises(quaff.QuaffError, match="katana.toml.*knight"):
        quaff.Game(file)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
@pytest.mark.parametrize("reseed", [None, 5])
def test_a_copy_goes_on_as_the_original_does(nethack, duplicate, reseed):
    game = quaff.Game(engine="nethack", role="random", seed=3).fork(reseed=reseed)
    game.act("search", note="kept")
    twin = duplicate(game)
    assert rest(twin) == rest(game)
    assert twin.recording() == game.recording() and "kept" in twin.recording()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_other_processes_play_on_without_disturbing_this_one(nethack, method):
    game = quaff.Game(**ELF)
    game.act("search")
    expected = rest(game.fork())
    with multiprocessing.get_context(method).Pool(2) as pool:
        elsewhere = pool.map_async(rest, [game.fork()] * 2)
        assert rest(game) == expected
        assert elsewhere.get(120) == [expected] * 2


def test_a_forked_process_goes_on_with_a_game_that_it_inherits(nethack):
    game, context = quaff.Game(**ELF), multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(rest(game, 5)))
    child.start()
    sender.close()
    assert receiver.recv() == rest(game, 5)
    child.join()
    assert game.act("search")["turn"] > 1


def test_other_threads_run_while_the_engine_works(nethack):
    game, go, seen = quaff.Game(**ELF), threading.Lock(), []
    go.acquire()
    other = threading.Thread(target=lambda: go.acquire() and seen.append(game.step))
    other.start()
    usual = sys.getswitchinterval()
    # Now this thread keeps the interpreter unless it gives it up.
    sys.setswitchinterval(1000)
    try:
        go.release()
        while not seen and game.outcome is None:
            game.act("search")
        assert seen
    finally:
        sys.setswitchinterval(usual)
        other.join()
