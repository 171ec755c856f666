import copy
import gzip
import json
import pickle
import random

import numpy as np
import pytest

import quaff
from quaff import protocol, toolkit

ROOM = {"map": "@....", "hero": {"hp": 5, "max_hp": 50, "inventory": ["potion of extra healing"]}}


def wander(game, steps):
    dice = random.Random(game.step)
    seen = [game.observation]
    while len(seen) <= steps and not game.outcome:
        actions = game.observation["legal_actions"]
        moves = [action for action in actions if action["type"] == "move"]
        seen.append(game.act(dice.choice(moves * 20 + actions), f"step {game.step}", {"n": 1.5}))
    return seen


def test_deltas_lead_to_the_engines_own_observation_and_leave_earlier_ones_alone():
    game = quaff.Game(seed=3, legal_actions=True)
    first = copy.deepcopy(game.observation)
    seen = wander(game, 150)
    assert game.observation == game.fork().observation
    assert seen[0] == first != game.observation


def test_the_typed_dicts_name_the_fields_of_the_schema(command):
    definitions = json.loads(command("schema"))["$defs"]
    for name in ["Observation", "Hero", "Item", "Monster", "Trap", "Outcome", "Task"]:
        # A monster's hit points are shown only by the viewer.
        fields = definitions[name]["properties"].keys() - (
            {"hp", "max_hp"} if name == "Monster" else set()
        )
        assert getattr(protocol, name).__annotations__.keys() == fields, name


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
@pytest.mark.parametrize("resampled", [False, True])
def test_a_copy_has_the_same_past_and_future(twin_of, resampled):
    game = quaff.Game("dungeon", seed=2**64 - 1, role="healer", legal_actions=True)
    wander(game, 5)
    game = game.fork(resample=8) if resampled else game
    wander(game, 10)
    twin = twin_of(game)
    assert wander(twin, 20) == wander(game, 20)
    assert twin.recording() == game.recording()


def test_a_snapshot_goes_on_where_it_was_taken():
    game = quaff.Game(seed=np.int64(5), legal_actions=True)
    wander(game, 10)
    assert wander(quaff.Game(snapshot=game.snapshot(), legal_actions=True), 9) == wander(game, 9)


def test_a_sealed_game_keeps_its_secrets_until_it_ends():
    game = quaff.Game(seed=7, sealed=True)
    for leak in [game.snapshot, game.recording, game.fork, lambda: pickle.dumps(game)]:
        with pytest.raises(quaff.QuaffError) as refusal:
            leak()
        assert refusal.value.code == "sealed"
    assert game.seed is None and game.fork(resample=1).seed is None
    game.act("quit")
    assert game.seed == 7


@pytest.mark.parametrize(
    ("mistake", "code", "words"),
    [
        (lambda: quaff.Game("dungoen"), "bad_scenario", "dungeon"),
        (lambda: quaff.Game("missing.toml"), "bad_scenario", "missing.toml"),
        (lambda: quaff.Game({"monsters": [{"kind": "nurze"}]}), "bad_scenario", "nurse"),
        (lambda: quaff.Game(seed=-1), "bad_request", "seed"),
        (lambda: quaff.Game(seed=2**64), "bad_request", "seed"),
        (lambda: quaff.Game(sede=1), "bad_request", "sede"),
        (lambda: quaff.Game(snapshot="x"), "bad_snapshot", "snapshot"),
        (lambda: quaff.Game(ROOM).act({"type": "move"}), "bad_request", "dir"),
        (lambda: quaff.Game(ROOM).act({"type": object()}), "bad_request", "object"),
        (lambda: quaff.Game(ROOM).act("quaf a"), "bad_request", "quaff"),
        (lambda: toolkit.screen({}), "bad_request", "observation"),
        (lambda: toolkit.Navigator().route([(80, 0)]), "bad_request", "off the map"),
    ],
)
def test_a_mistake_has_a_code_and_names_its_cause(mistake, code, words):
    with pytest.raises(quaff.QuaffError, match=words) as error:
        mistake()
    assert error.value.code == code


def test_an_illegal_action_has_a_reason_and_changes_nothing():
    game = quaff.Game(ROOM, seed=1)
    before = game.snapshot()
    with pytest.raises(quaff.IllegalAction) as refusal:
        game.act("quaff z")
    again = pickle.loads(pickle.dumps(refusal.value))
    assert (again.code, again.reason) == ("illegal_action", "no_such_item")
    assert (game.step, game.snapshot()) == (0, before)


def test_a_scenario_may_be_a_file(tmp_path):
    path = tmp_path / "room.toml"
    path.write_text('map = "@.."\nhero = { hp = 3, max_hp = 9 }')
    assert quaff.Game(path).observation["hero"]["hp"] == 3
    assert "HP 3/9" in quaff.Game(str(path)).text


