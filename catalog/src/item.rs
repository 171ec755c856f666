//! Kinds of items. Their rows are in `data/items.toml`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::effects::{Bonus, MealEffect, Scroll, ToolUse};
use crate::{
    Appearance, AppearanceSet, BodySlot, Color, Dice, ItemClass, Magic, Material, Potion, Set,
    Size, Skill, Spell, Trait,
};

include!(concat!(env!("OUT_DIR"), "/items.rs"));

/// The facts about one kind of item.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ItemSpec {
    /// Its name once it is identified.
    pub name: &'static str,
    /// Its broad sort.
    pub class: ItemClass,
    /// Its weight in random generation, among the rows of its class.
    pub odds: u16,
    /// The weight of one. A corpse weighs what its species does, and gold 1 for each 100 pieces.
    pub weight: u16,
    /// The base price from which shops work out theirs.
    pub price: u16,
    /// Whether several can share one inventory slot.
    pub stacks: bool,
    /// The set from which its appearance is drawn. Without one the small game shows it identified.
    pub looks: Option<AppearanceSet>,
    /// Whether it can have an enchantment such as +1.
    pub enchantable: bool,
    /// Whether random generation curses it nine times in ten.
    pub usually_cursed: bool,
    /// What it lends its wearer.
    pub grants: Option<Trait>,
    /// What a potion does.
    pub potion: Option<Potion>,
    /// Its figures as a weapon. Some tools and stones have them too.
    pub weapon: Option<Weapon>,
    /// Its figures as armor.
    pub armor: Option<Armor>,
    /// Its figures as food. Those of a corpse or a tin depend on what it is of.
    pub food: Option<Food>,
    /// Whether it counts as magical, which matters in alchemy.
    pub magical: bool,
    /// Whether it can be coated with poison.
    pub poisonable: bool,
    /// The least and the most charges that a new one has.
    pub charges: Option<[u8; 2]>,
    /// What a wand does, if some ruleset has the wand.
    pub magic: Option<Magic>,
    /// What a book teaches, if some ruleset has the book.
    pub spell: Option<Spell>,
    /// Where a tool or an amulet is worn.
    pub worn_at: Option<BodySlot>,
    /// The variant of NetHack that it comes from, if NetHack 3.6.7 does not have it.
    #[serde(skip)]
    pub variant: Option<&'static str>,
    /// How NetHack shows it until it is identified, where that is the same in every game.
    #[serde(skip)]
    pub fixed_look: Option<Appearance>,
    /// The color in which NetHack draws it, unless that goes by its shuffled appearance.
    #[serde(skip)]
    pub color: Option<Color>,
    /// What it is made of, unless that goes by its shuffled appearance.
    #[serde(skip)]
    pub made_of: Option<Material>,
    /// How the magic of a wand or of a book's spell travels.
    #[serde(skip)]
    pub aim: Option<Aiming>,
    /// Its figures as a spellbook.
    #[serde(skip)]
    pub book: Option<Book>,
    /// Summed, the damage when something that is no weapon, such as a boulder, hits.
    #[serde(skip)]
    pub impact: &'static [Dice],
    /// The yes-or-no facts that few kinds have.
    #[serde(skip)]
    pub qualities: Set<Quality>,
    /// What a potion becomes when it is cancelled, if not water.
    #[serde(skip)]
    pub cancels_to: Option<ItemKind>,
    /// The potions that change when this is dipped into them, each with what it becomes.
    #[serde(skip)]
    pub purifies: &'static [(ItemKind, ItemKind)],
    /// What a scroll does, if some ruleset has the scroll.
    #[doc(hidden)]
    #[serde(skip)]
    pub scroll: Option<Scroll>,
    /// What applying it does. Without this, no ruleset lets it be applied.
    #[doc(hidden)]
    #[serde(skip)]
    pub tool: Option<ToolUse>,
    /// What a ring's enchantment improves.
    #[doc(hidden)]
    #[serde(skip)]
    pub enchantment_adds_to: Option<Bonus>,
    /// What a finished meal of it does.
    #[doc(hidden)]
    #[serde(skip)]
    pub when_eaten: Option<MealEffect>,
}

impl ItemSpec {
    /// Whether it has this quality.
    pub fn has(&self, quality: Quality) -> bool {
        self.qualities.contains(quality)
    }

    /// Whether it is a weapon or a tool that serves as one. Sling stones are neither.
    pub fn is_weapon(&self) -> bool {
        self.weapon.is_some() && self.class != ItemClass::Gem
    }

