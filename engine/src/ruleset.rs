//! The values in which the rulesets differ.

use quaff_catalog::Dice;
use quaff_protocol::{Rules, Speech};

pub(crate) struct Ruleset {
    /// DIF-01
    pub(crate) nurse_heals: Dice,
    /// DIF-02
    pub(crate) nurse_heals_under_conflict: bool,
    /// DIF-03
    pub(crate) nurse_vanishes_without_gain: bool,
    /// DIF-04
    pub(crate) nurse_flees_after_teleport: bool,
    /// DIF-06
    pub(crate) nurse_weapon_reply: Speech,
    /// DIF-07: a fixed value in place of the formula.
    pub(crate) nurse_experience: Option<u32>,
    /// DIF-08
    pub(crate) nurse_scolds_any_wielded: bool,
    /// NUR-21
    pub(crate) nurse_heals_despite_non_weapon: bool,
    /// DIF-13
    pub(crate) head_bump_while_aloft: bool,
    /// DIF-14
    pub(crate) only_cursed_levitation_is_flat: bool,
    /// DIF-15
    pub(crate) extra_levitation_turn_in_rock: bool,
    /// DIF-17
    pub(crate) stray_potions_break: bool,
    /// XH-05 and XH-18: what the hero heals is this, plus so many d8 by beatitude.
    pub(crate) extra_healing_base: i32,
    pub(crate) extra_healing_dice: [i32; 3],
    /// XH-18
    pub(crate) extra_healing_mends_legs: bool,
}

const NETHACK_3_6_7: Ruleset = Ruleset {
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
    nurse_heals_despite_non_weapon: true,
    extra_healing_base: 16,
    extra_healing_dice: [6, 4, 2],
    extra_healing_mends_legs: true,
    ..NETHACK_3_6_7
};

const WIKI: Ruleset = Ruleset {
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

impl Ruleset {
    pub(crate) fn named(rules: Rules) -> Option<&'static Self> {
        match rules {
            Rules::Wiki => Some(&WIKI),
            Rules::NetHack367 => Some(&NETHACK_3_6_7),
            Rules::NetHack37 => Some(&NETHACK_3_7),
            _ => None,
        }
    }
}
