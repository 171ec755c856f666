//! The adventurer's judgement, one situation at a time.

use quaff_catalog::{
    Alignment, Appearance, Attributes, Beatitude, BodySlot, ItemClass, ItemKind, MonsterKind,
    ShopKind,
};
use quaff_protocol::{
    Action, Actor, Aim, Attitude, Branch, Deed, Dir, Event, EventKind, Failure, Hunger, Item,
    Letter, Monster, Notice, Observation, Pos, Vessel,
};

use super::scenes::{self, START, act, corpse, failed, with_neighbor};
use crate::samples::adventurer;
use crate::toolkit::{Journal, Navigator};

/// A sound hero of level 8, on a level that is all known.
fn level(rows: &[&str]) -> Observation {
    let mut view = scenes::level(rows);
    (view.hero.level, view.hero.hp, view.hero.max_hp) = (8, 60, 60);
    (view.hero.attributes, view.can_enhance) = (Attributes::from_ranks([16; 6]), Some(Vec::new()));
    view
}

fn first_action(view: &Observation) -> Action {
    act(&mut adventurer(), view)
}

fn slot(letter: char) -> Letter {
    Letter::try_from(letter).unwrap()
}

fn carry(view: &mut Observation, kind: ItemKind) -> &mut Item {
    let index = view.inventory.len();
    let mut item = Item::new(100 + index as u32, kind.class, 1);
    (item.slot, item.kind) = (Letter::all().nth(index), Some(kind));
    view.inventory.push(item);
    &mut view.inventory[index]
}

fn unknown(id: u32, class: ItemClass, look: Appearance, Pos { x, y }: Pos) -> Item {
    let mut item = Item::new(id, class, 1);
    (item.appearance, item.x, item.y) = (Some(look), Some(x), Some(y));
    item
}

fn told(mut view: Observation, kind: EventKind) -> Observation {
    view.turn += 1;
    view.events = vec![Event::new(view.turn, kind)];
    view
}

fn journal_of(views: &[&Observation]) -> Journal {
    let (mut journal, mut navigator) = (Journal::default(), Navigator::careful());
    for view in views {
        navigator.observe(view);
        journal.observe(view, &navigator);
    }
    journal
}

#[test]
fn it_paces_its_descent_to_its_level() {
    let at = |depth, hero_level| {
        let mut view = level(&[">.<"]);
        (view.depth, view.hero.level) = (depth, hero_level);
        adventurer().consult(&view, &scenes::whole_game()).note.unwrap()
    };
    assert_eq!(at(2, 5), "ready for the next level");
    assert_eq!(at(7, 8), "ready for the next level");
    assert_eq!(at(6, 3), "going back up");
    assert_ne!(at(1, 1), "ready for the next level");
    assert_ne!(at(8, 8), "ready for the next level");
}

#[test]
fn it_goes_back_up_from_an_island() {
    let (mut bot, mut view) = (adventurer(), level(&["<.}}}}}}>"]));
    (view.depth, view.hero.level) = (22, 12);
    let mut actions = (0..10).map(|_| {
        view.turn += 20;
        act(&mut bot, &view)
    });
    assert!(actions.any(|action| action == Action::Ascend));
}

#[test]
fn it_writes_elbereth_in_time_but_not_against_an_elf() {
    let against = |kind, hp| {
        let mut view = with_neighbor(level(&["..."]), kind, Attitude::Hostile);
        view.hero.hp = hp;
        first_action(&view)
    };
    assert_eq!(against(MonsterKind::Rothe, 60), Action::Attack { dir: Dir::E });
    assert_eq!(against(MonsterKind::Rothe, 25), Action::ELBERETH);
    assert_eq!(against(MonsterKind::Newt, 25), Action::Attack { dir: Dir::E });
    assert_eq!(against(MonsterKind::WoodlandElf, 25), Action::Attack { dir: Dir::E });
}

