//! The monster table (TAB-07).

use crate::AttackEffect::{self, *};
use crate::AttackMethod::{self, *};
use crate::Size::*;
use crate::dice::d;
use crate::{Attack, Dice, Flag, Race, Set, Species, Trait};

const fn attack(method: AttackMethod, dice: Dice, effect: AttackEffect) -> Attack {
    Attack { method, dice, effect }
}

#[rustfmt::skip]
const PLAIN: Species = Species {
    name: "", symbol: ' ', level: 0, speed: 0, ac: 10, magic_resistance: 0, alignment: 0,
    difficulty: 0, frequency: 0, weight: 0, nutrition: 0, size: Medium, attacks: &[],
    flags: Set::EMPTY, resists: Set::EMPTY, conveys: Set::EMPTY, race: None, was: None,
};

named! {
    #[non_exhaustive]
    pub enum MonsterKind as "monster": Species {
        Newt "newt" => Species {
            name: "newt", symbol: ':', level: 0, speed: 6, ac: 8, magic_resistance: 0,
            alignment: 0, difficulty: 1, frequency: 5, weight: 10, nutrition: 20, size: Tiny,
            attacks: &[attack(Bite, d(1, 2), Physical)],
            flags: set![Flag: Animal, Hostile],
            ..PLAIN
        },
        Jackal "jackal" => Species {
            name: "jackal", symbol: 'd', level: 0, speed: 12, ac: 7, magic_resistance: 0,
            alignment: 0, difficulty: 1, frequency: 3, weight: 300, nutrition: 250, size: Small,
            attacks: &[attack(Bite, d(1, 2), Physical)],
            flags: set![Flag: Animal, Hostile, Warm, SmallGroups],
            ..PLAIN
        },
        SewerRat "sewer_rat" => Species {
            name: "sewer rat", symbol: 'r', level: 0, speed: 12, ac: 7, magic_resistance: 0,
            alignment: 0, difficulty: 1, frequency: 1, weight: 20, nutrition: 12, size: Tiny,
            attacks: &[attack(Bite, d(1, 3), Physical)],
            flags: set![Flag: Animal, Hostile, Warm, SmallGroups],
            ..PLAIN
        },
        GridBug "grid_bug" => Species {
            name: "grid bug", symbol: 'x', level: 0, speed: 12, ac: 9, magic_resistance: 0,
            alignment: 0, difficulty: 1, frequency: 3, weight: 15, nutrition: 10, size: Tiny,
            attacks: &[attack(Bite, d(1, 1), Shock)],
            flags: set![Flag: Animal, Hostile, Warm, NoCorpse, SmallGroups],
            resists: set![Trait: ShockResistance, PoisonResistance],
            ..PLAIN
        },
        Lichen "lichen" => Species {
            name: "lichen", symbol: 'F', level: 0, speed: 1, ac: 9, magic_resistance: 0,
            alignment: 0, difficulty: 1, frequency: 4, weight: 20, nutrition: 200, size: Small,
            attacks: &[attack(Touch, d(0, 0), Stick)],
            flags: set![Flag: Mindless, Eyeless, Breathless, Hostile],
            ..PLAIN
        },
        Kobold "kobold" => Species {
            name: "kobold", symbol: 'k', level: 0, speed: 6, ac: 10, magic_resistance: 0,
            alignment: -2, difficulty: 1, frequency: 1, weight: 400, nutrition: 100, size: Small,
            attacks: &[attack(Weapon, d(1, 4), Physical)],
            flags: set![Flag: UsesItems, Poisonous, Hostile, Warm],
            resists: set![Trait: PoisonResistance],
            ..PLAIN
        },
        Goblin "goblin" => Species {
            name: "goblin", symbol: 'o', level: 0, speed: 6, ac: 10, magic_resistance: 0,
            alignment: -3, difficulty: 1, frequency: 2, weight: 400, nutrition: 100, size: Small,
            attacks: &[attack(Weapon, d(1, 4), Physical)],
            flags: set![Flag: UsesItems, Warm],
            race: Some(Race::Orc),
            ..PLAIN
        },
        KoboldZombie "kobold_zombie" => Species {
            name: "kobold zombie", symbol: 'Z', level: 0, speed: 6, ac: 10, magic_resistance: 0,
            alignment: -2, difficulty: 1, frequency: 1, weight: 400, nutrition: 50, size: Small,
            attacks: &[attack(Claw, d(1, 4), Physical)],
            flags: set![Flag: Mindless, Breathless, Poisonous, Hostile, Undead, NoCorpse],
            resists: set![Trait: ColdResistance, SleepResistance, PoisonResistance],
            was: Some(MonsterKind::Kobold),
            ..PLAIN
        },
        AcidBlob "acid_blob" => Species {
            name: "acid blob", symbol: 'b', level: 1, speed: 3, ac: 8, magic_resistance: 0,
            alignment: 0, difficulty: 2, frequency: 2, weight: 30, nutrition: 10, size: Tiny,
            attacks: &[attack(Passive, d(1, 8), Acid)],
            flags: set![Flag: Mindless, Eyeless, Breathless, Acidic, Wanders],
            resists: set![Trait:
                SleepResistance, PoisonResistance, AcidResistance, StoningResistance
            ],
            ..PLAIN
        },
        BrownMold "brown_mold" => Species {
            name: "brown mold", symbol: 'F', level: 1, speed: 0, ac: 9, magic_resistance: 0,
            alignment: 0, difficulty: 2, frequency: 1, weight: 50, nutrition: 30, size: Small,
            attacks: &[attack(Passive, d(0, 6), Cold)],
            flags: set![Flag: Mindless, Eyeless, Breathless, Hostile],
            resists: set![Trait: ColdResistance, PoisonResistance],
            conveys: set![Trait: ColdResistance, PoisonResistance],
            ..PLAIN
        },
        YellowMold "yellow_mold" => Species {
            name: "yellow mold", symbol: 'F', level: 1, speed: 0, ac: 9, magic_resistance: 0,
            alignment: 0, difficulty: 2, frequency: 2, weight: 50, nutrition: 30, size: Small,
            attacks: &[attack(Passive, d(0, 4), Stun)],
            flags: set![Flag: Mindless, Eyeless, Breathless, Poisonous, Hostile],
            resists: set![Trait: PoisonResistance],
            conveys: set![Trait: PoisonResistance],
            ..PLAIN
        },
        RedMold "red_mold" => Species {
            name: "red mold", symbol: 'F', level: 1, speed: 0, ac: 9, magic_resistance: 0,
            alignment: 0, difficulty: 2, frequency: 1, weight: 50, nutrition: 30, size: Small,
            attacks: &[attack(Passive, d(0, 4), Fire)],
            flags: set![Flag: Mindless, Eyeless, Breathless, Hostile, Warm],
            resists: set![Trait: FireResistance, PoisonResistance],
            conveys: set![Trait: FireResistance, PoisonResistance],
            ..PLAIN
        },
        Gecko "gecko" => Species {
            name: "gecko", symbol: ':', level: 1, speed: 6, ac: 8, magic_resistance: 0,
            alignment: 0, difficulty: 2, frequency: 5, weight: 10, nutrition: 20, size: Tiny,
            attacks: &[attack(Bite, d(1, 3), Physical)],
            flags: set![Flag: Animal, Hostile],
            ..PLAIN
        },
        GiantRat "giant_rat" => Species {
            name: "giant rat", symbol: 'r', level: 1, speed: 10, ac: 7, magic_resistance: 0,
            alignment: 0, difficulty: 2, frequency: 2, weight: 30, nutrition: 30, size: Tiny,
            attacks: &[attack(Bite, d(1, 3), Physical)],
            flags: set![Flag: Animal, Hostile, Warm, SmallGroups],
            ..PLAIN
        },
        Hobbit "hobbit" => Species {
            name: "hobbit", symbol: 'h', level: 1, speed: 9, ac: 10, magic_resistance: 0,
            alignment: 6, difficulty: 2, frequency: 2, weight: 500, nutrition: 200, size: Small,
            attacks: &[attack(Weapon, d(1, 6), Physical)],
            flags: set![Flag: UsesItems, Warm],
            ..PLAIN
        },
        Bat "bat" => Species {
            name: "bat", symbol: 'B', level: 0, speed: 22, ac: 8, magic_resistance: 0,
            alignment: 0, difficulty: 2, frequency: 1, weight: 20, nutrition: 20, size: Tiny,
            attacks: &[attack(Bite, d(1, 4), Physical)],
            flags: set![Flag: Animal, Flies, Wanders, Warm, SmallGroups],
            ..PLAIN
        },
        Gnome "gnome" => Species {
            name: "gnome", symbol: 'G', level: 1, speed: 6, ac: 10, magic_resistance: 4,
            alignment: 0, difficulty: 3, frequency: 1, weight: 650, nutrition: 100, size: Small,
            attacks: &[attack(Weapon, d(1, 6), Physical)],
            flags: set![Flag: UsesItems, NoPolymorph, Warm, SmallGroups],
            race: Some(Race::Gnome),
            ..PLAIN
        },
        FloatingEye "floating_eye" => Species {
            name: "floating eye", symbol: 'e', level: 2, speed: 1, ac: 9, magic_resistance: 10,
            alignment: 0, difficulty: 3, frequency: 5, weight: 10, nutrition: 10, size: Small,
            attacks: &[attack(Passive, d(0, 70), Paralyze)],
            flags: set![Flag: Flies, Hostile, Warm],
            conveys: set![Trait: Telepathy],
            ..PLAIN
        },
        Homunculus "homunculus" => Species {
            name: "homunculus", symbol: 'i', level: 2, speed: 12, ac: 6, magic_resistance: 10,
            alignment: -7, difficulty: 3, frequency: 2, weight: 60, nutrition: 100, size: Tiny,
            attacks: &[attack(Bite, d(1, 3), Sleep)],
            flags: set![Flag: UsesItems, Flies, Poisonous, Warm],
            resists: set![Trait: SleepResistance, PoisonResistance],
            conveys: set![Trait: SleepResistance, PoisonResistance],
            ..PLAIN
        },
        LittleDog "little_dog" => Species {
            name: "little dog", symbol: 'd', level: 2, speed: 18, ac: 6, magic_resistance: 0,
            alignment: 0, difficulty: 3, frequency: 1, weight: 150, nutrition: 150, size: Small,
            attacks: &[attack(Bite, d(1, 6), Physical)],
            flags: set![Flag: Animal, Domestic, Warm],
            ..PLAIN
        },
        Kitten "kitten" => Species {
            name: "kitten", symbol: 'f', level: 2, speed: 18, ac: 6, magic_resistance: 0,
            alignment: 0, difficulty: 3, frequency: 1, weight: 150, nutrition: 150, size: Small,
            attacks: &[attack(Bite, d(1, 6), Physical)],
            flags: set![Flag: Animal, Wanders, Domestic, Warm],
            ..PLAIN
        },
        HillOrc "hill_orc" => Species {
            name: "hill orc", symbol: 'o', level: 2, speed: 9, ac: 10, magic_resistance: 0,
            alignment: -4, difficulty: 4, frequency: 2, weight: 1000, nutrition: 200, size: Medium,
            attacks: &[attack(Weapon, d(1, 6), Physical)],
            flags: set![Flag: UsesItems, Warm, LargeGroups],
            race: Some(Race::Orc),
            ..PLAIN
        },
        Dwarf "dwarf" => Species {
            name: "dwarf", symbol: 'h', level: 2, speed: 6, ac: 10, magic_resistance: 10,
            alignment: 4, difficulty: 4, frequency: 3, weight: 900, nutrition: 300, size: Medium,
            attacks: &[attack(Weapon, d(1, 8), Physical)],
            flags: set![Flag: UsesItems, NoPolymorph, Warm],
            race: Some(Race::Dwarf),
            ..PLAIN
        },
        GiantAnt "giant_ant" => Species {
            name: "giant ant", symbol: 'a', level: 2, speed: 18, ac: 3, magic_resistance: 0,
            alignment: 0, difficulty: 4, frequency: 3, weight: 10, nutrition: 10, size: Tiny,
            attacks: &[attack(Bite, d(1, 4), Physical)],
            flags: set![Flag: Animal, Hostile, SmallGroups],
            ..PLAIN
        },
        Rothe "rothe" => Species {
            name: "rothe", symbol: 'q', level: 2, speed: 9, ac: 7, magic_resistance: 0,
            alignment: 0, difficulty: 4, frequency: 4, weight: 400, nutrition: 100, size: Large,
            attacks: &[
                attack(Claw, d(1, 3), Physical), attack(Bite, d(1, 3), Physical),
                attack(Bite, d(1, 8), Physical)
            ],
            flags: set![Flag: Animal, Hostile, Warm, SmallGroups],
            ..PLAIN
        },
        Pony "pony" => Species {
            name: "pony", symbol: 'u', level: 3, speed: 16, ac: 6, magic_resistance: 0,
            alignment: 0, difficulty: 4, frequency: 2, weight: 1300, nutrition: 250, size: Medium,
            attacks: &[attack(Kick, d(1, 6), Physical), attack(Bite, d(1, 2), Physical)],
            flags: set![Flag: Animal, Wanders, Domestic, Warm, Steed],
            ..PLAIN
        },
        GnomeLord "gnome_lord" => Species {
            name: "gnome lord", symbol: 'G', level: 3, speed: 8, ac: 10, magic_resistance: 4,
            alignment: 0, difficulty: 4, frequency: 2, weight: 700, nutrition: 120, size: Small,
            attacks: &[attack(Weapon, d(1, 8), Physical)],
            flags: set![Flag: UsesItems, Warm],
            race: Some(Race::Gnome),
            ..PLAIN
        },
        Leprechaun "leprechaun" => Species {
            name: "leprechaun", symbol: 'l', level: 5, speed: 15, ac: 8, magic_resistance: 20,
            alignment: 0, difficulty: 4, frequency: 4, weight: 60, nutrition: 30, size: Tiny,
            attacks: &[attack(Claw, d(1, 2), GoldTheft)],
            flags: set![Flag: UsesItems, Teleports, Hostile, Warm],
            ..PLAIN
        },
        KillerBee "killer_bee" => Species {
            name: "killer bee", symbol: 'a', level: 1, speed: 18, ac: -1, magic_resistance: 0,
            alignment: 0, difficulty: 5, frequency: 2, weight: 1, nutrition: 5, size: Tiny,
            attacks: &[attack(Sting, d(1, 3), Poison)],
            flags: set![Flag: Animal, Flies, Poisonous, Hostile, LargeGroups],
            resists: set![Trait: PoisonResistance],
            conveys: set![Trait: PoisonResistance],
            ..PLAIN
        },
        Bugbear "bugbear" => Species {
            name: "bugbear", symbol: 'h', level: 3, speed: 9, ac: 5, magic_resistance: 0,
            alignment: -6, difficulty: 5, frequency: 1, weight: 1250, nutrition: 250, size: Large,
            attacks: &[attack(Weapon, d(2, 4), Physical)],
            flags: set![Flag: UsesItems, Warm],
            ..PLAIN
        },
        Ghoul "ghoul" => Species {
            name: "ghoul", symbol: 'Z', level: 3, speed: 6, ac: 10, magic_resistance: 0,
            alignment: -2, difficulty: 5, frequency: 1, weight: 400, nutrition: 50, size: Small,
            attacks: &[attack(Claw, d(1, 2), Paralyze), attack(Claw, d(1, 3), Physical)],
            flags: set![Flag: Mindless, Breathless, Poisonous, Hostile, Undead, Wanders, NoCorpse],
            resists: set![Trait: ColdResistance, SleepResistance, PoisonResistance],
            ..PLAIN
        },
        HumanZombie "human_zombie" => Species {
            name: "human zombie", symbol: 'Z', level: 4, speed: 6, ac: 8, magic_resistance: 0,
            alignment: -3, difficulty: 5, frequency: 1, weight: 1450, nutrition: 200, size: Medium,
            attacks: &[attack(Claw, d(1, 8), Physical)],
            flags: set![Flag: Mindless, Breathless, Hostile, Undead, NoCorpse, SmallGroups],
            resists: set![Trait: ColdResistance, SleepResistance, PoisonResistance],
            race: Some(Race::Human), was: Some(MonsterKind::HumanZombie),
            ..PLAIN
        },
        YellowLight "yellow_light" => Species {
            name: "yellow light", symbol: 'y', level: 3, speed: 15, ac: 0, magic_resistance: 0,
            alignment: 0, difficulty: 5, frequency: 4, weight: 0, nutrition: 0, size: Small,
            attacks: &[attack(Explode, d(10, 20), Blind)],
            flags: set![Flag: Mindless, Eyeless, Breathless, Flies, Hostile, Warm, NoCorpse],
            resists: set![Trait:
                FireResistance, ColdResistance, SleepResistance, DisintegrationResistance,
                ShockResistance, PoisonResistance, AcidResistance, StoningResistance
            ],
            ..PLAIN
        },
        WoodNymph "wood_nymph" => Species {
            name: "wood nymph", symbol: 'n', level: 3, speed: 12, ac: 9, magic_resistance: 20,
            alignment: 0, difficulty: 5, frequency: 2, weight: 600, nutrition: 300, size: Medium,
            attacks: &[attack(Claw, d(0, 0), Theft), attack(Claw, d(0, 0), Theft)],
            flags: set![Flag: UsesItems, Teleports, Hostile, Warm],
            ..PLAIN
        },
        BlueJelly "blue_jelly" => Species {
            name: "blue jelly", symbol: 'j', level: 4, speed: 0, ac: 8, magic_resistance: 10,
            alignment: 0, difficulty: 5, frequency: 2, weight: 50, nutrition: 20, size: Medium,
            attacks: &[attack(Passive, d(0, 6), Cold)],
            flags: set![Flag: Mindless, Eyeless, Breathless, Hostile],
            resists: set![Trait: ColdResistance, PoisonResistance],
            conveys: set![Trait: ColdResistance, PoisonResistance],
            ..PLAIN
        },
        Snake "snake" => Species {
            name: "snake", symbol: 'S', level: 4, speed: 15, ac: 3, magic_resistance: 0,
            alignment: 0, difficulty: 6, frequency: 2, weight: 100, nutrition: 80, size: Small,
            attacks: &[attack(Bite, d(1, 6), Poison)],
            flags: set![Flag: Animal, Poisonous, Hostile],
            resists: set![Trait: PoisonResistance],
            conveys: set![Trait: PoisonResistance],
            ..PLAIN
        },
        Wolf "wolf" => Species {
            name: "wolf", symbol: 'd', level: 5, speed: 12, ac: 4, magic_resistance: 0,
            alignment: 0, difficulty: 6, frequency: 2, weight: 500, nutrition: 250, size: Medium,
            attacks: &[attack(Bite, d(2, 4), Physical)],
            flags: set![Flag: Animal, Hostile, Warm, SmallGroups],
            ..PLAIN
        },
        Lizard "lizard" => Species {
            name: "lizard", symbol: ':', level: 5, speed: 6, ac: 6, magic_resistance: 10,
            alignment: 0, difficulty: 6, frequency: 5, weight: 10, nutrition: 40, size: Tiny,
            attacks: &[attack(Bite, d(1, 6), Physical)],
            flags: set![Flag: Animal, Hostile],
            resists: set![Trait: StoningResistance],
            ..PLAIN
        },
        SoldierAnt "soldier_ant" => Species {
            name: "soldier ant", symbol: 'a', level: 3, speed: 18, ac: 3, magic_resistance: 0,
            alignment: 0, difficulty: 6, frequency: 2, weight: 20, nutrition: 5, size: Tiny,
            attacks: &[attack(Bite, d(2, 4), Physical), attack(Sting, d(3, 4), Poison)],
            flags: set![Flag: Animal, Poisonous, Hostile, SmallGroups],
            resists: set![Trait: PoisonResistance],
            conveys: set![Trait: PoisonResistance],
            ..PLAIN
        },
        FireAnt "fire_ant" => Species {
            name: "fire ant", symbol: 'a', level: 3, speed: 18, ac: 3, magic_resistance: 10,
            alignment: 0, difficulty: 6, frequency: 1, weight: 30, nutrition: 10, size: Tiny,
            attacks: &[attack(Bite, d(2, 4), Physical), attack(Bite, d(2, 4), Fire)],
            flags: set![Flag: Animal, Hostile, Warm, SmallGroups],
            resists: set![Trait: FireResistance],
            conveys: set![Trait: FireResistance],
            ..PLAIN
        },
        WoodlandElf "woodland_elf" => Species {
            name: "Woodland-elf", symbol: '@', level: 4, speed: 12, ac: 10, magic_resistance: 10,
            alignment: -5, difficulty: 6, frequency: 2, weight: 800, nutrition: 350, size: Medium,
            attacks: &[attack(Weapon, d(2, 4), Physical)],
            flags: set![Flag: UsesItems, SeesInvisible, Warm, SmallGroups],
            resists: set![Trait: SleepResistance],
            conveys: set![Trait: SleepResistance],
            race: Some(Race::Elf),
            ..PLAIN
        },
        Ogre "ogre" => Species {
            name: "ogre", symbol: 'O', level: 5, speed: 10, ac: 5, magic_resistance: 0,
            alignment: -3, difficulty: 7, frequency: 1, weight: 1600, nutrition: 500, size: Large,
            attacks: &[attack(Weapon, d(2, 5), Physical)],
            flags: set![Flag: UsesItems, Warm, SmallGroups],
            ..PLAIN
        },
        Owlbear "owlbear" => Species {
            name: "owlbear", symbol: 'Y', level: 5, speed: 12, ac: 5, magic_resistance: 0,
            alignment: 0, difficulty: 7, frequency: 3, weight: 1700, nutrition: 700, size: Large,
            attacks: &[
                attack(Claw, d(1, 6), Physical), attack(Claw, d(1, 6), Physical),
                attack(Hug, d(2, 8), Physical)
            ],
            flags: set![Flag: Animal, Hostile, Nasty, Warm],
            ..PLAIN
        },
        Yeti "yeti" => Species {
            name: "yeti", symbol: 'Y', level: 5, speed: 15, ac: 6, magic_resistance: 0,
            alignment: 0, difficulty: 7, frequency: 2, weight: 1600, nutrition: 700, size: Large,
            attacks: &[
                attack(Claw, d(1, 6), Physical), attack(Claw, d(1, 6), Physical),
                attack(Bite, d(1, 4), Physical)
            ],
            flags: set![Flag: Animal, Hostile, Warm],
            resists: set![Trait: ColdResistance],
            conveys: set![Trait: ColdResistance],
            ..PLAIN
        },
        GelatinousCube "gelatinous_cube" => Species {
            name: "gelatinous cube", symbol: 'b', level: 6, speed: 6, ac: 8, magic_resistance: 0,
            alignment: 0, difficulty: 8, frequency: 2, weight: 600, nutrition: 150, size: Large,
            attacks: &[attack(Touch, d(2, 4), Paralyze), attack(Passive, d(1, 4), Paralyze)],
            flags: set![Flag: Mindless, Eyeless, Acidic, Hostile, Wanders],
            resists: set![Trait:
                FireResistance, ColdResistance, SleepResistance, ShockResistance, PoisonResistance,
                AcidResistance, StoningResistance
            ],
            conveys: set![Trait: FireResistance, ColdResistance, SleepResistance, ShockResistance],
            ..PLAIN
        },
        Wraith "wraith" => Species {
            name: "wraith", symbol: 'W', level: 6, speed: 12, ac: 4, magic_resistance: 15,
            alignment: -6, difficulty: 8, frequency: 2, weight: 0, nutrition: 0, size: Medium,
            attacks: &[attack(Touch, d(1, 6), Drain)],
            flags: set![Flag: UsesItems, Breathless, Flies, Hostile, Undead],
            resists: set![Trait:
                ColdResistance, SleepResistance, PoisonResistance, StoningResistance
            ],
            ..PLAIN
        },
        Soldier "soldier" => Species {
            name: "soldier", symbol: '@', level: 6, speed: 10, ac: 10, magic_resistance: 0,
            alignment: -2, difficulty: 8, frequency: 1, weight: 1450, nutrition: 400, size: Medium,
            attacks: &[attack(Weapon, d(1, 8), Physical)],
            flags: set![Flag: UsesItems, Hostile, NoPolymorph, Warm, SmallGroups],
            race: Some(Race::Human),
            ..PLAIN
        },
        Tiger "tiger" => Species {
            name: "tiger", symbol: 'f', level: 6, speed: 12, ac: 6, magic_resistance: 0,
            alignment: 0, difficulty: 8, frequency: 2, weight: 600, nutrition: 300, size: Large,
            attacks: &[
                attack(Claw, d(2, 4), Physical), attack(Claw, d(2, 4), Physical),
                attack(Bite, d(1, 10), Physical)
            ],
            flags: set![Flag: Animal, Hostile, Warm],
            ..PLAIN
        },
        Djinni "djinni" => Species {
            name: "djinni", symbol: '&', level: 7, speed: 12, ac: 4, magic_resistance: 30,
            alignment: 0, difficulty: 8, frequency: 0, weight: 1500, nutrition: 400, size: Medium,
            attacks: &[attack(Weapon, d(2, 8), Physical)],
            flags: set![Flag: UsesItems, Flies, Poisonous, NoPolymorph, Warm, NoCorpse, NoGenocide],
            resists: set![Trait: PoisonResistance, StoningResistance],
            ..PLAIN
        },
        Warhorse "warhorse" => Species {
            name: "warhorse", symbol: 'u', level: 7, speed: 24, ac: 4, magic_resistance: 0,
            alignment: 0, difficulty: 9, frequency: 2, weight: 1800, nutrition: 350, size: Large,
            attacks: &[attack(Kick, d(1, 10), Physical), attack(Bite, d(1, 4), Physical)],
            flags: set![Flag: Animal, Wanders, Domestic, Warm, Steed],
            ..PLAIN
        },
        OgreLord "ogre_lord" => Species {
            name: "ogre lord", symbol: 'O', level: 7, speed: 12, ac: 3, magic_resistance: 30,
            alignment: -5, difficulty: 9, frequency: 2, weight: 1700, nutrition: 700, size: Large,
            attacks: &[attack(Weapon, d(2, 6), Physical)],
            flags: set![Flag: UsesItems, Warm],
            ..PLAIN
        },
        Troll "troll" => Species {
            name: "troll", symbol: 'T', level: 7, speed: 12, ac: 4, magic_resistance: 0,
            alignment: -3, difficulty: 9, frequency: 2, weight: 800, nutrition: 350, size: Large,
            attacks: &[
                attack(Weapon, d(4, 2), Physical), attack(Claw, d(4, 2), Physical),
                attack(Bite, d(2, 6), Physical)
            ],
            flags: set![Flag: UsesItems, Regenerates, Hostile, Warm],
            ..PLAIN
        },
        HillGiant "hill_giant" => Species {
            name: "hill giant", symbol: 'H', level: 8, speed: 10, ac: 6, magic_resistance: 0,
            alignment: -2, difficulty: 10, frequency: 1, weight: 2200, nutrition: 700, size: Huge,
            attacks: &[attack(Weapon, d(2, 8), Physical)],
            flags: set![Flag: UsesItems, Nasty, Warm, SmallGroups],
            ..PLAIN
        },
        Elvenking "elvenking" => Species {
            name: "Elvenking", symbol: '@', level: 9, speed: 12, ac: 10, magic_resistance: 25,
            alignment: -10, difficulty: 11, frequency: 1, weight: 800, nutrition: 350, size: Medium,
            attacks: &[attack(Weapon, d(2, 4), Physical), attack(Weapon, d(2, 4), Physical)],
            flags: set![Flag: UsesItems, SeesInvisible, Warm],
            resists: set![Trait: SleepResistance],
            conveys: set![Trait: SleepResistance],
            race: Some(Race::Elf),
            ..PLAIN
        },
        Xorn "xorn" => Species {
            name: "xorn", symbol: 'X', level: 8, speed: 9, ac: -2, magic_resistance: 20,
            alignment: 0, difficulty: 11, frequency: 1, weight: 1200, nutrition: 700, size: Medium,
            attacks: &[
                attack(Claw, d(1, 3), Physical), attack(Claw, d(1, 3), Physical),
                attack(Claw, d(1, 3), Physical), attack(Bite, d(4, 6), Physical)
            ],
            flags: set![Flag: UsesItems, Breathless, PassesWalls, ThickHide, Hostile],
            resists: set![Trait: FireResistance, ColdResistance, StoningResistance],
            ..PLAIN
        },
        Ghost "ghost" => Species {
            name: "ghost", symbol: ' ', level: 10, speed: 3, ac: -5, magic_resistance: 50,
            alignment: -5, difficulty: 12, frequency: 0, weight: 1450, nutrition: 0, size: Medium,
            attacks: &[attack(Touch, d(1, 1), Physical)],
            flags: set![Flag:
                UsesItems, Breathless, Flies, PassesWalls, Hostile, Undead, NoPolymorph, NoCorpse,
                NoGenocide
            ],
            resists: set![Trait:
                ColdResistance, SleepResistance, DisintegrationResistance, PoisonResistance,
                StoningResistance
            ],
            ..PLAIN
        },
        Nurse "nurse" => Species {
            name: "nurse", symbol: '@', level: 11, speed: 6, ac: 0, magic_resistance: 0,
            alignment: 0, difficulty: 13, frequency: 3, weight: 1450, nutrition: 400, size: Medium,
            attacks: &[attack(Claw, d(2, 6), Heal)],
            flags: set![Flag: UsesItems, Hostile, NoPolymorph, Warm],
            resists: set![Trait: PoisonResistance],
            conveys: set![Trait: PoisonResistance],
            race: Some(Race::Human),
            ..PLAIN
        },
        Ettin "ettin" => Species {
            name: "ettin", symbol: 'H', level: 10, speed: 12, ac: 3, magic_resistance: 0,
            alignment: 0, difficulty: 13, frequency: 1, weight: 1700, nutrition: 500, size: Huge,
            attacks: &[attack(Weapon, d(2, 8), Physical), attack(Weapon, d(3, 6), Physical)],
            flags: set![Flag: Animal, Hostile, Nasty, Warm],
            ..PLAIN
        },
        Shopkeeper "shopkeeper" => Species {
            name: "shopkeeper", symbol: '@', level: 12, speed: 18, ac: 0, magic_resistance: 50,
            alignment: 0, difficulty: 15, frequency: 0, weight: 1450, nutrition: 400, size: Medium,
            attacks: &[attack(Weapon, d(4, 4), Physical), attack(Weapon, d(4, 4), Physical)],
            flags: set![Flag: UsesItems, Peaceful, NoPolymorph, Warm, NoGenocide],
            race: Some(Race::Human),
            ..PLAIN
        },
        Minotaur "minotaur" => Species {
            name: "minotaur", symbol: 'H', level: 15, speed: 15, ac: 6, magic_resistance: 0,
            alignment: 0, difficulty: 17, frequency: 0, weight: 1500, nutrition: 700, size: Large,
            attacks: &[
                attack(Claw, d(3, 10), Physical), attack(Claw, d(3, 10), Physical),
                attack(Butt, d(2, 8), Physical)
            ],
            flags: set![Flag: Animal, Hostile, Nasty, Warm],
            ..PLAIN
        },
        LordSurtur "lord_surtur" => Species {
            name: "Lord Surtur", symbol: 'H', level: 15, speed: 12, ac: 2, magic_resistance: 50,
            alignment: 12, difficulty: 19, frequency: 0, weight: 2250, nutrition: 850, size: Huge,
            attacks: &[
                attack(Weapon, d(2, 10), Physical), attack(Weapon, d(2, 10), Physical),
                attack(Claw, d(2, 6), AmuletTheft)
            ],
            flags: set![Flag: UsesItems, Hostile, NoPolymorph, Nasty, Warm, NoGenocide, Unique],
            resists: set![Trait: FireResistance, StoningResistance],
            conveys: set![Trait: FireResistance],
            ..PLAIN
        },
        WizardOfYendor "wizard_of_yendor" => Species {
            name: "Wizard of Yendor", symbol: '@', level: 30, speed: 12, ac: -8,
            magic_resistance: 100, alignment: -128, difficulty: 34, frequency: 0, weight: 1450,
            nutrition: 400, size: Medium,
            attacks: &[attack(Claw, d(2, 12), AmuletTheft), attack(Spell, d(0, 0), Physical)],
            flags: set![Flag:
                UsesItems, Breathless, Flies, Regenerates, SeesInvisible, Teleports, Hostile,
                NoPolymorph, Nasty, Warm, NoGenocide, Unique
            ],
            resists: set![Trait: FireResistance, PoisonResistance],
            conveys: set![Trait: FireResistance, PoisonResistance],
            race: Some(Race::Human),
            ..PLAIN
        },
        Pestilence "pestilence" => Species {
            name: "Pestilence", symbol: '&', level: 30, speed: 12, ac: -5, magic_resistance: 100,
            alignment: 0, difficulty: 34, frequency: 0, weight: 1450, nutrition: 1, size: Medium,
            attacks: &[attack(Touch, d(8, 8), Disease), attack(Touch, d(8, 8), Disease)],
            flags: set![Flag:
                UsesItems, Flies, Regenerates, SeesInvisible, Hostile, NoPolymorph, Nasty, Warm,
                NoGenocide, Unique
            ],
            resists: set![Trait:
                FireResistance, ColdResistance, SleepResistance, ShockResistance, PoisonResistance,
                StoningResistance
            ],
            ..PLAIN
        },
    }
}
