"""Evaluations on a real Ray instance, which keeps to this machine."""

import asyncio
import json
import os
import runpy
import shlex
import signal
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest

import quaff

SCENARIO = "emergency-healing"


@pytest.fixture(scope="module")
def evaluate():
    # Ray's sockets need a short path.
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        # Without this file Ray asks the clouds' metadata services, even with statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        patch.setenv("HOME", home)
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        # On any system this means loopback, so Ray does not look for its outside address.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        patch.setenv("RAY_raylet_start_wait_time_s", "300")
        import ray

        from quaff.ray import evaluate

        ray.init(
            address="local",
            num_cpus=2,
            num_gpus=0,
            resources={"TPU": 0},
            include_dashboard=False,
            log_to_driver=False,
            object_store_memory=80 << 20,
            _temp_dir=home,
        )
        yield evaluate
        ray.shutdown()


def files(folder):
    """All that is in an output folder but for times. The report shows none."""
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != "timing.json"]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def test_a_built_in_bot_gets_the_rows_and_the_report_of_eval(evaluate, command, tmp_path):
    flags = ["--scenario", SCENARIO, "--seeds", "3..15", "--salt", "pepper", "--role", "healer"]
    printed = json.loads(
        command("eval", "--bot", "medic", *flags, "--json", "--out", tmp_path / "a")
    )
    options = {"out": tmp_path / "b", "salt": "pepper", "role": "healer", "games_per_task": 5}
    evaluate("medic", SCENARIO, range(3, 7), **options)
    summary = evaluate("medic", SCENARIO, range(3, 15), **options)
    assert summary | {"timing": None} == printed | {"timing": None}
    assert files(tmp_path / "a") == files(tmp_path / "b")


def test_the_real_nethack_gets_the_rows_of_eval(evaluate, command, nethack, tmp_path):
    options = {"engine": "nethack", "role": "random", "race": "elf", "max_steps": 20}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    command("eval", "--bot", "explorer", "--seeds", "0..2", *flags, "--out", tmp_path / "a")
    evaluate("explorer", seeds=range(2), out=tmp_path / "b", **options)
    assert files(tmp_path / "a") == files(tmp_path / "b")

    def sitter(game):
        return {"type": "sit"} if game.step == 0 else "quit"

    assert evaluate(sitter, seeds=range(2), **options)["outcomes"] == {"quit": 2}


def test_a_python_bot_gets_what_it_gets_as_a_program(evaluate, command, tmp_path):
    healer = str(Path(__file__).parents[2] / "examples" / "healer.py")
    name = f"exec:{shlex.join([sys.executable, healer])}"
    flags = ["--scenario", SCENARIO, "--seeds", "0..4", "--jobs", 1]
    command("eval", "--bot", name, *flags, "--out", tmp_path / "a")
    evaluate(runpy.run_path(healer)["Healer"], SCENARIO, range(4), name=name, out=tmp_path / "b")
    as_program, as_class = files(tmp_path / "a"), files(tmp_path / "b")
    plan, same_plan = (json.loads(run.pop(Path("run.json"))) for run in (as_program, as_class))
    # Only a program has time limits.
    assert plan.pop("timeouts") and same_plan.pop("timeouts") is None and plan == same_plan
    assert as_program == as_class


def test_a_killed_worker_loses_no_game_and_counts_none_twice(evaluate, tmp_path):
    victim = tmp_path / "victim"
    fatal = quaff.Game(SCENARIO, seed=5).bot_seed

    def fighter(game):
        if game.bot_seed == fatal and game.step == 2 and not victim.exists():
            victim.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return quaff.Decision({"type": "attack", "dir": "e"}, counters={"step": game.step})

    summary = evaluate(fighter, SCENARIO, range(12), out=tmp_path / "out", games_per_task=4)
    assert int(victim.read_text()) != os.getpid()
    rows = [
        json.loads(line) for line in (tmp_path / "out" / "games.jsonl").read_text().splitlines()
    ]
    assert [int(row["seed"]) for row in rows] == list(range(12)) and summary["games"] == 12
    for seed, row in enumerate(rows):
        game = quaff.Game(SCENARIO, seed=seed)
        assert (row["cause"], row["steps"]) == (quaff.play(fighter, game)["cause"], game.step)
        assert row["counters"] == {"step": game.step - 1}


def test_a_bots_faults_cost_it_games_as_under_eval(evaluate):
    assert evaluate(lambda game: "quaff z", SCENARIO, range(2))["outcomes"] == {"stuck": 2}
    crashed = evaluate(lambda game: 1 / 0, SCENARIO, range(2))
    assert crashed["outcomes"] == {"crashed": 2}
    assert "ZeroDivisionError" in json.dumps(crashed["forfeits"])
    nan = evaluate(lambda game: quaff.Decision("wait", None, {"loss": np.nan}), SCENARIO, range(1))
    assert "counters.loss" in json.dumps(nan["forfeits"])
    peeked = evaluate(lambda game: game.snapshot(), SCENARIO, range(1))
    assert "sealed" in json.dumps(peeked["forfeits"])
    with pytest.raises(quaff.QuaffError, match="medic"):
        evaluate("medik")


def test_a_bot_may_write_to_its_own_arrays(evaluate):
    visits = np.zeros(100_000)

    def counter(game):
        visits[game.step] += 1
        return "quit"

    assert evaluate(counter, SCENARIO, range(2))["outcomes"] == {"quit": 2}


def test_a_seed_that_always_kills_its_worker_costs_only_its_own_game(evaluate, tmp_path):
    fatal, cancelled = (quaff.Game(SCENARIO, seed=seed).bot_seed for seed in (1, 4))

    def bot(game):
        if game.bot_seed == fatal:
            os._exit(1)
        if game.bot_seed == cancelled:
            raise asyncio.CancelledError
        return "quit"

    evaluate(bot, SCENARIO, range(5), out=tmp_path, games_per_task=3, retries=1)
    rows = [json.loads(line) for line in (tmp_path / "games.jsonl").read_text().splitlines()]
    assert [row["outcome"] for row in rows] == ["quit", "crashed", "quit", "quit", "crashed"]
    assert rows[1]["cause"] == "killed its Ray worker"
