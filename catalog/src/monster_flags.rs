//! The yes-or-no facts about a species.

named! {
    /// A fact about a species that the `catalog` reply lists. [`Feature`] has the others.
    #[non_exhaustive]
    pub enum Flag as "monster flag" {
        /// It has hands, and is neither an animal nor mindless.
        UsesItems "uses_items",
        /// It has a mind, but neither carries nor uses items.
        Animal "animal",
        /// It has no mind for telepathy to sense.
        Mindless "mindless",
        /// It has no eyes.
        Eyeless "eyeless",
        /// It does not breathe.
        Breathless "breathless",
        /// It passes over water, lava and traps in the floor.
        Flies "flies",
        /// It moves through rock and walls.
        PassesWalls "passes_walls",
        /// It heals every turn.
        Regenerates "regenerates",
        /// It sees an invisible hero.
        SeesInvisible "sees_invisible",
        /// It can teleport.
        Teleports "teleports",
        /// Its meat is poisonous.
        Poisonous "poisonous",
        /// Its meat is acidic.
        Acidic "acidic",
        /// Its hide is hard to pierce.
        ThickHide "thick_hide",
        /// It is always created hostile.
        Hostile "hostile",
        /// It is always created peaceful.
        Peaceful "peaceful",
        /// Blessed weapons and holy water harm it.
        Undead "undead",
        /// Nothing can polymorph into it.
        NoPolymorph "no_polymorph",
        /// It gives more experience than its level would.
        Nasty "nasty",
        /// It sometimes takes a random step.
        Wanders "wanders",
        /// Thrown food tames it.
        Domestic "domestic",
        /// Infravision shows it.
        Warm "warm",
        /// It leaves no corpse of its own kind.
        NoCorpse "no_corpse",
        /// It may come with a few others of its kind.
        SmallGroups "small_groups",
        /// It comes with many others of its kind.
        LargeGroups "large_groups",
        /// Genocide cannot wipe it out.
        NoGenocide "no_genocide",
        /// There is only one, and it goes by its name.
        Unique "unique",
        /// It takes a saddle, and is strong enough to carry any load with its rider.
        Steed "steed",
    }
}

named! {
    /// A further fact about a species' body, habits or birth in NetHack 3.6.7. The small game
    /// acts on only some of these.
    #[non_exhaustive]
    pub enum Feature as "monster feature" {
        /// It leaves a corpse every time, though it is not large.
        AlwaysLeavesCorpse "always_leaves_corpse",
        /// It flows under doors.
        Amorphous "amorphous",
        /// It can live under water.
        Amphibious "amphibious",
        /// It never picks anything up.
        CannotPickUp "cannot_pick_up",
        /// It eats meat.
        Carnivore "carnivore",
        /// It holds on to the ceiling.
        Clings "clings",
        /// It picks up weapons, armor, gems and food.
        Collects "collects",
        /// Eating it may raise strength.
        ConveysStrength "conveys_strength",
        /// It exists only to name the corpses of zombies and mummies.
        CorpseStandIn "corpse_stand_in",
        /// It hunts for the Amulet of Yendor.
        CovetsAmulet "covets_amulet",
        /// It hunts for the Bell of Opening.
        CovetsBell "covets_bell",
        /// It hunts for the Book of the Dead.
        CovetsBook "covets_book",
        /// It hunts for the Candelabrum of Invocation.
        CovetsCandelabrum "covets_candelabrum",
        /// It hunts for the artifact of the hero's quest.
        CovetsQuestArtifact "covets_quest_artifact",
        /// The first bite of its meat kills.
        DeadlyToEat "deadly_to_eat",
        /// It is a major demon.
        Demon "demon",
        /// It swaps places with monsters in its way.
        DisplacesMonsters "displaces_monsters",
        /// It eats metal items.
        EatsMetal "eats_metal",
        /// It is always female.
        Female "female",
        /// It hovers above the floor.
        Floats "floats",
        /// It is generated only in Gehennom.
        GehennomOnly "gehennom_only",
        /// It is one of the giants.
        Giant "giant",
        /// It is a size bigger than other huge monsters.
        Gigantic "gigantic",
        /// It gives light.
        Glows "glows",
        /// It may grant a wish to one who frees it from a bottle.
        GrantsWishes "grants_wishes",
        /// It picks up gold.
        Greedy "greedy",
        /// Healing potions sicken it, and sickness does not.
        HarmedByHealing "harmed_by_healing",
        /// It has no head.
        Headless "headless",
        /// It eats plants.
        Herbivore "herbivore",
        /// It hides on the ceiling, or takes a disguise.
        Hides "hides",
        /// It hides under items on the floor.
        HidesUnderObjects "hides_under_objects",
        /// It has a human shape.
        Humanoid "humanoid",
        /// Elbereth does not scare it. No monster of class `@` is scared either.
        IgnoresElbereth "ignores_elbereth",
        /// It sees warm creatures in the dark.
        Infravision "infravision",
        /// It is born invisible.
        Invisible "invisible",
        /// It runs a shop.
        KeepsShop "keeps_shop",
        /// It lays eggs.
        LaysEggs "lays_eggs",
        /// It picks up gems and glass.
        LikesGems "likes_gems",
        /// It picks up magical items.
        LikesMagic "likes_magic",
        /// It is of the middle rank of its people.
        Lord "lord",
        /// It changes between a human and an animal.
        Lycanthrope "lycanthrope",
        /// It is always male.
        Male "male",
        /// It is a soldier or a guard.
        Mercenary "mercenary",
        /// It serves a god.
        Minion "minion",
        /// It tunnels only with a pick.
        NeedsPick "needs_pick",
        /// It has no sex.
        Neuter "neuter",
        /// It is never generated in Gehennom.
        NeverInGehennom "never_in_gehennom",
        /// Its corpse stays fresh.
        NeverRots "never_rots",
        /// It neither moves nor attacks diagonally.
        NoDiagonals "no_diagonals",
        /// It has no hands.
        NoHands "no_hands",
        /// It has no limbs.
        NoLimbs "no_limbs",
        /// It is never generated at random.
        NotRandom "not_random",
        /// Its passive paralysis needs the eyes of both to meet.
        ParalyzesByGaze "paralyzes_by_gaze",
        /// Touching it with bare skin turns one to stone.
        PetrifiesOnTouch "petrifies_on_touch",
        /// It is of the highest rank of its people.
        Prince "prince",
        /// Its name takes no article.
        ProperName "proper_name",
        /// It is created a level higher for each time that it has been killed.
        ReturnsStronger "returns_stronger",
        /// Its corpse rises again.
        Revives "revives",
        /// It has a snake's body.
        Serpentine "serpentine",
        /// It changes its form.
        Shapeshifter "shapeshifter",
        /// It follows the hero to another level.
        Stalks "stalks",
        /// Its genocide kills a hero of its race.
        StandsForRace "stands_for_race",
        /// It carries more, and can wield two-handed weapons.
        Strong "strong",
        /// It moves through water.
        Swims "swims",
        /// It senses minds.
        Telepathic "telepathic",
        /// It chooses where it teleports to.
        TeleportControl "teleport_control",
        /// It picks up and throws boulders.
        ThrowsBoulders "throws_boulders",
        /// It digs through rock.
        Tunnels "tunnels",
        /// It has no solid body.
        Unsolid "unsolid",
        /// It stays put until the hero comes near.
        WaitsUntilApproached "waits_until_approached",
        /// It stays put until it sees the hero.
        WaitsUntilSeesHero "waits_until_sees_hero",
        /// Webs do not hold it.
        WalksWebs "walks_webs",
    }
}
