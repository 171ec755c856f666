import re
import subprocess
import sys
import tomllib
from pathlib import Path

import quaff

ROOT = Path(__file__).parents[2]


def test_the_stubs_match_the_native_module():
    command = [sys.executable, "-m", "mypy.stubtest", "quaff._native"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_command_has_the_packages_version(command):
    assert command("--version").split() == ["quaff", quaff.__version__]


def test_both_project_files_describe_one_package():
    paths = [ROOT / "pyproject.toml", ROOT / "python" / "pyproject.toml"]
    outer, inner = (tomllib.loads(path.read_text()) for path in paths)
    assert outer["build-system"] == inner["build-system"]
    assert outer["project"] == inner["project"] | {
        key: outer["project"][key] for key in ["readme", "license-files"]
    }


def test_the_examples_in_the_manual_run(url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QUAFF_URL", url)
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.DOTALL
    )
    # Ray has tests of its own.
    local = [block for block in blocks if "ray" not in block.split()]
    assert len(local) >= 5
    names = {"__name__": "manual"}
    for block in local:
        exec(block, names)
