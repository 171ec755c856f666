//! The values in which the rulesets differ.

use quaff_catalog::{Content, Dice};
use quaff_protocol::{Action, Rules, Speech};

/// The [`revision`] of the default ruleset.
pub const REVISION: u32 = WIKI.revision;

/// Counts the releases in which any seed's game changed under this ruleset, from 1.
///
/// A recording can be played again only by the revision that made it. Each ruleset has a count of
/// its own, so a change to one leaves the recordings of the others valid. It is 0 for a ruleset
/// that this engine does not have.
pub fn revision(rules: Rules) -> u32 {
    Ruleset::named(rules).map_or(0, |ruleset| ruleset.revision)
}

/// Which of a mechanic's two versions is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// The small game's.
    Simple,
    /// As near to NetHack's as this engine comes.
    Full,
}

impl Detail {
    #[inline]
    pub(crate) fn is_full(self) -> bool {
        self == Self::Full
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ruleset {
    pub(crate) revision: u32,
    /// The kinds that it generates, and the looks that it shuffles.
    pub(crate) content: &'static Content,
    /// How monsters are born, think, fight and die, and whether the hero has a pet.
    pub(crate) monsters: Detail,
    /// Levels and branches, with their doors, traps, shops, fountains and altars.
    pub(crate) dungeon: Detail,
    /// How items are made, and what wands, scrolls, tools, food and volleys do.
    pub(crate) items: Detail,
    /// The hero's kit, skills, prayers, score and calendar.
    pub(crate) hero: Detail,
    /// What an observation shows, and so which actions are accepted.
    pub(crate) senses: Detail,
    /// The hit points that a nurse's touch restores.
    pub(crate) nurse_heals: Dice,
    /// Whether a nurse still heals a hero who causes conflict.
    pub(crate) nurse_heals_under_conflict: bool,
    /// Whether a nurse may vanish after a touch that did not raise the hero's maximum.
    pub(crate) nurse_vanishes_without_gain: bool,
    /// Whether a nurse who teleports away after healing also flees.
    pub(crate) nurse_flees_after_teleport: bool,
    /// What a nurse says to an armed hero.
    pub(crate) nurse_weapon_reply: Speech,
    /// The experience for killing a nurse, in place of what the formula gives.
    pub(crate) nurse_experience: Option<u32>,
    /// Whether a nurse who is spoken to takes any wielded item for a weapon.
    pub(crate) nurse_scolds_any_wielded: bool,
    /// Whether a nurse heals a hero who wields something that is no weapon.
    pub(crate) nurse_heals_despite_non_weapon: bool,
    /// Whether a cursed potion of levitation bumps the head of a hero who is already aloft.
    pub(crate) head_bump_while_aloft: bool,
    /// Whether only a cursed potion of levitation can give a mere peculiar feeling.
    pub(crate) only_cursed_levitation_is_flat: bool,
    /// Whether a hero inside rock gets the extra turn of levitation that lifting off gives.
    pub(crate) extra_levitation_turn_in_rock: bool,
    /// Whether a potion that a monster throws breaks when it hits no one.
    pub(crate) stray_potions_break: bool,
    /// A potion of extra healing heals this much, plus the roll of its dice.
    pub(crate) extra_healing_base: i32,
    /// How many d8 a blessed, an uncursed and a cursed potion of extra healing rolls.
    pub(crate) extra_healing_dice: [i32; 3],
    /// Whether a blessed potion of extra healing mends wounded legs.
    pub(crate) extra_healing_mends_legs: bool,
}

const NETHACK_3_6_7: Ruleset = Ruleset {
    revision: 1,
    content: Rules::NetHack367.content(),
    monsters: Detail::Simple,
    dungeon: Detail::Simple,
    items: Detail::Simple,
    hero: Detail::Simple,
    senses: Detail::Simple,
    nurse_heals: Dice::new(1, 7),
    nurse_heals_under_conflict: true,
    nurse_vanishes_without_gain: true,
    nurse_flees_after_teleport: true,
    nurse_weapon_reply: Speech::HurtSomeone,
    nurse_experience: None,
    nurse_scolds_any_wielded: false,
    nurse_heals_despite_non_weapon: false,
    head_bump_while_aloft: true,
    only_cursed_levitation_is_flat: false,
    extra_levitation_turn_in_rock: false,
    stray_potions_break: false,
    extra_healing_base: 0,
    extra_healing_dice: [8, 6, 4],
    extra_healing_mends_legs: false,
};

const NETHACK_3_7: Ruleset = Ruleset {
    revision: 1,
    content: Rules::NetHack37.content(),
    nurse_heals_despite_non_weapon: true,
    extra_healing_base: 16,
    extra_healing_dice: [6, 4, 2],
    extra_healing_mends_legs: true,
    ..NETHACK_3_6_7
};

const WIKI: Ruleset = Ruleset {
    revision: 1,
    content: Rules::Wiki.content(),
    nurse_heals: Dice::new(2, 6),
    nurse_heals_under_conflict: false,
    nurse_vanishes_without_gain: false,
    nurse_flees_after_teleport: false,
    nurse_weapon_reply: Speech::HurtSomebody,
    nurse_experience: Some(245),
    nurse_scolds_any_wielded: true,
    head_bump_while_aloft: false,
    only_cursed_levitation_is_flat: true,
    extra_levitation_turn_in_rock: true,
    stray_potions_break: true,
    ..NETHACK_3_6_7
};

const FAITHFUL: Ruleset = Ruleset {
    revision: 1,
    content: Rules::Faithful.content(),
    monsters: Detail::Full,
    dungeon: Detail::Full,
    items: Detail::Full,
    hero: Detail::Full,
    senses: Detail::Full,
    ..NETHACK_3_6_7
};

impl Ruleset {
    pub(crate) fn named(rules: Rules) -> Option<&'static Self> {
        match rules {
            Rules::Wiki => Some(&WIKI),
            Rules::NetHack367 => Some(&NETHACK_3_6_7),
            Rules::NetHack37 => Some(&NETHACK_3_7),
            Rules::Faithful => Some(&FAITHFUL),
            _ => None,
        }
    }

    /// Whether it has every monster and item that the action names.
    #[inline]
    pub(crate) fn has_kinds_in(&self, action: &Action) -> bool {
        let (monster, wish) = match *action {
            Action::Quaff { form, wish, .. } => (form, wish),
            Action::Zap { form: named, .. } | Action::Read { genocide: named, .. } => (named, None),
            _ => return true,
        };
        let mut monsters = monster.into_iter().chain(wish.and_then(|wish| wish.species));
        monsters.all(|kind| self.content.has(kind))
            && wish.is_none_or(|wish| self.content.has(wish.kind))
    }
}
