//! What angers peaceful monsters and pets.

use quaff_catalog::{Feature, Flag, MonsterKind};
use quaff_protocol::MonsterCondition::Asleep;
use quaff_protocol::{Attitude, Deed};

use crate::Game;
use crate::rules::minds::is_of_the_watch;
use crate::state::MonsterIndex;

impl Game {
    /// Returns whether it had been peaceful.
    pub(crate) fn turn_hostile(&mut self, who: MonsterIndex) -> bool {
        let monster = &mut self.level.monsters[who];
        let was_peaceful = monster.attitude == Attitude::Peaceful && !monster.gone;
        if was_peaceful {
            (monster.attitude, monster.provoked_from) =
                (Attitude::Hostile, Some(Attitude::Peaceful));
            monster.cure(Asleep);
            self.witness(who, Deed::Angered);
        }
        was_peaceful
    }

    /// The hero has attacked it. The peaceful folk who see that take its side.
    pub(crate) fn provoke(&mut self, who: MonsterIndex) {
        if !self.turn_hostile(who) {
            return;
        }
        self.adjust_record(-1);
        let has_post = |kind: MonsterKind| {
            kind.has_feature(Feature::KeepsShop) || kind == MonsterKind::AlignedPriest
        };
        let victim = self.level.monsters[who].kind;
        if has_post(victim) || is_of_the_watch(victim) {
            self.anger_watch();
        }
        for other in 0..self.level.monsters.len() {
            let witness = self.level.monsters[other];
            let minds = witness.attitude == Attitude::Peaceful
                && witness.kind.has_feature(Feature::Humanoid)
                && !witness.kind.has(Flag::Mindless)
                && !has_post(witness.kind)
                && !witness.is(Asleep)
                && self.knowledge.line_of_sight.contains(witness.pos)
                && self.can_make_out_hero(other);
            if minds && is_of_the_watch(witness.kind) {
                self.anger_watch();
            } else if minds && self.turn_hostile(other) {
                self.adjust_record(-1);
                if i32::from(witness.kind.level) < self.rng.below(10) {
                    let turns = self.rng.between(25, 74);
                    self.scare(other, turns);
                }
            }
        }
    }

    /// A pet that the hero has hurt loses some of its trust, and runs.
    pub(crate) fn mistreat(&mut self, who: MonsterIndex, damage: i32) {
        let pet = &mut self.level.monsters[who];
        if pet.attitude != Attitude::Tame || pet.gone {
            return;
        }
        pet.tameness = pet.tameness.saturating_sub(1);
        if pet.tameness == 0 {
            (pet.attitude, pet.provoked_from) = (Attitude::Hostile, Some(Attitude::Tame));
            self.witness(who, Deed::Angered);
        } else {
            let turns = 10 * self.rng.die(damage);
            self.scare(who, turns);
        }
    }
}
