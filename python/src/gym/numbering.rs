//! The kinds that `quaff/Game-v0` knows, in the order that gives them their numbers.
//!
//! Trained models depend on every code, column and action number, so these lists never change,
//! whatever is added to the catalogue.

use quaff_catalog::{
    Alignment, Appearance, Beatitude, BodySlot, ItemClass, ItemKind, MonsterKind, Named, Race,
    Role, ShopKind, Spell, Terrain, Trait, TrapKind,
};
use quaff_protocol::scenario::LevelKind;
use quaff_protocol::{Attitude, Condition, Encumbrance, Hunger, MonsterCondition};

/// An enum of which the environment numbers some values, or all.
pub(super) trait Numbered: Named {
    const LISTED: &'static [Self];

    /// The position in `LISTED`. `None` for a value that the environment does not know.
    fn number(self) -> Option<usize>;
}

macro_rules! numbered {
    ($type:ty: $($variant:ident)*) => {
        impl Numbered for $type {
            const LISTED: &'static [Self] = &[$(Self::$variant),*];

            #[allow(unreachable_patterns, reason = "some enums have no other values yet")]
            fn number(self) -> Option<usize> {
                enum Position { $($variant),* }
                match self {
                    $(Self::$variant => Some(Position::$variant as usize),)*
                    _ => None,
                }
            }
        }
    };
}

numbered! { Terrain:
    Unexplored Rock HorizontalWall VerticalWall Floor Corridor Doorway OpenDoor ClosedDoor StairsUp
    StairsDown Water Lava Fountain Sink Altar Ice Bridge Headstone Air Cloud Boulder
}

numbered! { TrapKind: Pit SpikedPit BearTrap TrapDoor Hole SqueakyBoard Web TeleportTrap }

numbered! { Role: Valkyrie Healer Tourist Caveman Wizard }

numbered! { Race: Human Elf Dwarf Gnome Orc }

numbered! { Alignment: Lawful Neutral Chaotic }

numbered! { Hunger: Satiated NotHungry Hungry Weak Fainting }

numbered! { Encumbrance: Unencumbered Burdened Stressed Strained Overtaxed Overloaded }

numbered! { ShopKind: General Armor Books Liquor Weapons Food }

numbered! { LevelKind: Ordinary NoCeiling Air Water Shop Temple Vault }

numbered! { Condition:
    Blind Deaf Hallucinating Confused Stunned Sick FoodPoisoned Vomiting Levitating Hasted Invisible
    WoundedLegs DetectingMonsters Paralyzed Asleep Unconscious Helpless Held InPit InBearTrap InLava
    InWeb Riding
}

numbered! { Trait:
    FireResistance ColdResistance SleepResistance DisintegrationResistance ShockResistance
    PoisonResistance AcidResistance StoningResistance MagicResistance FreeAction HalfPhysicalDamage
    Levitation Fast VeryFast Stealth Searching Infravision Telepathy SeeInvisible Invisibility
    Regeneration SlowDigestion Hunger SustainAbility AggravateMonster Conflict Teleportation
    TeleportControl Polymorphing PolymorphControl Warning
}

numbered! { Spell: ForceBolt Healing ExtraHealing Levitation }

numbered! { Attitude: Hostile Peaceful Tame }

numbered! { MonsterCondition:
    Asleep Immobile Fleeing Trapped Invisible Blind Confused Stunned Cancelled Hasted Slowed Saddled
}

numbered! { MonsterKind:
    Newt Jackal SewerRat GridBug Lichen Kobold Goblin KoboldZombie AcidBlob BrownMold YellowMold
    RedMold Gecko GiantRat Hobbit Bat Gnome FloatingEye Homunculus LittleDog Kitten HillOrc Dwarf
    GiantAnt Rothe Pony GnomeLord Leprechaun KillerBee Bugbear Ghoul HumanZombie YellowLight
    WoodNymph BlueJelly Snake Wolf Lizard SoldierAnt FireAnt WoodlandElf Ogre Owlbear Yeti
    GelatinousCube Wraith Soldier Tiger Djinni Warhorse OgreLord Troll HillGiant Elvenking Xorn
    Ghost Nurse Ettin Shopkeeper Minotaur LordSurtur WizardOfYendor Pestilence
}

