import ast
import inspect
import re
import tomllib
from pathlib import Path

import pytest

import quaff
from quaff import _native

ROOT = Path(__file__).parents[2]


def check_stub(stub, real):
    """Names and parameters must agree. mypy's stubtest does that too, in ten seconds."""
    declared = set()
    for node in stub.body:
        if isinstance(node, ast.AnnAssign):
            declared.add(node.target.id)
        elif isinstance(node, ast.ClassDef):
            declared.add(node.name)
            check_stub(node, getattr(real, node.name))
        elif isinstance(node, ast.FunctionDef):
            declared.add(node.name)
            function = real if node.name == "__new__" else getattr(real, node.name)
            written = [it.arg for it in node.args.posonlyargs + node.args.args if it.arg != "cls"]
            actual = list(inspect.signature(function).parameters)
            # Python names the parameters of operators itself.
            is_operator = bool(node.args.posonlyargs)
            assert len(written) == len(actual) if is_operator else written == actual, node.name
    assert declared <= set(dir(real))
    assert {name for name in vars(real) if not name.startswith("_")} <= declared


def test_the_stubs_match_the_native_module():
    check_stub(ast.parse(Path(_native.__file__).with_name("_native.pyi").read_text()), _native)


def test_the_command_has_the_packages_version(command):
    assert command("--version").split() == ["quaff", quaff.__version__]


def test_both_project_files_describe_one_package():
    paths = [ROOT / "pyproject.toml", ROOT / "python" / "pyproject.toml"]
    outer, inner = (tomllib.loads(path.read_text()) for path in paths)
    assert outer["build-system"] == inner["build-system"]
    assert outer["project"] == inner["project"] | {
        key: outer["project"][key] for key in ["readme", "license-files"]
    }


@pytest.mark.parametrize("on_nethack", [False, True])
def test_the_examples_in_the_manual_run(on_nethack, url, tmp_path, monkeypatch, request):
    if on_nethack:
        request.getfixturevalue("nethack")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QUAFF_URL", url)
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.DOTALL
    )
    # Ray has tests of its own.
    local = [block for block in blocks if "ray" not in block.split()]
    local = [block for block in local if ("nethack" in block.lower()) == on_nethack]
    assert len(local) >= (3 if on_nethack else 5)
    names = {"__name__": "manual"}
    for block in local:
        exec(block, names)
