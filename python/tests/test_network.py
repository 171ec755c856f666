"""The clients on a network that fails without a word, and behind proxy settings."""

import asyncio
import contextlib
import json
import os
import shlex
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websockets.sync.client import connect
from websockets.sync.server import serve

import quaff
from quaff._remote import ClientState

EXAMPLES = Path(__file__).parents[2] / "examples"
CORRIDOR = {"map": "@" + "." * 30}
PATIENCE = 1


class Cable:
    """A TCP relay whose connections can be made to carry nothing more, and yet stay open."""

    def __init__(self, url):
        self._server = urlsplit(url).hostname, urlsplit(url).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"ws://127.0.0.1:{self._listener.getsockname()[1]}/v1"
        self._sockets, self._dead = [self._listener], set()
        self.connections = 0
        #: Whether new connections are dead from the start.
        self.is_unplugged = False
        #: The seconds for which each piece of a reply is held back.
        self.delay = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self, replies_only=False):
        self._dead.update(self._sockets[2::2] if replies_only else self._sockets)

    def close(self):
        for end in self._sockets:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, far = self._listener.accept()[0], socket.create_connection(self._server)
                self._sockets += near, far
                self.connections += 1
                if self.is_unplugged:
                    continue
                for ends in [(near, far, False), (far, near, True)]:
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, is_reply):
        with contextlib.suppress(OSError):
            while (data := source.recv(4096)) and source not in self._dead:
                time.sleep(self.delay * is_reply)
                sink.sendall(data)


@pytest.fixture
def cable(url):
    with contextlib.closing(Cable(url)) as cable:
        yield cable


@pytest.fixture(params=["blocking", "asyncio"])
def session(request):
    """Runs `scene(client, done)` with either client. `await done(call)` gives a call's result."""

    async def done(result):
        return await result if request.param == "asyncio" else result

    async def run(url, scene, patience):
        module = quaff.aio if request.param == "asyncio" else quaff
        client = await done(module.connect(url, patience=patience))
        try:
            await scene(client, done)
        finally:
            await done(client.close())

    return lambda url, scene, patience=PATIENCE: asyncio.run(run(url, scene, patience))


@contextlib.contextmanager
def relaying(url, answer):
    """A relay that asks `answer(request)` for each reply first, and then the server."""

    def relay(client):
        with connect(url, proxy=None) as server:
            for frame in client:
                if (reply := answer(json.loads(frame))) is None:
                    server.send(frame)
                client.send(server.recv() if reply is None else json.dumps(reply))

    with serve(relay, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}/v1"


def test_a_silently_dead_connection_is_replaced_and_no_step_is_repeated(cable, session):
    async def scene(client, done):
        game = await done(client.start(CORRIDOR, seed=1))
        for replies_only in [False, True]:
            cable.cut(replies_only)
            await done(game.act("move e"))
        assert (await done(game.observe()))["hero"]["x"] == start + 2
        assert cable.connections >= 3

    start = quaff.Game(CORRIDOR, seed=1).observation["hero"]["x"]
    session(cable.url, scene)


def test_a_server_that_stays_silent_is_given_up(cable, session):
    async def scene(client, done):
        game = await done(client.start(CORRIDOR))
        cable.is_unplugged = True
        cable.cut()
        # It is more than the system's buffers take, so sending it gets stuck.
        with pytest.raises(quaff.Disconnected, match="silent for 1 s"):
            await done(client.request({"type": "hello", "id": "x" * 15_000_000}))
        with pytest.raises(quaff.Disconnected):
            await done(game.act("wait"))

    session(cable.url, scene)


def test_a_slow_reply_is_waited_for_while_there_are_signs_of_life(cable, url, session):
    async def trickle(client, done):
        cable.delay = PATIENCE / 10
        request = {"type": "hello", "id": "x" * 70_000}
        assert (await done(client.request(request)))["id"] == request["id"]

    async def ponder(client, done):
        assert (await done(client.request({"type": "hello"})))["type"] == "hello"

    session(cable.url, trickle)
    with relaying(url, lambda _: time.sleep(1.5 * PATIENCE)) as relay:
        session(relay, ponder)


def test_storage_failed_is_tried_again_until_the_patience_runs_out(url, session):
    full = {"type": "error", "code": "storage_failed", "message": "the disk is full"}
    failures = []

    async def recover(client, done):
        failures.extend([full] * 2)
        game = await done(client.start(CORRIDOR))
        failures.extend([full] * 2)
        await done(game.act("wait"))
        assert (game.step, failures) == (1, [])

    async def give_up(client, done):
        failures.extend([full] * 1000)
        with pytest.raises(quaff.QuaffError, match="disk is full"):
            await done(client.start(CORRIDOR))

    with relaying(url, lambda _: failures.pop() if failures else None) as relay:
        session(relay, recover, patience=float("inf"))
        session(relay, give_up, patience=0)


def test_the_environment_sets_the_default_patience(monkeypatch):
    monkeypatch.setenv("QUAFF_PATIENCE", "inf")
    assert [ClientState(None, None, given).patience for given in [None, 2]] == [float("inf"), 2]
    monkeypatch.setenv("QUAFF_PATIENCE", "soon")
    with pytest.raises(quaff.QuaffError, match="QUAFF_PATIENCE"):
        ClientState(None, None, None)


def test_a_runner_tells_its_bots_never_to_give_up_on_it(command):
    program = "import quaff; quaff.run(lambda game: 'quit')"
    bot = f'exec:[ "$QUAFF_PATIENCE" = inf ] && {shlex.join([sys.executable, "-c", program])}'
    summary = command("eval", "--bot", bot, "--seeds", "0..1", "--timeout", 100, "--json")
    assert json.loads(summary)["outcomes"] == {"quit": 1}


def test_only_this_machines_addresses_are_exempt_from_the_proxy():
    local = ["127.0.0.1", "127.8.0.2", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0", "LocalHost."]
    for host in [*local, "example.org", "notlocalhost", "192.0.2.1"]:
        options = ClientState(f"ws://{host}:1/v1", None, None).options
        assert ("proxy" in options) == (host in local), host


@pytest.mark.parametrize("name", ["bot.py", "healer.py", "tutorial/fighter.py"])
def test_the_examples_reach_a_local_server_whatever_proxy_is_set(name, url):
    def one_game(request):
        starts.append(request["type"] == "start")
        if sum(starts) > 1:
            return {"type": "error", "code": "no_more_games", "message": "no more"}
        if request == {"type": "start"}:
            return {"type": "started", "observation": {"outcome": "won"}}

    starts = []
    with socket.socket() as closed, relaying(url, one_game) as relay:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        variables = {"QUAFF_URL": relay, "http_proxy": proxy, "https_proxy": proxy}
        inherited = {name: it for name, it in os.environ.items() if "proxy" not in name.lower()}
        program = [sys.executable, EXAMPLES / name]
        subprocess.run(program, env=inherited | variables, check=True, timeout=120)
    assert any(starts)