numbered! { ItemClass: Weapon Armor Ring Amulet Food Potion Gem Gold Scroll Wand Tool Spellbook }

numbered! { Beatitude: Blessed Uncursed Cursed }

numbered! { BodySlot: Shirt Suit Cloak Helm Shield Gloves Boots LeftRing RightRing Eyes Saddle }

numbered! { ItemKind:
    PotionOfGainAbility PotionOfRestoreAbility PotionOfConfusion PotionOfBlindness PotionOfParalysis
    PotionOfSpeed PotionOfLevitation PotionOfHallucination PotionOfInvisibility PotionOfSeeInvisible
    PotionOfHealing PotionOfExtraHealing PotionOfGainLevel PotionOfEnlightenment
    PotionOfMonsterDetection PotionOfObjectDetection PotionOfGainEnergy PotionOfSleeping
    PotionOfFullHealing PotionOfPolymorph PotionOfBooze PotionOfSickness PotionOfFruitJuice
    PotionOfAcid PotionOfOil PotionOfWater Dagger OrcishDagger ElvenDagger Knife Scalpel Axe
    BattleAxe ShortSword DwarvishShortSword Scimitar Broadsword LongSword TwoHandedSword Spear Club
    Aklys Mace Flail Quarterstaff Dart Bow Arrow Crossbow CrossbowBolt Sling Flint Rock Luckstone
    Amethyst HawaiianShirt LeatherJacket LeatherArmor StuddedLeatherArmor RingMail ScaleMail
    ChainMail SplintMail DwarvishMithrilCoat PlateMail DwarvishCloak CloakOfMagicResistance
    CloakOfProtection Fedora ElvenLeatherHelm OrcishHelm Helmet DwarvishIronHelm SmallShield
    LargeShield LeatherGloves LowBoots HighBoots IronShoes SpeedBoots LevitationBoots
    RingOfProtection RingOfStealth RingOfHunger RingOfSustainAbility RingOfPoisonResistance
    RingOfIncreaseAccuracy RingOfIncreaseDamage RingOfAggravateMonster RingOfSeeInvisible
    RingOfFreeAction RingOfLevitation RingOfRegeneration RingOfSlowDigestion RingOfTeleportation
    RingOfFireResistance RingOfConflict RingOfPolymorph RingOfPolymorphControl RingOfTeleportControl
    WandOfCancellation WandOfPolymorph WandOfTeleportation WandOfStriking WandOfSleep
    WandOfMagicMissile WandOfFire WandOfCold WandOfDigging WandOfCreateMonster ScrollOfIdentify
    ScrollOfRemoveCurse ScrollOfTeleportation ScrollOfGenocide ScrollOfMagicMapping
    ScrollOfCreateMonster SpellbookOfForceBolt SpellbookOfHealing SpellbookOfExtraHealing
    SpellbookOfLevitation TinningKit TinOpener Saddle Stethoscope Blindfold UnicornHorn PickAxe
    Towel Key CreditCard Camera OilLamp FoodRation CramRation LembasWafer TripeRation SlimeMold
    FortuneCookie Apple Carrot Tin Corpse GoldPiece AmuletOfYendor
}

numbered! { Appearance:
    Ruby Pink Orange Yellow Emerald DarkGreen Cyan SkyBlue BrilliantBlue Magenta PurpleRed Puce
    Milky Swirly Bubbly Smoky Cloudy Effervescent Black Golden Brown Fizzy Dark White Murky Clear
    Wooden Granite Opal Clay Coral BlackOnyx Moonstone TigerEye Jade Bronze Agate Topaz Sapphire
    Diamond Pearl Iron Brass Copper Twisted Steel Silver Ivory Wire Shiny TatteredCape OperaCloak
    OrnamentalCope PieceOfCloth Combat Jungle Hiking Mud Buckled Riding Snow Glass Balsa Crystal
    Maple Pine Oak Ebony Marble Zinc Aluminum Uranium Hexagonal Curved Runed ZelgoMer Nr9
    Pratyavayah DaiyenFooels Prirutsenie ElbibYloh Tharr YumYum KernodWel Kirje Parchment Vellum
    Ragged Mottled Stained Wrinkled Dusty Thick
}
