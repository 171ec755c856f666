import asyncio
import contextlib
import json
import os
import re
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gymnasium
import pytest
from conftest import QUAFF
from websockets.sync.client import connect

import quaff
from quaff import _break_at

ROOM = {"map": "@....", "max_steps": 4}
WAIT = {"type": "wait"}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the keys differ on other systems")


@pytest.fixture
def break_at(monkeypatch, url):
    """Sets the step. It gives a list that gets the function and the variables at each stop."""

    def set_step(step):
        stops = []

        def debugger():
            frame = sys._getframe(1)
            seen = dict(frame.f_locals)
            stops.append((frame.f_code.co_name, getattr(seen.get("game"), "step", None), seen))

        monkeypatch.setenv("QUAFF_URL", url)
        monkeypatch.delenv("PYTHONBREAKPOINT", raising=False)
        monkeypatch.setattr(sys, "breakpointhook", debugger)
        monkeypatch.setattr(_break_at, "STEP", step)
        monkeypatch.setattr(_break_at, "remote", _break_at.RemoteFollower())
        monkeypatch.setattr(_break_at, "local", _break_at.Follower())
        return stops

    return set_step


class Planner:
    def __init__(self):
        self.plan = WAIT

    def __call__(self, game):
        for other in [game.fork(), quaff.Game(ROOM)]:
            while not other.outcome:
                other.act(WAIT)
        return self.plan


def with_the_helper():
    quaff.run(Planner, ROOM, games=2)


def with_the_client():
    with quaff.connect() as client:
        game = client.start(ROOM)
        while not game.outcome:
            game.act(WAIT)


def with_asyncio():
    async def loop():
        async with quaff.aio.connect() as client:
            game = await client.start(ROOM)
            while not game.outcome:
                await asyncio.wait_for(game.act(WAIT), 60)

    asyncio.run(loop())


@pytest.mark.parametrize("step", [0, 2, 4])
@pytest.mark.parametrize(
    ("program", "function"),
    [(with_the_helper, "__call__"), (with_the_client, "with_the_client"), (with_asyncio, "loop")],
)
def test_a_bot_stops_once_in_its_own_code_unless_the_game_is_over(
    break_at, program, function, step
):
    stops = break_at(step)
    program()
    assert [stop[:2] for stop in stops] == ([(function, step)] if step < 4 else [])


def test_a_step_within_a_batch_stops_after_it(break_at, capsys):
    stops = break_at(1)
    with quaff.connect() as client:
        session = client.request({"type": "start", "scenario": ROOM})["session"]
        act = {"type": "act", "session": session, "action": WAIT}
        reply = client.request({"type": "batch", "requests": [act, act]})
    assert [stop[2]["reply"] for stop in stops] == [reply]
    assert "Stopped at step 2. Step 1 was answered" in capsys.readouterr().err


def test_a_thread_without_code_of_the_bots_stops_before_it_acts(break_at):
    stops = break_at(1)
    with quaff.connect() as client, ThreadPoolExecutor(1) as pool:
        list(pool.map(client.start(ROOM).act, [WAIT] * 3))
    assert [stop[1] for stop in stops] == [1]


def test_an_environment_stops_outside_its_wrappers_and_counts_no_masked_action(break_at):
    stops = break_at(2)
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("quaff/Game-v0"))
    env.reset(seed=1)
    legal, masked = env.unwrapped.action_index(WAIT), env.unwrapped.action_masks().argmin()
    for calls, action in enumerate([legal, masked, legal, legal], 1):
        answered = calls, env.step(action)
    assert [stop[2]["answered"][0] for stop in stops] == [3] and answered[0] == 4


def test_an_agent_for_nle_stops_in_its_own_loop(nethack, break_at):
    import quaff.nle

    stops = break_at(3)
    env = quaff.nle.make("NetHackChallenge-v0", disable_env_checker=True)
    env.reset()
    while (step := env.unwrapped.game.step) < 5:
        env.step(0)
    env.close()
    assert [(stop[2]["env"], stop[2]["step"]) for stop in stops] == [(env, 2)] and step == 5


