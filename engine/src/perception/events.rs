//! Telling the hero what happens.

use quaff_protocol::{Actor, Condition, Deed, Event, EventKind, Failure, Notice};

use crate::Game;
use crate::knowledge::Knowledge;
use crate::state::MonsterIndex;
use crate::turn::Time;

/// The most events that one step tells of. Even the longest of them then fit in a message, a
/// snapshot and a line of a recording. Only a crowd that fights for hundreds of turns has more.
pub(crate) const MOST_EVENTS: usize = 10_000;
/// How many are sure to be kept at the beginning of such a step, and again at its end.
const KEPT_AT_EACH_END: usize = 2_000;

impl Game {
    /// Nothing is told after the end.
    #[inline]
    pub(crate) fn emit(&mut self, kind: EventKind) {
        if !self.is_over() {
            if self.knowledge.view.events.len() >= MOST_EVENTS {
                self.leave_out_events();
            }
            self.knowledge.view.events.push(Event::new(self.turn, kind));
        }
    }

    /// Puts one notice in place of the middle of this step's events. The hero's notes still follow
    /// them all, so the game goes on as if they had been told.
    #[cold]
    fn leave_out_events(&mut self) {
        self.publish_totals();
        let Knowledge { notes, view, events_noted, .. } = &mut self.knowledge;
        notes.follow_events(&view.events[*events_noted..], view, &self.setting);
        let middle = KEPT_AT_EACH_END..view.events.len() - KEPT_AT_EACH_END;
        let notice = EventKind::Notice { notice: Notice::EventsLeftOut };
        let notice = Event::new(view.events[middle.start].turn, notice);
        view.events.splice(middle, [notice]);
        *events_noted = view.events.len();
    }

    pub(crate) fn notice(&mut self, notice: Notice) {
        self.emit(EventKind::Notice { notice });
    }

    /// An attempt that a hidden fact foiled before it could take any time.
    pub(crate) fn fail(&mut self, reason: Failure) -> Time {
        self.tell_of_failure(reason);
        Time::Free
    }

    pub(crate) fn tell_of_failure(&mut self, reason: Failure) {
        self.emit(EventKind::ActionFailed { reason });
    }

    /// Tells of a monster's deed, if the hero sees it.
    pub(crate) fn witness(&mut self, who: MonsterIndex, deed: Deed) {
        if self.sees(who) {
            let who = self.actor(who);
            self.emit(EventKind::MonsterDid { who, deed });
        }
    }

    /// Tells of a deed that the hero cannot help noticing, whether or not the monster is seen.
    pub(crate) fn suffer_deed(&mut self, who: MonsterIndex, deed: Deed) {
        let who: Actor = self.actor(who);
        self.emit(EventKind::MonsterDid { who, deed });
        self.knowledge.alarmed = true;
    }

    /// A notice that breaks off a repeated action.
    pub(crate) fn alarm(&mut self, notice: Notice) {
        self.notice(notice);
        self.knowledge.alarmed = true;
    }

    /// Tells the hero of any change in conditions, hunger or load.
    #[inline]
    pub(crate) fn announce_changes(&mut self) {
        if self.knowledge.felt == self.hero.announced_state() {
            return;
        }
        self.notice_conditions();
        let now = self.hero.announced_state();
        let before = std::mem::replace(&mut self.knowledge.felt, now);
        self.knowledge.alarmed = true;
        self.knowledge.sight_is_stale |= now.has_light != before.has_light;
        if now.hunger != before.hunger {
            self.emit(EventKind::HungerChanged { hunger: now.hunger });
        }
        if now.encumbrance != before.encumbrance {
            self.emit(EventKind::EncumbranceChanged { encumbrance: now.encumbrance });
        }
    }

    pub(crate) fn notice_conditions(&mut self) {
        let now = self.hero.conditions();
        let before = std::mem::replace(&mut self.knowledge.felt.conditions, now);
        if now == before {
            return;
        }
        for condition in (before - now).iter() {
            self.emit(EventKind::ConditionEnded { condition, silently: false });
        }
        for condition in (now - before).iter() {
            self.emit(EventKind::ConditionStarted { condition });
        }
        self.knowledge.alarmed = true;
        // Sight may have come or gone, and with it the look of what is carried.
        (self.knowledge.sight_is_stale, self.hero.pack.changed) = (true, true);
        self.look();
    }

    /// Ends conditions with events that have no text.
    pub(crate) fn cure_silently(&mut self, conditions: &[Condition]) {
        for &condition in conditions {
            self.hero.set_timer(condition, 0);
            if self.knowledge.felt.conditions.contains(condition) {
                self.knowledge.felt.conditions.remove(condition);
                self.knowledge.alarmed = true;
                self.emit(EventKind::ConditionEnded { condition, silently: true });
            }
        }
    }
}
