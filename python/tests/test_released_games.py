"""What users stored of `faithful` and the real NetHack. The files in released/ never change.

Run this file to write those of a new release: `python test_released_games.py FOLDER`.
"""

import gzip
import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest

import quaff

FOLDERS = sorted(Path(__file__).parents[2].glob("tests/released/*/games/*"))
GAMES = {"faithful": {"rules": "faithful"}, "nethack": {"engine": "nethack"}}


def commands(game):
    ((flag, value),) = GAMES[game].items()
    fight = [f"--{flag}", value, "--scenario", "emergency-healing"]
    search = ["--param", "threshold=0.1..0.9", "--budget", "40"]
    return {
        "eval": ["eval", "--bot", "explorer", *fight, "--seeds", "0..4", "--out", "eval"],
        "tune": ["tune", "medic", *fight, *search, "--out", "tune"],
    }


def write(folder, game):
    folder.mkdir(parents=True)
    os.chdir(folder)

    def run(*arguments):
        command = [sys.executable, "-m", "quaff", *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    for arguments in commands(game).values():
        run(*arguments)
    shutil.rmtree("eval/replays")  # These pages are large, and quaff never reads them.
    lost = min(Path("eval/recordings").iterdir())
    Path("autopsy.json").write_text(run("autopsy", str(lost), "--json"))
    played = quaff.Game(seed=1, role="ranger", **GAMES[game])
    for _ in range(20):
        played.act("search", note="waiting")
    Path("recording.jsonl").write_text(played.recording())
    stored = {"snapshot": played.snapshot(), "observation": played.observation}
    Path("snapshot.json").write_text(json.dumps(stored))
    env = gymnasium.make("quaff/Game-v1", slots=2, **GAMES[game])
    env.reset(seed=1)
    Path("pickles.gz").write_bytes(gzip.compress(pickle.dumps((played, env)), mtime=0))


@pytest.fixture(params=FOLDERS, ids=lambda path: f"{path.parents[1].name}-{path.name}")
def folder(request, tmp_path, monkeypatch):
    if request.param.name == "nethack":
        request.getfixturevalue("nethack")
    copy = shutil.copytree(request.param, tmp_path / request.param.name)
    monkeypatch.chdir(copy)
    return copy


def test_there_are_files_of_both_games():
    assert {folder.name for folder in FOLDERS} == set(GAMES)


def test_recordings_verify_and_the_autopsy_opens(folder, command):
    lost = sorted((folder / "eval/recordings").iterdir())
    command("verify", "recording.jsonl", *lost)
    command("view", lost[0], "--autopsy", "autopsy.json", "--export", "page.html")


def test_snapshots_and_pickles_go_on(folder):
    stored = json.loads((folder / "snapshot.json").read_text())
    restored = quaff.Game(snapshot=stored["snapshot"])
    game, env = pickle.loads(gzip.decompress((folder / "pickles.gz").read_bytes()))
    for field in ("hero", "map", "inventory", "turn"):
        assert (
            restored.observation[field] == game.observation[field] == stored["observation"][field]
        )
    assert restored.act("search")["hero"] == game.act("search")["hero"]
    assert not env.step(env.action_index("search"))[-1]["masked"]


@pytest.mark.parametrize("name", ["eval", "tune"])
def test_the_labs_folders_are_taken_up_with_their_games(folder, command, name):
    def games():
        return {path: path.read_text() for path in (folder / name).rglob("*.jsonl")}

    before = games()
    command(*commands(folder.name)[name], "--same-bot")
    assert before and games() == before


if __name__ == "__main__":
    release = Path(sys.argv[1]).absolute()
    for name in GAMES:
        write(release / "games" / name, name)
