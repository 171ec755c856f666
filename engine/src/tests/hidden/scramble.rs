//! Changes every kind of fact that the hero cannot know, and none that the hero can.

use std::collections::BTreeMap;

use quaff_catalog::{
    Attribute, Beatitude, Content, ItemKind, MonsterKind, Named, Terrain, Trait, TrapKind,
};
use quaff_protocol::{Condition, MonsterCondition, Squares};

use crate::Game;
use crate::generate::random_item;
use crate::knowledge::Appearances;
use crate::plan::Plan;
use crate::rng::{Purpose, Stream};
use crate::state::{Item, Provenance, Secret, Trap};

pub(super) fn scrambled(game: &Game, dice: &mut Stream) -> Game {
    let mut other = game.clone();
    other.seed = dice.word().into();
    other.rng = Stream::new(other.seed, Purpose::Play);
    if other.dungeon.plan.is_some() {
        other.calendar.hour = dice.below(24) as u8;
        other.dungeon.plan = Some(Plan::roll(dice));
    }
    (0..6).for_each(|_| swap_two_unknown_kinds(&mut other, dice));
    redraw_unknown_details(&mut other, dice);
    change_the_hero(&mut other, dice);
    change_the_monsters(&mut other, dice);
    change_what_is_out_of_sight(&mut other, dice);
    // The full game shows which item is on top of a pile.
    if !other.rules.senses.is_full() {
        shuffle(&mut other.level.objects, dice);
    }
    shuffle(&mut other.level.monsters, dice);
    shuffle(&mut other.level.traps, dice);
    other
}

fn shuffle<T>(list: &mut [T], dice: &mut Stream) {
    (1..list.len()).for_each(|index| list.swap(index, dice.below(index as i32 + 1) as usize));
}

fn edit_items(game: &mut Game, mut change: impl FnMut(&mut Item)) {
    game.hero.pack.edit_all(|_, item| change(item));
    game.dungeon.stashed.iter_mut().for_each(|(_, item)| change(item));
    game.level.objects.iter_mut().for_each(|(_, item)| change(item));
    game.level
        .carried
        .iter_mut()
        .filter(|(_, item)| item.worn.is_none())
        .for_each(|(_, item)| change(item));
}

/// A shop's prices, the weight of the pack and what is worn tell some kinds apart by design.
fn swap_two_unknown_kinds(game: &mut Game, dice: &mut Stream) {
    let is_felt = |kind: ItemKind| {
        let is_worn =
            game.hero.pack.iter().any(|(_, item)| item.kind == kind && item.worn.is_some());
        is_worn
            || matches!(kind.grants, Some(Trait::Levitation | Trait::SeeInvisible))
            || kind == ItemKind::RingOfProtection
    };
    let is_worn_and_mute = |kind: ItemKind| {
        !kind.enchantable && !matches!(kind.grants, Some(Trait::Levitation | Trait::SeeInvisible))
    };
    let unknown = ItemKind::ALL.iter().copied().filter(|&kind| {
        !game.knowledge.is_identified(kind)
            && kind.armor.is_none()
            && kind.looks.is_some()
            && (!is_felt(kind) || is_worn_and_mute(kind))
    });
    let carried = game
        .hero
        .pack
        .iter()
        .map(|(_, item)| item.kind)
        .filter(|kind| unknown.clone().any(|other| other == *kind));
    let Some(one) =
        dice.pick(carried).filter(|_| dice.one_in(2)).or_else(|| dice.pick(unknown.clone()))
    else {
        return;
    };
    let alike = unknown.filter(|kind| {
        (kind.looks, kind.enchantable) == (one.looks, one.enchantable)
            && (game.level.shop.is_none() || kind.price == one.price)
    });
    let other = dice.pick(alike).unwrap();
    let swapped = |kind| {
        if kind == one {
            other
        } else if kind == other {
            one
        } else {
            kind
        }
    };
    let looks: BTreeMap<_, _> = game
        .rules
        .content
        .items
        .iter()
        .filter_map(|&kind| Some((swapped(kind), game.appearances.of(kind)?)))
        .collect();
    game.appearances = Appearances::shuffled(game.rules.content, &looks, dice);
    edit_items(game, |item| item.kind = swapped(item.kind));
}

/// Pieces that the hero knows to be alike stay alike.
fn redraw_unknown_details(game: &mut Game, dice: &mut Stream) {
    let is_priced = game.level.shop.is_some();
    edit_items(game, |item| {
        if item.known.provenance != Provenance::Unique {
            return;
        }
        let shows_in_price = is_priced && item.kind == ItemKind::PotionOfWater;
        if !item.known.beatitude && !shows_in_price {
            item.beatitude = dice.pick_from(Beatitude::ALL);
        }
        if !item.known.details && item.kind.enchantable && item.worn.is_none() && !is_priced {
            item.enchantment = dice.between(-1, 1) as i8;
        }
        if !item.known.details && item.kind.charges.is_some() {
            item.charges = dice.below(3) as u8;
        }
        if !item.known.details && item.tin.is_some() && item.species.is_some() {
            item.species = Some(dice.pick_from(MonsterKind::ALL));
        }
    });
    edit_items(game, |item| item.died_on -= i32::from(item.kind == ItemKind::Corpse));
}

