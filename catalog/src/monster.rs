//! Species of monsters. Their rows are in `data/monsters.toml`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::effects::{MealEffect, Outfit};
use crate::{
    Appearance, Attack, AttackEffect, AttackMethod, Color, Dice, Feature, Flag, Race, Set, Size,
    Trait,
};

include!(concat!(env!("OUT_DIR"), "/monsters.rs"));

/// The facts about one species of monster.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Species {
    /// Its name, as messages give it.
    pub name: &'static str,
    /// The letter of its class, which is also how it is drawn.
    pub symbol: char,
    /// Its base level. One is created a little above or below that, by depth and the hero's level.
    pub level: u8,
    /// Its movement points a turn. An action costs 12.
    pub speed: u8,
    /// Its armor class without armor. Lower is harder to hit.
    pub ac: i8,
    /// Percent chance, before level, to resist a magical effect.
    pub magic_resistance: u8,
    /// Above 0 lawful, below 0 chaotic; -128 is unaligned.
    pub alignment: i8,
    /// How dangerous it counts as. Random generation picks by this.
    pub difficulty: u8,
    /// Its weight in random generation; 0 is never.
    pub frequency: u8,
    /// The weight of its corpse.
    pub weight: u16,
    /// The nutrition of its corpse.
    pub nutrition: u16,
    /// How big it is.
    pub size: Size,
    /// Its attacks, in the order in which it makes them.
    pub attacks: &'static [Attack],
    /// The yes-or-no facts about it.
    pub flags: Set<Flag>,
    /// What does it no harm.
    pub resists: Set<Trait>,
    /// What eating it may grant.
    pub conveys: Set<Trait>,
    /// The people that it belongs to, if a hero can be of them too.
    pub race: Option<Race>,
    /// For a zombie, mummy or vampire, the kind of the old corpse that it leaves.
    pub was: Option<MonsterKind>,
    /// The variant of NetHack that it comes from, if NetHack 3.6.7 does not have it.
    #[serde(skip)]
    pub variant: Option<&'static str>,
    /// The name that NetHack shows, where that is another species' name too.
    #[serde(skip)]
    pub shown_as: Option<&'static str>,
    /// The color in which NetHack draws it.
    #[serde(skip)]
    pub color: Color,
    /// The further yes-or-no facts about it.
    #[serde(skip)]
    pub features: Set<Feature>,
    /// The species that it becomes when it has gained enough levels.
    #[serde(skip)]
    pub grows_into: Option<MonsterKind>,
    /// Its hit points, where they do not follow from its level.
    #[serde(skip)]
    pub hit_points: Option<Dice>,
    /// The look of the potions that it may come out of.
    #[serde(skip)]
    pub haunts: Option<Appearance>,
    /// What a finished meal of it does, besides what it conveys.
    #[doc(hidden)]
    #[serde(skip)]
    pub when_eaten: Option<MealEffect>,
    /// What it is created with. Without this, one that uses weapons may get any common one.
    #[doc(hidden)]
    #[serde(skip)]
    pub gear: Option<Outfit>,
}

impl Species {
    /// Whether it has this flag.
    pub fn has(&self, flag: Flag) -> bool {
        self.flags.contains(flag)
    }

    /// Whether it has this feature.
    pub fn has_feature(&self, feature: Feature) -> bool {
        self.features.contains(feature)
    }

    /// Whether its touch heals a hero who has no weapon and no armor.
    pub fn is_nurse(&self) -> bool {
        self.attacks.iter().any(|attack| attack.effect == AttackEffect::Heal)
    }

    /// Whether it can keep a victim from moving away.
    pub fn can_hold(&self) -> bool {
        self.attacks.iter().any(|attack| {
            attack.method == AttackMethod::Hug
                || matches!(attack.effect, AttackEffect::Stick | AttackEffect::Wrap)
        })
    }

    /// Whether blessed weapons and holy water harm it.
    pub fn is_unholy(&self) -> bool {
        self.has(Flag::Undead) || self.symbol == '&'
    }

    /// Whether it has an attack that uses a weapon.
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

    /// The level at which it is created at this depth, for a hero of this level.
    pub fn level_at(&self, depth: u8, hero_level: u8) -> u8 {
        let (base, depth, hero) = (i32::from(self.level), i32::from(depth), i32::from(hero_level));
        let for_depth = if depth < base { -1 } else { (depth - base) / 5 };
        let for_hero = (hero - base).max(0) / 4;
        (base + for_depth + for_hero).clamp(0, (3 * base / 2).min(49)) as u8
    }
}
