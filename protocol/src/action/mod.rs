//! What a hero can be told to do.

mod inscription;
mod keys;
mod letter;
pub(crate) mod refusal;

use std::borrow::Cow;

use quaff_catalog::{MonsterKind, Skill, Spell, named};
use serde::{Deserialize, Deserializer};

pub use inscription::Inscription;
pub use keys::Keys;
pub use letter::{Letter, Letters, Vessel};
use letter::{LetterOrGold, LetterOrNull};

use crate::input::lenient::{AnyValue, Lenient};
use crate::input::whole_numbers;
use crate::scenario::phrase::ItemPhrase;
use crate::{Aim, Dir, Pos};

/// The most turns that one `wait` or `search` may ask for.
pub const MAX_COUNT: u32 = 1000;

tagged! {
    /// One thing for the hero to do, with all its choices.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Action {
        /// Steps to an adjacent square, attacks a hostile monster there or opens a door there.
        Move {
            /// The direction of the square.
            dir: Dir,
        },
        /// Strikes at an adjacent square, whoever is or is not there.
        Attack {
            /// The direction of the square.
            dir: Dir,
        },
        /// Rests `count` times (1 to 1000, default 1), or until something happens.
        Wait {
            /// The most times to rest.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            count: Option<u32>,
        },
        /// Looks for adjacent secrets and traps `count` times (1 to 1000, default 1), or until something happens.
        Search {
            /// The most times to search.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            count: Option<u32>,
        },
        /// Walks a shortest known safe path, until there or something happens.
        Travel {
            /// The column to go to.
            #[serde(deserialize_with = "whole_numbers::read")]
            x: i32,
            /// The row to go to.
            #[serde(deserialize_with = "whole_numbers::read")]
            y: i32,
        },
        /// Takes the stairs up.
        Ascend,
        /// Takes the stairs down or, while levitating, tries to land.
        Descend,
        /// Opens an adjacent door.
        Open {
            /// The direction of the door.
            dir: Dir,
        },
        /// Closes an adjacent door.
        Close {
            /// The direction of the door.
            dir: Dir,
        },
        /// Kicks at an adjacent square. This can break a locked door.
        Kick {
            /// The direction of the square.
            dir: Dir,
        },
        /// Picks up the `object` with this id (default: the first one here).
        PickUp {
            /// The id of an item on the hero's square.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            object: Option<u32>,
        },
        /// Drops `count` of a stack (default: all of it).
        Drop {
            /// The stack to drop from. In a whole game of NetHack, `$` is the hero's gold.
            #[serde(with = "LetterOrGold")]
            item: Letter,
            /// How many to drop.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            count: Option<u32>,
        },
        /// Drinks a potion.
        Quaff {
            /// The potion.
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
        /// Throws one item of a stack. Ammunition is fired if its launcher is wielded.
        Throw {
            /// The stack to throw from.
            item: Letter,
            /// A compass direction, `up` or `down`.
            dir: Aim,
        },
        /// Takes an item in hand, or with null empties the hands.
        Wield {
            /// The item to hold. It may be null, but not left out.
            #[serde(with = "LetterOrNull")]
            item: Option<Letter>,
        },
        /// Puts on armor, a ring or eyewear.
        Wear {
            /// The item to put on.
            item: Letter,
        },
        /// Takes off armor, a ring or eyewear.
        TakeOff {
            /// The item to take off.
            item: Letter,
        },
        /// Eats either a carried `item` or an `object` that lies here.
        Eat {
            /// Food that the hero carries.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            item: Option<Letter>,
            /// The id of food on the hero's square.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            object: Option<u32>,
            /// When to throw a tin away once its contents are known. Default: `never`.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            decline: Option<Decline>,
        },
        /// Talks to an adjacent monster. Only a nurse answers.
        Chat {
            /// The direction of the monster.
            dir: Dir,
        },
        /// Dips a whole stack into one potion, or into water.
        Dip {
            /// The stack to dip.
            item: Letter,
            /// What to dip it into.
            into: Vessel,
        },
        /// Reads a scroll or studies a spellbook.
        Read {
            /// The scroll or the spellbook.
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
        /// Uses a wand.
        Zap {
            /// The wand.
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
            /// The tool or the potion.
            item: Letter,
            /// Where to point a tool that is aimed, such as a stethoscope.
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
        /// Casts a spell that the hero knows.
        Cast {
            /// The spell to cast.
            spell: Spell,
            /// A healing spell is aimed at `self` by default.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            dir: Option<Aim>,
        },
        /// Prays to the hero's god, which takes three turns.
        Pray,
        /// Writes in the dust, in place of what was written there.
        Engrave {
            /// Default: "Elbereth".
            #[serde(default, skip_serializing_if = "Option::is_none")]
            text: Option<Inscription>,
        },
        /// Mounts the steed in `dir`, or for a rider, dismounts.
        Ride {
            /// The direction of the steed. A rider leaves it out.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            dir: Option<Aim>,
        },
        /// Pays for `count` (default: all) of the `object` here (default: the first for sale).
        Buy {
            /// The id of an item for sale on the hero's square.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            object: Option<u32>,
            /// How many to buy.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            count: Option<u32>,
        },
        /// Sells `count` of a stack (default: all of it) to the shop that the hero is in.
        Sell {
            /// The stack to sell from.
            item: Letter,
            /// How many to sell.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            count: Option<u32>,
        },
        /// Gives up, which ends the game.
        Quit,
        /// Drinks from the fountain or the sink here. The small game has neither this action nor
        /// those after it.
        Drink,
        /// Pays the shopkeeper all that the hero owes and can afford.
        Pay,
        /// Takes everything out of a container: a carried `item`, or else one that lies here.
        Loot {
            /// A container that the hero carries.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            item: Option<Letter>,
            /// The id of a container on the hero's square. Default: the first one here.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            object: Option<u32>,
        },
        /// Puts a stack into a container: the carried one `into`, or else one that lies here.
        Stash {
            /// The stack to put away.
            item: Letter,
            /// A container that the hero carries.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            into: Option<Letter>,
            /// The id of a container on the hero's square. Default: the first one here.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            object: Option<u32>,
        },
        /// Forces the lock of a box that lies here, with the wielded weapon.
        Force,
        /// Chooses what `fire` shoots, or with null empties the quiver.
        Quiver {
            /// The stack to shoot from. It may be null, but not left out.
            #[serde(with = "LetterOrNull")]
            item: Option<Letter>,
        },
        /// Throws or shoots from the quiver.
        Fire {
            /// A compass direction, `up` or `down`.
            dir: Aim,
        },
        /// Sacrifices either a carried `item` or an `object` that lies here, on the altar here.
        Offer {
            /// A corpse or the Amulet, which the hero carries.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            item: Option<Letter>,
            /// The id of a corpse on the hero's square.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            object: Option<u32>,
        },
        /// Raises a skill by one rank. The observation's `can_enhance` lists those that are ready.
        Enhance {
            /// The skill to raise.
            skill: Skill,
        },
        /// Disarms a known trap, or checks a door or a box for one and disarms it.
        Untrap {
            /// A compass direction, or `self` for the hero's square.
            dir: Aim,
        },
        /// Sits down, as on a throne.
        Sit,
        /// Rubs a lamp, or rubs another item `on` a gray stone.
        Rub {
            /// The lamp, or the item to try on the stone.
            item: Letter,
            /// A gray stone.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            on: Option<Letter>,
        },
        /// Presses keys, for whatever has no action of its own.
        Keys {
            /// The keys, as a player would type them.
            keys: Keys,
            /// Whether a prompt that the keys leave open stays so, for the next keys to answer.
            /// Otherwise it gets the harmless answer.
            #[serde(default, skip_serializing_if = "std::ops::Not::not")]
            raw: bool,
        },
    }
}

named! {
    /// The answer to whether an opened tin is eaten.
    #[non_exhaustive]
    pub enum Decline as "answer" {
        /// Eat whatever is in it.
        Never "never",
        /// Only if eating it would be cannibalism.
        Cannibalism "cannibalism",
        /// Only look, and throw it away.
        Always "always",
    }
}

/// The actions that have optional fields, with those at their defaults.
impl Action {
    /// Rests once.
    pub const WAIT: Self = Self::Wait { count: None };
    /// Searches once.
    pub const SEARCH: Self = Self::Search { count: None };
    /// Writes "Elbereth", which scares most monsters.
    pub const ELBERETH: Self = Self::Engrave { text: None };

    /// Drinks a potion.
    pub fn quaff(item: Letter) -> Self {
        Self::Quaff { item, escape: false, wish: None, form: None }
    }

    /// Drops a whole stack.
    pub fn drop(item: Letter) -> Self {
        Self::Drop { item, count: None }
    }

    /// Picks up the object with this id.
    pub fn pick_up(object: u32) -> Self {
        Self::PickUp { object: Some(object) }
    }

    /// Eats carried food.
    pub fn eat(item: Letter) -> Self {
        Self::Eat { item: Some(item), object: None, decline: None }
    }

    /// Eats the object with this id, which lies on the hero's square.
    pub fn eat_from_floor(object: u32) -> Self {
        Self::Eat { item: None, object: Some(object), decline: None }
    }

    /// Reads a scroll or a spellbook.
    pub fn read(item: Letter) -> Self {
        Self::Read { item, genocide: None, identify: None, to: None }
    }

    /// Uses a wand.
    pub fn zap(item: Letter, dir: Option<Aim>) -> Self {
        Self::Zap { item, dir, to: None, form: None }
    }

    /// Uses a tool.
    pub fn apply(item: Letter, dir: Option<Aim>) -> Self {
        Self::Apply { item, dir, object: None, corpse: None }
    }

    /// Buys the whole stack with this id.
    pub fn buy(object: u32) -> Self {
        Self::Buy { object: Some(object), count: None }
    }

    /// Sells a whole stack.
    pub fn sell(item: Letter) -> Self {
        Self::Sell { item, count: None }
    }
}

/// Of a list of legal actions, those that only a later release has are left out.
impl Lenient for Option<Vec<Action>> {
    fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let listed = Option::<Vec<AnyValue<Action>>>::deserialize(input)?;
        Ok(listed.map(|listed| listed.into_iter().filter_map(AnyValue::known).collect()))
    }
}

impl Lenient for Option<Cow<'_, [Action]>> {
    fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Option::<Vec<Action>>::read(input)?.map(Cow::Owned))
    }
}
