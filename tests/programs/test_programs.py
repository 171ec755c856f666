"""Tests that need more than cargo: the example bots, and every route to a recording.

`scripts/check` installs and builds what they run. With QUAFF_RELEASE set, the release build takes
part too; without it, the golden games in tests/golden compare the two builds.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
DEBUG = TARGET / "debug" / "quaff"
OTHER = TARGET / "release" / "quaff" if os.environ.get("QUAFF_RELEASE") else DEBUG
EXAMPLE_BOTS = {
    "python": [sys.executable, ROOT / "examples" / "bot.py"],
    "javascript": ["node", ROOT / "examples" / "bot.mjs"],
    "rust": [TARGET / "debug" / "examples" / "bot"],
}


def run(*command, **environment):
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def url():
    command = [OTHER, "serve", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().removeprefix("listening on ").strip()
        finally:
            server.kill()


@pytest.mark.parametrize("command", EXAMPLE_BOTS.values(), ids=list(EXAMPLE_BOTS))
def test_an_example_bot_plays_a_game_to_its_end(url, command):
    printed = run(*command, QUAFF_URL=url)
    assert re.fullmatch(r"(won|died|truncated) after [1-9]\d* steps: .+\n", printed)


@pytest.mark.parametrize(
    "game",
    [
        "--bot medic --seed 42",
        "--bot explorer --seed 18446744073709551615 --role tourist",
        "--bot medic --seed 7 --role healer --rules nethack-3.7",
        "--bot paralyzer --seed 1 --scenario paralysis-ambush",
    ],
)
def test_every_build_and_route_writes_the_same_recording(url, game, tmp_path):
    players = [
        [DEBUG, "play"],
        [DEBUG, "play", "--url", url],
        [OTHER, "play"],
        [OTHER, "play", "--in-process"],
    ]
    files = [tmp_path / f"{index}.jsonl" for index in range(len(players))]
    for player, file in zip(players, files, strict=True):
        run(*player, *game.split(), "--record", file)
    assert len({file.read_bytes() for file in files}) == 1
    assert ": ok, " in run(DEBUG, "verify", files[-1])


@pytest.mark.parametrize("command", EXAMPLE_BOTS.values(), ids=list(EXAMPLE_BOTS))
def test_an_example_bot_conforms(command):
    bot = "exec:" + shlex.join(map(str, command))
    assert " 0 failed" in run(OTHER, "conform", "bot", bot, "--timeout", "60")


def test_the_server_conforms_at_its_default_limits(url, tmp_path):
    results = tmp_path / "results.xml"
    report = json.loads(run(OTHER, "conform", "server", url, "--json", "--junit", results))
    assert (report["failed"], report["skipped"]) == (0, 0)
    assert len(ElementTree.parse(results).findall(".//testcase")) == report["passed"]
