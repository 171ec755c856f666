import asyncio
import contextlib
import copy
import json
import runpy
import shlex
import socket
import sys
import threading
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve

import quaff

HEALER = Path(__file__).parents[2] / "examples" / "healer.py"
Healer = runpy.run_path(str(HEALER))["Healer"]
CORRIDOR = {"map": "@" + "." * 30}


@contextlib.contextmanager
def relaying(relay):
    with serve(relay, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}/v1"


@pytest.fixture(scope="module")
def url(url, command):
    """The server, behind a relay whose messages must all fit the published schema."""
    exchanges = []

    def relay(client):
        with connect(url, proxy=None) as server, contextlib.suppress(ConnectionClosed):
            for frame in client:
                server.send(frame)
                reply = server.recv()
                exchanges.append((json.loads(frame), json.loads(reply)))
                client.send(reply)

    with relaying(relay) as address:
        yield address
    definitions = json.loads(command("schema"))["$defs"]
    requests, replies = (
        Draft202012Validator({"$defs": definitions, "$ref": f"#/$defs/{name}"})
        for name in ("Request", "Reply")
    )
    for request, reply in exchanges:
        replies.validate(reply)
        if reply["type"] != "error":
            requests.validate(request)


@contextlib.contextmanager
def unreliable(url):
    """A relay that hangs up on every third `act`, by turns before and after passing it on."""
    acts = []

    def relay(client):
        with connect(url, proxy=None) as server:
            for frame in client:
                is_act = json.loads(frame)["type"] == "act"
                acts.extend([frame] * is_act)
                if is_act and len(acts) % 6 == 0:
                    return
                server.send(frame)
                reply = server.recv()
                if is_act and len(acts) % 6 == 3:
                    return
                client.send(reply)

    with relaying(relay) as address:
        yield address, acts


def walked(steps):
    game = quaff.Game(CORRIDOR, seed=1)
    for _ in range(steps):
        game.act("move e")
    return game


def test_one_bot_plays_alike_in_process_on_a_server_and_under_eval(url, command, tmp_path):
    bot = f"exec:{shlex.join([sys.executable, str(HEALER)])}"
    flags = ["--seeds", "0..3", "--jobs", 1, "--out", tmp_path, "--record", "all", "--timeout", 100]
    command("eval", "--bot", bot, "--scenario", "emergency-healing", *flags)
    with quaff.connect(url) as client:
        for seed in range(3):
            local = quaff.Game("emergency-healing", seed=seed)
            remote = client.start("emergency-healing", seed=seed)
            assert quaff.play(Healer, local) == quaff.play(Healer, remote)
            assert (local.observation, local.text) == (remote.observation, remote.text)
            assert local.recording() == remote.recording()
            judged = quaff.load_recording(tmp_path / "recordings" / f"{seed}.jsonl.gz")
            assert list(judged)[-1].next_observation == local.observation


def test_run_stops_on_a_server_and_goes_on_under_a_runner(url, command, capsys, tmp_path):
    quaff.run(lambda game: "quit", url=url, games=2)
    assert capsys.readouterr().out == "quit after 1 steps: gave up\n" * 2
    starts = tmp_path / "starts"
    program = "import quaff; quaff.run(lambda game: 'quit')"
    bot = f"exec:echo >>{shlex.quote(str(starts))}; {shlex.join([sys.executable, '-c', program])}"
    flags = ["--seeds", "0..3", "--jobs", 1, "--unsealed", "--timeout", 100, "--json"]
    assert json.loads(command("eval", "--bot", bot, *flags))["outcomes"] == {"quit": 3}
    assert starts.read_text() == "\n"


def test_dropped_connections_lose_no_step_and_repeat_none(url):
    with unreliable(url) as (relay, acts), quaff.connect(relay, patience=60) as client:
        game, idle = client.start(CORRIDOR, seed=1), client.start(CORRIDOR, seed=1)
        for _ in range(12):
            game.act("move e")
        assert len(acts) > 16
        assert (game.observation, game.recording()) == (
            walked(12).observation,
            walked(12).recording(),
        )
        assert idle.act("move e") == walked(1).observation


