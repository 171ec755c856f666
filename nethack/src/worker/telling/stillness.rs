//! Marks the monsters that the hero has paralyzed. The game does not say that they are.

use quaff_catalog::ItemKind;
use quaff_protocol::{Actor, EventKind, MonsterCondition, Observation, Pos};

/// A potion holds a monster for no longer than this.
const LONGEST: u32 = 25;

#[derive(Default)]
pub(super) struct Stillness {
    /// Each monster's id, its square, and the last turn that it can still be held.
    held: Vec<(u32, Pos, u32)>,
}

impl Stillness {
    /// A monster counts as held from the splash until it is seen to move or to act.
    pub(super) fn follow(&mut self, told: usize, view: &mut Observation) {
        for event in &view.events[told..] {
            match event.kind {
                EventKind::PotionHit { target: Actor::Monster { id, .. }, item }
                    if item.kind == Some(ItemKind::PotionOfParalysis) =>
                {
                    let monster = view.monsters.iter().find(|it| it.id == id);
                    self.held.extend(monster.map(|it| (id, it.pos(), event.turn + LONGEST)));
                }
                EventKind::Attack { attacker: Actor::Monster { id, .. }, .. }
                | EventKind::Threw { who: Actor::Monster { id, .. }, .. } => {
                    self.held.retain(|&(held, ..)| held != id);
                }
                _ => {}
            }
        }
        self.held.retain(|&(id, pos, until)| {
            let monster = view.monsters.iter_mut().find(|it| it.id == id);
            let is_held = view.turn <= until && monster.as_ref().is_none_or(|it| it.pos() == pos);
            if let Some(monster) = monster {
                monster.conditions.insert_if(MonsterCondition::Immobile, is_held);
            }
            is_held
        });
    }
}
