//! Which weapon and which armor are best.

use quaff_catalog::{AppearanceSet, BodySlot, Handling, ItemClass, ItemKind, Role, Spell, Trait};
use quaff_protocol::{Action, Item, Observation};

use super::Journal;
use super::looks::{likely_kind, stand_in, weight};
use super::pack::{put_on, uncover};
use super::prowess::weapon_of;
use super::timers::lifts;

/// The hero's gear, judged by what is known of it.
#[derive(Clone, Copy)]
pub struct Outfit<'a> {
    view: &'a Observation,
    journal: &'a Journal,
}

pub(crate) fn is_welded(view: &Observation) -> bool {
    view.wielded().is_some_and(|item| item.is_known_cursed() && weapon_of(item).is_some())
}

/// The carried launcher that shoots this ammunition.
pub(crate) fn launcher_for<'a>(view: &'a Observation, stack: &Item) -> Option<&'a Item> {
    let skill = weapon_of(stack).filter(|it| it.handling == Handling::Ammunition)?.skill;
    view.inventory.iter().find(|item| {
        weapon_of(item).is_some_and(|it| it.handling == Handling::Launcher && it.skill == skill)
    })
}

/// Where it is worn, if it is armor or an amulet.
pub(crate) fn place_of(item: &Item) -> Option<BodySlot> {
    match item.class {
        ItemClass::Amulet => Some(BodySlot::Neck),
        _ => item.armor_slot(),
    }
}

fn is_two_handed(item: &Item) -> bool {
    weapon_of(item).is_some_and(|weapon| weapon.handling == Handling::TwoHanded)
}

/// Whether a curse on it could be ruinous, as on boots that turn out to levitate.
fn is_treacherous(item: &Item) -> bool {
    use AppearanceSet::{Amulet, Boots, Gloves, Helm};
    let looks = item.appearance.map(|look| look.looks);
    item.kind.is_none() && matches!(looks, Some(Amulet | Boots | Gloves | Helm))
}

fn is_harmful(item: &Item) -> bool {
    use ItemKind::{Cornuthaum, DunceCap, HelmOfOppositeAlignment};
    use Trait::{Fumbling, RestfulSleep, Strangulation};
    let grants = item.kind.and_then(|kind| kind.in_nethack().grants);
    matches!(grants, Some(Fumbling | RestfulSleep | Strangulation))
        || matches!(likely_kind(item), Some(Cornuthaum | DunceCap | HelmOfOppositeAlignment))
        || lifts(item)
}

impl<'a> Outfit<'a> {
    /// For the observation that the journal saw last.
    pub fn new(view: &'a Observation, journal: &'a Journal) -> Self {
        Self { view, journal }
    }

    /// Whether it is a weapon, armor or amulet that beats all that the hero has for its place.
    pub fn is_upgrade(self, item: &Item) -> bool {
        let is_in_use = item.worn.is_some() || item.wielded;
        !is_in_use && (self.is_best_to_wear(item) || self.is_better_weapon(item))
    }

    /// Takes up the best weapon. `None` if it is in hand already.
    pub fn rearm(self) -> Option<Action> {
        let (view, item) = (self.view, self.best_weapon().and_then(|best| best.slot));
        let is_due = item != view.wielded().and_then(|held| held.slot);
        (is_due && view.hero.has_hands() && !is_welded(view)).then_some(Action::Wield { item })
    }

    /// The next action toward wearing the best that the hero carries. It leaves off what may be
    /// ruinous if it is cursed, until a pet or an altar has shown that it is not.
    pub fn dress(self) -> Option<Action> {
        use BodySlot::{Gloves, Neck, Shirt, Suit};
        let view = self.view;
        let is_due = |item: &&Item| {
            let needs_hands = matches!(place_of(item), Some(Gloves | Suit | Shirt));
            item.worn.is_none()
                && !(needs_hands && is_welded(view))
                && self.is_best_to_wear(item)
                && self.is_safe_to_wear(item)
        };
        let piece = view.inventory.iter().filter(is_due).min_by_key(|item| place_of(item))?;
        match piece.class {
            ItemClass::Amulet => {
                uncover(view, Neck).or(piece.slot.map(|item| Action::Wear { item }))
            }
            _ => put_on(view, piece),
        }
    }

    /// Whether it is gear that the hero would use, but that may be cursed.
    pub(crate) fn needs_testing(self, item: &Item) -> bool {
        self.journal.curses.is_cursed(item).is_none() && self.is_upgrade(item)
    }

    /// What it is worth in the hand. `None` for what is no weapon, or cannot be wielded.
    fn power(self, item: &Item) -> Option<f32> {
        let Self { view, journal } = self;
        let is_usable = match weapon_of(item)?.handling {
            Handling::OneHanded | Handling::Throwable => true,
            Handling::TwoHanded => view.worn(BodySlot::Shield).is_none(),
            _ => false,
        };
        let is_cursed = journal.curses.is_cursed(item) == Some(true) && !item.wielded;
        (is_usable && !is_cursed && view.hero.role != Role::Monk)
            .then(|| journal.odds.prowess.promise(view, Some(item)))
    }

