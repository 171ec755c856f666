//! Two games that have shown the hero the same things have the same forks, whatever their items are.

use quaff_catalog::{Appearance, AppearanceSet, ItemClass, ItemKind, Named, Trait};
use quaff_protocol::{Action, Aim, Condition, Dir, Observation, Vessel};
use serde_json::{Value, json};

use super::assert_same_view;
use crate::Game;
use crate::tests::scene::{Scene, Stage, Tally, slot};

const EAST: Action = Action::Move { dir: Dir::E };

/// Each state that the hero can be in, as a part of a scenario and the actions that complete it.
fn situations() -> Vec<(Value, Vec<Action>)> {
    let under = |conditions: Value| (json!({ "hero": { "conditions": conditions } }), vec![]);
    let stated = Condition::ALL.iter().filter(|&&condition| condition < Condition::Held);
    let mut all: Vec<_> = stated.map(|condition| under(json!({ condition.id(): 12 }))).collect();
    all.extend([json!({}), json!({ "blind": 12, "levitating": 12 })].map(under));
    for trap in ["pit", "bear_trap", "web"] {
        all.push((json!({ "traps": [{ "kind": trap, "at": [1, 0] }] }), vec![EAST]));
    }
    let lichen = json!([{ "kind": "lichen", "at": [1, 0], "level": 30 }]);
    all.extend([
        (json!({ "monsters": lichen }), vec![Action::Wait { count: Some(30) }]),
        (json!({ "map": "@L...", "hero": { "traits": ["fire_resistance"] } }), vec![EAST]),
        (json!({ "hero": { "form": "xorn" }, "map": "@ ..." }), vec![EAST]),
        (json!({ "hero": { "role": "healer" } }), vec![]),
        (json!({ "level": { "kind": "shop" } }), vec![]),
        (json!({ "hero": { "steed": "pony" } }), vec![]),
    ]);
    all
}

/// The ways to use the item in slot `a`. Each is a list of actions, some of which may be refused.
fn uses(class: ItemClass) -> Vec<Vec<Action>> {
    let (item, other) = (slot('a'), slot('b'));
    let throw = |dir| vec![Action::Throw { item, dir }];
    let zap = |aim| vec![Action::zap(item, Some(aim))];
    match class {
        ItemClass::Potion => vec![
            vec![Action::quaff(item)],
            throw(Aim::Up),
            vec![Action::Dip { item: other, into: Vessel::Potion(item) }],
        ],
        ItemClass::Scroll | ItemClass::Spellbook => vec![vec![Action::read(item)]],
        ItemClass::Wand => vec![zap(Aim::E), zap(Aim::Oneself)],
        ItemClass::Food => vec![vec![Action::eat(item)]],
        ItemClass::Weapon => vec![vec![Action::Wield { item: Some(item) }], throw(Aim::E)],
        _ => vec![vec![
            Action::apply(item, None),
            Action::apply(item, Some(Aim::E)),
            Action::Wear { item },
            Action::Wait { count: Some(14) },
            Action::TakeOff { item },
        ]],
    }
}

/// One game, and all that it has shown.
#[derive(Clone)]
struct Twin {
    label: String,
    scene: Scene,
    shown: Vec<Observation>,
}

impl Twin {
    fn new(setup: &Value, item: &str, looks: Value) -> Self {
        let mut setup = setup.clone();
        setup["appearances"] = looks;
        setup["hero"]["max_hp"] = json!(500);
        setup["hero"]["inventory"] = json!([item, "dart"]);
        let scene = Stage::new(setup["map"].as_str().unwrap_or("@...."), setup.clone()).scene(1);
        Self { label: setup.to_string(), shown: vec![scene.observation().clone()], scene }
    }

    /// Returns whether the action was accepted.
    fn play(&mut self, action: Action) -> bool {
        let accepted = self.scene.step(action).is_ok();
        if accepted {
            self.shown.push(self.scene.observation().clone());
            self.label += &format!(", {action:?}");
        }
        accepted
    }
}

/// Returns how many games were compared with another that had shown the same.
#[track_caller]
fn assert_equal_forks(twins: &[Twin]) -> usize {
    let (mut rest, mut compared) = (Vec::from_iter(twins), 0);
    while let Some(first) = rest.pop() {
        let alike: Vec<_> = rest.extract_if(.., |twin| twin.shown == first.shown).collect();
        let fork = first.scene.resample(7);
        assert_same_view(&fork, &first.scene);
        let fingerprint = |fork: Game| (fork.state_hash(), fork.knowledge.notes.clues.clone());
        let expected = (!alike.is_empty()).then(|| fingerprint(fork));
        for twin in alike {
            let is_same = expected == Some(fingerprint(twin.scene.resample(7)));
            assert!(is_same, "the forks tell these apart:\n{}\n{}", first.label, twin.label);
            compared += 1;
        }
    }
    compared
}

