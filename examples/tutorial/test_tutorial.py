"""Runs the commands of docs/tutorial.md, with the build that `scripts/check` makes."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
BUILD = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "debug"
TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")


def blocks(language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", TUTORIAL, re.DOTALL)


def test_the_code_that_is_shown_is_the_code_that_runs() -> None:
    sources = "".join((HERE / name).read_text() for name in ["fighter.py", "drinker.py"])
    assert blocks("python")
    assert all(block in sources for block in blocks("python"))


def test_each_command_prints_what_is_shown_but_for_its_figures(tmp_path: Path) -> None:
    for source in HERE.glob("*.py"):
        shutil.copy(source, tmp_path)
    path = os.pathsep.join([str(BUILD), str(Path(sys.executable).parent), os.environ["PATH"]])
    assert (BUILD / "quaff").is_file()
    assert len(blocks("console")) >= 5
    for block in blocks("console"):
        command, *shown = block.removeprefix("$ ").splitlines()
        done = subprocess.run(
            ["sh", "-c", command],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == int("FAILED" in block), done.stdout + done.stderr
        for line in shown:
            # Figures may change with the lab's methods, and "…" stands for anything.
            pattern = re.sub(r"(\\ )+", " +", re.escape(line)).replace("…", ".*")
            pattern = re.sub(r"\d(\d|\\\.)*", r"[\\d.]+", pattern)
            assert re.search(f"^{pattern}$", done.stdout, re.MULTILINE), (line, done.stdout)
