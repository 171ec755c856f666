"""The server's `/ws`, against the `openenv` package's own client."""

import sys
import types

import pytest

import quaff

DUEL = {
    "map": "@.",
    "hero": {"hp": 5, "max_hp": 50, "inventory": ["potion of extra healing"]},
    "goal": {"type": "survive", "turns": 2},
}


@pytest.fixture
def env(url, monkeypatch):
    # The package's server half needs a hundred others, and its client needs none of it.
    unused = types.ModuleType("openenv.core.env_server")
    unused.__all__ = []
    monkeypatch.setitem(sys.modules, unused.__name__, unused)
    from openenv.core import GenericEnvClient

    base = url.replace("ws://", "http://").removesuffix("/v1")
    with GenericEnvClient(base_url=base).sync() as client:
        yield client


def test_an_episode_is_the_game_of_its_seed(env):
    game = quaff.Game(DUEL, seed=1, legal_actions=True)
    result = env.reset(seed=1, scenario=DUEL, episode_id="first")
    assert (result.observation["text"], result.done) == (game.text, False)
    result = env.step({"command": "quaff a"})
    assert result.observation["hero"] == game.act("quaff a")["hero"]
    assert (result.reward, result.done) == (0, False)
    result = env.step({"type": "wait"})
    assert (result.reward, result.done) == (1, True)
    state = env.state()
    assert (state["episode_id"], state["step_count"]) == ("first", 2)


def test_an_episode_can_be_of_the_real_nethack(env, nethack):
    game = quaff.Game(engine="nethack", role="samurai", seed=1, legal_actions=True)
    assert env.reset(seed=1, engine="nethack", role="samurai").observation["text"] == game.text
    assert env.step({"command": "search"}).observation["hero"] == game.act("search")["hero"]


def test_a_refusal_says_what_can_be_done_and_the_episode_goes_on(env):
    env.reset(seed=1, scenario=DUEL)
    with pytest.raises(RuntimeError, match=r"slot z.*You can:.*quaff.*EXECUTION_ERROR"):
        env.step({"command": "quaff z"})
    assert env.step({"command": "move e"}).observation["step"] == 1


def test_the_server_passes_every_check_of_openenv_validate(url):
    # This is what `openenv validate --url` runs. The command itself needs many more packages.
    from openenv.cli._validation import validate_running_environment

    base = url.replace("ws://", "http://").removesuffix("/v1")
    summary = validate_running_environment(base, timeout_s=60)["summary"]
    assert (summary["failed_criteria"], summary["passed_count"]) == ([], 6)
