named! {
    /// A lasting property of a creature, inborn, earned or lent by something worn.
    #[non_exhaustive]
    pub enum Trait as "trait" {
        FireResistance "fire_resistance",
        ColdResistance "cold_resistance",
        SleepResistance "sleep_resistance",
        DisintegrationResistance "disintegration_resistance",
        ShockResistance "shock_resistance",
        PoisonResistance "poison_resistance",
        AcidResistance "acid_resistance",
        StoningResistance "stoning_resistance",
        MagicResistance "magic_resistance",
        FreeAction "free_action",
        HalfPhysicalDamage "half_physical_damage",
        Levitation "levitation",
        Fast "fast",
        VeryFast "very_fast",
        Stealth "stealth",
        Searching "searching",
        Infravision "infravision",
        Telepathy "telepathy",
        SeeInvisible "see_invisible",
        Invisibility "invisibility",
        Regeneration "regeneration",
        SlowDigestion "slow_digestion",
        Hunger "hunger",
        SustainAbility "sustain_ability",
        AggravateMonster "aggravate_monster",
        Conflict "conflict",
        Teleportation "teleportation",
    }
}
