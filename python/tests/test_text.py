"""Text commands in each of the package's kinds of game, and the example agent."""

import asyncio
import json
import subprocess
import sys
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import pytest

import quaff

AGENT = Path(__file__).parents[2] / "examples" / "llm_agent.py"
CORRIDOR = {"map": "@###\n   #\n   ##>", "level": {"lit": False}}


def steps_of(game: quaff.Session) -> list[dict[str, Any]]:
    lines = map(json.loads, game.recording().splitlines())
    return [line for line in lines if line["type"] == "step"]


@pytest.mark.parametrize("engine", ["quaff", "nethack"])
def test_a_command_of_many_steps_is_recorded_as_those_steps(
    engine: str, url: str, request: pytest.FixtureRequest
) -> None:
    if engine == "nethack":
        request.getfixturevalue("nethack")
    game = quaff.Game(CORRIDOR, seed=1, engine=engine)
    game.act("run east", note="on", counters={"calls": 1})
    assert game.stopped == "Stopped after 7 steps: you reached the stairs down."
    assert game.stopped in game.text
    steps = steps_of(game)
    assert [(step["action"]["type"], step["note"]) for step in steps] == [("move", "on")] * 7
    assert [step.get("counters") for step in steps[:2]] == [{"calls": 1}, None]

    async def play_async() -> tuple[int, str]:
        async with quaff.aio.connect(url) as client:
            played = await client.start(CORRIDOR, seed=1, engine=engine)
            await played.act("run east")
            return played.step, played.text

    with quaff.connect(url) as client:
        remote = client.start(CORRIDOR, seed=1, engine=engine)
        assert remote.act("run east") == game.observation
        assert (remote.step, remote.text) == (7, game.text) == asyncio.run(play_async())


def test_the_real_game_is_explored_and_undressed_for(nethack: None) -> None:
    game = quaff.Game(engine="nethack", role="knight", seed=3)
    game.act("undress")
    assert not any(item["worn"] or item["wielded"] for item in game.observation["inventory"])
    known = len("".join(game.observation["map"]).replace(" ", ""))
    game.act("explore")
    assert str(game.stopped).startswith("Stopped after")
    assert len("".join(game.observation["map"]).replace(" ", "")) > known


def test_look_and_help_change_only_the_text_and_only_until_the_next_step() -> None:
    game = quaff.Game(CORRIDOR, seed=1)
    before = game.observation
    assert game.act("help") is before and "run DIR" in game.text
    assert game.act("look") is before and "race human" in game.text
    game.act({"type": "wait"})
    assert (game.step, game.stopped) == (1, None) and "race human" not in game.text


@pytest.mark.parametrize("command", ["move s", "south", "run s", "travel >", "travel 9 9"])
def test_a_refusal_keeps_its_class_and_says_what_would_work(command: str) -> None:
    game = quaff.Game(CORRIDOR, seed=1)
    with pytest.raises(quaff.IllegalAction, match="You can: move e") as refusal:
        game.act(command)
    assert refusal.value.reason in ("blocked", "no_stairs", "no_path") and game.step == 0


def test_a_bot_that_only_looks_is_stopped() -> None:
    with pytest.raises(quaff.QuaffError, match="took no step"):
        quaff.play(lambda game: "look", quaff.Game(CORRIDOR, seed=1))


class Endpoint(ThreadingHTTPServer):
    """Gives its answers in turn, and keeps each request. A number is an HTTP error."""

    answers: Iterator[str | int]
    requests: list[dict[str, Any]]


class Completions(BaseHTTPRequestHandler):
    server: Endpoint

    def do_POST(self) -> None:
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(
            asked | {"path": self.path, "key": self.headers["Authorization"]}
        )
        answer = next(self.server.answers)
        usage = {"prompt_tokens": 100, "completion_tokens": 7}
        body = json.dumps({"choices": [{"message": {"content": answer}}], "usage": usage}).encode()
        self.send_response(answer if isinstance(answer, int) else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        pass


def evaluate_agent(
    answers: list[str | int], folder: Path, monkeypatch: pytest.MonkeyPatch
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The row of one game, and the requests that the agent made."""
    scenario = CORRIDOR | {"goal": {"type": "reach_depth", "depth": 2}}
    (folder / "corridor.json").write_text(json.dumps(scenario))
    with Endpoint(("127.0.0.1", 0), Completions) as endpoint:
        endpoint.answers, endpoint.requests = iter(answers), []
        threading.Thread(target=endpoint.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{endpoint.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "sesame")
        flags = "--scenario corridor.json --seeds 0..1 --record all --out run --timeout 120"
        bot = f"exec:{sys.executable} {AGENT} --model mock"
        command = [sys.executable, "-m", "quaff", "eval", "--bot", bot, *flags.split()]
        subprocess.run(command, cwd=folder, capture_output=True, timeout=300)
        endpoint.shutdown()
    return json.loads((folder / "run" / "games.jsonl").read_text()), endpoint.requests


def test_the_example_agent_reports_its_tokens_and_its_reasoning(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    answers: list[str | int] = [
        "Command: fly",
        429,
        "help",
        "The corridor leads on.\n**Command:** `run east`",
        "<think>These are the stairs.</think>\ndescend",
    ]
    row, requests = evaluate_agent(answers, tmp_path, monkeypatch)
    counters = {"prompt_tokens": 400, "completion_tokens": 28, "calls": 4, "refused_commands": 1}
    assert (row["outcome"], row["counters"]) == ("won", counters)
    steps = quaff.load_recording(tmp_path / "run" / row["recording"])
    notes = ["The corridor leads on."] * 7 + ["These are the stairs."]
    assert [step.note for step in steps] == notes
    first = requests[0]
    assert (first["path"], first["key"]) == ("/v1/chat/completions", "Bearer sesame")
    assert first["messages"][0]["content"].startswith(quaff.SYSTEM_PROMPT)
    assert requests[1]["messages"][-1]["content"].startswith('Refused: unknown command "fly"')


def test_the_example_agent_outlasts_nonsense_and_tells_of_a_broken_endpoint(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    row, _ = evaluate_agent(["", "look", "?!", "n", "x" * 999, 401], tmp_path, monkeypatch)
    assert (row["outcome"], row["steps"]) == ("crashed", 1) and "401" in row["stderr"]
