//! Ghosts and djinn in bottles.

use quaff_catalog::Appearance::{self, Milky, Smoky};
use quaff_catalog::MonsterKind::{Djinni, Ghost};
use quaff_protocol::Attitude::{Hostile, Peaceful, Tame};
use quaff_protocol::{Deed, MonsterCondition, Speech};

use super::*;
use crate::rng::{Purpose, Stream};

const UNKNOWN: &str = "unidentified potion of extra healing";

fn haunted(hero: Value, monsters: Value) -> Stage {
    let hero = with(json!({"inventory": [UNKNOWN], "hp": 50, "max_hp": 200}), hero);
    hall(json!({"hero": hero, "monsters": monsters, "world": {"bottle_occupants": true}}))
}

/// Like `sample`, in games in which extra healing has this look. The dice of play differ by run.
fn looking<T: Ord>(
    stage: &Stage,
    look: Appearance,
    runs: u64,
    mut story: impl FnMut(&mut Scene) -> Option<T>,
) -> Tally<T> {
    let has_look =
        |scene: &Scene| scene.appearances.of(ItemKind::PotionOfExtraHealing) == Some(look);
    let mut scene = (0..1000).map(|seed| stage.scene(seed)).find(has_look).unwrap();
    let start = (*scene).clone();
    let run = |seed| {
        *scene = start.clone();
        scene.rng = Stream::new(seed, Purpose::Play);
        story(&mut scene)
    };
    (0..runs).filter_map(run).collect()
}

fn appeared(scene: &Scene) -> bool {
    scene.saw(|event| matches!(event, EventKind::MonsterDid { deed: Deed::Appeared, .. }))
}

fn wished(scene: &Scene) -> bool {
    scene.saw(|event| matches!(event, EventKind::Said { speech: Speech::Wish, .. }))
}

#[test]
fn pot_02_a_milky_potion_holds_a_ghost_and_a_smoky_one_a_djinni_less_often_as_more_are_made() {
    let stage = haunted(json!({}), json!([]));
    for (look, kind) in [(Milky, Ghost), (Smoky, Djinni)] {
        for made in [0, 6] {
            let occupied = looking(&stage, look, 8000, |scene| {
                scene.census.born[kind] = made;
                Some(scene.quaffs().census.born[kind] > made)
            });
            occupied.assert_chance(true, 1.0 / f64::from(13 + 2 * made));
        }
    }
}

#[test]
fn pot_02_other_looks_and_worlds_without_occupants_have_none() {
    let plain = hall(json!({"hero": {"inventory": [UNKNOWN]}}));
    for (stage, look) in [(haunted(json!({}), json!([])), Appearance::Puce), (plain, Milky)] {
        assert_eq!(
            looking(&stage, look, 300, |scene| Some(appeared(scene.quaffs()))).results(),
            [false]
        );
    }
}

#[test]
fn pot_02_a_ghost_replaces_the_potion_and_frightens_a_hero_who_sees_despite_free_action() {
    for (conditions, fright) in [(json!([]), Some(3)), (json!(["blind"]), None)] {
        let stage =
            haunted(json!({"conditions": conditions, "traits": ["free_action"]}), json!([]));
        let frights = looking(&stage, Milky, 400, |scene| {
            let ghost = *scene.quaffs().level.monsters.first()?;
            assert_eq!((ghost.attitude, ghost.pos.distance(scene.hero.pos)), (Hostile, 1));
            assert!(scene.hero.hp().now <= 50 && scene.observation().inventory.is_empty());
            assert!(appeared(scene) && !scene.knows(ItemKind::PotionOfExtraHealing));
            Some(scene.spell_of(Condition::Helpless))
        });
        assert_eq!(frights.results(), [fright]);
    }
}

