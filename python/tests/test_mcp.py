"""`quaff mcp`, against the official MCP client."""

import asyncio
import json
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
from mcp import Client, MCPError, StdioServerParameters
from websockets.asyncio.client import connect

import quaff

SERVER = ["-m", "quaff", "mcp"]
CORRIDOR = {"map": "@###\n   #\n   ##>", "level": {"lit": False}}
DUEL = """
map = "@.."
hero = { hp = 4, max_hp = 60, inventory = ["long sword (wielded)", "potion of full healing"] }
monsters = [{ kind = "wolf", at = [1, 0] }]
goal = { type = "kill_all" }
"""


class Model:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.progress: list[float] = []

    async def _hear(self, progress: float, total: float | None, message: str | None) -> None:
        self.progress.append(progress)

    async def call(self, tool: str, **arguments: Any) -> dict[str, Any]:
        """The structured result, which the client checks against the tool's schema."""
        result = await self.client.call_tool(tool, arguments, 120, self._hear)
        assert not result.is_error, result.content[0].text
        assert 0 < len(result.content[0].text) < 4000
        assert len(json.dumps(result.structured_content)) < 4000
        return dict(result.structured_content)

    async def error(self, tool: str, **arguments: Any) -> str:
        result = await self.client.call_tool(tool, arguments, 120)
        assert result.is_error, result.content[0].text
        return str(result.content[0].text)


@asynccontextmanager
async def serving(folder: Path, *flags: str, mode: Any = "auto") -> AsyncIterator[Model]:
    arguments = [*SERVER, "--dir", str(folder), *flags]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    async with Client(server, mode=mode) as client:
        yield Model(client)


def in_event_loop(test: Callable[[Path], Any]) -> Callable[[Path], None]:
    def run(tmp_path: Path) -> None:
        asyncio.run(test(tmp_path))

    return run


@in_event_loop
async def test_the_tools_have_schemas_and_the_docs_are_resources(folder: Path) -> None:
    async with serving(folder, mode="legacy") as model:
        tools = (await model.client.list_tools()).tools
        manual = (await model.client.read_resource("quaff://docs/mcp.md")).contents[0].text
        assert len(tools) == 11
        for tool in tools:
            # Some clients cut a longer description off.
            assert 50 < len(tool.description) < 2048 and tool.output_schema["type"] == "object"
            row = next(line for line in manual.splitlines() if line.startswith(f"| `{tool.name}`"))
            for name, schema in tool.input_schema["properties"].items():
                assert schema["description"] and f"`{name}`" in row, (tool.name, name)
        pages = {page.name for page in (await model.client.list_resources()).resources}
        assert pages > {path.name for path in Path(__file__).parents[2].glob("docs/*.md")}
        prompt = await model.client.get_prompt("play")
        assert prompt.messages[0].content.text.startswith(quaff.SYSTEM_PROMPT)
        with pytest.raises(MCPError, match="unknown resource"):
            await model.client.read_resource("quaff://docs/../README.md")
        with pytest.raises(MCPError, match='nearest is "lookup"'):
            await model.client.call_tool("look_up", {})


async def last_watched_step(address: str) -> int:
    page = urlsplit(address)
    async with connect(f"ws://{page.netloc}/v1/watch", proxy=None) as socket:
        await socket.send(json.dumps({"type": "follow", "session": page.fragment.split("=")[1]}))
        return int(json.loads(await socket.recv())["step"])


@pytest.mark.parametrize("engine", ["quaff", "nethack"])
def test_a_game_is_played_watched_rewound_and_saved(
    engine: str, tmp_path: Path, command: Any, request: pytest.FixtureRequest
) -> None:
    if engine == "nethack":
        request.getfixturevalue("nethack")

    async def play() -> None:
        async with serving(tmp_path) as model:
            scenario = CORRIDOR | {"goal": {"type": "reach_depth", "depth": 2}}
            started = await model.call("start_game", scenario=scenario, seed=1, engine=engine)
            game = started["game"]
            ran = await model.call("act", game=game, command="run east", note="on")
            assert ran["stopped"] == "Stopped after 7 steps: you reached the stairs down."
            assert await last_watched_step(started["watch"]) == 7
            won = await model.call("act", game=game, command="go down")
            assert won["outcome"]["type"] == "won"
            assert "rewind" in await model.error("act", game=game, command="wait")
            rewound = await model.call("rewind", game=game, step=2)
            assert (rewound["step"], rewound["x"], rewound["outcome"]) == (2, 2, None)
            assert await last_watched_step(rewound["watch"]) == 2
            await model.call("act", game=game, command="west")
            assert "race human" in (await model.call("look", game=game))["text"]
            saved = await model.call("save_recording", game=game, path="games/one.jsonl.gz")
            shown = await model.call("show_step", path=saved["path"], step=1)
            assert (shown["action"], shown["note"]) == ({"type": "move", "dir": "e"}, "on")

    asyncio.run(play())
    assert "ok, 3 steps" in command("verify", tmp_path / "games" / "one.jsonl.gz")


