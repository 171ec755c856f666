//! The fixed messages, each under a stable name that a bot can match on.

use quaff_catalog::named;

use super::worded::{Text, worded};

worded! {
    /// A message about the hero that needs no fields.
    #[non_exhaustive]
    pub enum Notice as "notice": Text {
        PeculiarFeeling "peculiar_feeling" =>
            Text("You have a peculiar feeling for a moment, then it passes."),
        NormalFeeling "normal_feeling" =>
            Text("You have a normal feeling for a moment, then it passes."),
        Stiffened "stiffened" => Text("You stiffen momentarily."),
        SomethingHolds "something_holds" => Text("Something seems to be holding you."),
        LevitationWaning "levitation_waning" => Text("You sink a little in the air."),
        LevitationFailing "levitation_failing" => Text("You wobble; you will soon be down."),
        Yawned "yawned" => Text("You stifle a yawn."),
        Vision "vision" => Text("Colors swim before you for an instant."),
        Flickered "flickered" => Text("Your body fades from view for an instant."),
        BlandTaste "bland_taste" => Text("It tastes of nothing much."),
        FruityTaste "fruity_taste" => Text("It tastes of fruit."),
        FieryTaste "fiery_taste" => Text("It is strong drink."),
        OilyTaste "oily_taste" => Text("It coats your throat with oil."),
        FoulTaste "foul_taste" => Text("It tastes vile."),
        Refreshed "refreshed" => Text("A warm glow runs through you."),
        Awe "awe" => Text("A deep calm fills you."),
        Dread "dread" => Text("A chill of dread comes over you."),
        Enlightened "enlightened" => Text("You see yourself as you truly are."),
        SensedMonsters "sensed_monsters" => Text("You sense where the monsters are."),
        SensedObjects "sensed_objects" => Text("You sense where things lie."),
        Energized "energized" => Text("Magic surges within you."),
        Drained "drained" => Text("Your magic ebbs."),
        RoseThroughCeiling "rose_through_ceiling" => Text("You drift up through the ceiling."),
        Teleported "teleported" => Text("You are suddenly somewhere else."),
        Recoiled "recoiled" => Text("The throw pushes you backward."),
        ThinAir "thin_air" => Text("You strike at nothing."),
        SkillAdvanced "skill_advanced" => Text("Practice has made you more skilled."),
        DoorOpened "door_opened" => Text("The door swings open."),
        DoorClosed "door_closed" => Text("The door swings shut."),
        DoorBroken "door_broken" => Text("The door gives way under your kick."),
        FoundDoor "found_door" => Text("You discover a secret door."),
        FoundPassage "found_passage" => Text("You discover a secret passage."),
        AvoidedTrap "avoided_trap" => Text("You step around the trap."),
        Struggled "struggled" => Text("You struggle, but are still stuck."),
        FellInWater "fell_in_water" => Text("You plunge into the water."),
        CrawledOut "crawled_out" => Text("You scramble onto dry land."),
        Splash "splash" => Text("Something sinks out of sight."),
        Stuffed "stuffed" => Text("You can hardly swallow any more."),
        BadFood "bad_food" => Text("That food has gone off."),
        Vomited "vomited" => Text("You throw up."),
        Cannibalism "cannibalism" => Text("You are eating your own kind."),
        Poisoned "poisoned" => Text("Poison courses through you."),
        Unaffected "unaffected" => Text("It does you no harm."),
        Remade "remade" => Text("Your body is made anew."),
        EmptyBottle "empty_bottle" => Text("The bottle turns out to be empty."),
        NothingHappens "nothing_happens" => Text("Nothing comes of it."),
        Blast "blast" => Text("The mixture blows up in your hands!"),
        Evaporated "evaporated" => Text("The mixture boils away."),
        CursesLifted "curses_lifted" => Text("Unseen hands loosen your gear."),
        Mapped "mapped" => Text("The lie of the level comes to you."),
        Dug "dug" => Text("The rock gives way."),
        DoorUnlocked "door_unlocked" => Text("The lock turns."),
        Flashed "flashed" => Text("Your camera flashes."),
        Declined "declined" => Text("You throw the tin away."),
        RottenTin "rotten_tin" => Text("What is in the tin has gone bad."),
        Tumbled "tumbled" => Text("You flail in the open air, and get nowhere."),
        Slipped "slipped" => Text("Your feet slide on the ice."),
        PushedBoulder "pushed_boulder" => Text("You heave the boulder onward."),
        BoulderSank "boulder_sank" => Text("The boulder drops in and fills the gap."),
        Squeak "squeak" => Text("A board squeaks under you."),
        SaddleSplashed "saddle_splashed" => Text("The saddle takes the splash."),
        EngravingErased "engraving_erased" => Text("The word fades from under your feet."),
        PrayerBegan "prayer_began" => Text("You begin to pray."),
        PrayerProtected "prayer_protected" => Text("A light surrounds you, and nothing can touch you."),
        GodPleased "god_pleased" => Text("Your god has heard you."),
        GodAngry "god_angry" => Text("Your god is angry."),
        WaterBlessed "water_blessed" => Text("The water on the altar shines."),
        FormRefused "form_refused" => Text("You cannot take that form."),
        HeldStill "held_still" => Text("You feel a tug, and choose to stay."),
        /// It stands in for the middle of a step that had more than 10,000 events.
        EventsLeftOut "events_left_out" => Text("Much more happens than can be told."),
        [other games]
        Welcome "welcome" => Text("The game greets you."),
        ItemsHere "items_here" => Text("You notice what lies here."),
        FeatureHere "feature_here" => Text("You notice what stands here."),
        EngravingHere "engraving_here" => Text("Something is written here."),
        Sound "sound" => Text("You hear something."),
        Omen "omen" => Text("You have a feeling about this place."),
        Interrupted "interrupted" => Text("You stop what you were doing."),
        Resumed "resumed" => Text("You go on with what you were doing."),
        Taste "taste" => Text("You notice how the food tastes."),
        SkillReady "skill_ready" => Text("You could now advance a skill."),
        LowHealth "low_health" => Text("You are close to death."),
        ShopGreeting "shop_greeting" => Text("A shopkeeper greets you."),
        PriceQuoted "price_quoted" => Text("You are told a price."),
        GearDamaged "gear_damaged" => Text("Something of yours is damaged."),
        TookStairs "took_stairs" => Text("You take the stairs."),
        Quivered "quivered" => Text("You ready something to fire."),
        Fortune "fortune" => Text("You read a saying."),
        Starving "starving" => Text("You need food at once."),
        OpeningTin "opening_tin" => Text("You work at the tin."),
        Calendar "calendar" => Text("The date bears on your luck."),
        Exercised "exercised" => Text("Your habits have told on your body or mind."),
        Guilt "guilt" => Text("You have acted against your alignment."),
        FullMoon "full_moon" => Text("The moon is full tonight, which is lucky."),
        NewMoon "new_moon" => Text("The moon is new tonight. Take care."),
        UnluckyDay "unlucky_day" => Text("It is Friday the 13th."),
        Feverish "feverish" => Text("A fever comes over you."),
        Purified "purified" => Text("The beast in you is gone."),
        LifeSaved "life_saved" => Text("Your amulet brings you back, and crumbles."),
        Slowed "slowed" => Text("You feel slower."),
        Weakened "weakened" => Text("You feel some power leave you."),
        ItemsCursed "items_cursed" => Text("A malign air settles on your pack."),
        Forgot "forgot" => Text("Your memories slip away."),
        HandsGlow "hands_glow" => Text("Your hands begin to tingle."),
        LightSpread "light_spread" => Text("Light spreads around you."),
        Darkness "darkness" => Text("Darkness gathers around you."),
        Shielded "shielded" => Text("A haze hardens around you."),
        Tripped "tripped" => Text("You trip."),
        DoorExploded "door_exploded" => Text("The door blows up."),
        Locked "locked" => Text("The lock clicks shut."),
        LockBroken "lock_broken" => Text("The lock breaks."),
        ContainerEmpty "container_empty" => Text("There is nothing in it."),
        Disarmed "disarmed" => Text("You disarm the trap."),
        NoTrapFound "no_trap_found" => Text("You find no trap."),
        FountainDried "fountain_dried" => Text("The fountain runs dry."),
        Gift "gift" => Text("You are given a gift."),
        OfferingTaken "offering_taken" => Text("Your offering goes up in flame."),
        AltarConverted "altar_converted" => Text("The altar now belongs to your god."),
        RobbedShop "robbed_shop" => Text("You have left without paying."),
        Paid "paid" => Text("You pay what you can."),
        Warned "warned" => Text("You are warned to stop."),
        EnteredRoom "entered_room" => Text("This is no ordinary room."),
        ClimbedLadder "climbed_ladder" => Text("You climb the ladder."),
        LampOut "lamp_out" => Text("Your light goes out."),
        UnseenMonster "unseen_monster" => Text("You sense something that you cannot see."),
        ThroneVanished "throne_vanished" => Text("The throne vanishes."),
    }
}

