//! Changing a hidden fact changes no byte of the observation, the legal actions or a refusal.

use quaff_catalog::{Content, ItemClass, Named, Peculiarity};
use quaff_protocol::{Action, Aim, Dir, Letter, Vessel};
use serde_json::json;

use super::scramble::scrambled;
use super::{assert_same_view, random_moments, start};
use crate::generate::{ANY_HERO, random_item_of, random_kind};
use crate::rng::Stream;
use crate::state::{Item, Provenance, StaleSquares};
use crate::{Game, legality};

/// Takes the ids off strange things in view, so that perception has to deal them out again.
fn make_strangers(game: &mut Game, dice: &mut Stream) {
    // Play seldom piles up things that differ only in their look.
    let sees_beatitude = game.hero.role.has(Peculiarity::SeesBeatitude);
    if game.level.at(game.hero.pos).is_land() && !game.is_blind() && !sees_beatitude {
        for _ in 0..3 {
            let potion = random_item_of(
                &Content::SMALL_GAME,
                random_kind(&Content::SMALL_GAME, ItemClass::Potion, dice),
                ANY_HERO,
                dice,
            );
            let is_new =
                |(pos, item): &(_, Item)| (*pos, item.kind) != (game.hero.pos, potion.kind);
            if game.level.objects.iter().all(is_new) {
                game.level.put_object(game.hero.pos, potion);
            }
        }
    }
    game.level.monsters.iter_mut().for_each(|monster| monster.known_as = 0);
    let view = &game.knowledge.view;
    for (_, item) in game.level.objects.iter_mut().filter(|(pos, _)| view.visible.contains(*pos)) {
        let is_marked =
            item.diluted || item.poisoned || item.erosion > 0 || item.bites > 0 || item.for_sale;
        if !item.known.beatitude && !item.known.details && !is_marked {
            item.known.id = 0;
        }
    }
}

fn perceive_again(game: &mut Game) {
    (game.level.stale, game.knowledge.sight_is_stale, game.hero.pack.changed) =
        (StaleSquares::ALL, true, true);
    game.publish();
}

/// Which of the things in the pack or underfoot would stack with which, by id.
fn stacking(game: &Game) -> Vec<(u32, u32)> {
    let underfoot = game.level.objects.iter().filter(|(pos, _)| *pos == game.hero.pos);
    let items: Vec<Item> = game
        .hero
        .pack
        .iter()
        .map(|(_, item)| *item)
        .chain(underfoot.map(|(_, item)| *item))
        .collect();
    let pairs = items.iter().flat_map(|one| items.iter().map(move |other| (*one, other)));
    let mut merging: Vec<_> = pairs
        .filter_map(|(mut one, other)| one.absorb(other).then_some((one.known.id, other.known.id)))
        .collect();
    merging.sort_unstable();
    merging
}

#[test]
fn hidden_facts_change_no_observation_legal_action_or_refusal() {
    let mut changed = 0;
    random_moments(30, 40, 1, |game, dice| {
        let mut ours = game.clone();
        make_strangers(&mut ours, dice);
        let mut theirs = scrambled(&ours, dice);
        changed += u32::from(theirs.level.monsters.len() != ours.level.monsters.len());
        [&mut ours, &mut theirs].into_iter().for_each(perceive_again);
        assert_same_view(&ours, &theirs);
        assert_eq!(stacking(&ours), stacking(&theirs));
        let [item, other] = [(); 2]
            .map(|()| dice.pick(Letter::all().take(12).collect::<Vec<_>>().into_iter()).unwrap());
        let (dir, aim): (Dir, _) = (dice.direction(), Some(dice.pick_from(Aim::ALL)));
        let attempts = [
            Action::Move { dir },
            Action::Open { dir },
            Action::TakeOff { item },
            Action::drop(item),
            Action::Wield { item: None },
            Action::zap(item, aim),
            Action::apply(item, aim),
            Action::Dip { item, into: Vessel::Potion(other) },
            Action::Descend,
            Action::Ride { dir: aim },
        ];
        let verdict =
            |action| legality::check(ours.observation(), &ours.knowledge.walkable, action);
        for action in attempts.into_iter().filter(|&action| verdict(action).is_err()) {
            assert_eq!(theirs.step(action), verdict(action));
        }
    });
    assert!(changed > 300, "the count of unseen monsters changed only {changed} times");
}

#[test]
fn picking_up_two_potions_does_not_tell_whether_they_share_a_beatitude() {
    let transcript = |second: &str| {
        let potion = |beatitude| json!({ "item": format!("unidentified {beatitude} potion of speed"), "at": [0, 0] });
        let mut game =
            start(&json!({ "map": "@.", "objects": [potion("cursed"), potion(second)] }), 1);
        let sent = [(); 2].map(|()| {
            game.step(Action::PickUp { object: None }).unwrap();
            json!(game.observation())
        });
        assert!(
            game.hero
                .pack
                .iter()
                .filter(|(_, item)| item.known.provenance == Provenance::Unique)
                .count()
                == 2
        );
        sent
    };
    assert_eq!(transcript("cursed"), transcript("blessed"));
}

#[test]
fn the_pieces_of_one_unknown_stack_join_up_again() {
    let mut game =
        start(&json!({ "map": "@.", "hero": { "inventory": ["5 unidentified cursed darts"] } }), 1);
    let item = Letter::all().next().unwrap();
    for action in [Action::Drop { item, count: Some(2) }, Action::PickUp { object: None }] {
        game.step(action).unwrap();
    }
    assert_eq!(game.observation().inventory.iter().map(|item| item.count).collect::<Vec<_>>(), [5]);
}