@in_event_loop
async def test_names_are_looked_up_as_the_view_gives_them(folder: Path) -> None:
    async with serving(folder) as model:
        for name, sort, words in [
            ("a Floating Eye", "monster", "paralyze"),
            ("cockatrice corpse", "monster", "turns you to stone"),
            ("2 blessed potions of extra healing", "item", "8d8"),
            ("+1 long sword (wielded)", "item", "1d12"),
            ("milky potion", "appearance", "not identified"),
            ("bear trap", "trap", "Levitation passes"),
            ("Elbereth", "topic", "Elbereth"),
        ]:
            entry = await model.call("lookup", name=name)
            assert entry["sort"] == sort and words in entry["text"], entry
        assert 'nearest is "nurse"' in await model.error("lookup", name="nurze")


@in_event_loop
async def test_a_bad_argument_is_named_and_the_server_goes_on(folder: Path) -> None:
    async with serving(folder, "--max-games", "2", "--no-viewer") as model:
        game = (await model.call("start_game", scenario=CORRIDOR))["game"]
        sealed = await model.call("start_game", sealed=True)
        assert sealed["seed"] is None and "watch" not in sealed
        for tool, arguments, cause in [
            ("start_game", {}, "the limit of 2 open games"),
            ("start_game", {"sede": 1}, 'nearest is "seed"'),
            ("start_game", {"seed": -1}, "seed"),
            ("start_game", {"scenario": "dungoen"}, 'nearest is "dungeon"'),
            ("start_game", {"role": "chef"}, "chef"),
            ("act", {"game": game}, "command"),
            ("act", {"game": 7, "command": "wait"}, "game"),
            ("act", {"game": "g9", "command": "wait"}, "the open ones are g1, g2"),
            ("act", {"game": game, "command": "south"}, "You can: move e"),
            ("act", {"game": game, "command": "x" * 1_000_000}, "at most 400 bytes"),
            ("rewind", {"game": game, "step": 5}, "has steps 0 to 0"),
            ("rewind", {"game": sealed["game"], "step": 0}, "sealed"),
            ("save_recording", {"game": sealed["game"]}, "sealed"),
            ("evaluate", {"bot": "medik"}, 'nearest is "medic"'),
            ("evaluate", {"bot": "medic", "seeds": "--help"}, "A..B"),
            ("compare", {"old": "v1", "new": "medic"}, "no such folder"),
            ("autopsy", {"path": "lost.jsonl"}, "there is no lost.jsonl"),
            ("run_tests", {"bot": "medic", "paths": []}, "paths"),
        ]:
            assert cause in await model.error(tool, **arguments), (tool, cause)
        await model.call("act", game=game, command="quit")
        assert (await model.call("start_game"))["game"] == "g3"
    assert [path for path in folder.rglob("*") if path.name != "quaff-out"] == []


@in_event_loop
async def test_nothing_outside_the_folder_is_touched_and_no_command_is_run(outer: Path) -> None:
    folder, secret = outer / "inner", outer / "duel.toml"
    (folder / "run").mkdir(parents=True)
    secret.write_text(DUEL)
    (folder / "bot.py").write_text("mine")
    (folder / "link").symlink_to(outer)
    (folder / "dangling").symlink_to(outer / "new")
    (folder / "run" / "duel.toml").symlink_to(secret)
    bot = f"exec:touch {outer / 'ran'}"
    async with serving(folder) as model:
        game = (await model.call("start_game", scenario=CORRIDOR))["game"]
        for path in ["../duel.toml", str(secret), "link/duel.toml", "none/../../x", "dangling"]:
            for tool, arguments in [
                ("start_game", {"scenario": path}),
                ("save_recording", {"game": game, "path": path}),
                ("evaluate", {"bot": "medic", "scenario": path}),
                ("evaluate", {"bot": "medic", "out": path}),
                ("compare", {"old": path, "new": "medic"}),
                ("autopsy", {"path": path}),
                ("autopsy", {"path": "bot.py", "export": path}),
                ("show_step", {"path": path}),
                ("run_tests", {"bot": "medic", "paths": [path]}),
            ]:
                assert "is outside" in await model.error(tool, **arguments), (tool, path)
        assert "is outside" in await model.error("run_tests", bot="medic", paths=["run"])
        assert "is outside" in await model.error("evaluate", bot="medic", out="run")
        assert "exists" in await model.error("save_recording", game=game, path="bot.py")
        for tool, arguments in [
            ("evaluate", {"bot": bot}),
            ("compare", {"old": "medic", "new": bot}),
            ("autopsy", {"path": "bot.py", "bot": bot}),
            ("run_tests", {"bot": bot, "paths": ["."]}),
        ]:
            assert "--allow-exec" in await model.error(tool, **arguments)
    assert {path.name for path in outer.iterdir()} == {"inner", "duel.toml"}
    assert (folder / "bot.py").read_text() == "mine"


