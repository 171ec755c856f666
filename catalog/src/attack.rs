//! The attacks of monsters.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Dice;

/// One of the attacks that a monster makes in an action.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "MonsterAttack")]
#[non_exhaustive]
pub struct Attack {
    /// How it reaches the victim.
    pub method: AttackMethod,
    /// Its damage, or for some effects their duration. A passive attack with a count of 0 rolls one
    /// die more than the monster has levels.
    pub dice: Dice,
    /// What it does to the victim.
    pub effect: AttackEffect,
}

named! {
    /// How an attack reaches its victim.
    #[non_exhaustive]
    pub enum AttackMethod as "attack method" {
        /// A blow that adds the damage of a wielded weapon.
        Weapon "weapon",
        /// A blow with a claw or a bare hand.
        Claw "claw",
        /// A blow with the teeth.
        Bite "bite",
        /// A blow with a foot.
        Kick "kick",
        /// A blow with the head or horns.
        Butt "butt",
        /// Mere contact.
        Touch "touch",
        /// A stab with a sting.
        Sting "sting",
        /// A grab, which may hold the victim.
        Hug "hug",
        /// The monster blows up next to the victim, and dies.
        Explode "explode",
        /// An answer to being struck in melee.
        Passive "passive",
        /// A cast spell.
        Spell "spell",

        [other games]
        /// A ray, breathed along a line.
        Breath "breath",
        /// A blast when the monster is killed.
        DeathBurst "death_burst",
        /// The monster swallows the victim.
        Engulf "engulf",
        /// A look, which works if each sees the other.
        Gaze "gaze",
        /// Venom, spat along a line.
        Spit "spit",
        /// A blow with a tentacle.
        Tentacle "tentacle",
    }
}

named! {
    /// What an attack does when it hits.
    #[non_exhaustive]
    pub enum AttackEffect as "attack effect" {
        /// Plain damage.
        Physical "physical",
        /// Burns.
        Fire "fire",
        /// Freezes.
        Cold "cold",
        /// Electrocutes.
        Shock "shock",
        /// Burns with acid.
        Acid "acid",
        /// Poisons, which may cost strength.
        Poison "poison",
        /// Puts the victim to sleep.
        Sleep "sleep",
        /// Paralyzes.
        Paralyze "paralyze",
        /// Stuns.
        Stun "stun",
        /// Blinds.
        Blind "blind",
        /// Takes an experience level.
        Drain "drain",
        /// Holds the victim in place.
        Stick "stick",
        /// Gives a deadly illness.
        Disease "disease",
        /// Heals a victim who has no weapon and no armor.
        Heal "heal",
        /// Charms the victim into giving up an item.
        Theft "theft",
        /// Steals gold.
        GoldTheft "gold_theft",
        /// Steals the Amulet of Yendor.
        AmuletTheft "amulet_theft",

        [other games]
        /// Confuses.
        Confuse "confuse",
        /// Corrodes armor or a weapon.
        Corrode "corrode",
        /// The deadly touch of Death.
        Death "death",
        /// Digests a swallowed victim.
        Digest "digest",
        /// Lowers the enchantment of an item.
        Disenchant "disenchant",
        /// Destroys the victim or a piece of armor.
        Disintegrate "disintegrate",
        /// Takes the energy for spells.
        DrainEnergy "drain_energy",
        /// Lowers intelligence, and causes amnesia.
        EatBrain "eat_brain",
        /// The starving touch of Famine.
        Famine "famine",
        /// Causes hallucination.
        Hallucinate "hallucinate",
        /// Holds the victim aloft for a long time.
        Levitate "levitate",
        /// Turns the victim into a werecreature.
        Lycanthropy "lycanthropy",
        /// A random spell of a wizard's.
        MageSpell "mage_spell",
        /// Damage that magic resistance stops.
        MagicMissile "magic_missile",
        /// The sickening touch of Pestilence.
        Pestilence "pestilence",
        /// Turns the victim to stone.
        Petrify "petrify",
        /// Poisons, which may cost constitution.
        PoisonCon "poison_con",
        /// Poisons, which may cost dexterity.
        PoisonDex "poison_dex",
        /// A random spell of a priest's.
        PriestSpell "priest_spell",
        /// A breath of a random element.
        RandomBreath "random_breath",
        /// Rots organic armor.
        Rot "rot",
        /// Rusts iron armor or a weapon.
        Rust "rust",
        /// Strips the victim, and then gives or takes something.
        Seduce "seduce",
        /// Turns the victim into green slime.
        Slime "slime",
        /// Takes the victim's speed.
        Slow "slow",
        /// Grabs an item and runs.
        Snatch "snatch",
        /// Teleports the victim.
        Teleport "teleport",
        /// Takes one of the victim's traits.
        TraitTheft "trait_theft",
        /// Wounds a leg.
        WoundLegs "wound_legs",
        /// Holds the victim, and drowns one who is by water.
        Wrap "wrap",
    }
}