/// Uses the items in every way and in every situation. `items` are phrases, each with its look.
fn compare_everywhere(class: ItemClass, items: &[(String, Value)]) {
    let mut compared = 0;
    for (setup, lead_in) in situations() {
        // No scenario starts with a rider whom gear lifts.
        let is_allowed = |item: &str| {
            setup["hero"]["steed"].is_null() || !(item.contains("levi") && item.contains("worn"))
        };
        let allowed = items.iter().filter(|(item, _)| is_allowed(item));
        let mut start: Vec<_> =
            allowed.map(|(item, looks)| Twin::new(&setup, item, looks.clone())).collect();
        for action in lead_in {
            start.iter_mut().for_each(|twin| _ = twin.play(action));
        }
        compared += assert_equal_forks(&start);
        for actions in uses(class) {
            let mut twins = start.clone();
            for action in actions {
                if twins.iter_mut().map(|twin| twin.play(action)).filter(|&ok| ok).count() > 0 {
                    compared += assert_equal_forks(&twins);
                }
            }
        }
    }
    assert!(compared >= 10 * items.len(), "only {compared} games had a twin");
}

/// Every kind that has one of these looks. Some come again with another look or other hidden facts.
fn disguised(looks: AppearanceSet, suffix: &str) -> Vec<(String, Value)> {
    let deck: Vec<_> = Appearance::ALL.iter().filter(|look| look.looks == looks).collect();
    let mut items = Vec::new();
    for (index, kind) in ItemKind::ALL.iter().filter(|kind| kind.looks == Some(looks)).enumerate() {
        let mut add = |state: &str, look: &Appearance| {
            let phrase = format!("unidentified {state} {} {suffix}", kind.id());
            items.push((phrase, json!({ kind.id(): look })));
        };
        add(["uncursed", "blessed", "cursed"][index % 3], deck[0]);
        if kind.enchantable {
            add("+2", deck[0]);
            add("cursed +2", deck[1]);
        } else if kind.grants == Some(Trait::Levitation) || index == 0 {
            add("uncursed", deck[deck.len() - 1]);
        }
    }
    items
}

#[test]
fn unknown_rings_that_are_put_on_leave_no_trace_in_a_fork() {
    compare_everywhere(ItemClass::Ring, &disguised(AppearanceSet::Ring, ""));
}

#[test]
fn unknown_rings_that_are_worn_from_the_start_leave_no_trace_in_a_fork() {
    compare_everywhere(ItemClass::Ring, &disguised(AppearanceSet::Ring, "(worn)"));
}

#[test]
fn unknown_boots_and_cloaks_leave_no_trace_in_a_fork() {
    for suffix in ["", "(worn)"] {
        let mut items = [AppearanceSet::Boots, AppearanceSet::Cloak]
            .map(|looks| disguised(looks, suffix))
            .concat();
        let blessed = items.iter().filter(|(item, _)| item.contains("+2") && !item.contains("cur"));
        let blessed = blessed.map(|(item, look)| (item.replace("+2", "blessed +2"), look.clone()));
        items.extend(blessed.collect::<Vec<_>>());
        compare_everywhere(ItemClass::Armor, &items);
    }
}

#[test]
fn unknown_potions_leave_no_trace_in_a_fork() {
    let items =
        [AppearanceSet::Potion, AppearanceSet::Water].map(|looks| disguised(looks, "")).concat();
    compare_everywhere(ItemClass::Potion, &items);
}

#[test]
fn unknown_scrolls_books_and_wands_leave_no_trace_in_a_fork() {
    compare_everywhere(ItemClass::Scroll, &disguised(AppearanceSet::Scroll, ""));
    compare_everywhere(ItemClass::Spellbook, &disguised(AppearanceSet::Spellbook, ""));
    compare_everywhere(ItemClass::Wand, &disguised(AppearanceSet::Wand, ""));
}

/// Each of these many kinds is tried in three of the situations, in turn.
#[test]
fn the_beatitude_and_enchantment_of_a_known_kind_leave_no_trace_in_a_fork() {
    let (mut situations, mut compared) = (situations().into_iter().cycle(), 0);
    let is_plain = |kind: &&ItemKind| {
        kind.looks.is_none() && !matches!(kind, ItemKind::GoldPiece | ItemKind::Corpse)
    };
    for kind in ItemKind::ALL.iter().filter(is_plain) {
        for (setup, lead_in) in situations.by_ref().take(3) {
            let plus = if kind.enchantable && kind.armor.is_none() { "+3" } else { "" };
            let name = if *kind == ItemKind::Tin { "tin of spinach" } else { kind.id() };
            let mut twins = ["cursed".to_owned(), format!("blessed {plus}")]
                .map(|state| Twin::new(&setup, &format!("unidentified {state} {name}"), json!({})));
            for &action in lead_in.iter().chain(&uses(kind.class).concat()) {
                if twins.each_mut().map(|twin| twin.play(action)) == [true; 2] {
                    compared += assert_equal_forks(&twins);
                }
            }
        }
    }
    assert!(compared > 300, "only {compared} games had a twin");
}

