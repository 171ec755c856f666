//! The monsters that the hero perceives.

use std::collections::BTreeMap;

use quaff_catalog::{MonsterKind, set};
use quaff_protocol::{
    Attitude, Condition, Monster, MonsterCondition, Observation, Presence, Squares,
};

use super::ids::Ids;
use crate::nle::creature::Creature;
use crate::nle::glyph::Glyph;
use crate::nle::{hero, level, windows};

#[derive(Default)]
pub(in crate::worker) struct Monsters {
    pub(in crate::worker) ids: Ids,
    /// The ids of those that have names of their own.
    pub(in crate::worker) names: BTreeMap<String, (u32, MonsterKind)>,
    /// The squares on which a monster or a presence is drawn.
    drawn: Squares,
    /// Those perceived at the last look, with the game's ids.
    tracked: Vec<(u32, Monster)>,
}

impl Monsters {
    pub(super) fn note_redrawn(&mut self, squares: &Squares) {
        for pos in squares.iter() {
            self.drawn
                .set(pos, matches!(windows::glyph(pos), Glyph::Monster(_) | Glyph::Presence(_)));
        }
    }

    pub(super) fn perceive(&mut self, view: &mut Observation) {
        let (mut perceived, mut presences) = (Vec::new(), Vec::new());
        // Row by row, since the game's own order would tell which is the older.
        for pos in self.drawn.clone().iter().filter(|&pos| pos != view.hero.pos()) {
            match (windows::glyph(pos), level::occupant(pos)) {
                (Glyph::Monster(kind), Some(creature)) if creature.pos() == pos => {
                    perceived.push((creature.key(), self.recognize(creature, kind, view)));
                }
                // The tail of a long worm.
                (Glyph::Monster(_), Some(_)) => presences.push(Presence::new(pos, None)),
                (Glyph::Presence(warning), _) => presences.push(Presence::new(pos, warning)),
                _ => {}
            }
        }
        let can_tell = !view.hero.is(Condition::Blind) && !view.hero.is(Condition::Hallucinating);
        if let Some(engulfer) = hero::engulfer().filter(|_| can_tell) {
            perceived.push((engulfer.key(), self.recognize(engulfer, engulfer.kind(), view)));
        }
        view.monsters.clear();
        view.monsters.extend(perceived.iter().map(|(_, monster)| *monster));
        view.monsters.sort_unstable_by_key(|monster| monster.id);
        (self.tracked, view.presences) = (perceived, Some(presences));
    }

    /// What looking at it would tell. The game does not say whether a monster is asleep.
    fn recognize(&mut self, creature: Creature, kind: MonsterKind, view: &Observation) -> Monster {
        let (key, pos) = (creature.key(), creature.pos());
        if view.hero.is(Condition::Hallucinating) {
            // The hero can follow one with the eyes, but does not know it again.
            let earlier = self.tracked.iter().find(|(other, _)| *other == key);
            let earlier = earlier.map(|(_, it)| (it.id, it.attitude));
            let (id, attitude) = earlier.unwrap_or_else(|| (self.ids.fresh(), Attitude::Hostile));
            return Monster::new(id, kind, pos, attitude);
        }
        let mut monster = Monster::new(self.ids.of(key), kind, pos, creature.attitude());
        let mut plain_to_see = set![MonsterCondition: Invisible];
        plain_to_see.insert_if(MonsterCondition::Saddled, !view.hero.is(Condition::Blind));
        let is_trap_seen = view.visible.contains(pos) && view.trap_at(pos).is_some();
        plain_to_see.insert_if(MonsterCondition::Trapped, is_trap_seen);
        monster.conditions = creature.conditions() & plain_to_see;
        self.names.extend(creature.name().map(|name| (name, (monster.id, kind))));
        monster
    }
}