@in_event_loop
async def test_a_bot_is_evaluated_examined_mended_and_compared(folder: Path) -> None:
    def write_bot(first_command: str) -> None:
        choice = f"{first_command!r} if game.step == 0 else 'attack e'"
        run = f"quaff.run(lambda game: quaff.Decision({choice}, 'brave'))"
        (folder / "bot.py").write_text(f"import quaff\nprint('noise')\n{run}")

    (folder / "duel.toml").write_text(DUEL)
    bot = f"exec:{sys.executable} bot.py"
    async with serving(folder, "--allow-exec") as model:
        write_bot("attack e")
        old = await model.call("evaluate", bot=bot, scenario="duel.toml", seeds="0..12")
        assert old["games"] == 12 and old["causes_of_death"]["killed by a wolf"] > 6
        assert model.progress and any("healing potion unused" in it for it in old["findings"])
        blame = await model.call("autopsy", path=old["out"], futures=10, back=2)
        assert blame["by_note"][0]["note"] == "brave"
        case = blame["by_note"][0]["worst"][0]
        shown = await model.call("show_step", path=case["recording"], step=case["step"])
        assert shown["action"]["type"] == "attack" and "wolf" in shown["text"]
        finding = await model.call("autopsy", path=case["recording"], futures=40, export="t.toml")
        assert finding["best"]["action"]["type"] == "quaff"
        tested = await model.call("run_tests", bot="explorer", paths=["t.toml"], seeds="0..5")
        assert not tested["ok"]
        assert (folder / tested["tests"][0]["failures"][0]["recording"]).is_file()

        write_bot("quaff b")
        new = await model.call("evaluate", bot=bot, scenario="duel.toml", seeds="0..12")
        compared = await model.call("compare", old=old["out"], new=new["out"])
        assert compared["verdict"] == "better" and (folder / compared["report"]).is_file()

        (folder / "bot.py").write_text("1 / 0")
        broken = await model.call("evaluate", bot=bot, scenario="duel.toml", seeds="0..1")
        assert "ZeroDivisionError" in broken["forfeits"][0]["cause"]


@in_event_loop
async def test_a_long_call_holds_up_no_other_and_cancelling_it_ends_its_bot(folder: Path) -> None:
    # Reading the pipe ends when the bot, which holds its other end, is gone.
    os.mkfifo(folder / "alive")
    bot = "exec:exec sleep 600 >alive"
    async with serving(folder, "--allow-exec") as model:
        call = asyncio.create_task(model.call("evaluate", bot=bot, seeds="0..1", timeout=600))
        with await asyncio.to_thread(open, folder / "alive") as alive:
            assert (await model.call("lookup", name="newt"))["kind"] == "newt"
            call.cancel()
            assert await asyncio.wait_for(asyncio.to_thread(alive.read), 60) == ""
        assert (await model.call("evaluate", bot="medic", seeds="0..1", max_steps=5))["games"] == 1


def test_standard_output_has_only_the_protocol(tmp_path: Path, nethack: None) -> None:
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    calls = [
        {"name": "start_game", "arguments": {"engine": "nethack"}},
        {"name": "evaluate", "arguments": {"bot": "exec:echo noise", "seeds": "0..1"}},
    ]
    requests = [("initialize", hello), *(("tools/call", call) for call in calls)]
    with subprocess.Popen(
        [sys.executable, *SERVER, "--allow-exec"],
        cwd=tmp_path,
        env=os.environ | {"RUST_LOG": "debug"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        for number, (method, params) in enumerate(requests):
            request = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            reply = json.loads(server.stdout.readline())
            assert reply["id"] == number and not reply["result"].get("isError")
        assert server.communicate(timeout=60)[0] == "" and server.returncode == 0