worded! {
    /// Why an accepted action came to nothing.
    #[non_exhaustive]
    pub enum Failure as "failure": Text {
        Blocked "blocked" => Text("Something solid is in the way."),
        Cursed "cursed" => Text("It will not come off; it is cursed."),
        Locked "locked" => Text("The door is locked."),
        DoorResists "door_resists" => Text("The door sticks."),
        NoDoor "no_door" => Text("You find no such door there."),
        NoControl "no_control" => Text("You cannot bring yourself down."),
        StillAloft "still_aloft" => Text("Something you wear keeps you aloft."),
        TooHeavy "too_heavy" => Text("You carry too much for that."),
        Held "held" => Text("You are held fast."),
        StayedInDungeon "stayed_in_dungeon" => Text("You hold on, rather than leave the dungeon."),
        PackFull "pack_full" => Text("Your pack has no free slot."),
        Gone "gone" => Text("It is no longer here."),
        NoAnswer "no_answer" => Text("You get no answer."),
        NoCharges "no_charges" => Text("It is used up."),
        NoSteed "no_steed" => Text("There is nothing there to ride."),
        SteedResists "steed_resists" => Text("The steed will not have it."),
        NotForSale "not_for_sale" => Text("The deal is off."),
        TinResists "tin_resists" => Text("The tin defeats you."),
        Immune "immune" => Text("They are beyond the scroll's power."),
        TooHard "too_hard" => Text("You cannot dig there."),
        Garbled "garbled" => Text("The words swim on the page."),
        [other games]
        NotDone "not_done" => Text("The game refuses, and no time passes."),
        Occupied "occupied" => Text("Someone is in the way."),
        Narrow "narrow" => Text("You do not fit through."),
        BoulderStuck "boulder_stuck" => Text("The boulder does not move."),
    }
}

