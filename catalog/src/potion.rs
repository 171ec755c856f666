//! What potions do.

named! {
    /// What a potion does to one who drinks it. The list is complete, so a match on it can be
    /// exhaustive.
    pub enum Potion as "potion" {
        /// Raises an attribute.
        GainAbility "gain_ability",
        /// Restores lowered attributes.
        RestoreAbility "restore_ability",
        /// Confuses.
        Confusion "confusion",
        /// Blinds.
        Blindness "blindness",
        /// Paralyzes.
        Paralysis "paralysis",
        /// Hastes.
        Speed "speed",
        /// Lifts the drinker off the floor.
        Levitation "levitation",
        /// Makes monsters and items look like others.
        Hallucination "hallucination",
        /// Makes the drinker invisible.
        Invisibility "invisibility",
        /// Shows invisible monsters.
        SeeInvisible "see_invisible",
        /// Heals a little.
        Healing "healing",
        /// Heals more than plain healing does.
        ExtraHealing "extra_healing",
        /// Raises the experience level.
        GainLevel "gain_level",
        /// Tells the drinker's hidden traits.
        Enlightenment "enlightenment",
        /// Shows the level's monsters.
        MonsterDetection "monster_detection",
        /// Shows the level's items.
        ObjectDetection "object_detection",
        /// Raises the energy for spells.
        GainEnergy "gain_energy",
        /// Puts the drinker to sleep.
        Sleeping "sleeping",
        /// Heals the most.
        FullHealing "full_healing",
        /// Changes the drinker's form.
        Polymorph "polymorph",
        /// Confuses, and feeds a little.
        Booze "booze",
        /// Poisons.
        Sickness "sickness",
        /// Feeds a little.
        FruitJuice "fruit_juice",
        /// Burns.
        Acid "acid",
        /// Does little, but can be lit.
        Oil "oil",
        /// Is holy if blessed, and unholy if cursed.
        Water "water",
    }
}
