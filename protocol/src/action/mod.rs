//! What a hero can be told to do.

mod inscription;
mod letter;
pub(crate) mod refusal;

use quaff_catalog::{MonsterKind, Spell, named};

pub use inscription::Inscription;
use letter::LetterOrNull;
pub use letter::{Letter, Letters, Vessel};

use crate::input::whole_numbers;
use crate::scenario::ItemPhrase;
use crate::{Aim, Dir, Pos};

/// The most turns that one `wait` or `search` may ask for.
pub const MAX_COUNT: u32 = 1000;

tagged! {
    /// One thing for the hero to do, with all its choices.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Action {
        /// Steps to an adjacent square, attacks a hostile monster there or opens a door there.
        Move { dir: Dir },
        /// Strikes at an adjacent square, whoever is or is not there.
        Attack { dir: Dir },
        /// Rests `count` times (1 to 1000, default 1), or until something happens.
        Wait {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            count: Option<u32>,
        },
        /// Looks for adjacent secrets and traps `count` times (1 to 1000, default 1), or until something happens.
        Search {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            count: Option<u32>,
        },
        /// Walks a shortest known safe path, until there or something happens.
        Travel {
            #[serde(deserialize_with = "whole_numbers::read")]
            x: i32,
            #[serde(deserialize_with = "whole_numbers::read")]
            y: i32,
        },
        Ascend,
        /// Takes the stairs down or, while levitating, tries to land.
        Descend,
        Open { dir: Dir },
        Close { dir: Dir },
        Kick { dir: Dir },
        /// Picks up the `object` with this id (default: the first one here).
        PickUp {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            object: Option<u32>,
        },
        /// Drops `count` of a stack (default: all of it).
        Drop {
            item: Letter,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            count: Option<u32>,
        },
        /// Drinks a potion.
        Quaff {
            item: Letter,
            /// Whether to let a cursed potion of levitation lift the hero out of the dungeon.
            #[serde(default, skip_serializing_if = "std::ops::Not::not")]
            escape: bool,
            /// For a grateful djinni. Default: 2 blessed potions of full healing.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            wish: Option<ItemPhrase>,
            /// For a hero with polymorph control. Default: a random form.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            form: Option<MonsterKind>,
        },
        Throw { item: Letter, dir: Aim },
        /// Takes an item in hand, or with null empties the hands.
        Wield {
            #[serde(with = "LetterOrNull")]
            item: Option<Letter>,
        },
        /// Puts on armor, a ring or eyewear.
        Wear { item: Letter },
        TakeOff { item: Letter },
        /// Eats either a carried `item` or an `object` that lies here.
        Eat {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            item: Option<Letter>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            object: Option<u32>,
            /// When to throw a tin away once its contents are known. Default: `never`.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            decline: Option<Decline>,
        },
        Chat { dir: Dir },
        /// Dips a whole stack into one potion, or into water.
        Dip { item: Letter, into: Vessel },
        /// Reads a scroll or studies a spellbook.
        Read {
            item: Letter,
            /// For a scroll of genocide. A blessed one takes the whole class. Default: `newt`.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            genocide: Option<MonsterKind>,
            /// For a scroll of identify, the items to take first. Default: in order of slot.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            identify: Option<Letters>,
            /// For a hero with teleport control. Default: a random square.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            to: Option<Pos>,
        },
        Zap {
            item: Letter,
            /// It may be left out only for a wand that is known not to be aimed.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            dir: Option<Aim>,
            /// For a hero with teleport control. Default: a random square.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            to: Option<Pos>,
            /// For a hero with polymorph control. Default: a random form.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            form: Option<MonsterKind>,
        },
        /// Uses a tool, or lights a potion of oil.
        Apply {
            item: Letter,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            dir: Option<Aim>,
            /// For a tinning kit, a corpse that lies here. Default: the first here or carried.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            object: Option<u32>,
            /// For a tinning kit, a carried corpse.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            corpse: Option<Letter>,
        },
        Cast {
            spell: Spell,
            /// A healing spell is aimed at `self` by default.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            dir: Option<Aim>,
        },
        Pray,
        /// Writes in the dust, in place of what was written there.
        Engrave {
            /// Default: "Elbereth".
            #[serde(default, skip_serializing_if = "Option::is_none")]
            text: Option<Inscription>,
        },
        /// Mounts the steed in `dir`, or for a rider, dismounts.
        Ride {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            dir: Option<Aim>,
        },
        /// Pays for `count` (default: all) of the `object` here (default: the first for sale).
        Buy {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            object: Option<u32>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            count: Option<u32>,
        },
        /// Sells `count` of a stack (default: all of it) to the shop that the hero is in.
        Sell {
            item: Letter,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            count: Option<u32>,
        },
        Quit,
    }
}

named! {
    /// The answer to whether an opened tin is eaten.
    #[non_exhaustive]
    pub enum Decline as "answer" {
        Never "never",
        /// Only if eating it would be cannibalism.
        Cannibalism "cannibalism",
        Always "always",
    }
}

/// The actions that have optional fields, with those at their defaults.
impl Action {
    pub const WAIT: Self = Self::Wait { count: None };
    pub const SEARCH: Self = Self::Search { count: None };
    pub const ELBERETH: Self = Self::Engrave { text: None };

    pub fn quaff(item: Letter) -> Self {
        Self::Quaff { item, escape: false, wish: None, form: None }
    }

    pub fn drop(item: Letter) -> Self {
        Self::Drop { item, count: None }
    }

    pub fn pick_up(object: u32) -> Self {
        Self::PickUp { object: Some(object) }
    }

    pub fn eat(item: Letter) -> Self {
        Self::Eat { item: Some(item), object: None, decline: None }
    }

    pub fn eat_from_floor(object: u32) -> Self {
        Self::Eat { item: None, object: Some(object), decline: None }
    }

    pub fn read(item: Letter) -> Self {
        Self::Read { item, genocide: None, identify: None, to: None }
    }

    pub fn zap(item: Letter, dir: Option<Aim>) -> Self {
        Self::Zap { item, dir, to: None, form: None }
    }

    pub fn apply(item: Letter, dir: Option<Aim>) -> Self {
        Self::Apply { item, dir, object: None, corpse: None }
    }

    pub fn buy(object: u32) -> Self {
        Self::Buy { object: Some(object), count: None }
    }

    pub fn sell(item: Letter) -> Self {
        Self::Sell { item, count: None }
    }
}
