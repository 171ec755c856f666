//! The moves that the real NetHack has turned down, though the map allowed them.

use quaff_catalog::Terrain;
use quaff_protocol::{Action, EventKind, Failure, Observation, Pos, Squares};

/// The turns for which a square that could not be entered is avoided.
const SHORT_WHILE: u32 = 15;
/// The same for a boulder, which may have had only a monster behind it.
const LONG_WHILE: u32 = 300;

/// The turns for which the hero leaves a monster that is in the way, so that it may wander off.
const DETOUR: u32 = 60;
const MOST_DETOURS: u32 = 8;

/// What has gone wrong on the present level.
#[derive(Clone, Default)]
pub(super) struct Setbacks {
    /// The squares that the hero has failed to squeeze into diagonally.
    pub(super) narrow: Squares,
    /// The squares to keep off, each with the turn on which it is tried again.
    barred: Vec<(Pos, u32)>,
    /// Where a sign has been seen, which the hero may since have wiped out.
    signs: Squares,
    /// The last action, and the square on which it was chosen.
    attempt: Option<(Action, Pos)>,
    /// The turn until which `travel` is not relied on.
    walks_until: u32,
    attempted_on: u32,
    detours: u32,
}

impl Setbacks {
    pub(super) fn follow(&mut self, view: &Observation, action: Action) {
        self.attempt = Some((action, view.hero.pos()));
        self.attempted_on = view.turn;
    }

    /// How long the last action took, if it was a wait. Ask before `observe`.
    pub(super) fn turns_waited(&self, view: &Observation) -> u32 {
        let is_wait = matches!(self.attempt, Some((Action::Wait { .. }, _)));
        if is_wait { view.turn.saturating_sub(self.attempted_on) } else { 0 }
    }

    /// Keeps off a square for a while. Returns false once that has been tried too often.
    pub(super) fn make_detour(&mut self, view: &Observation, square: Pos) -> bool {
        let is_worth_it = self.detours < MOST_DETOURS;
        if is_worth_it {
            self.detours += 1;
            self.barred.push((square, view.turn + DETOUR));
        }
        is_worth_it
    }

    pub(super) fn observe(&mut self, view: &Observation) {
        let here = view.hero.pos();
        if is_at_sign(view) {
            self.signs.insert(here);
        }
        self.barred.retain(|&(_, until)| view.turn < until);
        let attempt = self.attempt.take().filter(|&(_, from)| from == here);
        for event in &view.events {
            let EventKind::ActionFailed { reason } = event.kind else { continue };
            match (reason, attempt) {
                (Failure::Locked, _) if self.signs.contains(here) => {
                    let doors =
                        here.neighbors().filter(|&pos| view.map.at(pos) == Terrain::ClosedDoor);
                    self.barred.extend(doors.map(|door| (door, u32::MAX)));
                }
                (Failure::DoorResists, _) => {}
                (_, Some((Action::Travel { .. }, _))) => self.walks_until = view.turn + SHORT_WHILE,
                (_, Some((Action::Move { dir }, _))) => self.note(view, reason, here.step(dir)),
                _ => {}
            }
        }
    }

    fn note(&mut self, view: &Observation, reason: Failure, square: Pos) {
        match reason {
            Failure::Narrow if !self.narrow.contains(square) => self.narrow.insert(square),
            Failure::Locked | Failure::Occupied | Failure::Held | Failure::TooHeavy => {}
            _ if view.map.at(square) == Terrain::Boulder => {
                self.barred.push((square, view.turn + LONG_WHILE));
            }
            _ => self.barred.push((square, view.turn + SHORT_WHILE)),
        }
    }

    /// Keeps off a square for good.
    pub(super) fn bar(&mut self, square: Pos) {
        self.barred.push((square, u32::MAX));
    }

    pub(super) fn barred(&self) -> impl Iterator<Item = Pos> {
        self.barred.iter().map(|&(pos, _)| pos)
    }

    pub(super) fn trusts_travel(&self, view: &Observation) -> bool {
        view.turn >= self.walks_until
    }
}

/// "Closed for inventory" is written in the dust before a locked shop. It may be badly smudged.
fn is_at_sign(view: &Observation) -> bool {
    view.hero.engraving.is_some_and(|text| text.as_str().len() > "Elbereth".len())
}