worded! {
    /// Something that a monster does or undergoes. The text follows its name.
    #[non_exhaustive]
    pub enum Deed as "deed": Text {
        Appeared "appeared" => Text("appears."),
        Woke "woke" => Text("wakes up."),
        Angered "angered" => Text("turns on you."),
        Fled "fled" => Text("takes flight."),
        Teleported "teleported" => Text("teleports away."),
        Vanished "vanished" => Text("vanishes."),
        Escaped "escaped" => Text("escapes from the level."),
        LookedIll "looked_ill" => Text("looks ill."),
        Scalded "scalded" => Text("writhes in pain."),
        SpedUp "sped_up" => Text("speeds up."),
        TurnedInvisible "turned_invisible" => Text("fades from view."),
        Transformed "transformed" => Text("changes shape."),
        GainedLevel "gained_level" => Text("looks more seasoned."),
        Exploded "exploded" => Text("bursts in a flash of light."),
        SwappedPlaces "swapped_places" => Text("makes way for you."),
        Tamed "tamed" => Text("takes the food and takes to you."),
        Saddled "saddled" => Text("accepts the saddle."),
        WentWild "went_wild" => Text("is tame no more."),
        Dazzled "dazzled" => Text("is dazzled."),
        Poisoned "poisoned" => Text("is poisoned."),
        CastSpell "cast_spell" => Text("casts a spell."),
        Revived "revived" => Text("rises from the dead."),
        [other games]
        PickedUp "picked_up" => Text("picks something up."),
        Dropped "dropped" => Text("drops something."),
        Ate "ate" => Text("eats something."),
        Wielded "wielded" => Text("takes up a weapon."),
        Wore "wore" => Text("puts something on."),
        Swung "swung" => Text("swings a weapon."),
        Balked "balked" => Text("is loath to step on something."),
        Emerged "emerged" => Text("comes out of hiding."),
        Grabbed "grabbed" => Text("takes hold of you."),
        Resisted "resisted" => Text("is not affected."),
        Flinched "flinched" => Text("is hurt."),
        Cried "cried" => Text("makes a noise."),
        Waited "waited" => Text("has no use for its move."),
        Spat "spat" => Text("spits or breathes at someone."),
        OpenedDoor "opened_door" => Text("opens a door."),
        GrewUp "grew_up" => Text("grows up."),
        Divided "divided" => Text("splits in two."),
        CalledForHelp "called_for_help" => Text("calls for help."),
        Gazed "gazed" => Text("fixes you with its gaze."),
        SlowedDown "slowed_down" => Text("slows down."),
        Released "released" => Text("lets you go."),
    }
}

worded! {
    /// Something that a monster says.
    #[non_exhaustive]
    pub enum Speech as "speech": Text {
        HateThisJob "hate_this_job" => Text("I hate this job!"),
        HurtSomebody "hurt_somebody" => Text("Put that weapon away before you hurt somebody!"),
        HurtSomeone "hurt_someone" => Text("Put that weapon away before you hurt someone!"),
        Cooperate "cooperate" => Text("Doc, I can't help you unless you cooperate."),
        Undress "undress" => Text("Please undress so I can examine you."),
        TakeOffShirt "take_off_shirt" => Text("Take off your shirt, please."),
        Relax "relax" => Text("Relax, this won't hurt a bit."),
        Wish "wish" => Text("For my freedom, you shall have one wish."),
        [other games]
        FollowMe "follow_me" => Text("You do not belong here. Follow me."),
        DropGold "drop_gold" => Text("Put down that gold, and follow me."),
    }
}

