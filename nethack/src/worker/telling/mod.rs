//! Turns what the game has shown, and what has changed, into events.
//!
//! Each message becomes one event that has the message as its text. Events with no message of
//! their own have an empty text.

mod before;
mod differences;
mod meaning;
mod names;
mod pattern;
mod phrases;
mod stillness;
mod story;

use std::sync::LazyLock;

use quaff_catalog::{Appearance, ItemKind, Named, Set};
use quaff_protocol::scenario::HeroSetup;
use quaff_protocol::{Action, Actor, Condition, Deed, Event, EventKind, Failure, Notice, Pos};

use self::before::Before;
use self::names::Cast;
pub(super) use self::names::species_in;
use self::stillness::Stillness;
use self::story::{HELPLESS, Story};
use super::orders::Order;
use super::sight::Sight;
use crate::nle::windows::Shown;
use crate::nle::{hero, object};

pub(super) enum Heard {
    Shown(Shown),
    /// A question that got the harmless answer, with its turn.
    Declined(u32, String),
}

#[derive(Default)]
pub(super) struct Teller {
    before: Before,
    has_looked: bool,
    /// The conditions that have been told to have started, and not to have ended.
    conditions: Set<Condition>,
    discoveries: Vec<(ItemKind, Appearance)>,
    stillness: Stillness,
}

/// Builds the tables, so that forks share them.
pub(super) fn prepare() {
    LazyLock::force(&phrases::PHRASES);
    LazyLock::force(&names::SPECIES);
}

/// Whether the event ends a travel or a repeated search.
pub(super) fn calls_for_attention(event: &Event) -> bool {
    use Deed::{Ate, Balked, Cried, Dropped, PickedUp, SwappedPlaces, Waited};
    use Notice::{DoorOpened, EngravingHere, FeatureHere, ItemsHere, Sound};
    match event.kind {
        EventKind::MonsterDid { deed, .. } => {
            !matches!(deed, Ate | Balked | Cried | Dropped | PickedUp | SwappedPlaces | Waited)
        }
        EventKind::Attack { attacker, target, .. } => [attacker, target].contains(&Actor::Hero),
        EventKind::Notice { notice } => {
            !matches!(notice, DoorOpened | EngravingHere | FeatureHere | ItemsHere | Sound)
        }
        EventKind::ActionFailed { reason } => reason != Failure::DoorResists,
        _ => true,
    }
}

impl Teller {
    pub(super) fn begin_with(&mut self, hero: &HeroSetup) {
        let staged = hero.conditions.iter().map(|(condition, _)| condition);
        self.conditions = staged.filter(|it| HELPLESS.contains(it)).collect();
    }

    pub(super) fn helpless(&self) -> Option<Condition> {
        HELPLESS.into_iter().find(|&it| self.conditions.contains(it))
    }

    /// Looks around after a command, and adds its events to the observation.
    pub(super) fn tell(
        &mut self,
        order: Option<&Order>,
        took_time: bool,
        is_over: bool,
        heard: &mut Vec<Heard>,
        sight: &mut Sight,
    ) {
        let is_first = !std::mem::replace(&mut self.has_looked, true);
        let is_plain = |it: &Order| {
            matches!(it.action, Action::Move { .. } | Action::Search { .. } | Action::Wait { .. })
        };
        // The pack does not change by itself without a message.
        let lists_items =
            !is_over && (is_first || !heard.is_empty() || !order.is_some_and(is_plain));
        let (turn, told, before) = (sight.view.turn, sight.view.events.len(), &mut self.before);
        before.hero = sight.view.hero;
        before.monsters.clone_from(&sight.view.monsters);
        if lists_items {
            before.inventory.clone_from(&sight.view.inventory);
        }
        let has_arrived = sight.look();
        if lists_items {
            sight.list_items();
        }
        let mut changes = Vec::from_iter(
            order
                .filter(|_| took_time || is_over)
                .and_then(|it| differences::opening(it, &self.before)),
        );
        let opening = changes.pop().map(|kind| Event::worded(turn, kind, ""));
        changes.extend(has_arrived.then_some(EventKind::DepthChanged { depth: sight.view.depth }));
        differences::of_hero(&self.before.hero, &sight.view.hero, &mut changes);
        if lists_items {
            self.find_item_changes(order.filter(|_| took_time), sight, &mut changes);
        }
        if is_first {
            changes.clear();
            self.conditions = self.conditions | sight.view.hero.conditions;
        }
        self.narrate(order, opening, changes, heard, sight);
        self.settle_conditions(is_over, sight);
        if let Some(order) = order.filter(|_| !took_time && !is_over) {
            self.note_failure(order, told, sight);
        }
        self.stillness.follow(told, &mut sight.view);
    }

    /// Tells the messages of a command that raw keys have left unfinished.
    pub(super) fn tell_so_far(&mut self, order: &Order, heard: &mut Vec<Heard>, sight: &mut Sight) {
        self.narrate(Some(order), None, Vec::new(), heard, sight);
        let (view, health) = (&mut sight.view, hero::health());
        (view.turn, view.hero.hp, view.hero.max_hp) =
            (hero::turn(), health.hp.max(0), health.max_hp);
    }