#[test]
fn pot_03_the_djinnis_mood_follows_the_potions_beatitude() {
    let percentages = [[80, 5, 5, 5, 5], [20; 5], [5, 5, 5, 5, 80]];
    for (beatitude, percentages) in BEATITUDES.into_iter().zip(percentages) {
        let stage = haunted(json!({"inventory": [format!("{beatitude} {UNKNOWN}")]}), json!([]));
        let moods = looking(&stage, Smoky, 15_000, |scene| {
            appeared(scene.quaffs()).then(|| {
                assert_eq!(scene.hero.hp().now, 50);
                assert_eq!(scene.observation().inventory.len(), usize::from(wished(scene)));
                (wished(scene), scene.level.monsters.first().map(|djinni| djinni.attitude.id()))
            })
        });
        let stays = |attitude: quaff_protocol::Attitude| (false, Some(attitude.id()));
        let outcomes = [(true, None), stays(Tame), stays(Peaceful), (false, None), stays(Hostile)];
        for (outcome, percentage) in outcomes.into_iter().zip(percentages) {
            moods.assert_chance(outcome, f64::from(percentage) / 100.0);
        }
    }
}

#[test]
fn pot_03_a_grateful_djinni_grants_the_wish_that_came_with_the_quaff() {
    let stage = haunted(json!({"inventory": [format!("blessed {UNKNOWN}")]}), json!([]));
    let quaff = Action::Quaff {
        form: None,
        item: slot('a'),
        escape: false,
        wish: Some("speed boots".parse().unwrap()),
    };
    let granted = looking(&stage, Smoky, 300, |scene| {
        wished(scene.act(quaff))
            .then(|| scene.hero.pack.iter().all(|(_, it)| it.kind == ItemKind::SpeedBoots))
    });
    assert_eq!(granted.results(), [true]);
}

#[test]
fn pot_04_a_monster_runs_the_same_risks() {
    let troll =
        json!({"kind": "troll", "at": [6, 2], "hp": 1, "max_hp": 90, "inventory": [UNKNOWN]});
    let stage = haunted(json!({}), json!([troll]));
    let ghosts = looking(&stage, Milky, 5000, |scene| {
        let freed = appeared(scene.waits(2));
        // One of the three turns has passed.
        assert_eq!(scene.foe().timer(MonsterCondition::Immobile), if freed { 2 } else { 0 });
        assert_eq!(scene.foe().hp.now == 1, freed);
        assert_eq!(scene.knows(ItemKind::PotionOfExtraHealing), !freed);
        Some(freed)
    });
    ghosts.assert_chance(true, 1.0 / 13.0);
    let stays = looking(&stage, Smoky, 5000, |scene| {
        appeared(scene.waits(2))
            .then(|| scene.level.monsters.get(1).map(|it| it.attitude == Peaceful))
    });
    assert_eq!(stays.results(), [None, Some(true)]);
    stays.assert_chance(None, 0.5);
}

#[test]
fn pot_01_a_quaff_takes_one_action_and_one_potion_and_identifies_after_its_effect() {
    let stage = hall(json!({"hero": {"inventory": [format!("3 {UNKNOWN}")]}}));
    stage.always(10, |scene| {
        let kinds = Vec::from_iter(scene.quaffs().observation().events.iter().map(|it| it.kind));
        use EventKind::*;
        assert!(matches!(kinds[..], [Quaffed { .. }, Healed { .. }, Identified { .. }]));
        assert_eq!((scene.turn, scene.count_of(ItemKind::PotionOfExtraHealing)), (2, 2));
    });
}

#[test]
fn pot_01_dilution_changes_none_of_the_three_featured_potions() {
    for name in ["extra healing", "levitation", "paralysis"] {
        let [plain, diluted] = ["", "diluted"].map(|state| {
            let inventory = [format!("{state} potion of {name}")];
            hall(json!({"hero": {"inventory": inventory, "hp": 1, "max_hp": 99}}))
        });
        for seed in 0..20 {
            let (mut one, mut other) = (plain.scene(seed), diluted.scene(seed));
            let (one, other) = (one.quaffs(), other.quaffs());
            assert_eq!((one.turn, one.hero.hp()), (other.turn, other.hero.hp()));
            assert_eq!(one.dose_of(Condition::Levitating), other.dose_of(Condition::Levitating));
        }
    }
}

#[test]
fn xh_17_an_occupant_takes_the_place_of_the_healing() {
    for look in [Milky, Smoky] {
        let healed = looking(&haunted(json!({}), json!([])), look, 1500, |scene| {
            let healed = scene.quaffs().said("You feel much better.");
            assert_eq!((appeared(scene), scene.hero.hp().now > 50), (!healed, healed));
            Some(healed)
        });
        healed.assert_chance(false, 1.0 / 13.0);
    }
}
