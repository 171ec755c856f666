//! The catalogue against NetHack's figures, which the files in `figures/` list row by row.

use quaff_catalog::{
    Attack, AttackEffect, Dice, Flag, Handling, ItemClass, ItemKind, MonsterKind, Named, Race,
    Role, Set, Trait,
};

/// Without the heading.
fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().skip(1).map(|row| row.split('|').collect()).collect()
}

fn resistances(letters: &str) -> Set<Trait> {
    use Trait::*;
    let key = [
        ('F', FireResistance),
        ('C', ColdResistance),
        ('S', SleepResistance),
        ('D', DisintegrationResistance),
        ('E', ShockResistance),
        ('P', PoisonResistance),
        ('A', AcidResistance),
        ('T', StoningResistance),
    ];
    key.into_iter().filter(|(letter, _)| letters.contains(*letter)).map(|(_, it)| it).collect()
}

fn flags(letters: &str) -> Set<Flag> {
    use Flag::*;
    #[rustfmt::skip]
    let key = [
        UsesItems, Animal, Mindless, Eyeless, Breathless, Flies, PassesWalls, Regenerates,
        SeesInvisible, Teleports, Poisonous, Acidic, ThickHide, Hostile, Peaceful, Undead,
        NoPolymorph, Nasty, Wanders, Domestic, Warm, NoCorpse, SmallGroups, LargeGroups, NoGenocide,
    ];
    letters.chars().map(|letter| key["UamebfwrstpckHPZNXWDingG!".find(letter).unwrap()]).collect()
}

fn written(attack: &Attack) -> String {
    let Dice { count, sides } = attack.dice;
    let dice = if sides == 0 { String::new() } else { format!(" {count}d{sides}") };
    let effect = match attack.effect {
        AttackEffect::Physical => String::new(),
        effect => format!(" {}", effect.id().replace('_', " ").replace("lyze", "lyse")),
    };
    format!("{}{dice}{effect}", attack.method).replace("spell", "cast spell")
}

/// With "x2" and "x3" written out.
fn attacks(column: &str) -> Vec<String> {
    let repeat = |attack: &str| match attack.rsplit_once(" x") {
        Some((attack, times)) => vec![attack.to_lowercase(); times.parse().unwrap()],
        None => vec![attack.to_lowercase()],
    };
    column.split(", ").flat_map(repeat).collect()
}

#[test]
fn tab_07_every_monster_has_its_figures() {
    let table = rows(include_str!("figures/monsters.txt"));
    assert_eq!((table.len(), MonsterKind::ALL.len()), (63, 63));
    for row in table {
        let it = MonsterKind::parse(row[0]).unwrap();
        let figures = format!(
            "{}|{}|{}|{}|{}|{}|{}|{}|{}|{}|{}|{}",
            it.name,
            it.symbol,
            it.level,
            it.speed,
            it.ac,
            it.magic_resistance,
            it.alignment,
            it.difficulty,
            it.frequency,
            it.weight,
            it.nutrition,
            it.size.id()[..1].to_uppercase(),
        );
        assert_eq!(figures, row[..12].join("|").replace("space", " "));
        let (resists, conveys) = row[12].split_once('/').unwrap();
        let mut conveys = resistances(conveys) - resistances("AT");
        conveys.insert_if(Trait::Telepathy, it == MonsterKind::FloatingEye);
        assert_eq!((it.resists, it.conveys), (resistances(resists), conveys), "{it}");
        assert_eq!(Vec::from_iter(it.attacks.iter().map(written)), attacks(row[13]), "{it}");
        let mut expected = flags(row[14]);
        expected.insert_if(Flag::Steed, it.symbol == 'u');
        expected.insert_if(Flag::Unique, it.difficulty >= 19);
        assert_eq!(it.flags, expected, "{it}");
    }
}

fn sum(dice: &[Dice]) -> String {
    let term = |dice: &Dice| match (dice.count, dice.sides) {
        (count, 1) => count.to_string(),
        (1, sides) => format!("d{sides}"),
        (count, sides) => format!("{count}d{sides}"),
    };
    Vec::from_iter(dice.iter().map(term)).join("+")
}

