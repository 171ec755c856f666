//! The pieces of the engine's behavior that a row can choose.
//!
//! These enums are exhaustive on purpose: a new variant does not compile until the engine handles
//! it. They will grow, so they are no part of the crate's stable interface.

/// What reading a scroll does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scroll {
    /// Identifies items in the pack.
    Identify,
    /// Uncurses items.
    RemoveCurse,
    /// Teleports the reader.
    Teleportation,
    /// Wipes out a species.
    Genocide,
    /// Maps the level.
    MagicMapping,
    /// Creates a monster next to the reader.
    CreateMonster,
    /// Raises the enchantment of a piece of armor.
    EnchantArmor,
    /// Raises the enchantment of the wielded weapon.
    EnchantWeapon,
    /// Destroys a piece of armor.
    DestroyArmor,
    /// Makes the reader's next blows confuse.
    ConfuseMonster,
    /// Scares the monsters in sight, and protects one who stands on it.
    ScareMonster,
    /// Tames the monsters next to the reader.
    Taming,
    /// Lights the squares around the reader.
    Light,
    /// Shows the level's gold.
    GoldDetection,
    /// Shows the level's food.
    FoodDetection,
    /// Makes the reader forget the map.
    Amnesia,
    /// Burns the reader and all who are adjacent.
    Fire,
    /// Drops boulders.
    Earth,
    /// Chains the reader to an iron ball.
    Punishment,
    /// Recharges a wand or a tool.
    Charging,
    /// Poisons an area.
    StinkingCloud,
    /// Does nothing, and is not used up.
    BlankPaper,
}

/// What applying an item does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolUse {
    /// Makes a tin of a corpse.
    Tinning,
    /// May end the hero's ailments.
    Curing,
    /// Lights it, or puts it out.
    Lighting,
    /// Tells a creature's level, hit points and armor class.
    Listening,
    /// Puts it on a steed.
    Saddling,
    /// Digs through rock or the floor.
    Digging,
    /// Blinds a monster.
    Flashing,
    /// Unlocks a door.
    Unlocking,
    /// Creates a monster.
    Conjuring,
    /// Shows a monster its own face.
    Mirroring,
    /// Wakes the monsters nearby.
    Noise,
    /// Brings pets to the hero's side.
    CallingPets,
    /// Puts the monsters nearby to sleep.
    Lulling,
    /// Tames the monsters nearby.
    Charming,
    /// Sends out a ray of its `magic`.
    Blowing,
    /// Gives food or a potion.
    Providing,
    /// Makes a potion of extra healing, for three charges.
    Brewing,
}

/// What a worn item's enchantment is added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bonus {
    /// It is taken off the armor class.
    Protection,
    /// The roll to hit.
    Accuracy,
    /// The damage of a blow.
    Damage,
    /// Strength.
    Strength,
    /// Dexterity.
    Dexterity,
    /// Constitution.
    Constitution,
    /// Charisma.
    Charisma,
    /// Intelligence and wisdom.
    Wits,
}

/// What a finished meal does to the hero, besides nourishing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MealEffect {
    /// Ends blindness.
    CureBlindness,
    /// Restores all hit points.
    FullHealing,
    /// Raises the experience level.
    GainLevel,
    /// Ends lycanthropy.
    CureLycanthropy,
    /// Ends sickness and nausea.
    CureSickness,
    /// Raises strength, heals, and mends wounded legs.
    Invigorate,
}

/// What a new monster is given. All but `Nothing` may also get potions, scrolls and wands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outfit {
    /// No item at all.
    Nothing,
    /// No weapon and no armor.
    NoWeapon,
    /// Sometimes darts.
    Darts,
    /// Perhaps an orcish helm, and perhaps an orcish dagger.
    OrcishDagger,
    /// Perhaps an orcish helm, and perhaps an orcish dagger or a scimitar.
    OrcishBlade,
    /// A dwarf's cloak and shoes, with arms or a pick-axe.
    Mining,
    /// A club, or rarely a battle-axe.
    Club,
    /// A club, or less rarely a battle-axe.
    ClubOrAxe,
    /// A soldier's weapon and armor, and seldom anything else.
    Uniform,
    /// A key, wands and healing potions.
    Shopkeeping,
}
