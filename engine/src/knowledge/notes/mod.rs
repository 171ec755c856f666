//! What an attentive hero could work out from past observations. Resampling goes by it.
//!
//! It is written from the observation and the public part of the scenario, and from nothing else.

mod doses;
mod gear_clues;
mod sightings;

use quaff_catalog::{Appearance, Content, Customer, MonsterKind, Quality, Set, Trait};
use quaff_protocol::{
    self as protocol, Actor, Condition, Deed, Event, EventKind, Field, Hunger, Notice, Observation,
    Scenario,
};
use serde::{Deserialize, Serialize};

use doses::Doses;
pub(crate) use doses::Length;
use gear_clues::GearClues;
pub(crate) use gear_clues::{Candidates, Outfit};
pub(crate) use sightings::Sighting;
use sightings::Sightings;

use crate::level_id::LevelId;
use crate::state::{Pool, table};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Notes {
    pub(crate) turn: u32,
    /// Whether the hero has not yet spent an action in this turn.
    pub(crate) turn_is_new: bool,
    pub(crate) arrived_on: u32,
    /// These three are estimates. Luck lies between its two.
    pub(crate) nutrition: i32,
    pub(crate) luck: [i32; 2],
    pub(crate) record: i32,
    pub(crate) last_prayer: Option<u32>,
    pub(crate) god_is_angry: bool,
    /// As it was when the hero last had it.
    pub(crate) own_hp: Option<Pool>,
    pub(crate) form_since: u32,
    pub(crate) doses: Doses,
    pub(crate) sightings: Sightings,
    /// The turn on which each kind last left a corpse, for all the hero knows.
    pub(crate) last_death: table!(MonsterKind => i32),
    /// The scenario's `objects` that the hero has come across.
    pub(crate) found: Vec<u16>,
    last_item_id: u32,
    pub(crate) looks_seen: table!(Appearance => bool),
    /// The least and the most base price that fit what shops have said.
    pub(crate) prices: table!(Appearance => Option<[u16; 2]>),
    #[serde(skip)]
    pub(crate) clues: Clues,
}

/// The notes that snapshots keep and state hashes leave out, so that recorded hashes stay valid.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Clues {
    pub(crate) gear: GearClues,
    /// Those of `looks_seen` that were only in view while the hero took them for something else.
    pub(crate) looks_mistaken: Vec<Appearance>,
    /// In a game where gear that changes AC or lifts gives itself away, the looks that did not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) looks_worn: Vec<Appearance>,
}

/// The nutrition that goes with a state of hunger, in a hero who is alive.
fn band(hero: &protocol::Hero) -> (i32, i32) {
    match hero.hunger {
        Hunger::Satiated => (1001, 1_000_000),
        Hunger::NotHungry => (151, 1000),
        Hunger::Hungry => (51, 150),
        Hunger::Weak => (1, 50),
        Hunger::Fainting => (-100 - 10 * i32::from(hero.attributes.con), 0),
    }
}

/// The turns of this step that the hero spent asleep or unconscious.
fn turns_dormant(view: &Observation) -> u32 {
    let is_dormant = |condition| matches!(condition, Condition::Asleep | Condition::Unconscious);
    let (mut since, mut total) = (None, 0);
    for event in &view.events {
        match event.kind {
            EventKind::ConditionStarted { condition } if is_dormant(condition) => {
                since = Some(event.turn)
            }
            EventKind::ConditionEnded { condition, .. } if is_dormant(condition) => {
                total += since.take().map_or(0, |since| event.turn.saturating_sub(since));
            }
            _ => {}
        }
    }
    total
}

