//! What a player makes of monsters where the real NetHack does not say: which ones sleep, and
//! which ones are foes while all look alike.

use quaff_protocol::{
    Actor, Attitude, Condition, EventKind, Monster, MonsterCondition, Observation, Pos,
};

use super::threat::{hostiles, is_thief};

/// A monster that has let this many of its moves go by is taken to be asleep.
const IDLE_MOVES: u32 = 3;

#[derive(Clone)]
struct Acquaintance {
    id: u32,
    first_seen_at: Pos,
    first_seen_on: u32,
    has_stirred: bool,
    has_attacked: bool,
}

/// The hostile monsters that have been seen on the present level.
#[derive(Clone, Default)]
pub(crate) struct Impressions {
    known: Vec<Acquaintance>,
    is_wary: bool,
    /// Whether a shopkeeper, a priest or the like has been seen on the level.
    has_townsfolk: bool,
}

impl Impressions {
    /// While the hero hallucinates, these take strangers for foes, unless there are townsfolk about.
    pub(crate) fn wary() -> Self {
        Self { is_wary: true, ..Self::default() }
    }

    pub(crate) fn observe(&mut self, view: &Observation) {
        if view.branch.is_none() {
            return;
        }
        if view.events.iter().any(|event| matches!(event.kind, EventKind::DepthChanged { .. })) {
            self.known.clear();
            self.has_townsfolk = false;
        }
        let is_townsman = |it: &Monster| it.attitude == Attitude::Peaceful && it.kind.symbol == '@';
        self.has_townsfolk |= view.monsters.iter().any(is_townsman);
        for monster in hostiles(view) {
            match self.known.iter_mut().rfind(|it| it.id == monster.id) {
                Some(known) => known.has_stirred |= known.first_seen_at != monster.pos(),
                None => self.known.push(Acquaintance {
                    id: monster.id,
                    first_seen_at: monster.pos(),
                    first_seen_on: view.turn,
                    has_stirred: false,
                    has_attacked: false,
                }),
            }
        }
        for event in &view.events {
            match event.kind {
                EventKind::Attack { attacker, target, .. } => {
                    self.note_stir(attacker, target == Actor::Hero);
                    self.note_stir(target, false);
                }
                EventKind::Threw { who, .. } | EventKind::Zapped { who, .. } => {
                    self.note_stir(who, true);
                }
                EventKind::MonsterDid { who, .. } => self.note_stir(who, false),
                _ => {}
            }
        }
    }

    fn note_stir(&mut self, who: Actor, is_attack: bool) {
        if let Actor::Monster { id, .. } = who
            && let Some(known) = self.known.iter_mut().rfind(|it| it.id == id)
        {
            known.has_stirred = true;
            known.has_attacked |= is_attack;
        }
    }

    /// The observation with these guesses filled in. `None` if there are none to make.
    pub(crate) fn fill_in(&self, view: &Observation) -> Option<Observation> {
        let mut filled = None;
        for (index, monster) in view.monsters.iter().enumerate() {
            if let Some(guess) = self.guess(view, *monster) {
                filled.get_or_insert_with(|| view.clone()).monsters[index] = guess;
            }
        }
        filled
    }

    fn guess(&self, view: &Observation, mut monster: Monster) -> Option<Monster> {
        let known = self.known.iter().rfind(|it| it.id == monster.id)?;
        if monster.attitude != Attitude::Hostile || known.has_attacked {
            return None;
        }
        if view.hero.is(Condition::Hallucinating) {
            if self.is_wary && !self.has_townsfolk {
                return None;
            }
            // It may well be the hero's pet, or a shopkeeper.
            monster.attitude = Attitude::Peaceful;
            return Some(monster);
        }
        let moves = view.turn.saturating_sub(known.first_seen_on) * u32::from(monster.kind.speed);
        // Most thieves are found asleep.
        let is_asleep = !known.has_stirred && (moves >= 12 * IDLE_MOVES || is_thief(monster.kind));
        monster.conditions.insert(MonsterCondition::Asleep);
        is_asleep.then_some(monster)
    }
}
