//! The actions that are worth asking the rules about.

use crate::{Action, Aim, Dir, Item, Letter, Observation, Vessel};
use quaff_catalog::{ItemClass, ItemKind, Named};

use super::items::{is_container, is_stone, may_be_aimed, needs_aim};

fn aims() -> impl Iterator<Item = Aim> {
    Aim::ALL.iter().copied()
}

pub(super) fn add_candidates(view: &Observation, actions: &mut Vec<Action>) {
    use Action::*;
    actions.extend(Dir::all().map(|dir| Move { dir }));
    actions.extend([Action::WAIT, Action::SEARCH, Ascend, Descend, Pray, Action::ELBERETH]);
    actions.extend([Wield { item: None }, Quiver { item: None }, Drink, Pay, Force, Sit]);
    for dir in Dir::all() {
        actions.extend([Attack { dir }, Open { dir }, Close { dir }, Kick { dir }, Chat { dir }]);
        actions.extend(view.hero.steed.is_none().then_some(Ride { dir: Some(dir.into()) }));
    }
    actions.push(Ride { dir: None });
    actions.extend(aims().map(|dir| Fire { dir }).chain(aims().map(|dir| Untrap { dir })));
    actions.extend(view.can_enhance.iter().flatten().map(|&skill| Enhance { skill }));
    for (spell, _) in view.hero.spells.iter() {
        let aimed = aims().filter(|_| spell.magic.range.is_some()).map(Some);
        actions.extend([None].into_iter().chain(aimed).map(|dir| Cast { spell, dir }));
    }
    for id in view.objects_at(view.hero.pos()).map(|object| object.id) {
        actions.extend([Action::pick_up(id), Action::eat_from_floor(id), Action::buy(id)]);
        let (item, object) = (None, Some(id));
        actions.extend([Loot { item, object }, Offer { item, object }]);
    }
    for (item, stack) in slots(view) {
        actions.extend([Action::quaff(item), Action::eat(item), Action::read(item)]);
        actions.extend([Wield { item: Some(item) }, Quiver { item: Some(item) }]);
        actions.extend([Wear { item }, TakeOff { item }, Action::drop(item), Action::sell(item)]);
        actions.extend(aims().map(|dir| Throw { item, dir }));
        add_uses(view, item, stack, actions);
    }
}

fn slots(view: &Observation) -> impl Iterator<Item = (Letter, &Item)> {
    view.inventory.iter().filter_map(|stack| Some((stack.slot?, stack)))
}

fn add_uses(view: &Observation, item: Letter, stack: &Item, actions: &mut Vec<Action>) {
    use Action::*;
    let object = None;
    actions.extend([Loot { item: Some(item), object }, Offer { item: Some(item), object }]);
    actions.extend([Stash { item, into: None, object }, Rub { item, on: None }]);
    actions.extend([Dip { item, into: Vessel::Here }, Action::zap(item, None)]);
    actions.push(Action::apply(item, None));
    for (slot, other) in slots(view) {
        let is_potion = other.class == ItemClass::Potion;
        actions.extend(is_potion.then_some(Dip { item, into: Vessel::Potion(slot) }));
        actions.extend(is_container(other).then_some(Stash { item, into: Some(slot), object }));
        actions.extend(is_stone(other).then_some(Rub { item, on: Some(slot) }));
    }
    if stack.class == ItemClass::Wand && may_be_aimed(stack) {
        actions.extend(aims().map(|dir| Action::zap(item, Some(dir))));
    }
    if needs_aim(stack) {
        actions.extend(aims().map(|dir| Action::apply(item, Some(dir))));
    }
    if stack.kind == Some(ItemKind::TinningKit) {
        let lying = view.objects_at(view.hero.pos()).map(|it| (None, Some(it.id)));
        let corpses = lying.chain(slots(view).map(|(slot, _)| (Some(slot), None)));
        actions.extend(corpses.map(|(corpse, object)| Apply { item, dir: None, object, corpse }));
    }
}