BOT = """\
import quaff, time
def bot(game):
    seen = game.observation
    if game.step == 3:
        print(input("name? ").upper())
        while True:
            time.sleep(0.01)
    return "wait"
quaff.run(bot)
"""


def play(tmp_path, *flags):
    (tmp_path / "bot.py").write_text(BOT)
    bot = f"exec:{sys.executable} {tmp_path / 'bot.py'}"
    return [*QUAFF, "play", "--bot", bot, "--seed", "1", "--timeout", "0.001", *map(str, flags)]


@on_linux
def test_pdb_has_the_terminal_and_ctrl_c_leaves_it_as_it_was(tmp_path):
    import fcntl
    import termios

    ours, theirs = os.openpty()
    modes = termios.tcgetattr(theirs)

    def take_terminal():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        # A script that runs the tests in the background has it ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = subprocess.Popen(
        play(tmp_path, "--break-at", 2, "--record", tmp_path / "game"),
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
        preexec_fn=take_terminal,
    )

    def answer(keys, until):
        os.write(ours, keys.encode())
        printed = ""
        while until not in printed:
            assert select.select([ours], [], [], 60)[0], printed
            printed += os.read(ours, 4096).decode()
        return printed

    try:
        assert "bot.py(3)bot()" in answer("", "(Pdb) ")
        assert "2000" in answer("p game.step * 1000\n", "(Pdb) ")
        # The bot is to die with the echo off, so pdb must not take Ctrl-C for itself.
        answer("!import signal, os; os.system('stty -echo')\n", "(Pdb) ")
        answer("!signal.signal = lambda *_: None\n", "(Pdb) ")
        answer("continue\n", "name? ")
        answer("ada\n", "ADA")
        answer("\x03", "abandoned (was interrupted)")
        assert process.wait(60) == -signal.SIGINT
        assert termios.tcgetattr(theirs) == modes
        assert len(list(quaff.load_recording(tmp_path / "game"))) == 3
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)


@on_linux
def test_a_paused_bot_gets_its_pings_answered(tmp_path):
    # This process is the bot. The command only tells where the server is, and stays.
    command = [*QUAFF, "play", "--bot", "exec:echo $QUAFF_URL; exec sleep 600", "--break-at", "1"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process, contextlib.ExitStack() as stack:
        stack.callback(process.terminate)
        socket = stack.enter_context(connect(process.stdout.readline().strip(), proxy=None))
        socket.send('{"type": "start"}')
        session = json.loads(socket.recv())["session"]
        socket.send(json.dumps({"type": "act", "session": session, "action": WAIT}))
        assert any(line.startswith("Paused at step 1") for line in process.stderr)
        assert socket.ping().wait(60)
        with pytest.raises(TimeoutError):
            socket.recv(0)
        print(file=process.stdin, flush=True)
        assert json.loads(socket.recv(60))["step"] == 1


def test_the_manual_joins_an_autopsy_with_the_right_note(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hero = {"hp": 9, "max_hp": 40, "inventory": ["potion of extra healing"]}
    game = quaff.Game({"map": "@.", "hero": hero, "monsters": [{"kind": "wolf"}]}, seed=1)
    quaff.play(lambda game: quaff.Decision(WAIT, note=f"seeing {game.step}"), game)
    game.save_recording("game.jsonl")
    finding = command("autopsy", "game.jsonl", "--futures", 10, "--back", 2, "--json")
    Path("autopsy.json").write_text(finding)
    manual = (Path(__file__).parents[2] / "docs" / "debugging.md").read_text()
    names = {"json": json, "Path": Path, "quaff": quaff}
    exec(re.search(r"```python\n(finding.*?)```", manual, re.DOTALL)[1], names)
    blamed, step = names["blamed"], json.loads(finding)["step"]
    assert blamed.note == f"seeing {step}"
    shown = json.loads(command("show", "game.jsonl", "--step", step, "--json"))
    assert (shown["observation"], shown["note"]) == (blamed.observation, blamed.note)
