//! The set-ups of the real game's histograms, as scenarios.
//!
//! A stage has no regeneration and no bottle occupants. That stands for the samples that the
//! measurements left out.

use quaff_catalog::{Beatitude, ItemKind, Trait};
use quaff_protocol::{Action, Actor, Condition, EventKind, MAX_COUNT, Notice, Vessel};
use serde_json::{Value, json};

use crate::state::Item;
use crate::tests::scene::{Scene, Stage, slot};

/// The hero is at [1, 1]. Unless a set-up says otherwise, the hero is a human Valkyrie of level 1.
const ROOM: &str = "\
--------
|@.....|
|......|
--------";

pub(super) struct Experiment {
    setup: Value,
    measure: fn(&mut Scene) -> String,
}

impl Experiment {
    fn on(hero: Value, measure: fn(&mut Scene) -> String) -> Self {
        Self { setup: json!({"hero": hero}), measure }
    }

    fn beside_nurse(hero: Value, measure: fn(&mut Scene) -> String) -> Self {
        Self {
            setup: json!({"hero": hero, "monsters": [{"kind": "nurse", "at": [2, 1]}]}),
            measure,
        }
    }

    /// One from each seed, in order.
    pub(super) fn samples(mut self, rules: &str) -> impl Iterator<Item = String> {
        self.setup["rules"] = json!(rules);
        let stage = Stage::new(ROOM, self.setup);
        (0..).map(move |seed| (self.measure)(&mut stage.scene(seed)))
    }
}

fn quaff(scene: &mut Scene) -> &mut Scene {
    scene.act(Action::quaff(slot('a')))
}

fn hp(scene: &Scene) -> i32 {
    scene.observation().hero.hp
}

fn saw(scene: &Scene, is_it: impl Fn(EventKind) -> bool) -> bool {
    scene.observation().events.iter().any(|event| is_it(event.kind))
}

/// What a dip makes, which is the one stack whose beatitude the hero does not know.
fn dip(scene: &mut Scene) -> Option<Item> {
    scene.act(Action::Dip { item: slot('a'), into: Vessel::Potion(slot('b')) });
    let (_, &made) = scene.hero.pack.iter().find(|(_, item)| !item.known.beatitude)?;
    assert_eq!(made.beatitude, Beatitude::Uncursed);
    assert_eq!(made.diluted, made.kind != ItemKind::PotionOfWater);
    Some(made)
}

pub(super) fn full_healing_made() -> Experiment {
    let inventory = ["20 potions of extra healing", "potion of gain level"];
    Experiment::on(json!({"inventory": inventory, "max_hp": 100}), |scene| {
        let made = dip(scene).filter(|made| made.kind == ItemKind::PotionOfFullHealing);
        made.map_or(0, |made| made.count).to_string()
    })
}

pub(super) fn mixture(dipped: &str, into: &str) -> Experiment {
    let inventory = [dipped, into].map(|name| format!("potion of {name}"));
    Experiment::on(json!({"inventory": inventory, "max_hp": 100}), |scene| {
        let of_healing = scene.observation().inventory[0].kind == Some(ItemKind::PotionOfHealing);
        let outcome = match dip(scene).map(|made| made.kind) {
            None if saw(scene, |it| it == EventKind::Notice { notice: Notice::Blast }) => {
                "explosion"
            }
            None => "evaporated",
            Some(ItemKind::PotionOfExtraHealing) if of_healing => "extra healing",
            Some(ItemKind::PotionOfGainLevel) => "gain level",
            Some(ItemKind::PotionOfSickness) => "sickness",
            Some(ItemKind::PotionOfWater) => "water",
            Some(_) => "other potion",
        };
        outcome.into()
    })
}

pub(super) fn hp_healed(beatitude: &str) -> Experiment {
    let inventory = [format!("{beatitude} potion of extra healing")];
    Experiment::on(json!({"inventory": inventory, "hp": 204, "max_hp": 304}), |scene| {
        (hp(quaff(scene)) - 204).to_string()
    })
}

pub(super) fn max_hp_gained(beatitude: &str) -> Experiment {
    let inventory = [format!("{beatitude} potion of extra healing")];
    Experiment::on(json!({"inventory": inventory, "max_hp": 16}), |scene| {
        (quaff(scene).observation().hero.max_hp - 16).to_string()
    })
}

