//! The shape of a row in the item table.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Dice, Looks, Magic, Size, Spell, Trait};

#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ItemSpec {
    pub name: &'static str,
    pub class: ItemClass,
    /// Its weight in random generation, among the rows of its class.
    pub odds: u16,
    /// A corpse weighs what its species does, and gold 1 for each 100 pieces.
    pub weight: u16,
    pub price: u16,
    pub stacks: bool,
    /// The set from which its appearance is drawn. Without one it is known at sight.
    pub looks: Option<Looks>,
    pub enchantable: bool,
    /// Whether random generation curses it nine times in ten.
    pub usually_cursed: bool,
    /// What it lends its wearer.
    pub grants: Option<Trait>,
    pub potion: Option<Potion>,
    pub weapon: Option<Weapon>,
    pub armor: Option<Armor>,
    pub food: Option<Food>,
    /// For a potion, whether it counts as magical in alchemy.
    pub magical: bool,
    pub poisonable: bool,
    /// The least and the most that a new one has.
    pub charges: Option<[u8; 2]>,
    /// What a wand does.
    pub magic: Option<Magic>,
    /// What a book teaches.
    pub spell: Option<Spell>,
    /// Where a tool is worn.
    pub worn_at: Option<BodySlot>,
}

impl ItemSpec {
    /// Whether it is a weapon or a tool that serves as one. Sling stones are neither.
    pub fn is_weapon(&self) -> bool {
        self.weapon.is_some() && self.class != ItemClass::Gem
    }

    /// Where it is worn, unless it is a ring, which fits either hand.
    pub fn body_slot(&self) -> Option<BodySlot> {
        self.armor.map(|armor| armor.slot).or(self.worn_at)
    }

    pub fn material(&self) -> Option<Material> {
        self.armor.map(|armor| armor.material).or(self.weapon.map(|weapon| weapon.material))
    }
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Weapon {
    /// Summed, against monsters up to medium size.
    pub small: &'static [Dice],
    /// Summed, against large and huge monsters.
    pub large: &'static [Dice],
    pub to_hit: i8,
    /// Ammunition has the skill of its launcher.
    pub skill: Skill,
    pub handling: Handling,
    pub material: Material,
}

impl Weapon {
    pub fn dice_against(&self, size: Size) -> &'static [Dice] {
        if size >= Size::Large { self.large } else { self.small }
    }
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Armor {
    pub slot: BodySlot,
    pub ac: u8,
    pub magic_cancellation: u8,
    pub material: Material,
    /// Turns to put it on or take it off.
    pub delay: u8,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Food {
    pub nutrition: u16,
    pub turns: u8,
}

named! {
    #[non_exhaustive]
    pub enum ItemClass as "item class" {
        Weapon "weapon",
        Armor "armor",
        Ring "ring",
        Amulet "amulet",
        Food "food",
        Potion "potion",
        Gem "gem",
        Gold "gold",
        Scroll "scroll",
        Wand "wand",
        Tool "tool",
        Spellbook "spellbook",
    }
}

impl ItemClass {
    /// How it is drawn on a map.
    pub fn symbol(self) -> char {
        match self {
            Self::Weapon => ')',
            Self::Armor => '[',
            Self::Ring => '=',
            Self::Amulet => '"',
            Self::Food => '%',
            Self::Potion => '!',
            Self::Gem => '*',
            Self::Gold => '$',
            Self::Scroll => '?',
            Self::Wand => '/',
            Self::Tool => '(',
            Self::Spellbook => '+',
        }
    }

    /// Its weight in random generation (OBJ-01).
    pub fn odds(self) -> u16 {
        match self {
            Self::Food => 20,
            Self::Potion | Self::Scroll => 16,
            Self::Weapon | Self::Armor => 10,
            Self::Gem | Self::Tool => 8,
            Self::Spellbook | Self::Wand => 4,
            Self::Ring => 3,
            Self::Amulet | Self::Gold => 0,
        }
    }
}

named! {
    pub enum Beatitude as "beatitude" {
        Blessed "blessed",
        Uncursed "uncursed",
        Cursed "cursed",
    }
}

impl Beatitude {
    /// Picks from three values listed as blessed, uncursed, cursed.
    pub fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }
}

named! {
    #[non_exhaustive]
    pub enum BodySlot as "body slot" {
        Shirt "shirt",
        Suit "suit",
        Cloak "cloak",
        Helm "helm",
        Shield "shield",
        Gloves "gloves",
        Boots "boots",
        LeftRing "left_ring",
        RightRing "right_ring",
        Eyes "eyes",
        /// Only a steed has it.
        Saddle "saddle",
    }
}

impl BodySlot {
    pub fn is_armor(self) -> bool {
        self <= Self::Boots
    }

