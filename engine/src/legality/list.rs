//! The legal actions of the small game.
//!
//! `check` alone decides. It is not asked about an item of the wrong class, nor about each direction
//! of an action to which they are all alike. Random play holds the list against what is accepted.

use quaff_catalog::effects::ToolUse;
use quaff_catalog::{ItemClass, Named};
use quaff_protocol::{Action, Aim, Dir, Item, Letter, Observation, Vessel};

use super::simple::check;
use super::uses::{aims_of_spell, aims_of_tool};
use crate::knowledge::Walkable;

struct Lister<'a, F> {
    view: &'a Observation,
    walkable: &'a Walkable,
    visit: F,
}

#[inline]
pub(super) fn for_each(view: &Observation, walkable: &Walkable, visit: impl FnMut(Action)) {
    let mut lister = Lister { view, walkable, visit };
    lister.offer_without_items();
    let mut is_at_water = None;
    for (item, stack) in view.inventory.iter().filter_map(|stack| Some((stack.slot?, stack))) {
        lister.offer_handling(item, stack);
        let here = Action::Dip { item, into: Vessel::Here };
        let is_at_water = *is_at_water.get_or_insert_with(|| lister.accepts(here));
        lister.offer_uses(item, stack, is_at_water);
    }
}

// Each call names its type of action, so inlining leaves only that type's check.
impl<F: FnMut(Action)> Lister<'_, F> {
    #[inline(always)]
    fn accepts(&self, action: Action) -> bool {
        check(self.view, self.walkable, action).is_ok()
    }

    #[inline(always)]
    fn offer(&mut self, action: Action) {
        self.offer_if(true, action);
    }

    #[inline(always)]
    fn offer_if(&mut self, may_apply: bool, action: Action) {
        if may_apply && self.accepts(action) {
            (self.visit)(action);
        }
    }

    fn offer_without_items(&mut self) {
        let view = self.view;
        Dir::all().for_each(|dir| self.offer(Action::Move { dir }));
        self.offer(Action::WAIT);
        self.offer(Action::SEARCH);
        self.offer(Action::Ascend);
        self.offer(Action::Descend);
        self.offer(Action::Pray);
        self.offer(Action::ELBERETH);
        self.offer(Action::Wield { item: None });
        for dir in Dir::all() {
            self.offer(Action::Attack { dir });
            self.offer(Action::Open { dir });
            self.offer(Action::Close { dir });
            self.offer(Action::Kick { dir });
            self.offer(Action::Chat { dir });
        }
        if view.hero.steed.is_some() {
            self.offer(Action::Ride { dir: None });
        } else if !view.monsters.is_empty() {
            Dir::all().for_each(|dir| self.offer(Action::Ride { dir: Some(dir.into()) }));
        }
        for (spell, _) in view.hero.spells.iter() {
            for dir in [None].into_iter().chain(aims_of_spell(spell).iter().map(Some)) {
                self.offer(Action::Cast { spell, dir });
            }
        }
        for object in view.objects_at(view.hero.pos()) {
            self.offer(Action::pick_up(object.id));
            self.offer(Action::eat_from_floor(object.id));
            self.offer(Action::buy(object.id));
        }
    }

    fn offer_handling(&mut self, item: Letter, stack: &Item) {
        self.offer_if(stack.class == ItemClass::Potion, Action::quaff(item));
        self.offer_if(stack.class == ItemClass::Food, Action::eat(item));
        self.offer(Action::Wield { item: Some(item) });
        self.offer(Action::Wear { item });
        self.offer_if(stack.worn.is_some(), Action::TakeOff { item });
        self.offer(Action::drop(item));
        if self.accepts(Action::Throw { item, dir: Aim::Up }) {
            let aims = Aim::ALL.iter().filter(|&&dir| dir != Aim::Oneself);
            aims.for_each(|&dir| (self.visit)(Action::Throw { item, dir }));
        }
        self.offer_if(stack.price.is_some(), Action::sell(item));
        let is_text = matches!(stack.class, ItemClass::Scroll | ItemClass::Spellbook);
        self.offer_if(is_text, Action::read(item));
    }

    fn offer_uses(&mut self, item: Letter, stack: &Item, is_at_water: bool) {
        let view = self.view;
        let slots_where = |test: fn(&Item) -> bool| {
            view.inventory.iter().filter(move |other| test(other)).filter_map(|other| other.slot)
        };
        for bottle in slots_where(|other| other.class == ItemClass::Potion) {
            self.offer(Action::Dip { item, into: Vessel::Potion(bottle) });
        }
        self.offer_if(is_at_water, Action::Dip { item, into: Vessel::Here });
        if stack.class == ItemClass::Wand {
            let is_aimed = stack.kind.and_then(|it| it.magic).is_none_or(|it| it.range.is_some());
            let aims = Aim::ALL.iter().copied().filter(|_| is_aimed).map(Some);
            [None].into_iter().chain(aims).for_each(|dir| self.offer(Action::zap(item, dir)));
        }
        let Some(kind) = stack.kind.filter(|kind| kind.tool.is_some()) else { return };
        let aims = aims_of_tool(kind).into_iter().flat_map(|aims| aims.iter()).map(Some);
        [None].into_iter().chain(aims).for_each(|dir| self.offer(Action::apply(item, dir)));
        if kind.tool == Some(ToolUse::Tinning) {
            let lying = view.objects_at(view.hero.pos()).map(|object| (None, Some(object.id)));
            let carried =
                slots_where(|other| other.species.is_some()).map(|slot| (Some(slot), None));
            for (corpse, object) in lying.chain(carried) {
                self.offer(Action::Apply { item, dir: None, object, corpse });
            }
        }
    }
}