fn wearing(conditions: Value, inventory: Value) -> Scene {
    let hero = json!({ "conditions": conditions, "inventory": inventory });
    Stage::new("@....", json!({ "hero": hero })).scene(1)
}

fn forks<T: Ord>(game: &Game, look: impl Fn(Game) -> T) -> Tally<T> {
    (0..200).map(|seed| look(game.resample(seed))).collect()
}

fn kind_in(game: &Game, letter: char) -> ItemKind {
    game.hero.pack.get(slot(letter)).unwrap().kind
}

#[test]
fn a_ring_put_on_while_aloft_may_be_levitation_until_the_hero_can_tell() {
    for (ring, lifts) in [("levitation", true), ("fire resistance", false)] {
        let inventory = json!([format!("unidentified ring of {ring}")]);
        let mut scene = wearing(json!({ "levitating": 20 }), inventory);
        let is_lifted = |fork: Game| fork.hero.has(Trait::Levitation);
        let rings =
            ItemKind::ALL.iter().filter(|kind| kind.looks == Some(AppearanceSet::Ring)).count();
        scene.act(Action::Wear { item: slot('a') });
        forks(&scene, is_lifted).assert_chance(true, 1.0 / rings as f64);
        // The warning with five turns left comes, or does not.
        scene.act(Action::Wait { count: Some(15) });
        assert_eq!(forks(&scene, is_lifted).results(), [lifts]);
    }
}

#[test]
fn a_ring_that_lifted_a_blind_hero_stays_levitation_under_any_look() {
    let inventory = json!(["unidentified ring of stealth", "unidentified ring of levitation"]);
    let mut scene = wearing(json!({ "blind": 50 }), inventory);
    scene.act(Action::Wear { item: slot('a') }).act(Action::Wear { item: slot('b') });
    for _ in 0..2 {
        let restored = Game::restore(&scene.snapshot()).unwrap();
        let kinds = forks(&restored, |fork| kind_in(&fork, 'b')).results();
        assert_eq!(kinds, [ItemKind::RingOfLevitation]);
        let looks = forks(&restored, |fork| fork.appearances.of(ItemKind::RingOfLevitation));
        assert!(looks.results().len() > 10);
        _ = scene.step(Action::TakeOff { item: slot('b') });
    }
}

#[test]
fn armor_class_is_explained_by_either_of_two_rings() {
    let rings =
        ["unidentified +3 ring of protection (worn)", "unidentified ring of stealth (worn)"];
    let scene = wearing(json!({}), json!(rings));
    assert_eq!(forks(&scene, |fork| fork.hero.ac()).results(), [7]);
    forks(&scene, |fork| kind_in(&fork, 'a') == ItemKind::RingOfProtection)
        .assert_chance(true, 0.5);
}

#[test]
fn a_ring_that_left_the_hero_on_the_ground_is_not_levitation_later() {
    let inventory = json!(["unidentified ring of stealth (worn)", "potion of levitation"]);
    let mut scene = wearing(json!({}), inventory);
    scene.act(Action::quaff(slot('b')));
    assert_eq!(forks(&scene, |fork| fork.hero.has(Trait::Levitation)).results(), [false]);
}

#[test]
fn what_a_hallucinating_hero_took_for_something_else_leaves_no_trace_in_a_fork() {
    let twin = |item: &str, look: usize| {
        let mut boots = Appearance::ALL.iter().filter(|look| look.looks == AppearanceSet::Boots);
        let setup = json!({
            "hero": { "conditions": ["hallucinating"] },
            "objects": [{ "item": item, "at": [3, 0] }],
        });
        Twin::new(&setup, "apple", json!({ "speed_boots": boots.nth(look) }))
    };
    for item in ["speed boots", "unidentified speed boots"] {
        assert_eq!(assert_equal_forks(&[twin(item, 0), twin(item, 1)]), 1);
    }
}

#[test]
fn a_kind_that_a_scenario_names_twice_leaves_no_trace_in_a_fork() {
    let setup = json!({ "map": "@.|.", "objects": [{ "item": "potion of speed", "at": [3, 0] }] });
    let twins = ["potion_of_speed", "potion_of_acid"]
        .map(|kind| Twin::new(&setup, &format!("unidentified {kind}"), json!({ kind: "pink" })));
    assert_eq!(assert_equal_forks(&twins), 1);
}

#[test]
fn a_wizard_who_died_unseen_leaves_no_trace_in_a_fork() {
    let one = Twin::new(&json!({}), "apple", json!({}));
    let mut other = one.clone();
    other.scene.census.wizards_killed = 1;
    assert_eq!(assert_equal_forks(&[one, other]), 1);
}