def test_the_asyncio_client_resumes_too_with_games_side_by_side(url):
    async def walk(client):
        async with await client.start(CORRIDOR, seed=1) as game:
            for _ in range(6):
                await game.act("move e")
            fork = await game.fork()
            return fork.observation, await fork.snapshot(), await game.recording()

    async def both(relay):
        async with quaff.aio.connect(relay, patience=60) as client:
            return await asyncio.gather(walk(client), walk(client))

    local = walked(6)
    with unreliable(url) as (relay, acts):
        assert (
            asyncio.run(both(relay))
            == [(local.observation, local.snapshot(), local.recording())] * 2
        )
    assert len(acts) > 16


def test_a_cancelled_request_does_not_answer_the_next(url):
    async def cancel():
        client = await quaff.aio.connect(url)
        game = await client.start(CORRIDOR, seed=1)
        request = asyncio.create_task(client.request({"type": "catalog"}))
        await asyncio.sleep(0)
        request.cancel()
        seen = await game.act("move e")
        await client.close()
        return seen

    assert asyncio.run(cancel()) == walked(1).observation


def test_another_client_takes_over_a_game(url):
    with quaff.connect(url) as first, quaff.connect(url) as second:
        game = first.start(CORRIDOR, seed=1)
        game.act("move e")
        assert second.resume(game.session, game.token).act("move e") == walked(2).observation
        with pytest.raises(quaff.QuaffError) as error:
            game.act("wait")
        assert error.value.code == "unknown_session"


def test_a_forgotten_fork_is_closed(url):
    with quaff.connect(url) as client:
        game = client.start(CORRIDOR)
        name = game.fork().session
        assert client.request({"type": "observe", "session": name})["step"] == 0
        game.act("wait")
        with pytest.raises(quaff.QuaffError, match="unknown_session"):
            client.request({"type": "observe", "session": name})


def test_a_copy_of_a_remote_game_is_a_fork(url):
    with quaff.connect(url) as client:
        game = client.start(CORRIDOR, seed=1)
        for duplicate in [copy.copy, copy.deepcopy]:
            assert duplicate(game).act("move e") == walked(1).observation
        assert game.observe() == walked(0).observation


def test_an_exception_in_a_games_block_is_a_crash_unless_it_is_caught(url, command, tmp_path):
    program = "import quaff\nwith quaff.connect() as client, client.start(): 1 / 0"
    bot = f"exec:{shlex.join([sys.executable, '-c', program])}"
    command("eval", "--bot", bot, "--seeds", "0..1", "--timeout", 100, "--out", tmp_path, status=1)
    row = json.loads((tmp_path / "games.jsonl").read_text())
    assert row["outcome"] == "crashed" and "ZeroDivisionError" in row["stderr"]
    with quaff.connect(url) as client:
        with contextlib.suppress(KeyError), client.start(CORRIDOR) as game:
            raise KeyError
        with pytest.raises(quaff.QuaffError, match="unknown_session"):
            game.observe()


def test_an_unreadable_command_is_a_refusal_that_the_bot_hears_of():
    class Mumbler:
        command = "flee"

        def __call__(self, game):
            return self.command

        def refused(self, error):
            self.command = "quit"

    assert quaff.play(Mumbler, quaff.Game(CORRIDOR))["type"] == "quit"


def test_errors_are_the_same_as_in_process(url):
    with quaff.connect(url) as client:
        for action in ["quaff Z", {"type": "move", "dir": "sideways"}]:
            errors = []
            for game in [quaff.Game(CORRIDOR), client.start(CORRIDOR)]:
                with pytest.raises(quaff.QuaffError) as error:
                    game.act(action)
                errors.append((error.type, error.value.args))
            assert errors[0] == errors[1]


def test_an_access_token_is_sent_and_never_shown(guarded_url):
    with quaff.connect(guarded_url, access_token="sesame-sesame-sesame") as client:
        assert client.request({"type": "hello"})["type"] == "hello"
    with pytest.raises(quaff.QuaffError) as error:
        quaff.connect(f"{guarded_url}?access_token=guess")
    assert error.value.code == "unauthorized" and "guess" not in str(error.value)


def test_a_missing_server_and_a_bad_address_are_told_apart():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(quaff.Disconnected, match="quaff serve"):
            quaff.connect(f"ws://127.0.0.1:{silent.getsockname()[1]}/v1")
    with pytest.raises(quaff.QuaffError, match="ws://HOST:PORT/v1"):
        quaff.connect("no address")
