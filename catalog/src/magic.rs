//! What wands and spells do.

use schemars::JsonSchema;
use serde::Serialize;

use crate::dice::d;
use crate::{Dice, Skill, Trait};

/// The facts about one magical effect.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MagicSpec {
    /// What messages call it.
    pub name: &'static str,
    /// The least and the most squares that it reaches. Null if it is not aimed.
    pub range: Option<[u8; 2]>,
    /// A ray shows and bounces; a beam does neither.
    pub ray: bool,
    /// Its damage, its healing or its turns of sleep.
    pub dice: Option<Dice>,
    /// The trait that makes a victim immune.
    pub resisted_by: Option<Trait>,
}

const BEAM: MagicSpec =
    MagicSpec { name: "", range: Some([6, 13]), ray: false, dice: None, resisted_by: None };
const RAY: MagicSpec = MagicSpec { range: Some([7, 13]), ray: true, ..BEAM };

named! {
    /// What a wand or a spell does. It dereferences to its row.
    #[non_exhaustive]
    pub enum Magic as "magic": MagicSpec {
        /// Takes the magic out of monsters and items.
        Cancellation "cancellation" => MagicSpec { name: "beam", ..BEAM },
        /// Changes the form of what it hits.
        Polymorph "polymorph" => MagicSpec { name: "beam", ..BEAM },
        /// Teleports what it hits.
        Teleportation "teleportation" => MagicSpec { name: "beam", ..BEAM },
        /// Deals a blow.
        Striking "striking" => MagicSpec {
            name: "force bolt", dice: Some(d(2, 12)),
            resisted_by: Some(Trait::MagicResistance), ..BEAM
        },
        /// Puts what it hits to sleep.
        Sleep "sleep" => MagicSpec {
            name: "ray of sleep", dice: Some(d(6, 25)),
            resisted_by: Some(Trait::SleepResistance), ..RAY
        },
        /// Deals magical damage.
        MagicMissile "magic_missile" => MagicSpec {
            name: "magic missile", dice: Some(d(2, 6)),
            resisted_by: Some(Trait::MagicResistance), ..RAY
        },
        /// Burns what it hits.
        Fire "fire" => MagicSpec {
            name: "ray of fire", dice: Some(d(6, 6)),
            resisted_by: Some(Trait::FireResistance), ..RAY
        },
        /// Freezes what it hits.
        Cold "cold" => MagicSpec {
            name: "ray of cold", dice: Some(d(6, 6)),
            resisted_by: Some(Trait::ColdResistance), ..RAY
        },
        /// Digs through rock or the floor.
        Digging "digging" => MagicSpec { name: "beam", ..BEAM },
        /// Creates a monster nearby.
        CreateMonster "create_monster" => MagicSpec { name: "summons", range: None, ..BEAM },
        /// Heals a little.
        Healing "healing" => MagicSpec { name: "beam", dice: Some(d(6, 4)), ..BEAM },
        /// Heals more, and ends blindness.
        ExtraHealing "extra_healing" => MagicSpec { name: "beam", dice: Some(d(6, 8)), ..BEAM },
        /// Lifts the caster off the floor.
        Levitation "levitation" => MagicSpec { name: "lift", range: None, ..BEAM },
    }
}

/// The facts about one spell.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpellSpec {
    /// Its name, as messages give it.
    pub name: &'static str,
    /// Its level. A higher one is harder to cast.
    pub level: u8,
    /// What casting it costs. A failure costs half.
    pub energy: u8,
    /// The skill that it uses.
    pub school: Skill,
    /// What it does.
    pub magic: Magic,
}

const fn spell(name: &'static str, level: u8, school: Skill, magic: Magic) -> SpellSpec {
    SpellSpec { name, level, energy: 5 * level, school, magic }
}

named! {
    /// A spell that the hero can learn. It dereferences to its row.
    #[non_exhaustive]
    pub enum Spell as "spell": SpellSpec {
        /// Deals a blow along a line.
        ForceBolt "force_bolt" => spell("force bolt", 1, Skill::AttackSpells, Magic::Striking),
        /// Heals the caster or a monster a little.
        Healing "healing" => spell("healing", 1, Skill::HealingSpells, Magic::Healing),
        /// Heals more, and ends blindness.
        ExtraHealing "extra_healing" =>
            spell("extra healing", 3, Skill::HealingSpells, Magic::ExtraHealing),
        /// Lifts the caster off the floor.
        Levitation "levitation" => spell("levitation", 4, Skill::EscapeSpells, Magic::Levitation),
    }
}
