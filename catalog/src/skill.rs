//! What the hero can get better at.

named! {
    /// Something that the hero gets better at by practice. Similar weapons share one skill.
    #[non_exhaustive]
    pub enum Skill as "skill" {
        /// Fighting with no weapon.
        BareHands "bare_hands",
        /// Fighting with a dagger.
        Dagger "dagger",
        /// Fighting with a knife.
        Knife "knife",
        /// Fighting with an axe.
        Axe "axe",
        /// Fighting with a short sword.
        ShortSword "short_sword",
        /// Fighting with a scimitar.
        Scimitar "scimitar",
        /// Fighting with a broadsword.
        Broadsword "broadsword",
        /// Fighting with a long sword.
        LongSword "long_sword",
        /// Fighting with a two-handed sword.
        TwoHandedSword "two_handed_sword",
        /// Fighting with a spear.
        Spear "spear",
        /// Fighting with a club.
        Club "club",
        /// Fighting with a mace.
        Mace "mace",
        /// Fighting with a flail.
        Flail "flail",
        /// Fighting with a quarterstaff.
        Quarterstaff "quarterstaff",
        /// Fighting with a dart.
        Dart "dart",
        /// Fighting with a bow.
        Bow "bow",
        /// Fighting with a crossbow.
        Crossbow "crossbow",
        /// Fighting with a sling.
        Sling "sling",
        /// Fighting with a pick-axe.
        PickAxe "pick_axe",
        /// Fighting with a unicorn horn.
        UnicornHorn "unicorn_horn",
        /// Saddling, mounting and fighting from a steed.
        Riding "riding",
        /// Casting attack spells.
        AttackSpells "attack_spells",
        /// Casting healing spells.
        HealingSpells "healing_spells",
        /// Casting escape spells.
        EscapeSpells "escape_spells",

        [other games]
        /// Fighting with a saber.
        Saber "saber",
        /// Fighting with a morning star.
        MorningStar "morning_star",
        /// Fighting with a hammer.
        Hammer "hammer",
        /// Fighting with a polearm.
        Polearm "polearm",
        /// Fighting with a trident.
        Trident "trident",
        /// Fighting with a lance.
        Lance "lance",
        /// Fighting with a shuriken.
        Shuriken "shuriken",
        /// Fighting with a boomerang.
        Boomerang "boomerang",
        /// Fighting with a whip.
        Whip "whip",
        /// Casting divination spells.
        DivinationSpells "divination_spells",
        /// Casting enchantment spells.
        EnchantmentSpells "enchantment_spells",
        /// Casting clerical spells.
        ClericalSpells "clerical_spells",
        /// Casting matter spells.
        MatterSpells "matter_spells",
        /// Fighting with a weapon in each hand.
        TwoWeapons "two_weapons",
    }
}

named! {
    /// How good the hero is at a skill.
    pub enum Rank as "rank" {
        /// Untrained, which brings penalties.
        Unskilled "unskilled",
        /// Trained enough to have no penalty.
        Basic "basic",
        /// One step above basic.
        Skilled "skilled",
        /// The highest rank.
        Expert "expert",
    }
}
