"""The toolkit's journal, and the example that is built on it."""

import runpy
from pathlib import Path

import pytest

import quaff
from quaff import toolkit

DELVER = Path(__file__).parents[2] / "examples" / "delver.py"


def staged(**scenario):
    game = quaff.Game({"map": "@...\n....", **scenario}, seed=1, engine="nethack")
    journal = toolkit.Journal()
    journal.observe(game.observation)
    return game, journal


def test_the_journal_weighs_a_fight():
    def facing(kind, hp):
        hero = {"level": 5, "hp": hp, "max_hp": 50}
        game, journal = staged(hero=hero, monsters=[{"kind": kind, "at": [1, 0]}])
        return journal, game.observation["monsters"][0]

    journal, newt = facing("newt", 50)
    assert journal.death_within(5) == journal.risk_of_fighting_on() == 0
    assert toolkit.fears_elbereth(newt)
    assert not journal.is_overwhelming(newt)
    journal, minotaur = facing("minotaur", 20)
    assert 0.5 < journal.death_within(1) <= journal.risk_of_fighting_on() <= 1
    assert journal.is_overwhelming(minotaur)
    assert journal.cost(minotaur) > 50
    assert not toolkit.fears_elbereth(minotaur)


def test_the_journal_dresses_the_hero_in_what_a_look_gives_away():
    game, journal = staged(hero={"inventory": ["unidentified elven leather helm"]})
    helm = game.observation["inventory"][0]
    assert (helm["kind"], toolkit.likely_kind(helm)) == (None, "elven_leather_helm")
    assert journal.is_upgrade(helm)
    assert journal.is_cursed(helm) is None
    journal.observe(game.act(journal.equip()))
    assert game.observation["inventory"][0]["worn"] == "helm"
    assert journal.equip() is None


def test_the_journal_knows_a_fresh_corpse_and_counts_from_the_last_prayer():
    hero = {"level": 20, "inventory": ["+7 long sword (wielded)"]}
    rothe = {"kind": "rothe", "at": [1, 0], "hp": 1}
    game, journal = staged(hero=hero, monsters=[rothe], world={"spawning": False})
    journal.observe(game.act("attack e"))
    assert [corpse["species"] for corpse in journal.meals()] == ["rothe"]
    while game.observation["turn"] < 320:
        journal.observe(game.act({"type": "search", "count": 100}))
    assert (journal.meals(), journal.prayer_chance(), journal.is_infected()) == ([], 1, False)
    journal.observe(game.act("pray"))
    assert journal.prayer_chance() == 0


def test_the_journal_narrows_down_a_wand_and_notices_when_it_is_empty():
    game, journal = staged(hero={"inventory": ["unidentified wand of nothing"]})
    wand = game.observation["inventory"][0]
    assert {"wand_of_nothing", "wand_of_fire"} < set(journal.candidates(wand))
    assert not journal.is_spent(wand)
    for _ in range(16):
        journal.observe(game.act({"type": "zap", "item": wand["slot"], "dir": "e"}))
    assert journal.is_spent(wand)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda journal: journal.observe({}), "observation"),
        (lambda journal: journal.death_within(6), "from 1 to 5"),
        (lambda journal: journal.cost({"kind": "newt"}), "monster"),
        (lambda journal: journal.is_upgrade({}), "item"),
    ],
)
def test_the_journal_names_what_is_wrong_with_its_input(call, words):
    with pytest.raises(quaff.QuaffError, match=words):
        call(toolkit.Journal())


def test_the_delver_is_short_and_finds_its_way_down():
    assert len(DELVER.read_text().splitlines()) < 200
    game, bot = quaff.Game(engine="nethack", seed=0), runpy.run_path(str(DELVER))["Delver"]()
    while game.observation["depth"] < 2 and game.step < 1500:
        game.act(bot(game).action)
    assert game.observation["depth"] > 1