#[test]
fn it_runs_from_what_it_cannot_beat() {
    let mut view = level(&["....", "....", "<..."]);
    view.monsters.push(Monster::new(1, MonsterKind::Mumak, Pos::new(4, 1), Attitude::Hostile));
    assert_eq!(first_action(&view), Action::Move { dir: Dir::S });
}

#[test]
fn it_keeps_its_ration_while_a_prayer_is_safe() {
    let (mut bot, mut view) = (adventurer(), level(&["..>"]));
    carry(&mut view, ItemKind::FoodRation);
    view.hero.hunger = Hunger::Weak;
    assert_eq!(act(&mut bot, &view), Action::Pray);
    let mut soon = told(view, EventKind::Notice { notice: Notice::PrayerBegan });
    soon.turn += 500;
    assert!(matches!(act(&mut bot, &soon), Action::Eat { .. }));
}

#[test]
fn only_a_fresh_and_harmless_corpse_is_a_meal() {
    let meals = |killed: MonsterKind, left, turns: u32| {
        let before = with_neighbor(level(&["..>"]), killed, Attitude::Hostile);
        let (victim, mut meat) = (Actor::Monster { id: 1, kind: killed }, corpse(left));
        (meat.x, meat.y) = (Some(START.x + 1), Some(START.y));
        let mut after = told(level(&["..>"]), EventKind::Killed { victim, by: None });
        after.objects.push(meat);
        let mut later = after.clone();
        (later.turn, later.events) = (later.turn + turns, Vec::new());
        journal_of(&[&before, &after, &later]).larder.meals(&later).count()
    };
    assert_eq!(meals(MonsterKind::Gnome, MonsterKind::Gnome, 10), 1);
    assert_eq!(meals(MonsterKind::Gnome, MonsterKind::Gnome, 60), 0);
    assert_eq!(meals(MonsterKind::GnomeZombie, MonsterKind::Gnome, 0), 0);
    assert_eq!(meals(MonsterKind::Kobold, MonsterKind::Kobold, 0), 0);
}

#[test]
fn a_pet_tells_a_curse_by_balking() {
    let verdict = |deed| {
        let mut before = with_neighbor(level(&["...."]), MonsterKind::Kitten, Attitude::Tame);
        let helm = unknown(1, ItemClass::Armor, Appearance::HardHat, Pos::new(3, 1));
        before.objects.push(helm);
        let who = Actor::Monster { id: 1, kind: MonsterKind::Kitten };
        let mut after = told(before.clone(), EventKind::MonsterDid { who, deed });
        after.monsters[0].x += 1;
        journal_of(&[&before, &after]).curses.is_cursed(&helm)
    };
    assert_eq!(
        [Deed::Balked, Deed::Cried, Deed::SwappedPlaces].map(verdict),
        [Some(true), Some(false), None]
    );
}

#[test]
fn it_tests_strange_boots_before_it_wears_them() {
    let mut view = level(&["_.>"]);
    let boots = carry(&mut view, ItemKind::SpeedBoots);
    (boots.kind, boots.appearance) = (None, Some(Appearance::Combat));
    assert_eq!(first_action(&view), Action::drop(slot('a')));
    view.inventory[0].beatitude = Some(Beatitude::Uncursed);
    assert_eq!(first_action(&view), Action::Wear { item: slot('a') });
}

#[test]
fn it_changes_its_armor_for_better() {
    let mut view = level(&["..>"]);
    carry(&mut view, ItemKind::OrcishHelm).worn = Some(BodySlot::Helm);
    let hat = carry(&mut view, ItemKind::DwarvishIronHelm);
    (hat.kind, hat.appearance) = (None, Some(Appearance::HardHat));
    assert_eq!(first_action(&view), Action::TakeOff { item: slot('a') });
}

