//! What a stored game must satisfy before the rules may touch it.
//!
//! The bounds are far above what play reaches, and low enough that no sum overflows.

use std::ops::RangeInclusive;

use quaff_catalog::{
    Attribute, Attributes, Content, Feature, Flag, ItemKind, MonsterKind, Named, Quality, Rank,
    Role, Skill,
};
use quaff_protocol::scenario::{Goal, ItemPhrase, ScenarioError};
use quaff_protocol::{self as protocol, Condition, Pos, Scenario, Squares};

use super::Canonical;
use crate::knowledge::{LastShown, Length, Memory, Notes};
use crate::level_id::LevelId;
use crate::plan::Plan;
use crate::ruleset::Ruleset;
use crate::state::{Hero, Item, LARGEST_FIGURE as LARGE, Level, Monster, Pool};

const LAST_TURN: u32 = 1_000_000_000;
const MOST_ITEMS: usize = 50_000;
/// The first release noted every dose, and wrote snapshots of up to this many that fit its limit.
const MOST_DOSES: usize = 250_000;
const LONGEST_HELPLESSNESS: i32 = 1000;

type Verdict = Result<(), &'static str>;

fn require(holds: bool, fault: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(fault) }
}

fn all_within<T: PartialOrd>(
    range: RangeInclusive<T>,
    values: impl IntoIterator<Item = T>,
) -> bool {
    values.into_iter().all(|value| range.contains(&value))
}

/// A game that began from a snapshot counts the turns before it too, so it may have to be survived
/// for longer than a scenario could ask.
pub(super) fn check_scenario(
    scenario: &mut Scenario,
    content: &Content,
) -> Result<(), ScenarioError> {
    let goal = scenario.goal;
    if let Some(Goal::Survive { turns }) = &mut scenario.goal
        && *turns <= 2 * LAST_TURN
    {
        *turns = 1.min(*turns);
    }
    let verdict = scenario.check_against(content);
    scenario.goal = goal;
    verdict
}

pub(super) fn check(
    scenario: &Scenario,
    rules: &Ruleset,
    game: &Canonical<'_>,
    shown: &LastShown,
) -> Verdict {
    require(scenario.from.is_none(), "its scenario begins from another snapshot")?;
    require(scenario.hero.role != Role::RANDOM, "its scenario's role is not settled")?;
    require(
        game.task == scenario.into() && game.rules == scenario.rules,
        "its task is not its scenario's",
    )?;
    let is_over = game.outcome.is_some();
    require(all_within(1..=LAST_TURN, [game.turn]), "its turn is out of range")?;
    require(is_over || game.steps < scenario.max_steps, "it is past its last step")?;
    let counters = [game.census.total, game.knowledge.last_item_id, game.knowledge.last_monster_id];
    require(all_within(0..=2 * LAST_TURN, counters), "a counter is out of range")?;
    hero(&game.hero, is_over)?;
    require(
        game.level.monsters.iter().all(|monster| is_over || monster.pos != game.hero.pos),
        "a monster is on the hero's square",
    )?;
    level(&game.level).and(memory(&game.knowledge.memory))?;
    game.dungeon.visited().try_for_each(|visited| level(&visited.level))?;
    let mut ids = vec![game.level.id];
    for (id, left) in game.dungeon.memories() {
        require(id.exists(), "a level has no such depth")?;
        require(!ids.contains(&id), "two levels have the same depth")?;
        ids.push(id);
        memory(&left)?;
    }
    let plan = game.dungeon.plan;
    let is_planned = |id: &LevelId| !id.is_in_mines() || plan.is_some_and(|plan| plan.has(*id));
    let destinations = game.dungeon.migrants.iter().map(|migrant| &migrant.destination);
    let fits = plan.is_some() == rules.dungeon.is_full() && plan.is_none_or(Plan::is_possible);
    require(fits && ids.iter().chain(destinations).all(is_planned), "its dungeon is not possible")?;
    require(game.dungeon.stashed.len() <= MOST_ITEMS, "its containers hold too much")?;
    game.dungeon.stashed.iter().try_for_each(|(_, stashed)| item(stashed))?;
    require(on_map(shown.presences.iter().map(|it| it.pos())), "a monster is off the map")?;
    require(game.dungeon.migrants.len() <= MOST_ITEMS, "too many monsters are between levels")?;
    for migrant in &game.dungeon.migrants {
        monster(&migrant.monster).and(migrant.items.iter().try_for_each(item))?;
    }
    require(shown.monsters.iter().all(|seen| seen.pos().on_map()), "a monster is off the map")?;
    require(all_within(-LARGE..=LARGE, [shown.hero.ac]), "the hero's AC is out of range")?;
    notes(&game.knowledge.notes)
}