    fn find_item_changes(
        &mut self,
        order: Option<&Order>,
        sight: &mut Sight,
        found: &mut Vec<EventKind>,
    ) {
        let (before, view) = (&self.before, &sight.view);
        let fate = order.and_then(|order| differences::of_subject(order, before, view));
        if let Some(EventKind::ItemChanged { after, .. }) =
            fate.filter(|_| order.is_some_and(|it| matches!(it.action, Action::Apply { .. })))
        {
            sight.homemade.push(after.id);
        }
        found.extend(fate);
        differences::of_pack(before, view, found);
        if view.hero.gold < before.hero.gold {
            differences::of_bill(before, view, found);
        }
        let traits = view.hero.traits.iter().filter(|&it| !before.hero.traits.contains(it));
        if !found
            .iter()
            .any(|it| matches!(it, EventKind::Wore { .. } | EventKind::Polymorphed { .. }))
        {
            found.extend(traits.map(|gained| EventKind::TraitGained { gained }));
        }
        let spells =
            view.hero.spells.iter().filter(|&(it, _)| before.hero.spells.chance(it).is_none());
        found.extend(spells.map(|(spell, _)| EventKind::SpellLearned { spell }));
        if !object::discoveries().eq(self.discoveries.iter().copied()) {
            let known = std::mem::replace(&mut self.discoveries, object::discoveries().collect());
            let new = self.discoveries.iter().filter(|it| !known.contains(it));
            found.extend(new.map(|&(kind, appearance)| EventKind::Identified { kind, appearance }));
        }
    }

    fn narrate(
        &mut self,
        order: Option<&Order>,
        opening: Option<Event>,
        changes: Vec<EventKind>,
        heard: &mut Vec<Heard>,
        sight: &mut Sight,
    ) {
        let mut events = std::mem::take(&mut sight.view.events);
        let (first, has_opening) = (events.len(), opening.is_some());
        events.extend(opening);
        let aimed_at = order.and_then(|order| self.aimed_at(order));
        let (before, view, monsters) = (&self.before, &sight.view, &mut sight.monsters);
        let cast = Cast { before, view, monsters, aimed_at, passers: Vec::new() };
        let conditions = &mut self.conditions;
        let mut story =
            Story { cast, order, changes, conditions, events, first, has_opening, harm: None };
        for heard in heard.drain(..) {
            match heard {
                Heard::Shown(shown) => story.hear(shown),
                Heard::Declined(turn, question) => {
                    story.events.push(Event::worded(turn, EventKind::PromptDeclined, question));
                }
            }
        }
        let (turn, mut events) = (sight.view.turn, story.events);
        events.extend(story.changes.into_iter().map(|kind| Event::worded(turn, kind, "")));
        sight.view.events = events;
    }

    fn aimed_at(&self, order: &Order) -> Option<Pos> {
        match order.action {
            Action::Move { dir }
            | Action::Attack { dir }
            | Action::Kick { dir }
            | Action::Chat { dir } => Some(self.before.hero.pos().step(dir)),
            _ => None,
        }
    }

    /// Tells the starts and ends that no message has told.
    fn settle_conditions(&mut self, is_over: bool, sight: &mut Sight) {
        let view = &mut sight.view;
        if let Some(helpless) = self.helpless().filter(|_| is_over) {
            view.hero.conditions.insert(helpless);
        }
        let (told, now) = (self.conditions, view.hero.conditions);
        if told == now {
            return;
        }
        for &condition in Condition::IN_ANY_GAME {
            let kind = match (told.contains(condition), now.contains(condition)) {
                (false, true) => EventKind::ConditionStarted { condition },
                (true, false) => EventKind::ConditionEnded { condition, silently: true },
                _ => continue,
            };
            view.events.push(Event::worded(view.turn, kind, ""));
        }
        self.conditions = now;
    }

    /// An action that should have taken time, and has not, has failed.
    fn note_failure(&self, order: &Order, told: usize, sight: &mut Sight) {
        let (view, from) = (&mut sight.view, self.before.hero.pos());
        let is_told = |event: &Event| match event.kind {
            EventKind::Notice { notice } => notice == Notice::DoorOpened,
            kind => matches!(kind, EventKind::ActionFailed { .. } | EventKind::Examined { .. }),
        };
        let is_free = matches!(
            order.action,
            Action::Keys { .. } | Action::Enhance { .. } | Action::Quiver { .. } | Action::Quit
        );
        let is_stone = |event: &Event| event.given_text() == Some("It's solid stone.");
        let is_astray =
            [Condition::Confused, Condition::Stunned].iter().any(|&it| view.hero.is(it));
        if view.events[told..].iter().any(is_stone) && !is_astray {
            return self.aimed_at(order).into_iter().for_each(|pos| sight.feel_rock(pos));
        }
        if is_free || view.hero.pos() != from || view.events[told..].iter().any(is_told) {
            return;
        }
        let reason = Failure::NotDone;
        view.events.push(Event::worded(view.turn, EventKind::ActionFailed { reason }, ""));
    }
}