worded! {
    /// What a rising hero's head meets, as the message calls it.
    #[non_exhaustive]
    pub enum Ceiling as "ceiling": Text {
        Ceiling "ceiling" => Text("ceiling"),
        RockCavern "rock_cavern" => Text("rock cavern"),
        Shop "shop" => Text("shop's ceiling"),
        Temple "temple" => Text("temple's ceiling"),
        Vault "vault" => Text("vault's ceiling"),
        [other games]
        Flames "flames" => Text("flames above"),
    }
}

named! {
    /// What a paralyzed hero is frozen to.
    #[non_exhaustive]
    pub enum Footing as "footing" {
        /// Nothing, since the hero is in midair.
        Suspended "suspended",
        /// The saddle of a steed.
        Saddle "saddle",
        /// The floor of a room.
        Floor "floor",
        /// The ground outside rooms.
        Ground "ground",
        /// The water that the hero is in.
        Water "water",
        /// The lava that the hero is in.
        Lava "lava",
        /// The ice underfoot.
        Ice "ice",
        /// The altar underfoot.
        Altar "altar",
        /// The fountain underfoot.
        Fountain "fountain",
        /// The bridge underfoot.
        Bridge "bridge",
        /// The headstone underfoot.
        Headstone "headstone",
        /// The air of a Plane.
        Air "air",
    }
}

/// The words for one way of being harmed.
#[derive(Debug)]
#[non_exhaustive]
pub struct HarmText {
    /// The message when it hurts.
    pub message: &'static str,
    /// The cause of death when it kills. The killer's name may follow.
    pub epitaph: &'static str,
}

const fn harm(message: &'static str, epitaph: &'static str) -> HarmText {
    HarmText { message, epitaph }
}

worded! {
    /// A way to lose HP or to die.
    #[non_exhaustive]
    pub enum Harm as "harm": HarmText {
        Attack "attack" => harm("You are hit.", "killed"),
        Missile "missile" => harm("You are hit.", "shot"),
        Bottle "bottle" => harm("The shards cut you.", "killed with a thrown potion"),
        FallingObject "falling_object" => harm("It lands on your head.", "killed by a falling object"),
        Ceiling "ceiling" => harm("You hit your head.", "killed by hitting the ceiling"),
        Poison "poison" => harm("The poison burns.", "poisoned"),
        Acid "acid" => harm("Acid eats at you.", "dissolved with acid"),
        Fire "fire" => harm("You are scorched.", "burned"),
        Cold "cold" => harm("You are chilled to the bone.", "frozen"),
        LevelDrain "level_drain" => harm("Your life ebbs.", "drained of life"),
        Illness "illness" => harm("You are deathly ill.", "killed by an illness"),
        FoodPoisoning "food_poisoning" => harm("You are deathly sick.", "killed by food poisoning"),
        BadFood "bad_food" => harm("Your stomach turns.", "killed by bad food"),
        BadPotion "bad_potion" => harm("The potion disagrees with you.", "killed by a potion"),
        BurstPotion "burst_potion" => harm("Potions burst in your pack.", "killed by a bursting potion"),
        Choking "choking" => harm("You choke.", "choked on food"),
        Starvation "starvation" => harm("You starve.", "starved"),
        Exertion "exertion" => harm("The load wears you down.", "killed by exhaustion"),
        SystemShock "system_shock" => harm("Your body rebels.", "killed by system shock"),
        Pit "pit" => harm("The fall hurts.", "fell into a pit"),
        Spikes "spikes" => harm("Spikes pierce you.", "fell onto spikes"),
        BearTrap "bear_trap" => harm("The jaws bite your leg.", "killed by a bear trap"),
        Kick "kick" => harm("That hurt your foot.", "killed by a bad kick"),
        Drowning "drowning" => harm("You drown.", "drowned"),
        Lava "lava" => harm("The lava burns you.", "burned in lava"),
        Magic "magic" => harm("The magic tears at you.", "blasted"),
        Alchemy "alchemy" => harm("The blast scalds you.", "killed by an alchemical blast"),
        Sink "sink" => harm("You crash into the sink.", "crashed into a sink"),
        Tin "tin" => harm("The tin explodes.", "killed by an exploding tin"),
        Saddle "saddle" => harm("You slip and fall.", "fell while mounting"),
        Genocide "genocide" => harm("You are one of them.", "wiped out with their kind"),
        [other games]
        Stoning "stoning" => harm("You turn to stone.", "turned to stone"),
        Sliming "sliming" => harm("You turn into slime.", "turned into slime"),
        Explosion "explosion" => harm("The blast catches you.", "killed by an explosion"),
        Trap "trap" => harm("The trap hurts you.", "killed by a trap"),
        Other "other" => harm("Something hurts you.", "killed"),
    }
}
