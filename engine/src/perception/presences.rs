//! Monsters that the hero knows of and cannot make out.

use std::mem;

use quaff_catalog::Trait;
use quaff_protocol::{Field, Pos, Presence};

use super::publish::replace;
use crate::Game;
use crate::knowledge::Landmark;
use crate::state::MonsterIndex;

impl Game {
    /// Marks the square of a monster that has made itself felt, if the hero cannot perceive it.
    pub(crate) fn note_if_unseen(&mut self, who: MonsterIndex) {
        if self.rules.senses.is_full() && !self.perceives(who) && !self.hero.is_swallowed() {
            self.knowledge.footsteps.mark(self.level.monsters[who].pos, Landmark::UnseenMonster);
        }
    }

    /// Returns whether the hero had taken something unseen to be there.
    pub(crate) fn note_empty(&mut self, pos: Pos) -> bool {
        self.knowledge.footsteps.unmark(pos, Landmark::UnseenMonster)
    }

    pub(super) fn publish_presences(&mut self) {
        let mut presences = mem::take(&mut self.knowledge.buffers.presences);
        if self.hero.has(Trait::Warning) {
            for (who, monster) in self.level.monsters.iter().enumerate() {
                if !monster.gone && self.is_menacing(who) && !self.perceives(who) {
                    presences.push(Presence::new(monster.pos, Some((monster.level / 4).min(5))));
                }
            }
        }
        let (view, footsteps) = (&mut self.knowledge.view, &mut self.knowledge.footsteps);
        footsteps.landmarks.retain(|&(pos, mark)| {
            let is_outdone = || {
                pos == view.hero.pos()
                    || view.monster_at(pos).is_some()
                    || presences.iter().any(|warned| warned.pos() == pos)
            };
            mark != Landmark::UnseenMonster || !is_outdone()
        });
        let marked = footsteps.marked(Landmark::UnseenMonster);
        presences.extend(marked.map(|pos| Presence::new(pos, None)));
        presences.sort_unstable_by_key(|presence| (presence.y, presence.x));
        let changed = replace(view.presences.get_or_insert_default(), &mut presences);
        self.knowledge.changes.fields.insert_if(Field::Presences, changed);
        self.knowledge.buffers.presences = presences;
    }
}
