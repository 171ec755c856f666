//! Writing in the dust, and what Elbereth does.

use quaff_catalog::Feature;
use quaff_protocol::{Attitude, Condition, EventKind, Inscription, MonsterCondition, Notice, Pos};

use crate::Game;
use crate::state::{Monster, MonsterIndex};
use crate::turn::Time;

impl Monster {
    /// Whether what is written under the hero is Elbereth, and this monster respects it.
    #[inline]
    pub(super) fn is_scared_by(&self, engraving: Option<Inscription>) -> bool {
        engraving.is_some_and(|text| text.is_elbereth())
            && self.kind.symbol != '@'
            && !self.kind.has_feature(Feature::IgnoresElbereth)
            && !self.is(MonsterCondition::Blind)
            && self.attitude == Attitude::Hostile
    }
}

impl Game {
    pub(crate) fn engrave(&mut self, meant: Inscription) -> Time {
        use Condition::*;
        let hazards = [(Blind, 11), (Confused, 7), (Stunned, 4), (Hallucinating, 2)];
        let (mut written, conditions) = (meant, self.hero.conditions());
        for (index, letter) in
            meant.as_str().bytes().enumerate().filter(|&(_, letter)| letter != b' ')
        {
            let further =
                hazards.into_iter().filter(|&(condition, _)| conditions.contains(condition));
            if [25]
                .into_iter()
                .chain(further.map(|(_, odds)| odds))
                .any(|odds| self.rng.one_in(odds))
            {
                let wrong = (b'!'..=b'~').filter(|other| !other.eq_ignore_ascii_case(&letter));
                written.replace(index, self.rng.pick(wrong).unwrap_or(b'?'));
            }
        }
        self.erase(self.hero.pos);
        self.level.engravings.push((self.hero.pos, written));
        self.emit(EventKind::Engraved { inscription: meant });
        Time::Spent
    }

    fn erase(&mut self, pos: Pos) {
        self.level.engravings.retain(|(at, _)| *at != pos);
    }

    /// A scuffed letter becomes a question mark, and that becomes a gap.
    #[inline]
    pub(crate) fn scuff(&mut self, pos: Pos, letters: i32) {
        let Some((_, text)) = self.level.engravings.iter_mut().find(|(at, _)| *at == pos) else {
            return;
        };
        for _ in 0..letters {
            let marks = text.as_str().bytes().enumerate().filter(|&(_, letter)| letter != b' ');
            if let Some((index, letter)) = self.rng.pick(marks) {
                text.replace(index, if letter == b'?' { b' ' } else { b'?' });
            }
        }
        if text.as_str().trim().is_empty() {
            self.erase(pos);
        }
        self.knowledge.alarmed |= pos == self.hero.pos && !self.is_blind();
    }

    #[inline]
    pub(crate) fn scuff_by_stepping(&mut self, pos: Pos) {
        if self.level.engraving_at(pos).is_some() && !self.hero.is_airborne() {
            let (letters, alarmed) = (self.rng.die(5), self.knowledge.alarmed);
            self.scuff(pos, letters);
            // That is no reason to break off a journey.
            self.knowledge.alarmed = alarmed;
        }
    }

    #[inline]
    pub(crate) fn wear_engraving(&mut self) {
        if self.level.engraving_at(self.hero.pos).is_some()
            && !self.hero.is_airborne()
            && self.rng.one_in(40 + 3 * i32::from(self.hero.base.dex))
        {
            let letters = self.rng.die(3);
            self.scuff(self.hero.pos, letters);
        }
    }

    pub(super) fn scare_by_elbereth(&mut self, who: MonsterIndex) {
        let sides = if self.rng.one_in(7) { 100 } else { 10 };
        let turns = self.rng.die(sides);
        self.scare(who, turns);
    }

    /// Attacking a monster that Elbereth scares erases the word, and costs alignment.
    pub(super) fn erase_abused_elbereth(&mut self, who: MonsterIndex) {
        if self.level.monsters[who].is_scared_by(self.level.engraving_at(self.hero.pos)) {
            self.erase(self.hero.pos);
            self.notice(Notice::EngravingErased);
            let loss = if self.hero.faith.record > 5 { 5 } else { self.rng.die(5) };
            self.adjust_record(-loss);
        }
    }
}