#[test]
fn a_price_narrows_a_scroll_down() {
    let candidates = |price| {
        let mut view = level(&["..>"]);
        let mut scroll = unknown(1, ItemClass::Scroll, Appearance::ReadMe, START);
        (scroll.price, view.hero.shop) = (Some(price), Some(ShopKind::General));
        (view.hero.attributes.cha, view.objects) = (12, vec![scroll]);
        Vec::from_iter(journal_of(&[&view]).appraisal.candidates(&scroll))
    };
    assert_eq!(candidates(20), [ItemKind::ScrollOfIdentify]);
    assert_eq!(candidates(107), [ItemKind::ScrollOfRemoveCurse, ItemKind::ScrollOfEnchantArmor]);
    assert!(candidates(1).len() > 20, "a price that fits nothing says nothing");
}

#[test]
fn it_takes_up_its_bow_fills_its_quiver_and_fires() {
    let mut view = level(&["......"]);
    view.monsters.push(Monster::new(1, MonsterKind::Rothe, Pos::new(4, 1), Attitude::Hostile));
    carry(&mut view, ItemKind::Bow);
    carry(&mut view, ItemKind::Arrow).count = 20;
    assert_eq!(first_action(&view), Action::Wield { item: Some(slot('a')) });
    view.inventory[0].wielded = true;
    assert_eq!(first_action(&view), Action::Quiver { item: Some(slot('b')) });
    view.inventory[1].quivered = true;
    assert_eq!(first_action(&view), Action::Fire { dir: Dir::E.into() });
}

#[test]
fn it_zaps_a_wand_in_a_hard_fight_until_it_is_empty() {
    let mut view = with_neighbor(level(&["..."]), MonsterKind::GreenElf, Attitude::Hostile);
    let (mut bot, item) = (adventurer(), *carry(&mut view, ItemKind::WandOfStriking));
    assert_eq!(act(&mut bot, &view), Action::zap(slot('a'), Some(Aim::from(Dir::E))));
    let empty =
        failed(told(view, EventKind::Zapped { who: Actor::Hero, item }), Failure::NoCharges);
    assert_eq!(act(&mut bot, &empty), Action::Attack { dir: Dir::E });
}

#[test]
fn only_a_lawful_hero_dips_for_excalibur_and_not_in_the_mines() {
    let dips = |alignment, branch| {
        let mut view = level(&["{.<"]);
        (view.hero.alignment, view.branch) = (alignment, Some(branch));
        carry(&mut view, ItemKind::LongSword).wielded = true;
        first_action(&view) == Action::Dip { item: slot('a'), into: Vessel::Here }
    };
    assert!(dips(Alignment::Lawful, Branch::Main));
    assert!(!dips(Alignment::Neutral, Branch::Main) && !dips(Alignment::Lawful, Branch::Mines));
}

#[test]
fn it_gives_a_guard_its_gold_without_keys() {
    let mut view = with_neighbor(level(&["..>"]), MonsterKind::Guard, Attitude::Peaceful);
    view.hero.gold = 100;
    assert_eq!(first_action(&view), Action::drop(Letter::GOLD));
}

#[test]
fn it_prays_against_lycanthropy_once_the_werecreature_is_gone() {
    let (mut bot, calm) = (adventurer(), level(&["..>"]));
    let fight = with_neighbor(calm.clone(), MonsterKind::Werejackal, Attitude::Hostile);
    let bitten = told(fight, EventKind::Notice { notice: Notice::Feverish });
    assert_eq!(act(&mut bot, &bitten), Action::Attack { dir: Dir::E });
    assert_eq!(act(&mut bot, &told(calm, EventKind::Message)), Action::Pray);
}

#[test]
fn it_unlocks_a_door_once_and_then_opens_it() {
    let (mut bot, mut view) = (adventurer(), failed(level(&["#+>"]), Failure::Locked));
    carry(&mut view, ItemKind::LockPick);
    assert_eq!(act(&mut bot, &view), Action::apply(slot('a'), Some(Dir::E.into())));
    let unlocked = told(view, EventKind::Notice { notice: Notice::DoorUnlocked });
    assert_eq!(act(&mut bot, &unlocked), Action::Travel { x: 3, y: 1 });
}
