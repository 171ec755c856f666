//! The lasting properties of creatures.

named! {
    /// A lasting property of a creature, inborn, earned or lent by something worn.
    #[non_exhaustive]
    pub enum Trait as "trait" {
        /// Fire does no harm.
        FireResistance "fire_resistance",
        /// Cold does no harm.
        ColdResistance "cold_resistance",
        /// Magical sleep has no effect.
        SleepResistance "sleep_resistance",
        /// Disintegration has no effect.
        DisintegrationResistance "disintegration_resistance",
        /// Electricity does no harm.
        ShockResistance "shock_resistance",
        /// Poison does no harm.
        PoisonResistance "poison_resistance",
        /// Acid does no harm.
        AcidResistance "acid_resistance",
        /// Nothing turns it to stone.
        StoningResistance "stoning_resistance",
        /// Magic missiles and force bolts do no harm.
        MagicResistance "magic_resistance",
        /// Paralysis has no effect.
        FreeAction "free_action",
        /// Physical damage is halved.
        HalfPhysicalDamage "half_physical_damage",
        /// It floats above the floor.
        Levitation "levitation",
        /// It sometimes gets an extra action.
        Fast "fast",
        /// It often gets an extra action.
        VeryFast "very_fast",
        /// Sleeping monsters do not notice it.
        Stealth "stealth",
        /// It searches without spending an action.
        Searching "searching",
        /// It sees warm creatures in the dark.
        Infravision "infravision",
        /// It senses minds while blind.
        Telepathy "telepathy",
        /// It sees invisible monsters.
        SeeInvisible "see_invisible",
        /// Most monsters cannot see it.
        Invisibility "invisibility",
        /// It heals every turn, and gets hungry faster.
        Regeneration "regeneration",
        /// It hardly gets hungry.
        SlowDigestion "slow_digestion",
        /// It gets hungry faster.
        Hunger "hunger",
        /// Its attributes do not change.
        SustainAbility "sustain_ability",
        /// Sleeping monsters notice it more readily.
        AggravateMonster "aggravate_monster",
        /// Monsters near it fight each other.
        Conflict "conflict",
        /// It teleports at random now and then.
        Teleportation "teleportation",
        /// It chooses where it teleports to.
        TeleportControl "teleport_control",
        /// It changes form at random now and then.
        Polymorphing "polymorphing",
        /// It chooses its new form.
        PolymorphControl "polymorph_control",
        /// It senses dangerous monsters nearby.
        Warning "warning",

        [other games]
        /// Its charisma is changed by a ring.
        Adornment "adornment",
        /// It maps its surroundings now and then.
        Clairvoyance "clairvoyance",
        /// Monsters see it on a wrong square.
        Displacement "displacement",
        /// It trips now and then.
        Fumbling "fumbling",
        /// It can jump.
        Jumping "jumping",
        /// It comes back from death once.
        LifeSaving "life_saving",
        /// It cannot drown or choke.
        MagicalBreathing "magical_breathing",
        /// It is warded against the special effects of attacks.
        Protection "protection",
        /// Monsters near it keep their own shape.
        ProtectionFromShapeChangers "protection_from_shape_changers",
        /// Rays bounce off it.
        Reflection "reflection",
        /// It falls asleep now and then.
        RestfulSleep "restful_sleep",
        /// It is being strangled.
        Strangulation "strangulation",
        /// It cannot change form.
        Unchanging "unchanging",
        /// It walks on water.
        WaterWalking "water_walking",
    }
}