#[test]
fn tab_10_every_weapon_has_its_figures() {
    for row in rows(include_str!("figures/weapons.txt")) {
        let it = ItemKind::parse(row[0].split(['²', '(']).next().unwrap()).unwrap();
        let weapon = it.weapon.unwrap();
        let odds =
            if it.class == ItemClass::Weapon { it.odds.to_string() } else { it.class.to_string() };
        let (small, large) = (sum(weapon.small), sum(weapon.large));
        let (to_hit, material) = (weapon.to_hit, weapon.material);
        assert_eq!(
            format!("{small}|{large}|{to_hit}|{material}|{}|{}|{odds}", it.weight, it.price),
            row[1..].join("|").replace("|+", "|"),
            "{it}"
        );
        assert_eq!(weapon.handling == Handling::TwoHanded, row[0].contains('²'), "{it}");
    }
}

#[test]
fn tab_11_every_piece_of_armor_has_its_figures() {
    for row in rows(include_str!("figures/armor.txt")) {
        let it = ItemKind::parse(row[0]).unwrap();
        let armor = it.armor.unwrap();
        let figures = format!(
            "{}|{}|{}|{}|{}|{}|{}|{}",
            armor.slot,
            armor.ac,
            armor.magic_cancellation,
            armor.material,
            it.weight,
            it.price,
            armor.delay,
            it.odds
        );
        assert_eq!(figures, row[1..].join("|"), "{it}");
    }
}

#[test]
fn tab_12_rings_are_equally_likely_and_priced_in_four_groups() {
    let groups = [
        (100, "protection, stealth, hunger, sustain ability"),
        (150, "poison resistance, increase accuracy, increase damage, aggravate monster"),
        (150, "see invisible"),
        (200, "free action, levitation, regeneration, slow digestion, teleportation"),
        (200, "fire resistance"),
        (300, "conflict, polymorph, polymorph control, teleport control"),
    ];
    for (price, names) in groups {
        for name in names.split(", ") {
            let it = ItemKind::parse(&format!("ring of {name}")).unwrap();
            assert_eq!((it.price, it.weight, it.odds), (price, 3, 1), "{it}");
        }
    }
    assert_eq!(ItemKind::ALL.iter().filter(|it| it.class == ItemClass::Ring).count(), 19);
}

#[test]
fn tab_13_to_16_wands_scrolls_tools_and_food_have_their_odds_weights_and_prices() {
    use ItemKind::*;
    #[rustfmt::skip]
    let table = [
        (WandOfCancellation, 45, 7, 200), (WandOfPolymorph, 45, 7, 200),
        (WandOfTeleportation, 45, 7, 200), (WandOfStriking, 75, 7, 150), (WandOfSleep, 50, 7, 175),
        (WandOfMagicMissile, 50, 7, 150), (WandOfFire, 40, 7, 175), (WandOfCold, 40, 7, 175),
        (WandOfDigging, 55, 7, 150), (WandOfCreateMonster, 45, 7, 200),
        (ScrollOfIdentify, 180, 5, 20), (ScrollOfRemoveCurse, 65, 5, 80),
        (ScrollOfTeleportation, 55, 5, 100), (ScrollOfGenocide, 15, 5, 300),
        (ScrollOfMagicMapping, 45, 5, 100), (ScrollOfCreateMonster, 45, 5, 200),
        (TinningKit, 15, 100, 30), (TinOpener, 35, 4, 30), (Saddle, 5, 200, 150),
        (Stethoscope, 25, 4, 75), (Blindfold, 50, 2, 20), (UnicornHorn, 0, 20, 100),
        (FoodRation, 380, 20, 45), (CramRation, 20, 15, 35), (LembasWafer, 20, 5, 45),
        (TripeRation, 140, 10, 15), (SlimeMold, 75, 5, 17), (FortuneCookie, 55, 1, 7),
        (Apple, 15, 2, 7), (Carrot, 15, 2, 7), (Tin, 75, 10, 5),
    ];
    for (it, odds, weight, price) in table {
        assert_eq!((it.odds, it.weight, it.price), (odds, weight, price), "{it}");
    }
}

