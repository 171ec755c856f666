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
        [other games]
        /// Shocks and blinds what it hits.
        Lightning "lightning" => MagicSpec {
            name: "bolt of lightning", dice: Some(d(6, 6)),
            resisted_by: Some(Trait::ShockResistance), ..RAY
        },
        /// Kills what is alive.
        Death "death" => MagicSpec {
            name: "death ray", dice: None,
            resisted_by: Some(Trait::MagicResistance), ..RAY
        },
        /// Poisons what it hits. It is only ever breathed.
        PoisonGas "poison_gas" => MagicSpec {
            name: "blast of poison gas", dice: Some(d(4, 6)),
            resisted_by: Some(Trait::PoisonResistance), ..RAY
        },
        /// Burns with acid. It is only ever breathed.
        Acid "acid" => MagicSpec {
            name: "blast of acid", dice: Some(d(4, 6)),
            resisted_by: Some(Trait::AcidResistance), ..RAY
        },
        /// Destroys armor, or else its wearer. It is only ever breathed.
        Disintegration "disintegration" => MagicSpec {
            name: "blast of disintegration", dice: None,
            resisted_by: Some(Trait::DisintegrationResistance), ..RAY
        },
        /// Makes what it hits invisible.
        MakeInvisible "make_invisible" => MagicSpec { name: "beam", ..BEAM },
        /// Slows what it hits.
        SlowMonster "slow_monster" => MagicSpec { name: "beam", ..BEAM },
        /// Hastes what it hits.
        SpeedMonster "speed_monster" => MagicSpec { name: "beam", ..BEAM },
        /// Hurts the undead, and revives corpses.
        UndeadTurning "undead_turning" => MagicSpec { name: "beam", ..BEAM },
        /// Unlocks doors and boxes.
        Opening "opening" => MagicSpec { name: "beam", ..BEAM },
        /// Locks doors and boxes.
        Locking "locking" => MagicSpec { name: "beam", ..BEAM },
        /// Tells a monster's level, hit points and armor class.
        Probing "probing" => MagicSpec { name: "beam", ..BEAM },
        /// Takes a level from what it hits.
        DrainLife "drain_life" => MagicSpec { name: "beam", ..BEAM },
        /// Does nothing.
        Nothing "nothing" => MagicSpec { name: "beam", ..BEAM },
        /// Lights the squares around.
        Light "light" => MagicSpec { name: "spell", range: None, ..BEAM },
        /// Shows the secrets and traps in view.
        SecretDoorDetection "secret_door_detection" => MagicSpec { name: "spell", range: None, ..BEAM },
        /// Tells the hero's hidden traits.
        Enlightenment "enlightenment" => MagicSpec { name: "spell", range: None, ..BEAM },
        /// Grants a wish.
        Wishing "wishing" => MagicSpec { name: "spell", range: None, ..BEAM },
        /// An aimed effect that these tables do not describe.
        OtherAimed "other_aimed" => MagicSpec { name: "beam", ..BEAM },
        /// An effect that takes no aim, and that these tables do not describe.
        OtherUnaimed "other_unaimed" => MagicSpec { name: "spell", range: None, ..BEAM },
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
        [other games]
        /// The spell of dig.
        Dig "dig" => spell("dig", 5, Skill::MatterSpells, Magic::Digging),
        /// The spell of magic missile.
        MagicMissile "magic_missile" =>
            spell("magic missile", 2, Skill::AttackSpells, Magic::MagicMissile),
        /// The spell of fireball.
        Fireball "fireball" => spell("fireball", 4, Skill::AttackSpells, Magic::Fire),
        /// The spell of cone of cold.
        ConeOfCold "cone_of_cold" =>
            spell("cone of cold", 4, Skill::AttackSpells, Magic::Cold),
        /// The spell of sleep.
        Sleep "sleep" => spell("sleep", 1, Skill::EnchantmentSpells, Magic::Sleep),
        /// The spell of finger of death.
        FingerOfDeath "finger_of_death" =>
            spell("finger of death", 7, Skill::AttackSpells, Magic::Death),
        /// The spell of light.
        Light "light" => spell("light", 1, Skill::DivinationSpells, Magic::Light),
        /// The spell of detect monsters.
        DetectMonsters "detect_monsters" =>
            spell("detect monsters", 1, Skill::DivinationSpells, Magic::OtherUnaimed),
        /// The spell of knock.
        Knock "knock" => spell("knock", 1, Skill::MatterSpells, Magic::Opening),
        /// The spell of confuse monster.
        ConfuseMonster "confuse_monster" =>
            spell("confuse monster", 2, Skill::EnchantmentSpells, Magic::OtherAimed),
        /// The spell of cure blindness.
        CureBlindness "cure_blindness" =>
            spell("cure blindness", 2, Skill::HealingSpells, Magic::OtherAimed),
        /// The spell of drain life.
        DrainLife "drain_life" => spell("drain life", 2, Skill::AttackSpells, Magic::DrainLife),
        /// The spell of slow monster.
        SlowMonster "slow_monster" =>
            spell("slow monster", 2, Skill::EnchantmentSpells, Magic::SlowMonster),
        /// The spell of wizard lock.
        WizardLock "wizard_lock" => spell("wizard lock", 2, Skill::MatterSpells, Magic::Locking),
        /// The spell of create monster.
        CreateMonster "create_monster" =>
            spell("create monster", 2, Skill::ClericalSpells, Magic::CreateMonster),
        /// The spell of detect food.
        DetectFood "detect_food" =>
            spell("detect food", 2, Skill::DivinationSpells, Magic::OtherUnaimed),
        /// The spell of cause fear.
        CauseFear "cause_fear" =>
            spell("cause fear", 3, Skill::EnchantmentSpells, Magic::OtherUnaimed),
        /// The spell of clairvoyance.
        Clairvoyance "clairvoyance" =>
            spell("clairvoyance", 3, Skill::DivinationSpells, Magic::OtherUnaimed),
        /// The spell of cure sickness.
        CureSickness "cure_sickness" =>
            spell("cure sickness", 3, Skill::HealingSpells, Magic::OtherUnaimed),
        /// The spell of charm monster.
        CharmMonster "charm_monster" =>
            spell("charm monster", 3, Skill::EnchantmentSpells, Magic::OtherAimed),
        /// The spell of haste self.
        HasteSelf "haste_self" => spell("haste self", 3, Skill::EscapeSpells, Magic::OtherUnaimed),
        /// The spell of detect unseen.
        DetectUnseen "detect_unseen" =>
            spell("detect unseen", 3, Skill::DivinationSpells, Magic::SecretDoorDetection),
        /// The spell of restore ability.
        RestoreAbility "restore_ability" =>
            spell("restore ability", 4, Skill::HealingSpells, Magic::OtherUnaimed),
        /// The spell of invisibility.
        Invisibility "invisibility" =>
            spell("invisibility", 4, Skill::EscapeSpells, Magic::OtherUnaimed),
        /// The spell of detect treasure.
        DetectTreasure "detect_treasure" =>
            spell("detect treasure", 4, Skill::DivinationSpells, Magic::OtherUnaimed),
        /// The spell of remove curse.
        RemoveCurse "remove_curse" =>
            spell("remove curse", 3, Skill::ClericalSpells, Magic::OtherUnaimed),
        /// The spell of magic mapping.
        MagicMapping "magic_mapping" =>
            spell("magic mapping", 5, Skill::DivinationSpells, Magic::OtherUnaimed),
        /// The spell of identify.
        Identify "identify" => spell("identify", 3, Skill::DivinationSpells, Magic::OtherUnaimed),
        /// The spell of turn undead.
        TurnUndead "turn_undead" =>
            spell("turn undead", 6, Skill::ClericalSpells, Magic::UndeadTurning),
        /// The spell of polymorph.
        Polymorph "polymorph" => spell("polymorph", 6, Skill::MatterSpells, Magic::Polymorph),
        /// The spell of teleport away.
        TeleportAway "teleport_away" =>
            spell("teleport away", 6, Skill::EscapeSpells, Magic::Teleportation),
        /// The spell of create familiar.
        CreateFamiliar "create_familiar" =>
            spell("create familiar", 6, Skill::ClericalSpells, Magic::OtherUnaimed),
        /// The spell of cancellation.
        Cancellation "cancellation" =>
            spell("cancellation", 7, Skill::MatterSpells, Magic::Cancellation),
        /// The spell of protection.
        Protection "protection" =>
            spell("protection", 1, Skill::ClericalSpells, Magic::OtherUnaimed),
        /// The spell of jumping.
        Jumping "jumping" => spell("jumping", 1, Skill::EscapeSpells, Magic::OtherAimed),
        /// The spell of stone to flesh.
        StoneToFlesh "stone_to_flesh" =>
            spell("stone to flesh", 3, Skill::HealingSpells, Magic::OtherAimed),
    }
}