@pytest.mark.parametrize("name", ["game.jsonl", "game.jsonl.gz"])
def test_a_recording_loads_as_the_steps_that_were_played(tmp_path, name):
    game = quaff.Game(seed=4, legal_actions=True)
    seen = [{key: it[key] for key in it if key != "legal_actions"} for it in wander(game, 40)]
    game.save_recording(tmp_path / name)
    recording = quaff.load_recording(tmp_path / name)
    steps = list(recording)
    assert [step.observation for step in steps] == seen[:-1]
    assert [step.next_observation for step in recording] == seen[1:]
    assert (steps[0].step, steps[0].note, steps[0].counters) == (1, "step 0", {"n": 1.5})
    again = quaff.Game(recording.header["scenario"], seed=recording.header["seed"])
    assert [again.act(step.action) for step in steps] == seen[1:]


def test_marks_reach_the_recording_and_outlast_a_pickle(tmp_path):
    marks = [{"x": 1, "y": 1}, {"x": 2, "y": 1, "color": "red", "label": "é"}]
    decision = quaff.Decision("wait", "why", marks=iter(marks))
    assert tuple(decision) == ("wait", "why", None)
    decision = pickle.loads(pickle.dumps(decision))._replace(action="quit")
    game = quaff.Game(ROOM, seed=1)
    with pytest.raises(quaff.QuaffError, match=r"^marks\[0\]: x 80, y 1 is off the map"):
        game.act("wait", marks=[{"x": 80, "y": 1}])
    with pytest.raises(quaff.QuaffError, match=r"^marks: .* expected a list"):
        game.act("wait", marks=marks[0])
    game.act("wait")
    game.act("wait", marks=(mark for mark in marks[:1]))
    quaff.play(lambda _: decision, game)
    pickle.loads(pickle.dumps(game)).save_recording(tmp_path / "game.jsonl")
    steps = quaff.load_recording(tmp_path / "game.jsonl")
    assert [step.marks for step in steps] == [None, marks[:1], marks]


def test_a_cut_off_recording_stops_early_and_a_damaged_one_says_where(tmp_path):
    game, path = quaff.Game(ROOM, seed=1), tmp_path / "game"
    for _ in range(3):
        game.act("wait")
    lines = game.recording().encode().splitlines(keepends=True)
    for cut in [b"".join(lines[:3]) + lines[3][:9], gzip.compress(b"".join(lines[:3]))[:-4]]:
        path.write_bytes(cut)
        assert len(list(quaff.load_recording(path))) == 2
    for content, words in [(lines[0] + b"{oops\n", "line 2"), (b"", "not a recording")]:
        path.write_bytes(content)
        with pytest.raises(quaff.QuaffError, match=words):
            list(quaff.load_recording(path))


def test_the_navigator_goes_round_a_wall_and_arrives():
    game, navigator = quaff.Game({"map": "@|.\n.|.\n..."}, seed=1), toolkit.Navigator()
    for _ in range(20):
        navigator.observe(game.observation)
        if (game.observation["hero"]["x"], game.observation["hero"]["y"]) == (2, 0):
            return
        assert navigator.route([(40, 10)]) is None
        game.act(navigator.advance([(2, 0)]) or navigator.advance([(1, 2)]))
    pytest.fail(toolkit.screen(game.observation))


def test_the_navigator_lists_the_squares_of_a_path():
    navigator = toolkit.Navigator()
    navigator.observe(quaff.Game({"map": "@...\n----"}, seed=1).observation)
    assert navigator.path([(3, 0)]) == [(1, 0), (2, 0), (3, 0)]
    assert navigator.path([(40, 10)]) == []


def test_threats_and_lines_come_from_the_catalog():
    seen = quaff.Game({"map": "@..", "monsters": [{"kind": "jackal", "at": [1, 0]}]}).observation
    assert toolkit.threat(seen).worst == 2
    assert toolkit.cost_of_fight(seen, seen["monsters"][0]) > 0
    assert toolkit.throw_line(seen, (1, 0)) == "e"
    assert {row["kind"]: row["level"] for row in quaff.catalog()["monsters"]}["nurse"] == 11


def test_a_bot_is_told_of_refusals_and_given_up_on_when_stuck():
    reasons = []

    class Stubborn:
        def __call__(self, game):
            return "quaff z"

        def refused(self, error):
            reasons.append(error.reason)

    with pytest.raises(quaff.IllegalAction):
        quaff.play(Stubborn, quaff.Game(ROOM))
    assert reasons == ["no_such_item"] * 99
    with pytest.raises(TypeError, match="neither"):
        quaff.play(lambda game: None, quaff.Game(ROOM))


def test_a_bot_recalls_the_steps_before_a_game_that_begins_midway():
    game, recalled = quaff.Game(ROOM, seed=1), []
    first = game.observation
    game.act("quaff a")
    step = json.loads(game.recording().splitlines()[1])
    history = {"observation": first, "steps": [{"action": step["action"], "delta": step["delta"]}]}

    class Historian:
        def __call__(self, game):
            return "quit"

        def recall(self, observation, task, action):
            recalled.append((observation["hero"]["hp"], action["type"]))

    quaff.play(Historian, quaff.Game({"from": {"snapshot": game.snapshot(), "history": history}}))
    assert recalled == [(5, "quaff")]