    /// The slots that must be empty to put something on here or take it off.
    pub fn covered_by(self) -> &'static [Self] {
        match self {
            Self::Shirt => &[Self::Suit, Self::Cloak],
            Self::Suit => &[Self::Cloak],
            _ => &[],
        }
    }
}

named! {
    #[non_exhaustive]
    pub enum Material as "material" {
        Cloth "cloth",
        Leather "leather",
        Wood "wood",
        Iron "iron",
        Mithril "mithril",
        Metal "metal",
        Mineral "mineral",
        Bone "bone",
    }
}

impl Material {
    pub fn is_metal(self) -> bool {
        matches!(self, Self::Iron | Self::Mithril | Self::Metal)
    }
}

named! {
    #[non_exhaustive]
    pub enum Handling as "handling" {
        OneHanded "one_handed",
        TwoHanded "two_handed",
        /// Good in the hand and made for throwing too.
        Throwable "throwable",
        /// Made for throwing only.
        Missile "missile",
        Launcher "launcher",
        Ammunition "ammunition",
    }
}

named! {
    #[non_exhaustive]
    pub enum Skill as "skill" {
        BareHands "bare_hands",
        Dagger "dagger",
        Knife "knife",
        Axe "axe",
        ShortSword "short_sword",
        Scimitar "scimitar",
        Broadsword "broadsword",
        LongSword "long_sword",
        TwoHandedSword "two_handed_sword",
        Spear "spear",
        Club "club",
        Mace "mace",
        Flail "flail",
        Quarterstaff "quarterstaff",
        Dart "dart",
        Bow "bow",
        Crossbow "crossbow",
        Sling "sling",
        PickAxe "pick_axe",
        UnicornHorn "unicorn_horn",
        Riding "riding",
        AttackSpells "attack_spells",
        HealingSpells "healing_spells",
        EscapeSpells "escape_spells",
    }
}

named! {
    /// How good the hero is at a skill.
    pub enum Rank as "rank" {
        Unskilled "unskilled",
        Basic "basic",
        Skilled "skilled",
        Expert "expert",
    }
}

named! {
    /// What sort of tin one is.
    #[non_exhaustive]
    pub enum Tin as "sort of tin" {
        /// Made with a tinning kit.
        Homemade "homemade",
        Preserved "preserved",
        Spinach "spinach",
    }
}

named! {
    /// What a potion does. The list is complete, so matches on it can be exhaustive.
    pub enum Potion as "potion" {
        GainAbility "gain_ability",
        RestoreAbility "restore_ability",
        Confusion "confusion",
        Blindness "blindness",
        Paralysis "paralysis",
        Speed "speed",
        Levitation "levitation",
        Hallucination "hallucination",
        Invisibility "invisibility",
        SeeInvisible "see_invisible",
        Healing "healing",
        ExtraHealing "extra_healing",
        GainLevel "gain_level",
        Enlightenment "enlightenment",
        MonsterDetection "monster_detection",
        ObjectDetection "object_detection",
        GainEnergy "gain_energy",
        Sleeping "sleeping",
        FullHealing "full_healing",
        Polymorph "polymorph",
        Booze "booze",
        Sickness "sickness",
        FruitJuice "fruit_juice",
        Acid "acid",
        Oil "oil",
        Water "water",
    }
}