#[test]
fn tab_04_every_role_has_its_figures() {
    let table = [
        "caveman|human dwarf gnome|lawful neutral|[10, 7, 7, 7, 8, 6]|[30, 6, 7, 20, 30, 7]\
         |14 d8 2|1 1 1|10|0|[(7, Fast), (15, Warning)]|int 12 8 1 0",
        "healer|human gnome|neutral|[7, 7, 13, 7, 11, 16]|[15, 20, 20, 15, 25, 5]\
         |11 d8 1|1+d4 1 2|20|10|[(1, PoisonResistance), (15, Warning)]|wis 3 10 2 -3",
        "tourist|human|neutral|[7, 10, 6, 7, 7, 10]|[15, 10, 10, 15, 30, 20]\
         |8 d8 0|1 1 1|14|0|[(10, Searching), (20, PoisonResistance)]|int 5 10 2 1",
        "valkyrie|human dwarf|lawful neutral|[10, 7, 7, 7, 10, 7]|[30, 6, 7, 20, 30, 7]\
         |14 d8 2|1 1 1|10|0|[(1, ColdResistance), (1, Stealth), (7, Fast)]|wis 10 9 0 -2",
        "wizard|human elf gnome orc|neutral chaotic|[7, 10, 7, 7, 7, 7]|[10, 30, 10, 20, 20, 10]\
         |10 d8 1|4+d3 2 3|12|0|[(15, Warning), (17, TeleportControl)]|int 1 10 3 0",
    ];
    assert_eq!(Role::ALL.len(), table.len());
    for row in table {
        let it = Role::parse(row.split('|').next().unwrap()).unwrap();
        let casting = &it.casting;
        let figures = format!(
            "{it}|{}|{}|{:?}|{:?}|{}|{}|{}|{}|{:?}|{} {} {} {} {}",
            names(it.races),
            names(it.alignments),
            ranks(&it.minimums),
            it.weights,
            growth(&it.hp),
            growth(&it.energy),
            it.cutoff_level,
            it.alignment_record,
            it.traits,
            casting.attribute,
            casting.base,
            casting.metal_suit,
            casting.shield,
            casting.healing,
        );
        assert_eq!(figures, row);
    }
}

#[test]
fn tab_06_every_race_has_its_figures() {
    // A strength of 18/xx is 18 + xx.
    let table = [
        "human|neutral|2 d2 1|1 2 2|[118, 18, 18, 18, 18, 18]|[]||gnome orc",
        "elf|chaotic|1 1 1|2 3 3|[18, 20, 20, 18, 16, 18]\
         |[(1, Infravision), (4, SleepResistance)]|elf|orc",
        "dwarf|lawful|4 d3 2| 0 0|[118, 16, 16, 20, 20, 16]|[(1, Infravision)]|dwarf gnome|orc",
        "gnome|neutral|1 1 0|2 2 2|[68, 19, 18, 18, 18, 18]|[(1, Infravision)]|dwarf gnome|human",
        "orc|chaotic|1 1 0|1 1 1|[68, 16, 16, 18, 18, 16]\
         |[(1, Infravision), (1, PoisonResistance)]||human elf dwarf",
    ];
    let figures = Race::ALL.iter().map(|it| {
        let (hp, energy, limits) = (growth(&it.hp), growth(&it.energy), ranks(&it.limits));
        let (friends, foes) = (names(it.liked_by), names(it.hated_by));
        format!("{it}|{}|{hp}|{energy}|{limits:?}|{:?}|{friends}|{foes}", it.alignment, it.traits)
    });
    assert_eq!(Vec::from_iter(figures), table);
}

fn names<T: Named>(set: Set<T>) -> String {
    Vec::from_iter(set.iter().map(Named::id)).join(" ")
}

fn ranks(attributes: &quaff_catalog::Attributes) -> Vec<u8> {
    quaff_catalog::Attribute::ALL.iter().map(|&attribute| attributes.rank(attribute)).collect()
}

fn growth(part: &quaff_catalog::Growth) -> String {
    [part.start, &[part.early], &[part.late]].map(sum).join(" ")
}