fn pool(pool: Pool, least: i32) -> Verdict {
    require(
        all_within(least..=LARGE, [pool.now, pool.max]) && pool.now <= pool.max,
        "HP or energy is out of range",
    )
}

fn attributes(values: &Attributes) -> Verdict {
    let is_sound = |&attribute: &Attribute| {
        let most = if attribute == Attribute::Str { 125 } else { 25 };
        (3..=most).contains(&values.rank(attribute))
    };
    require(
        Attribute::ALL.iter().all(is_sound) && values.str_percent <= 100,
        "an attribute is out of range",
    )
}

fn hero(hero: &Hero, is_over: bool) -> Verdict {
    require(hero.pos.on_map(), "the hero is off the map")?;
    let levels_fit = all_within(1..=30, [hero.level, hero.peak_level])
        && hero.level <= hero.peak_level
        && hero.gains.len() + 1 == usize::from(hero.level);
    require(levels_fit, "the hero's level is out of range")?;
    require(
        all_within(0..=1000, hero.gains.iter().flat_map(|&(hp, energy)| [hp, energy])),
        "a level's gain is out of range",
    )?;
    pool(hero.own_hp, i32::from(!is_over)).and(pool(hero.energy, 0))?;
    attributes(&hero.base).and(attributes(&hero.peak))?;
    if let Some(form) = hero.form {
        pool(form.hp, i32::from(!is_over))?;
        let is_open =
            !form.kind.has(Flag::NoPolymorph) || form.kind.has_feature(Feature::Lycanthrope);
        require(
            form.kind.speed > 0 && is_open && form.turns >= 0,
            "the hero's form is not possible",
        )?;
    }
    let figures = [
        hero.nutrition,
        hero.faith.record,
        hero.swallowed.unwrap_or(0),
        hero.digging.map_or(0, |(_, effort)| effort),
        hero.entrapment.map_or(0, |entrapment| entrapment.left),
    ];
    let ranks = Skill::IN_ANY_GAME.iter().map(|&skill| usize::from(hero.skills[skill].rank));
    let in_range = all_within(-LARGE..=LARGE, figures)
        && all_within(-10..=10, [hero.luck])
        && all_within(-12..=100, [hero.points])
        && all_within(-50..=50, Attribute::ALL.iter().map(|&attribute| hero.exercise[attribute]))
        && all_within(0..=Rank::ALL.len() - 1, ranks)
        && hero.skill_slots_spent <= 30
        && hero.faith.timeout >= 0
        && all_within(0..=2 * LAST_TURN, [hero.next_review]);
    require(in_range, "one of the hero's figures is out of range")?;
    // A step can end just as the hero is paralyzed: on taking off boots over lava, for one.
    let helpless = hero.helpless.map(|helpless| helpless.turns);
    require(all_within(0..=LONGEST_HELPLESSNESS, helpless), "the hero is helpless for too long")?;
    let is_timed =
        |&condition: &Condition| condition < Condition::Paralyzed || hero.timer(condition) == 0;
    require(Condition::ALL.iter().all(is_timed), "a condition has a timer that it cannot have")?;
    require(
        hero.pack.iter().map(|(slot, _)| slot).is_sorted_by(|a, b| a < b),
        "the pack's slots are out of order",
    )?;
    let worn = hero.pack.iter().filter_map(|(_, item)| item.worn);
    let is_alone = |place| worn.clone().filter(|&other| other == place).count() == 1;
    require(worn.clone().all(is_alone), "two things are worn in one place")?;
    hero.pack.iter().try_for_each(|(_, carried)| item(carried))?;
    hero.steed.iter().try_for_each(|steed| {
        require(steed.monster.kind.has(Flag::Steed), "the steed is no steed")?;
        monster(&steed.monster).and(steed.items.iter().try_for_each(item))
    })
}

fn item(item: &Item) -> Verdict {
    let most = if item.kind.stacks { ItemPhrase::MAX_COUNT } else { 1 };
    let is_meat = item.kind.has(Quality::Carcass) || item.kind.has(Quality::Tinned);
    let is_likeness = matches!(item.kind, ItemKind::Statue | ItemKind::Figurine);
    let is_sound = (1..=most).contains(&item.count)
        && all_within(-99..=99, [item.enchantment])
        && all_within(-1000..=LAST_TURN as i32, [item.died_on])
        && item.erosion <= 3
        && item.bites <= 100
        && item.tin.is_some() == item.kind.has(Quality::Tinned)
        && (item.species.is_none() || is_meat || is_likeness);
    require(is_sound, "an item is not possible")
}

