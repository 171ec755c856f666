//! What wands and spells do (TAB-13, TAB-17).

use schemars::JsonSchema;
use serde::Serialize;

use crate::dice::d;
use crate::{Dice, Skill, Trait};

#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MagicSpec {
    pub name: &'static str,
    /// The least and the most squares that it reaches. Null if it is not aimed.
    pub range: Option<[u8; 2]>,
    /// A ray shows and bounces; a beam does neither.
    pub ray: bool,
    /// Its damage, its healing or its turns of sleep.
    pub dice: Option<Dice>,
    pub resisted_by: Option<Trait>,
}

const BEAM: MagicSpec =
    MagicSpec { name: "", range: Some([6, 13]), ray: false, dice: None, resisted_by: None };
const RAY: MagicSpec = MagicSpec { range: Some([7, 13]), ray: true, ..BEAM };

named! {
    #[non_exhaustive]
    pub enum Magic as "magic": MagicSpec {
        Cancellation "cancellation" => MagicSpec { name: "beam", ..BEAM },
        Polymorph "polymorph" => MagicSpec { name: "beam", ..BEAM },
        Teleportation "teleportation" => MagicSpec { name: "beam", ..BEAM },
        Striking "striking" => MagicSpec {
            name: "force bolt", dice: Some(d(2, 12)),
            resisted_by: Some(Trait::MagicResistance), ..BEAM
        },
        Sleep "sleep" => MagicSpec {
            name: "ray of sleep", dice: Some(d(6, 25)),
            resisted_by: Some(Trait::SleepResistance), ..RAY
        },
        MagicMissile "magic_missile" => MagicSpec {
            name: "magic missile", dice: Some(d(2, 6)),
            resisted_by: Some(Trait::MagicResistance), ..RAY
        },
        Fire "fire" => MagicSpec {
            name: "ray of fire", dice: Some(d(6, 6)),
            resisted_by: Some(Trait::FireResistance), ..RAY
        },
        Cold "cold" => MagicSpec {
            name: "ray of cold", dice: Some(d(6, 6)),
            resisted_by: Some(Trait::ColdResistance), ..RAY
        },
        Digging "digging" => MagicSpec { name: "beam", ..BEAM },
        CreateMonster "create_monster" => MagicSpec { name: "summons", range: None, ..BEAM },
        Healing "healing" => MagicSpec { name: "beam", dice: Some(d(6, 4)), ..BEAM },
        ExtraHealing "extra_healing" => MagicSpec { name: "beam", dice: Some(d(6, 8)), ..BEAM },
        Levitation "levitation" => MagicSpec { name: "lift", range: None, ..BEAM },
    }
}

#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpellSpec {
    pub name: &'static str,
    pub level: u8,
    /// What casting it costs. A failure costs half.
    pub energy: u8,
    pub school: Skill,
    pub magic: Magic,
}

const fn spell(name: &'static str, level: u8, school: Skill, magic: Magic) -> SpellSpec {
    SpellSpec { name, level, energy: 5 * level, school, magic }
}

named! {
    #[non_exhaustive]
    pub enum Spell as "spell": SpellSpec {
        ForceBolt "force_bolt" => spell("force bolt", 1, Skill::AttackSpells, Magic::Striking),
        Healing "healing" => spell("healing", 1, Skill::HealingSpells, Magic::Healing),
        ExtraHealing "extra_healing" =>
            spell("extra healing", 3, Skill::HealingSpells, Magic::ExtraHealing),
        Levitation "levitation" => spell("levitation", 4, Skill::EscapeSpells, Magic::Levitation),
    }
}
