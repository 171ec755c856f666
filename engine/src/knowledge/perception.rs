//! Which monsters and happenings reach the hero (VIS-01, VIS-02), and the events that tell of them.

use quaff_catalog::{Flag, MonsterKind, Named, Trait};
use quaff_protocol::{
    Actor, Attitude, Condition, Deed, Event, EventKind, Failure, MonsterCondition, Notice, Pos,
};

use crate::Game;
use crate::state::Who;
use crate::turn::Time;

impl Game {
    /// Nothing is told after the end.
    #[inline]
    pub(crate) fn emit(&mut self, kind: EventKind) {
        if !self.is_over() {
            self.knowledge.view.events.push(Event::new(self.turn, kind));
        }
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
    pub(crate) fn witness(&mut self, who: Who, deed: Deed) {
        if self.sees(who) {
            let who = self.actor(who);
            self.emit(EventKind::MonsterDid { who, deed });
        }
    }

    #[inline]
    pub(crate) fn is_blind(&self) -> bool {
        self.hero.is(Condition::Blind)
    }

    #[inline]
    pub(crate) fn sees_square(&self, pos: Pos) -> bool {
        self.knowledge.view.visible.contains(pos)
    }

    /// With the eyes, by light or by infravision.
    #[inline]
    pub(crate) fn sees(&self, who: Who) -> bool {
        let monster = &self.level.monsters[who];
        if !self.knowledge.line_of_sight.contains(monster.pos) {
            return false;
        }
        let glows = || monster.kind.has(Flag::Warm) && self.hero.has(Trait::Infravision);
        let unveiled =
            || self.hero.has(Trait::SeeInvisible) || self.turn < self.hero.sees_invisible_until;
        (self.sees_square(monster.pos) || (glows() && !self.is_blind()))
            && (!monster.is(MonsterCondition::Invisible) || unveiled())
    }

    /// By any sense.
    #[inline]
    pub(crate) fn perceives(&self, who: Who) -> bool {
        let thinks = || !self.level.monsters[who].kind.has(Flag::Mindless);
        self.sees(who)
            || self.knowledge.glimpse
            || self.hero.timer(Condition::DetectingMonsters) > 0
            || (self.hero.has(Trait::Telepathy) && self.is_blind() && thinks())
            || (self.hero.has(Trait::Warning) && self.is_menacing(who))
    }

    /// What warning shows.
    fn is_menacing(&self, who: Who) -> bool {
        let monster = &self.level.monsters[who];
        monster.attitude == Attitude::Hostile
            && monster.level >= 4
            && monster.pos.distance_squared(self.hero.pos) <= 100
    }

    /// A monster as an event names it.
    pub(crate) fn actor(&mut self, who: Who) -> Actor {
        if !self.perceives(who) {
            return Actor::Unseen;
        }
        let (id, kind) = self.recognize(who);
        Actor::Monster { id, kind }
    }

    /// The id of a perceived monster, and what the hero takes it for.
    pub(super) fn recognize(&mut self, who: Who) -> (u32, MonsterKind) {
        let (monster, knowledge) = (&mut self.level.monsters[who], &mut self.knowledge);
        if monster.known_as == 0 {
            knowledge.last_monster_id += 1;
            monster.known_as = knowledge.last_monster_id;
        }
        if self.hero.timer(Condition::Hallucinating) > 0 {
            return (monster.known_as, knowledge.hallucination.pick_from(MonsterKind::ALL));
        }
        (monster.known_as, monster.kind)
    }

    /// Tells the hero of any change in conditions, hunger or load.
    #[inline]
    pub(crate) fn notice_feelings(&mut self) {
        if self.knowledge.felt == self.hero.feelings() {
            return;
        }
        self.notice_conditions();
        let now = self.hero.feelings();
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

    /// Whether the hero was hurt, felt a change, or perceives a monster unseen as the step began.
    pub(crate) fn is_disturbed(&self) -> bool {
        let is_new = |who: Who| {
            let monster = &self.level.monsters[who];
            let mut before = self.knowledge.view.monsters.iter();
            !monster.gone && self.perceives(who) && before.all(|seen| seen.id != monster.known_as)
        };
        self.knowledge.alarmed || (0..self.level.monsters.len()).any(is_new)
    }
}