    /// Where it is worn, unless it is a ring, which fits either hand.
    pub fn body_slot(&self) -> Option<BodySlot> {
        self.armor.map(|armor| armor.slot).or(self.worn_at)
    }

    /// What it is made of, if it is armor or a weapon.
    pub fn material(&self) -> Option<Material> {
        self.armor.map(|armor| armor.material).or(self.weapon.map(|weapon| weapon.material))
    }
}

/// The figures of something that is wielded, thrown or shot.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Weapon {
    /// Summed, its damage against monsters up to medium size.
    pub small: &'static [Dice],
    /// Summed, its damage against large and huge monsters.
    pub large: &'static [Dice],
    /// What it adds to the roll to hit.
    pub to_hit: i8,
    /// The skill that it uses. Ammunition has the skill of its launcher.
    pub skill: Skill,
    /// How it is meant to be used.
    pub handling: Handling,
    /// What it is made of.
    pub material: Material,
}

impl Weapon {
    /// The dice that are summed for its damage to a monster of this size.
    pub fn dice_against(&self, size: Size) -> &'static [Dice] {
        if size >= Size::Large { self.large } else { self.small }
    }
}

/// The figures of a piece of armor.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Armor {
    /// Where it is worn.
    pub slot: BodySlot,
    /// What it takes off its wearer's armor class.
    pub ac: u8,
    /// From 0 to 3, how well it wards off the special effects of attacks.
    pub magic_cancellation: u8,
    /// What it is made of.
    pub material: Material,
    /// Turns to put it on or take it off.
    pub delay: u8,
}

/// The figures of something to eat.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Food {
    /// The nutrition of a whole one. The hero uses about 1 a turn.
    pub nutrition: u16,
    /// Turns to eat it.
    pub turns: u8,
}

/// The figures of a spellbook.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Book {
    /// The level of its spell, from 1 to 7.
    pub level: u8,
    /// The skill that its spell uses.
    pub school: Skill,
    /// Turns to read it in NetHack.
    pub study_time: u8,
}

named! {
    /// How a weapon is meant to be used.
    #[non_exhaustive]
    pub enum Handling as "handling" {
        /// It is wielded in one hand.
        OneHanded "one_handed",
        /// It is wielded in both hands, so not with a shield.
        TwoHanded "two_handed",
        /// It is good in the hand, and made for throwing too.
        Throwable "throwable",
        /// It is made for throwing only.
        Missile "missile",
        /// It shoots the ammunition that has its skill.
        Launcher "launcher",
        /// It is shot from a launcher.
        Ammunition "ammunition",

        [other games]
        /// It is wielded in one hand, and strikes two squares away.
        Reach "reach",
        /// It is wielded in both hands, and strikes two squares away.
        Polearm "polearm",
    }
}

named! {
    /// How the magic of a wand or a spell travels.
    #[non_exhaustive]
    pub enum Aiming as "way of aiming" {
        /// It takes no direction.
        Undirected "undirected",
        /// It goes in a line, unseen, and does not bounce.
        Beam "beam",
        /// It goes in a line, shows, and bounces off walls.
        Ray "ray",
        /// Each game decides whether it is undirected or a beam.
        Either "either",
    }
}

named! {
    /// A yes-or-no fact that few kinds of items have.
    #[non_exhaustive]
    pub enum Quality as "item quality" {
        /// It is a dead body. Each one has a species and an age.
        Carcass "carcass",
        /// It holds other items.
        Container "container",
        /// A starting kit counts it in lots of one or two.
        GivenInLots "given_in_lots",
        /// It changes the luck of one who carries it.
        HoldsLuck "holds_luck",
        /// It has a lock, and may be trapped.
        Lockable "lockable",
        /// Cold does not shatter it, though it is a potion.
        NeverFreezes "never_freezes",
        /// It is never one of the random items of a starting kit.
        NeverInKits "never_in_kits",
        /// Wielding it opens a tin at once, or nearly.
        OpensTins "opens_tins",
        /// It holds meat or spinach, and must be opened to be eaten.
        Tinned "tinned",
        /// There is only one. No wish gives it, no shop sells it, and it does not polymorph.
        Unique "unique",
        /// It does not help to open a tin, though other weapons of its skill do.
        UselessOnTins "useless_on_tins",
        /// A random one may be blessed or cursed, though others of its class never are.
        VariesInBeatitude "varies_in_beatitude",
        /// It is the prize that the hero has come for.
        WinsGame "wins_game",
    }
}