impl Notes {
    pub(super) fn at_start(scenario: &Scenario) -> Self {
        let hero = &scenario.hero;
        Self {
            turn: 1,
            arrived_on: 1,
            nutrition: hero.nutrition,
            luck: [hero.luck.into(); 2],
            record: hero.alignment_record.unwrap_or(hero.role.alignment_record).into(),
            form_since: 1,
            doses: Doses::at_start(hero),
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn update(
        &mut self,
        view: &Observation,
        new_events: &[Event],
        changed: Set<Field>,
        scenario: &Scenario,
        content: &Content,
        last_item_id: u32,
    ) {
        let elapsed = view.turn.saturating_sub(self.turn);
        if view.turn / 600 > self.turn / 600 {
            self.luck = self.luck.map(|luck| luck - luck.signum());
        }
        (self.turn, self.turn_is_new) = (view.turn, elapsed > 0);
        if !view.hero.traits.contains(Trait::SlowDigestion) {
            // Only one dormant turn in ten costs anything.
            let dormant = turns_dormant(view).min(elapsed);
            self.nutrition -= (elapsed - dormant + (dormant + 5) / 10) as i32;
        }
        if view.hero.form.is_none() {
            self.own_hp = Some(Pool { now: view.hero.hp, max: view.hero.max_hp });
        }
        if changed.contains(Field::Monsters) {
            self.sightings.look(view, scenario);
        }
        if !new_events.is_empty() {
            self.follow_events(new_events, view, scenario);
        }
        if view.branch.is_none() {
            self.clues.gear.update(view, &self.doses, content, changed.contains(Field::Inventory));
        } else if changed.contains(Field::Inventory) {
            self.note_worn_looks(view);
        }
        let (least, most) = band(&view.hero);
        self.nutrition = self.nutrition.clamp(least, most);
        if last_item_id > self.last_item_id
            && LevelId::shown_in(view) == LevelId::first_of(scenario)
        {
            self.tick_off_objects(view, scenario);
        }
        self.last_item_id = last_item_id;
    }

    fn note_worn_looks(&mut self, view: &Observation) {
        let worn = view.inventory.iter().filter(|item| item.worn.is_some() && item.kind.is_none());
        for look in worn.filter_map(|item| item.appearance) {
            if !self.clues.looks_worn.contains(&look) {
                self.clues.looks_worn.push(look);
            }
        }
    }

    /// How many Wizards of Yendor the hero believes to have died.
    pub(crate) fn wizards_killed(&self) -> u8 {
        let wizard = MonsterKind::WizardOfYendor;
        let gone = self.sightings.met.iter().filter(|met| met.gone && met.kind == Some(wizard));
        if self.last_death[wizard] == 0 { 0 } else { gone.count().clamp(1, u8::MAX.into()) as u8 }
    }

    /// Notes a look that has come into view, which a hallucinating hero may have `mistaken`.
    #[inline]
    pub(super) fn meet_look(&mut self, look: Appearance, mistaken: bool) {
        let is_new = !std::mem::replace(&mut self.looks_seen[look], true);
        if !mistaken {
            self.clues.looks_mistaken.retain(|&other| other != look);
        } else if is_new {
            self.clues.looks_mistaken.push(look);
        }
    }

    #[inline]
    pub(crate) fn follow_events(
        &mut self,
        events: &[Event],
        view: &Observation,
        scenario: &Scenario,
    ) {
        events.iter().for_each(|event| self.follow(event.turn, &event.kind, view));
        self.doses.follow(events, view, scenario.rules);
        self.sightings.follow(events, view, scenario);
    }

    fn follow(&mut self, turn: u32, event: &EventKind, view: &Observation) {
        match *event {
            EventKind::Attack { attacker: Actor::Hero, missile: None, .. } => self.nutrition -= 1,
            EventKind::Cast { spell, .. } => self.nutrition -= 10 * i32::from(spell.level),
            EventKind::Ate { item, finished: true } => self.nutrition += nourishment(&item),
            EventKind::DepthChanged { .. } => self.arrived_on = turn,
            EventKind::Polymorphed { .. } => self.form_since = turn,
            EventKind::MonsterDid { deed: Deed::Angered, .. } => self.add_to_record(-6),
            EventKind::Killed { victim, by } => {
                let worth = if view.branch.is_some() { 4 } else { 1 };
                self.add_to_record(worth * i32::from(by == Some(Actor::Hero)));
                if let Actor::Monster { kind, .. } = victim {
                    let age = if kind.was.is_some() { 100 } else { 0 };
                    self.last_death[kind.was.unwrap_or(kind)] = turn as i32 - age;
                }
            }
            EventKind::Notice { notice: Notice::EngravingErased } => self.add_to_record(-3),
            EventKind::Notice { notice: Notice::Cannibalism } => self.lose_luck([5, 2]),
            EventKind::Notice { notice: Notice::GodPleased } => self.last_prayer = Some(turn),
            EventKind::Notice { notice: Notice::GodAngry } => {
                self.god_is_angry = true;
                self.lose_luck([3, 3]);
            }
            _ => {}
        }
    }

    fn add_to_record(&mut self, change: i32) {
        self.record =
            (self.record + change).clamp(-1000, self.record.max(10 + self.turn as i32 / 200));
    }

    fn lose_luck(&mut self, [most, least]: [i32; 2]) {
        self.luck = [(self.luck[0] - most).max(-10), (self.luck[1] - least).max(-10)];
    }

    fn tick_off_objects(&mut self, view: &Observation, scenario: &Scenario) {
        for seen in view.objects.iter().filter(|seen| seen.id > self.last_item_id) {
            let mut entries =
                (0..).zip(&scenario.objects).filter(|(index, _)| !self.found.contains(index));
            let matching = entries.find(|(_, entry)| {
                let in_place = seen.pos().is_some_and(|pos| {
                    entry.at.is_none_or(|at| at == pos)
                        && entry.within.is_none_or(|area| area.contains(pos))
                });
                in_place
                    && entry.item.options().iter().any(|phrase| {
                        phrase.kind.class == seen.class
                            && (phrase.unidentified
                                || seen.kind.is_none_or(|kind| kind == phrase.kind))
                    })
            });
            self.found.extend(matching.map(|(index, _)| index));
        }
    }

    /// Narrows down what the unknown kinds are, from the prices of those in view.
    pub(crate) fn compare_prices(
        &mut self,
        content: &Content,
        view: &Observation,
        customer: Customer,
        angered: bool,
    ) {
        let in_sight =
            |item: &&protocol::Item| item.pos().is_none_or(|pos| view.visible.contains(pos));
        for item in view.objects.iter().chain(&view.inventory).filter(in_sight) {
            // The price of armor also depends on its enchantment.
            let (Some(price), Some(look), None, None) =
                (item.price, item.appearance, item.kind, item.armor_slot())
            else {
                continue;
            };
            // What is owed was priced earlier, perhaps for another customer.
            if item.unpaid {
                continue;
            }
            let fits = |&base: &u16| {
                [false, true].into_iter().any(|marked| match item.slot {
                    Some(_) => customer.offered(base.into(), marked) == price,
                    None => {
                        let asked = customer.asked(base.into(), marked);
                        asked + u32::from(angered) * asked.div_ceil(3) == price
                    }
                })
            };
            let [least, most] = self.prices[look].unwrap_or([0, u16::MAX]);
            let kinds = content.items.iter().filter(|kind| kind.looks == Some(look.looks));
            let bases = kinds
                .map(|kind| kind.price)
                .filter(|base| (least..=most).contains(base))
                .filter(fits);
            let narrowed = bases.clone().min().zip(bases.max());
            self.prices[look] = narrowed.map(Into::into).or(self.prices[look]);
        }
    }
}

fn nourishment(meal: &protocol::Item) -> i32 {
    let whole = match (meal.kind, meal.species) {
        (Some(kind), Some(species)) if kind.has(Quality::Carcass) => species.nutrition,
        (kind, _) => kind.and_then(|kind| kind.food).map_or(50, |food| food.nutrition),
    };
    i32::from(whole) / if meal.partly_eaten { 2 } else { 1 }
}