    fn power_of_hands(self) -> f32 {
        self.journal.odds.prowess.promise(self.view, None)
    }

    /// The weapon to fight with. One that may be cursed has to be much the better.
    pub(crate) fn best_weapon(self) -> Option<&'a Item> {
        let trust = |item: &Item| match self.journal.curses.is_cursed(item) {
            _ if item.wielded => 1.05,
            None if item.enchantment.is_none() => 0.65,
            _ => 1.0,
        };
        let weapons = self.view.inventory.iter();
        let weapons = weapons.filter_map(|item| Some((item, self.power(item)? * trust(item))));
        let (best, power) = weapons.max_by(|a, b| a.1.total_cmp(&b.1))?;
        (power > self.power_of_hands()).then_some(best)
    }

    /// Whether it would replace the hero's weapon, were it known to be free of curses.
    pub(crate) fn is_better_weapon(self, item: &Item) -> bool {
        let Some(new) = self.power(item).filter(|_| !is_welded(self.view)) else { return false };
        let is_rival = |own: &&Item| {
            own.id != item.id && (item.slot.is_none() || own.id < item.id || own.wielded)
        };
        let rivals = self.view.inventory.iter().filter(is_rival).filter_map(|own| self.power(own));
        new > 1.1 * rivals.fold(self.power_of_hands(), f32::max)
    }

    /// What it is worth on the body, in tenths of a point of AC. `None` if it should not be worn.
    fn protection(self, item: &Item) -> Option<i32> {
        use BodySlot::{Boots, Shield, Suit};
        let (Self { view, journal }, hero) = (self, &self.view.hero);
        let is_cursed = item.worn.is_none() && journal.curses.is_cursed(item) == Some(true);
        if is_harmful(item) || journal.is_suspect(item) || is_cursed {
            return None;
        }
        let is_magic = item.kind.is_some_and(|kind| kind.in_nethack().grants.is_some());
        if item.class == ItemClass::Amulet {
            let is_real = item.appearance.is_some_and(|look| look.looks == AppearanceSet::Amulet);
            return is_real.then_some(10 + 10 * i32::from(is_magic));
        }
        let armor = stand_in(item)?.in_nethack().armor?;
        let lives_by_spells = matches!(hero.role, Role::Wizard | Role::Healer)
            && [Spell::ForceBolt, Spell::Healing]
                .iter()
                .any(|&it| hero.spells.chance(it).is_some());
        let is_in_the_way = match armor.slot {
            Suit | Shield if hero.role == Role::Monk => true,
            Shield => lives_by_spells || view.wielded().is_some_and(is_two_handed),
            Boots => false,
            // Metal hinders spells, but a good suit does more than they do.
            _ => lives_by_spells && armor.material.is_metal() && armor.ac < 5,
        };
        let ac = i32::from(armor.ac.saturating_sub(item.erosion))
            + i32::from(item.enchantment.unwrap_or(0));
        let magic = 2 * i32::from(armor.magic_cancellation) + 15 * i32::from(is_magic);
        let burden = weight(item) * 25 / hero.attributes.capacity().max(1);
        (!is_in_the_way).then_some(10 * ac + magic - burden)
    }

    /// Whether it is armor or an amulet that beats all else that the hero has for its place.
    pub(crate) fn is_best_to_wear(self, item: &Item) -> bool {
        let view = self.view;
        let Some(place) = place_of(item) else { return false };
        let Some(worth) = self.protection(item).filter(|&worth| worth > 0) else { return false };
        let is_stuck = |at: &BodySlot| {
            view.worn(*at).is_some_and(|it| it.id != item.id && it.is_known_cursed())
        };
        let is_beaten = |rival: &Item| {
            let wins_ties = rival.worn.is_some()
                || item.slot.is_none()
                || (item.worn.is_none() && rival.id < item.id);
            // What cannot be worn yet is no reason to leave a place bare.
            let is_idle = !self.is_safe_to_wear(rival) && self.is_safe_to_wear(item);
            let margin = if wins_ties { 2 } else { -3 };
            is_idle || self.protection(rival).is_none_or(|other| worth > other + margin)
        };
        let mut rivals =
            view.inventory.iter().filter(|own| own.id != item.id && place_of(own) == Some(place));
        !place.covered_by().iter().chain([&place]).any(is_stuck) && rivals.all(is_beaten)
    }

    /// Plain armor is worth the small risk of a curse.
    fn is_safe_to_wear(self, item: &Item) -> bool {
        item.worn.is_some() || !self.journal.curses.is_cursed(item).unwrap_or(is_treacherous(item))
    }
}
