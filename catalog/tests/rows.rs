//! The catalogue is complete, its rows agree with each other, and sample rows have NetHack's values.

use quaff_catalog::{
    Appearance, AppearanceSet, AttackEffect, AttackMethod, BodySlot, Content, Dice, Feature, Flag,
    InContent, ItemClass, ItemKind, ItemSpec, MonsterKind, Named, Race, Role, Size, Skill, Trait,
};

fn items() -> impl Iterator<Item = &'static ItemSpec> {
    Content::NETHACK.items.iter().map(|kind| kind.in_nethack())
}

#[test]
fn it_has_every_species_object_role_and_race() {
    assert_eq!(Content::NETHACK.monsters.len(), 381);
    assert_eq!(Role::IN_ANY_GAME.len(), 13);
    assert_eq!(Race::IN_ANY_GAME.len(), 5);
    let count = |class: &ItemClass| (class.id(), items().filter(|it| it.class == *class).count());
    assert_eq!(
        Vec::from_iter(ItemClass::IN_ANY_GAME.iter().map(count)),
        [
            ("weapon", 70),
            ("armor", 79),
            ("ring", 28),
            ("amulet", 11),
            ("food", 33),
            ("potion", 26),
            ("gem", 36),
            ("gold", 1),
            ("scroll", 22),
            ("wand", 24),
            ("tool", 50),
            ("spellbook", 43),
            ("large_stone", 2),
            ("iron_ball", 1),
            ("iron_chain", 1),
            ("venom", 2),
            // What a mimic may pose as.
            ("strange", 0),
        ]
    );
}

#[test]
fn the_odds_of_each_generated_class_add_up_to_a_thousand() {
    use ItemClass::*;
    for class in [Weapon, Armor, Amulet, Food, Potion, Gem, Scroll, Wand, Tool, Spellbook] {
        let odds = items().filter(|item| item.class == class).map(|item| item.odds);
        assert_eq!(odds.sum::<u16>(), 1000, "{class}");
    }
}

#[test]
fn every_item_has_the_figures_of_its_class() {
    for item in items() {
        let has_figures = match item.class {
            ItemClass::Weapon => item.weapon.is_some(),
            ItemClass::Armor => item.armor.is_some(),
            ItemClass::Potion => item.potion.is_some(),
            ItemClass::Wand => item.charges.is_some() && item.aim.is_some(),
            ItemClass::Amulet => item.worn_at == Some(BodySlot::Neck),
            _ => true,
        };
        assert!(has_figures, "{}", item.name);
    }
}

#[test]
fn there_are_enough_looks_to_deal() {
    let small = Content::SMALL_GAME;
    for &set in AppearanceSet::IN_ANY_GAME {
        let looks = |all: &[Appearance]| all.iter().filter(|look| look.looks == set).count();
        let in_nethack = items().filter(|item| item.looks == Some(set)).count();
        assert!(in_nethack <= looks(Appearance::IN_ANY_GAME), "{set}");
        let in_small_game = small.items.iter().filter(|item| item.looks == Some(set)).count();
        assert!(in_small_game <= looks(small.appearances), "{set}");
    }
}

#[test]
fn sample_species_have_their_values() {
    let cockatrice = MonsterKind::Cockatrice;
    assert_eq!((cockatrice.symbol, cockatrice.level, cockatrice.speed), ('c', 5, 6));
    assert_eq!((cockatrice.ac, cockatrice.magic_resistance, cockatrice.difficulty), (6, 30, 8));
    let passive = cockatrice.passive().map(|attack| attack.effect);
    assert_eq!(passive, Some(AttackEffect::Petrify));

    let dragon = MonsterKind::RedDragon;
    let breath = dragon.attacks[0];
    assert_eq!((breath.method, breath.effect), (AttackMethod::Breath, AttackEffect::Fire));
    assert_eq!((breath.dice, dragon.weight, dragon.size), (Dice::new(6, 6), 4500, Size::Huge));
    assert!(dragon.has(Flag::Flies) && dragon.conveys.contains(Trait::FireResistance));
    assert_eq!(MonsterKind::BabyRedDragon.grows_into, Some(dragon));

    assert!(MonsterKind::Medusa.has(Flag::Unique));
    assert!(MonsterKind::LongWorm.has_feature(Feature::Serpentine));
    assert_eq!(MonsterKind::GnomeMummy.was, Some(MonsterKind::Gnome));
}

