//! The actions that are worth asking the rules about.

use quaff_catalog::{ItemClass, ItemKind, Named};

use super::actions::check_inline as check;
use super::items::{is_container, is_stone, may_be_aimed, needs_aim};
use crate::{Action, Aim, Dir, Item, Letter, Observation, Vessel};

fn aims() -> impl Iterator<Item = Aim> {
    Aim::ALL.iter().copied()
}

fn slots(view: &Observation) -> impl Iterator<Item = (Letter, &Item)> {
    view.inventory.iter().filter_map(|stack| Some((stack.slot?, stack)))
}

struct Lister<'a, F> {
    view: &'a Observation,
    visit: F,
}

/// Every accepted action but `travel`, `keys` and `quit`, with free choices at their defaults.
#[inline]
pub fn for_each(view: &Observation, visit: impl FnMut(Action)) {
    let mut lister = Lister { view, visit };
    lister.offer_without_items();
    let has_vessels = slots(view)
        .any(|(_, it)| it.class == ItemClass::Potion || is_container(it) || is_stone(it));
    for (item, stack) in slots(view) {
        lister.offer_handling(item, stack);
        if has_vessels {
            lister.offer_pairs(item);
        }
        lister.offer_aimed_uses(item, stack);
    }
}

/// Adds what [`for_each`] goes through.
pub fn list(view: &Observation, legal: &mut Vec<Action>) {
    for_each(view, |action| legal.push(action));
}

// Each call names its type of action, so inlining leaves only that type's check.
impl<F: FnMut(Action)> Lister<'_, F> {
    #[inline(always)]
    fn offer(&mut self, action: Action) {
        self.offer_if(true, action);
    }

    #[inline(always)]
    fn offer_if(&mut self, may_apply: bool, action: Action) {
        if may_apply && check(self.view, action).is_ok() {
            (self.visit)(action);
        }
    }

    /// For an action that can go any way but at the hero.
    #[inline(always)]
    fn offer_in_flight(&mut self, toward: impl Fn(Aim) -> Action) {
        if check(self.view, toward(Aim::Up)).is_ok() {
            aims().filter(|&dir| dir != Aim::Oneself).for_each(|dir| (self.visit)(toward(dir)));
        }
    }

    fn offer_without_items(&mut self) {
        use Action::*;
        let view = self.view;
        Dir::all().for_each(|dir| self.offer(Move { dir }));
        let plain = [Action::WAIT, Action::SEARCH, Ascend, Descend, Pray, Action::ELBERETH];
        let rarer = [Wield { item: None }, Quiver { item: None }, Drink, Pay, Force, Sit];
        plain.iter().chain(&rarer).for_each(|&action| self.offer(action));
        for dir in Dir::all() {
            self.offer(Attack { dir });
            self.offer(Open { dir });
            self.offer(Close { dir });
            self.offer(Kick { dir });
            self.offer(Chat { dir });
            self.offer_if(view.hero.steed.is_none(), Ride { dir: Some(dir.into()) });
        }
        self.offer(Ride { dir: None });
        self.offer_in_flight(|dir| Fire { dir });
        aims().for_each(|dir| self.offer(Untrap { dir }));
        view.can_enhance.iter().flatten().for_each(|&skill| self.offer(Enhance { skill }));
        for (spell, _) in view.hero.spells.iter() {
            let aimed = aims().filter(|_| spell.magic.range.is_some()).map(Some);
            [None].into_iter().chain(aimed).for_each(|dir| self.offer(Cast { spell, dir }));
        }
        for id in view.objects_at(view.hero.pos()).map(|object| object.id) {
            self.offer(Action::pick_up(id));
            self.offer(Action::eat_from_floor(id));
            self.offer(Action::buy(id));
            self.offer(Loot { item: None, object: Some(id) });
            self.offer(Offer { item: None, object: Some(id) });
        }
    }

    fn offer_handling(&mut self, item: Letter, stack: &Item) {
        use Action::*;
        let (hero, is) = (&self.view.hero, |class| stack.class == class);
        self.offer_if(is(ItemClass::Potion), Action::quaff(item));
        self.offer_if(is(ItemClass::Food) || hero.form.is_some(), Action::eat(item));
        self.offer_if(is(ItemClass::Scroll) || is(ItemClass::Spellbook), Action::read(item));
        self.offer(Wield { item: Some(item) });
        self.offer(Quiver { item: Some(item) });
        self.offer(Wear { item });
        self.offer_if(stack.worn.is_some(), TakeOff { item });
        self.offer(Action::drop(item));
        self.offer_if(hero.shop.is_some(), Action::sell(item));
        self.offer_in_flight(|dir| Throw { item, dir });
        self.offer_if(is_container(stack), Loot { item: Some(item), object: None });
        self.offer(Offer { item: Some(item), object: None });
        self.offer(Stash { item, into: None, object: None });
        self.offer_if(is(ItemClass::Tool), Rub { item, on: None });
        self.offer(Dip { item, into: Vessel::Here });
        self.offer_if(is(ItemClass::Wand), Action::zap(item, None));
        self.offer(Action::apply(item, None));
    }

    fn offer_pairs(&mut self, item: Letter) {
        for (slot, other) in slots(self.view) {
            self.offer_if(
                other.class == ItemClass::Potion,
                Action::Dip { item, into: Vessel::Potion(slot) },
            );
            self.offer_if(
                is_container(other),
                Action::Stash { item, into: Some(slot), object: None },
            );
            self.offer_if(is_stone(other), Action::Rub { item, on: Some(slot) });
        }
    }

    fn offer_aimed_uses(&mut self, item: Letter, stack: &Item) {
        let view = self.view;
        if stack.class == ItemClass::Wand && may_be_aimed(stack) {
            aims().for_each(|dir| self.offer(Action::zap(item, Some(dir))));
        }
        // The rules refuse a tool for all directions or for none.
        if needs_aim(stack) && check(view, Action::apply(item, Some(Aim::Up))).is_ok() {
            aims().for_each(|dir| (self.visit)(Action::apply(item, Some(dir))));
        }
        if stack.kind == Some(ItemKind::TinningKit) {
            let lying = view.objects_at(view.hero.pos()).map(|it| (None, Some(it.id)));
            for (corpse, object) in lying.chain(slots(view).map(|(slot, _)| (Some(slot), None))) {
                self.offer(Action::Apply { item, dir: None, object, corpse });
            }
        }
    }
}
