//! The list of legal actions.

use quaff_catalog::effects::ToolUse;
use quaff_catalog::{ItemClass, Named};
use quaff_protocol::{Action, Aim, Dir, Item, Letter, Observation, Vessel};

use super::check_simply as check;
use super::uses::{aims_of_spell, aims_of_tool};
use crate::knowledge::Walkable;

pub(super) fn list(view: &Observation, walkable: &Walkable, legal: &mut Vec<Action>) {
    let mut offer = |action| {
        if check(view, walkable, action).is_ok() {
            legal.push(action);
        }
    };
    Dir::all().for_each(|dir| offer(Action::Move { dir }));
    let plain = [
        Action::WAIT,
        Action::SEARCH,
        Action::Ascend,
        Action::Descend,
        Action::Pray,
        Action::ELBERETH,
    ];
    plain.into_iter().chain([Action::Wield { item: None }]).for_each(&mut offer);
    for dir in Dir::all() {
        offer(Action::Attack { dir });
        offer(Action::Open { dir });
        offer(Action::Close { dir });
        offer(Action::Kick { dir });
        offer(Action::Chat { dir });
    }
    if view.hero.steed.is_some() {
        offer(Action::Ride { dir: None });
    } else {
        Dir::all().for_each(|dir| offer(Action::Ride { dir: Some(dir.into()) }));
    }
    for (spell, _) in view.hero.spells.iter() {
        offer(Action::Cast { spell, dir: None });
        aims_of_spell(spell).iter().for_each(|dir| offer(Action::Cast { spell, dir: Some(dir) }));
    }
    for object in view.objects_at(view.hero.pos()) {
        offer(Action::pick_up(object.id));
        offer(Action::eat_from_floor(object.id));
        offer(Action::buy(object.id));
    }
    for (item, stack) in view.inventory.iter().filter_map(|stack| Some((stack.slot?, stack))) {
        offer(Action::quaff(item));
        offer(Action::eat(item));
        offer(Action::Wield { item: Some(item) });
        offer(Action::Wear { item });
        offer(Action::TakeOff { item });
        offer(Action::drop(item));
        Aim::ALL.iter().for_each(|&dir| offer(Action::Throw { item, dir }));
        offer(Action::sell(item));
        offer(Action::read(item));
        list_uses(view, item, stack, &mut offer);
    }
}

fn list_uses(view: &Observation, item: Letter, stack: &Item, offer: &mut impl FnMut(Action)) {
    let slots_where = |test: fn(&Item) -> bool| {
        view.inventory.iter().filter(move |other| test(other)).filter_map(|other| other.slot)
    };
    let potions = slots_where(|other| other.class == ItemClass::Potion).map(Vessel::Potion);
    potions.chain([Vessel::Here]).for_each(|into| offer(Action::Dip { item, into }));
    if stack.class == ItemClass::Wand {
        offer(Action::zap(item, None));
        if stack.kind.and_then(|kind| kind.magic).is_none_or(|magic| magic.range.is_some()) {
            Aim::ALL.iter().for_each(|&dir| offer(Action::zap(item, Some(dir))));
        }
    }
    let Some(kind) = stack.kind else { return };
    offer(Action::apply(item, None));
    aims_of_tool(kind)
        .into_iter()
        .flat_map(|aims| aims.iter())
        .for_each(|dir| offer(Action::apply(item, Some(dir))));
    if kind.tool == Some(ToolUse::Tinning) {
        let lying = view.objects_at(view.hero.pos()).map(|object| (None, Some(object.id)));
        let carried = slots_where(|other| other.species.is_some()).map(|slot| (Some(slot), None));
        for (corpse, object) in lying.chain(carried) {
            offer(Action::Apply { item, dir: None, object, corpse });
        }
    }
}