#[test]
fn sample_items_have_their_values() {
    let katana = ItemKind::Katana.weapon.unwrap();
    assert_eq!((katana.small, katana.large), (&[Dice::new(1, 10)][..], &[Dice::new(1, 12)][..]));
    assert_eq!((katana.to_hit, katana.skill), (1, Skill::LongSword));

    let mail = ItemKind::GrayDragonScaleMail;
    assert_eq!((mail.price, mail.weight, mail.armor.unwrap().ac), (1200, 40, 9));
    assert_eq!(mail.grants, Some(Trait::MagicResistance));

    let wishing = ItemKind::WandOfWishing;
    assert_eq!((wishing.price, wishing.odds, wishing.charges), (500, 5, Some([1, 3])));
    assert_eq!(ItemKind::AmuletOfLifeSaving.looks, Some(AppearanceSet::Amulet));
    assert_eq!(ItemKind::SpellbookOfFingerOfDeath.book.unwrap().level, 7);
    assert_eq!(ItemKind::ElvenArrow.fixed_look.unwrap().name, "runed arrow");
}

#[test]
fn sample_roles_have_their_values() {
    let samurai = Role::Samurai;
    assert_eq!(samurai.kit[0].kind, Some(ItemKind::Katana));
    assert_eq!((samurai.minimums.con, samurai.cutoff_level), (17, 11));
    assert!(samurai.races.iter().eq([Race::Human]));
    assert_eq!(Role::Knight.pets, [MonsterKind::Pony]);
    assert_eq!(Role::Ranger.races.iter().count(), 4);
    for role in Role::IN_ANY_GAME {
        assert_eq!(role.weights.iter().sum::<u8>(), 100, "{role}");
    }
}

#[test]
fn the_small_game_has_the_released_kinds_in_their_released_order() {
    fn length<K: InContent + std::fmt::Debug>() -> usize {
        assert_eq!(K::listed_in(&Content::SMALL_GAME), K::ALL);
        assert!(K::IN_ANY_GAME.iter().enumerate().all(|(index, kind)| kind.index() == index));
        K::ALL.len()
    }
    let rows = [length::<MonsterKind>(), length::<ItemKind>(), length::<Appearance>()];
    assert_eq!(rows, [63, 144, 93]);
    assert_eq!([length::<Role>(), length::<Trait>(), length::<Skill>()], [5, 31, 24]);
    assert_eq!([length::<ItemClass>(), length::<quaff_catalog::Terrain>()], [12, 22]);
}

#[test]
fn the_small_games_rows_lead_only_to_its_own_kinds() {
    let small = Content::SMALL_GAME;
    for kind in small.monsters {
        assert!(kind.was.is_none_or(|was| small.has(was)), "{kind}");
        assert!(kind.conveys.iter().all(|gift| small.has(gift)), "{kind}");
        assert!(kind.attacks.iter().all(|it| AttackEffect::ALL.contains(&it.effect)), "{kind}");
    }
    for kind in small.items {
        let mut becomes = kind.purifies.iter().map(|&(_, after)| after).chain(kind.cancels_to);
        assert!(becomes.all(|other| small.has(other)), "{kind}");
        assert!(kind.grants.is_none_or(|gift| small.has(gift)), "{kind}");
    }
    for role in small.roles {
        assert!(role.kit.iter().filter_map(|entry| entry.kind).all(|it| small.has(it)), "{role}");
    }
}

#[test]
#[allow(deprecated)]
fn the_old_name_of_appearance_sets_still_works() {
    use quaff_catalog::Looks::{self, Ring};
    let set: Looks = Appearance::Opal.looks;
    assert_eq!(set, Ring);
}