fn monster(monster: &Monster) -> Verdict {
    require(monster.pos.on_map() && monster.came_from.on_map(), "a monster is off the map")?;
    require(
        monster.level <= 50 && all_within(0..=100, [monster.points]),
        "a monster's figures are out of range",
    )?;
    require(monster.mind.fed_until <= 2 * LAST_TURN, "a pet's hunger is out of range")?;
    pool(monster.hp, 1)
}

fn level(level: &Level) -> Verdict {
    require(level.id.exists(), "a level has no such depth")?;
    let ground = &level.ground;
    let lengths = [
        level.objects.len(),
        level.carried.len(),
        level.traps.len(),
        level.engravings.len(),
        ground.secrets.len(),
        ground.beneath.len(),
        level.more_shops.len() + level.rooms.len() + level.fixtures.len() + level.trail.len(),
    ];
    require(all_within(0..=MOST_ITEMS, lengths), "a level holds too much")?;
    let places = (level.objects.iter().map(|(pos, _)| *pos))
        .chain(level.traps.iter().map(|trap| trap.pos))
        .chain(ground.secrets.iter().map(|(pos, _)| *pos))
        .chain(level.shops().flat_map(|shop| shop.area.0.into_iter().chain(shop.door)))
        .chain(level.rooms.iter().flat_map(|room| room.area.0))
        .chain(level.fixtures.iter().map(|(pos, _)| *pos));
    require(level.id.is_in_mines() || !level.is_first, "a level has no such depth")?;
    require(on_map(places), "something is off the map")?;
    level.monsters.iter().try_for_each(monster)?;
    let occupied: Squares = level.monsters.iter().map(|monster| monster.pos).collect();
    require(occupied.count() as usize == level.monsters.len(), "two monsters share a square")?;
    let mut serials: Vec<u32> = level.monsters.iter().map(|monster| monster.serial).collect();
    serials.sort_unstable();
    require(serials.is_sorted_by(|a, b| a < b), "two monsters are the same one")?;
    let lying = level.objects.iter().map(|(_, item)| item);
    lying.chain(level.carried.iter().map(|(_, item)| item)).try_for_each(item)
}

fn on_map(mut places: impl Iterator<Item = Pos>) -> bool {
    places.all(Pos::on_map)
}

fn memory(memory: &Memory) -> Verdict {
    let is_sound = |object: &protocol::Item| {
        let most =
            if object.kind.is_none_or(|kind| kind.stacks) { ItemPhrase::MAX_COUNT } else { 1 };
        object.pos().is_some_and(Pos::on_map)
            && (1..=most).contains(&object.count)
            && object.erosion <= 3
            && object.worn.is_none()
            && !object.wielded
    };
    require(
        memory.objects.len() <= MOST_ITEMS && memory.objects.iter().all(is_sound),
        "a remembered item is not possible",
    )?;
    let landmarks = &memory.footsteps.landmarks;
    let are_sound = landmarks.len() <= MOST_ITEMS && on_map(landmarks.iter().map(|(pos, _)| *pos));
    require(are_sound, "a remembered place is off the map")?;
    require(on_map(memory.traps.iter().map(protocol::Trap::pos)), "a known trap is off the map")
}

fn notes(notes: &Notes) -> Verdict {
    let met = &notes.sightings.met;
    require(
        met.len() <= MOST_ITEMS
            && on_map(met.iter().flat_map(|met| [met.pos, met.origin.unwrap_or(met.pos)])),
        "a remembered monster is off the map",
    )?;
    met.iter().filter_map(|met| met.hp).try_for_each(|hp| pool(hp, 1))?;
    notes.own_hp.into_iter().try_for_each(|hp| pool(hp, 0))?;
    let lengths = notes.doses.taken.iter().flat_map(|dose| match dose.length {
        Length::Between(least, most) => [least, most],
        Length::Potion(_) | Length::Shortening => [0, 0],
    });
    let deaths = MonsterKind::IN_ANY_GAME.iter().map(|&kind| notes.last_death[kind]);
    let in_range = all_within(-LARGE..=LARGE, [notes.nutrition, notes.record])
        && all_within(-10..=10, notes.luck)
        && all_within(0..=LARGE as u32, lengths.chain([notes.sightings.unseen_kills]))
        && all_within(-1000..=LAST_TURN as i32, deaths)
        && all_within(0..=LAST_TURN, [notes.turn])
        && notes.doses.taken.len() <= MOST_DOSES;
    require(in_range, "what the hero remembers is out of range")
}
