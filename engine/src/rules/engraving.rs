//! Writing in the dust, and what Elbereth does (ELB-01, ELB-02).

use quaff_catalog::MonsterKind;
use quaff_protocol::{Attitude, Condition, EventKind, Inscription, MonsterCondition, Notice, Pos};

use crate::Game;
use crate::state::{Monster, Who};
use crate::turn::Time;

fn respects_elbereth(monster: &Monster) -> bool {
    monster.kind.symbol != '@'
        && !matches!(monster.kind, MonsterKind::Minotaur | MonsterKind::Pestilence)
        && !monster.is(MonsterCondition::Blind)
        && monster.attitude == Attitude::Hostile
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

    fn is_warded_from(&self, who: Who) -> bool {
        self.level.engraving_at(self.hero.pos).is_some_and(|text| text.is_elbereth())
            && respects_elbereth(&self.level.monsters[who])
    }

    /// For an adjacent monster. Returns whether it is too scared to strike.
    #[inline]
    pub(super) fn ward_off(&mut self, who: Who) -> bool {
        let scared = self.is_warded_from(who);
        if scared {
            let sides = if self.rng.one_in(7) { 100 } else { 10 };
            let turns = self.rng.die(sides);
            self.scare(who, turns);
        }
        scared
    }

    /// The price of attacking from behind the word.
    pub(super) fn forfeit_ward(&mut self, who: Who) {
        if self.is_warded_from(who) {
            self.erase(self.hero.pos);
            self.notice(Notice::EngravingErased);
            let loss = if self.hero.faith.record > 5 { 5 } else { self.rng.die(5) };
            self.adjust_record(-loss);
        }
    }
}