pub(super) fn head_bump(helm: Option<&str>) -> Experiment {
    let inventory = Vec::from_iter(["cursed potion of levitation"].into_iter().chain(helm));
    Experiment::on(json!({"inventory": inventory, "max_hp": 30}), |scene| {
        (30 - hp(quaff(scene))).to_string()
    })
}

pub(super) fn head_bump_aloft() -> Experiment {
    let inventory = ["cursed potion of levitation", "blessed potion of levitation"];
    Experiment::on(json!({"inventory": inventory, "max_hp": 30}), |scene| {
        (30 - hp(quaff(scene.act(Action::quaff(slot('b')))))).to_string()
    })
}

pub(super) fn turns_aloft(beatitude: &str) -> Experiment {
    let potion = format!("{beatitude} potion of levitation");
    Experiment::on(json!({"inventory": [potion, "ring of slow digestion (worn)"]}), |scene| {
        quaff(scene);
        // A long wait ends on the turn of landing.
        while scene.observation().hero.is(Condition::Levitating) {
            scene.act(Action::Wait { count: Some(MAX_COUNT) });
        }
        (scene.observation().turn - 1).to_string()
    })
}

pub(super) fn turns_frozen(beatitude: &str) -> Experiment {
    Experiment::on(json!({"inventory": [format!("{beatitude} potion of paralysis")]}), |scene| {
        (quaff(scene).observation().turn - 1).to_string()
    })
}

fn resists_poison(scene: &Scene) -> String {
    u8::from(scene.observation().hero.traits.contains(Trait::PoisonResistance)).to_string()
}

pub(super) fn resistance_from_corpse() -> Experiment {
    let setup = json!({"objects": [{"item": "nurse corpse", "at": [1, 1]}]});
    let measure = |scene: &mut Scene| {
        while !saw(scene, |event| matches!(event, EventKind::Ate { finished: true, .. })) {
            let corpse = scene.observation().objects[0].id;
            scene.act(Action::eat_from_floor(corpse));
        }
        resists_poison(scene)
    };
    Experiment { setup, measure }
}

pub(super) fn resistance_from_tin() -> Experiment {
    Experiment::on(json!({"inventory": ["blessed tin of nurse meat"]}), |scene| {
        resists_poison(scene.act(Action::eat(slot('a'))))
    })
}

/// Rests until the nurse has hit once.
fn hit(scene: &mut Scene) -> &mut Scene {
    let is_hit = |event| matches!(event, EventKind::Attack { target: Actor::Hero, hit: true, .. });
    assert!((0..100).any(|_| saw(scene.act(Action::WAIT), is_hit)), "the nurse never hit");
    scene
}

pub(super) fn nurse_damage() -> Experiment {
    let inventory = ["long sword (wielded)", "ring of poison resistance (worn)"];
    Experiment::beside_nurse(json!({"inventory": inventory, "max_hp": 304}), |scene| {
        (304 - hp(hit(scene))).to_string()
    })
}

pub(super) fn nurse_healing() -> Experiment {
    Experiment::beside_nurse(json!({"role": "tourist", "hp": 172, "max_hp": 202}), |scene| {
        (hp(hit(scene)) - 172).to_string()
    })
}

pub(super) fn nurse_departure(level: u8, max_hp: i32) -> Experiment {
    Experiment::beside_nurse(
        json!({"role": "tourist", "level": level, "max_hp": max_hp}),
        |scene| {
            let outcome = match hit(scene).observation().monsters.first() {
                None => "vanishes",
                Some(nurse) if (nurse.x, nurse.y) == (2, 1) => "stays",
                Some(_) => "teleports",
            };
            outcome.into()
        },
    )
}

pub(super) fn nurse_growth(level: u8, max_hp: i32) -> Experiment {
    Experiment::beside_nurse(
        json!({"role": "tourist", "level": level, "max_hp": max_hp}),
        |scene| {
            let before = scene.observation().hero.max_hp;
            (hit(scene).observation().hero.max_hp - before).to_string()
        },
    )
}

pub(super) fn starting_hp(role: &str) -> Experiment {
    // A null inventory is the role's own kit.
    Experiment::on(json!({"role": role, "alignment": "neutral", "inventory": null}), |scene| {
        assert_eq!(hp(scene), scene.observation().hero.max_hp);
        hp(scene).to_string()
    })
}
