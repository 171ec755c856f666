//! The careful ways past a locked door, and past a monster that is best not touched.

use quaff_catalog::{Handling, ItemKind, Skill, Spell, Terrain, Weapon};
use quaff_protocol::{
    Action, Attitude, Condition, Dir, Event, EventKind, Item, Monster, Notice, Observation,
};

use super::looks::likely_kind;
use super::odds::worst_backlash;
use super::pack::{can_cast, can_write, is_handy};
use super::prowess::weapon_of;
use super::threat::{bursts, foes, freezes_attacker, is_thief, petrifies_attacker};
use crate::Decision;

/// The most that the blast of a gas spore does.
const WORST_BLAST: i32 = 24;

pub(crate) fn is_key(item: &Item) -> bool {
    matches!(likely_kind(item), Some(ItemKind::Key | ItemKind::LockPick | ItemKind::CreditCard))
}

pub(super) fn unlock(view: &Observation, dir: Dir) -> Option<Decision> {
    let key = view.inventory.iter().find(|item| is_key(item)).filter(|_| is_handy(view))?;
    Some(Decision::new(Action::apply(key.slot?, Some(dir.into())), "unlocking a door"))
}

/// Whether the hero stands in the door of a shop, whose keeper lets in no one who could dig out.
pub(super) fn is_turned_away(view: &Observation) -> bool {
    let digs = |item: &Item| weapon_of(item).is_some_and(|weapon| weapon.skill == Skill::PickAxe);
    let is_greeting = |it: &Event| it.kind == EventKind::Notice { notice: Notice::ShopGreeting };
    let here = view.map.at(view.hero.pos());
    (here.door || here == Terrain::Doorway)
        && view.events.iter().any(is_greeting)
        && (view.inventory.iter().any(digs) || view.hero.is(Condition::Invisible))
}

/// Whether anyone but the hero and its foes would be caught in its blast.
pub(crate) fn has_bystander(view: &Observation, spore: &Monster) -> bool {
    let mut friends = view.monsters.iter().filter(|it| it.attitude != Attitude::Hostile);
    view.hero.shop.is_some() || friends.any(|friend| friend.pos().distance(spore.pos()) <= 1)
}

/// What to do about a monster in the way, after so many turns of waiting for it.
pub(super) fn get_past(view: &Observation, monster: &Monster, dir: Dir, waited: u32) -> Decision {
    let hero = &view.hero;
    let wait = Decision::new(
        Action::Wait { count: Some((2 + waited / 8).min(20)) },
        "waiting for it to make way",
    );
    // To anger one of these is death, and any other costs only a little of the god's favor.
    let is_sacred = monster.kind.symbol == '@' || hero.is(Condition::Hallucinating);
    if monster.attitude != Attitude::Hostile && (is_sacred || waited < 300) {
        return wait;
    }
    let is_whole =
        hero.hp * 10 >= hero.max_hp * 9 && foes(view).all(|foe| foe.pos().distance(hero.pos()) > 1);
    let is_untouchable = freezes_attacker(view, monster) || petrifies_attacker(view, monster);
    let is_safe = match monster.kind {
        _ if bursts(monster) => hero.hp > WORST_BLAST + 8 && !has_bystander(view, monster),
        kind if is_thief(kind) => waited >= 30,
        _ => !is_untouchable && hero.hp > worst_backlash(view, monster) + hero.max_hp / 2,
    };
    let is_last_hope = waited >= 400 && is_whole && !petrifies_attacker(view, monster);
    let spell = Spell::ForceBolt;
    let is_alone = view.monsters.iter().all(|it| it.attitude == Attitude::Hostile);
    if is_untouchable && is_alone && can_cast(view, spell, 30) {
        return Decision::new(
            Action::Cast { spell, dir: Some(dir.into()) },
            "it is in the way, and unsafe to touch",
        );
    }
    let is_spare = |item: &&Item| {
        let flies = |it: Weapon| {
            matches!(it.handling, Handling::Throwable | Handling::Missile | Handling::Ammunition)
        };
        !item.wielded && !item.unpaid && weapon_of(item).is_some_and(flies)
    };
    let missile = view.inventory.iter().filter(is_spare).max_by_key(|item| item.count);
    let can_throw = is_handy(view) && !bursts(monster) && !hero.is(Condition::Levitating);
    match missile.and_then(|item| item.slot).filter(|_| can_throw && !is_safe) {
        Some(item) => Decision::new(
            Action::Throw { item, dir: dir.into() },
            "it is in the way, and unsafe to touch",
        ),
        None if is_safe || is_last_hope => {
            Decision::new(Action::Attack { dir }, "it will not make way")
        }
        None if monster.kind.speed > 0
            && can_write(view)
            && !hero.is(Condition::Blind)
            && !hero.engraving.is_some_and(|text| text.is_elbereth()) =>
        {
            Decision::new(Action::ELBERETH, "Elbereth may move it out of the way")
        }
        None if is_whole && waited >= 60 && !is_untouchable && !bursts(monster) => {
            Decision::new(Action::Attack { dir }, "it will not make way")
        }
        None => wait,
    }
}
