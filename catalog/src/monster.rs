//! The shape of a row in the monster table.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Dice, MonsterKind, Race, Set, Trait};

#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Species {
    pub name: &'static str,
    /// The letter of its class, which is also how it is drawn.
    pub symbol: char,
    pub level: u8,
    pub speed: u8,
    pub ac: i8,
    /// Percent chance, before level, to resist a magical effect.
    pub magic_resistance: u8,
    /// Above 0 lawful, below 0 chaotic; -128 is unaligned.
    pub alignment: i8,
    pub difficulty: u8,
    /// Its weight in random generation; 0 is never.
    pub frequency: u8,
    pub weight: u16,
    pub nutrition: u16,
    pub size: Size,
    pub attacks: &'static [Attack],
    pub flags: Set<Flag>,
    pub resists: Set<Trait>,
    /// What eating it may grant.
    pub conveys: Set<Trait>,
    pub race: Option<Race>,
    /// For a zombie, the kind of the old corpse that it leaves.
    pub was: Option<MonsterKind>,
}

impl Species {
    pub fn has(&self, flag: Flag) -> bool {
        self.flags.contains(flag)
    }

    /// Whether blessed weapons and holy water harm it.
    pub fn is_unholy(&self) -> bool {
        self.has(Flag::Undead) || self.symbol == '&'
    }

    pub fn wields_weapons(&self) -> bool {
        self.attacks.iter().any(|attack| attack.method == AttackMethod::Weapon)
    }

    /// The attack that answers a blow, if it has one.
    pub fn passive(&self) -> Option<&'static Attack> {
        self.attacks.iter().find(|attack| attack.method == AttackMethod::Passive)
    }

    /// The attacks that it makes of its own accord.
    pub fn active_attacks(&self) -> impl Iterator<Item = &'static Attack> + use<> {
        self.attacks.iter().filter(|attack| attack.method != AttackMethod::Passive)
    }

    /// What it has for a head and for feet, as messages name them.
    pub fn head_and_feet(&self) -> [&'static str; 2] {
        match self.symbol {
            'b' | 'j' => ["cerebral area", "lower pseudopods"],
            'F' => ["cap area", "roots"],
            'e' => ["body", "lower appendages"],
            'y' => ["beam", "beams"],
            'S' => ["head", "rear regions"],
            'u' => ["head", "rear hooves"],
            'd' | 'f' | 'r' | 'Y' => ["head", "rear paws"],
            'a' | 'x' | 'B' | 'q' | 'X' | ':' => ["head", "rear claws"],
            _ => ["head", "feet"],
        }
    }

    /// The level at which it is created at this depth, for a hero of this level (GEN-03).
    pub fn level_at(&self, depth: u8, hero_level: u8) -> u8 {
        let (base, depth, hero) = (i32::from(self.level), i32::from(depth), i32::from(hero_level));
        let for_depth = if depth < base { -1 } else { (depth - base) / 5 };
        let for_hero = (hero - base).max(0) / 4;
        (base + for_depth + for_hero).clamp(0, (3 * base / 2).min(49)) as u8
    }
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "MonsterAttack")]
#[non_exhaustive]
pub struct Attack {
    pub method: AttackMethod,
    /// A passive attack with a count of 0 rolls one die more than the monster has levels.
    pub dice: Dice,
    pub effect: AttackEffect,
}

named! {
    #[non_exhaustive]
    pub enum AttackMethod as "attack method" {
        Weapon "weapon",
        Claw "claw",
        Bite "bite",
        Kick "kick",
        Butt "butt",
        Touch "touch",
        Sting "sting",
        Hug "hug",
        Explode "explode",
        Passive "passive",
        Spell "spell",
    }
}

named! {
    #[non_exhaustive]
    pub enum AttackEffect as "attack effect" {
        Physical "physical",
        Fire "fire",
        Cold "cold",
        Shock "shock",
        Acid "acid",
        Poison "poison",
        Sleep "sleep",
        Paralyze "paralyze",
        Stun "stun",
        Blind "blind",
        Drain "drain",
        Stick "stick",
        Disease "disease",
        Heal "heal",
        Theft "theft",
        GoldTheft "gold_theft",
        AmuletTheft "amulet_theft",
    }
}

named! {
    pub enum Size as "size" {
        Tiny "tiny",
        Small "small",
        Medium "medium",
        Large "large",
        Huge "huge",
    }
}

named! {
    #[non_exhaustive]
    pub enum Flag as "monster flag" {
        /// Has hands, and is neither an animal nor mindless.
        UsesItems "uses_items",
        Animal "animal",
        Mindless "mindless",
        Eyeless "eyeless",
        Breathless "breathless",
        Flies "flies",
        PassesWalls "passes_walls",
        Regenerates "regenerates",
        SeesInvisible "sees_invisible",
        Teleports "teleports",
        Poisonous "poisonous",
        Acidic "acidic",
        ThickHide "thick_hide",
        Hostile "hostile",
        Peaceful "peaceful",
        Undead "undead",
        NoPolymorph "no_polymorph",
        Nasty "nasty",
        Wanders "wanders",
        Domestic "domestic",
        /// Shown by infravision.
        Warm "warm",
        NoCorpse "no_corpse",
        SmallGroups "small_groups",
        LargeGroups "large_groups",
        NoGenocide "no_genocide",
        /// There is only one, and it goes by its name.
        Unique "unique",
        /// It takes a saddle, and is strong enough to carry any load with its rider.
        Steed "steed",
    }
}