fn change_the_hero(game: &mut Game, dice: &mut Stream) {
    let hero = &mut game.hero;
    let (hunger, nutrition) = (hero.hunger(), hero.nutrition);
    hero.nutrition += dice.between(-30, 30);
    if hero.hunger() != hunger {
        hero.nutrition = nutrition;
    }
    (hero.luck, hero.faith.record, hero.faith.timeout) =
        (dice.between(-10, 10), dice.between(-5, 9), dice.below(500));
    hero.exercise[Attribute::Str] = dice.between(-9, 9) as i8;
    (hero.levitation_control, hero.faith.god_is_angry) = (dice.one_in(2), dice.one_in(2));
    hero.next_review += dice.die(100) as u32;
    if game.rules.hero.is_full() {
        (hero.fortunes.anger, hero.fortunes.confusing_blows) =
            (dice.below(4) as u8, dice.below(4) as u8);
    }
    for condition in hero.running_timers().iter() {
        hero.set_timer(condition, dice.die(300) as u32);
    }
    hero.form.iter_mut().for_each(|form| form.turns = dice.die(900));
    hero.entrapment
        .iter_mut()
        .filter(|entrapment| entrapment.condition != Condition::InLava)
        .for_each(|entrapment| entrapment.left = dice.die(7));
}

fn change_the_monsters(game: &mut Game, dice: &mut Stream) {
    for who in 0..game.level.monsters.len() {
        let monster = game.level.monsters[who];
        let is_needed = game.hero.held_by == Some(monster.serial)
            || monster.kind == MonsterKind::Shopkeeper
            || monster.mind.disguise.is_some()
            || game.observation().presences.iter().flatten().any(|it| it.pos() == monster.pos);
        if !game.perceives(who) && !is_needed && dice.one_in(3) {
            game.level.remove_monster(who);
            continue;
        }
        game.level.give(who, random_item(&Content::SMALL_GAME, 1, dice));
        let monster = &mut game.level.monsters[who];
        monster.hp.max += dice.below(9);
        (monster.hp.now, monster.points) = (dice.die(monster.hp.max), 12 * dice.below(3));
        monster.afflict(
            dice.pick_from(&[
                MonsterCondition::Confused,
                MonsterCondition::Cancelled,
                MonsterCondition::Blind,
            ]),
            dice.die(9),
        );
    }
    for _ in 0..dice.below(4) {
        if let Some(pos) = dice.pick_square(&game.level.vacant(game.hero.pos)) {
            let who = game.spawner().create(
                dice.pick_from(&[MonsterKind::Newt, MonsterKind::Lichen, MonsterKind::Troll]),
                pos,
                None,
            );
            game.level.monsters[who]
                .conditions
                .insert_if(MonsterCondition::Invisible, dice.one_in(2));
            if game.perceives(who) || (game.rules.senses.is_full() && game.hero.has(Trait::Warning))
            {
                game.level.remove_monster(who);
            }
        }
    }
    game.level.drop_departed();
}

fn change_what_is_out_of_sight(game: &mut Game, dice: &mut Stream) {
    let mut unseen = Squares::ALL;
    unseen -= &game.knowledge.line_of_sight.grown();
    unseen -= game.level.occupied();
    game.level.objects.retain(|(pos, _)| !unseen.contains(*pos) || dice.one_in(2));
    for _ in 0..10 {
        let Some(pos) = dice.pick_square(&unseen) else { break };
        game.level.reshape(pos, Terrain::Floor, None);
        game.level.put_object(pos, random_item(&Content::SMALL_GAME, 1, dice));
    }
    for pos in game
        .hero
        .pos
        .neighbors()
        .filter(|&pos| game.level.trap_at(pos).is_none())
        .collect::<Vec<_>>()
    {
        match game.level.at(pos) {
            Terrain::Floor => {
                game.level.traps.push(Trap { kind: TrapKind::Pit, pos, exposed: false })
            }
            terrain @ Terrain::ClosedDoor => {
                game.level.reshape(pos, terrain, dice.one_in(2).then_some(Secret::Locked))
            }
            terrain @ Terrain::VerticalWall => {
                game.level.reshape(pos, terrain, dice.one_in(2).then_some(Secret::Door))
            }
            _ => {}
        }
    }
}
