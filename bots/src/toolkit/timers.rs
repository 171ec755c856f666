//! The timers that the game hides, bounded from what the hero has felt.

use quaff_catalog::{AttackEffect, Beatitude, Potion, Spell, Trait};
use quaff_protocol::{Actor, Condition, Event, EventKind, Failure, Item, Notice, Observation};

use super::threat::has_attack;

/// How long the hero is sure to stay aloft.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flight {
    until: u32,
    warned: bool,
    lacks_control: bool,
}

impl Flight {
    pub(super) fn hear(&mut self, event: &Event, potion: Option<Potion>) {
        let mut prolong = |turns: u32| {
            (self.until, self.warned) = (self.until.max(event.turn + 1) + turns, false);
        };
        match event.kind {
            EventKind::Quaffed { who: Actor::Hero, item } if potion == Some(Potion::Levitation) => {
                // A cursed one gives itself away at once, by the ceiling or by the landing.
                prolong(item.beatitude.unwrap_or(Beatitude::Uncursed).pick([250, 10, 0]));
                self.lacks_control &= item.beatitude == Some(Beatitude::Uncursed);
            }
            EventKind::Cast { spell: Spell::Levitation, success: true } => {
                prolong(10);
                self.lacks_control = false;
            }
            EventKind::Notice { notice: Notice::LevitationWaning } => {
                (self.until, self.warned) = (event.turn + 5, true);
            }
            EventKind::ActionFailed { reason: Failure::NoControl } => self.lacks_control = true,
            EventKind::ConditionEnded { condition: Condition::Levitating, .. } => {
                *self = Self::default();
            }
            _ => {}
        }
    }

    /// The moves that can be counted on. The last of them must end over land.
    pub fn moves_left(&self, view: &Observation) -> u32 {
        let is_worn = |item: &Item| item.worn.is_some() && lifts(item);
        match self.until.saturating_sub(view.turn) {
            _ if !view.hero.is(Condition::Levitating) => 0,
            _ if view.inventory.iter().any(is_worn) => u32::MAX,
            counted if self.warned => counted,
            // The first warning comes with 5 turns left.
            counted => counted.max(6),
        }
    }

    /// Whether the end has been announced, so that [`Flight::moves_left`] is exact.
    pub fn is_waning(&self) -> bool {
        self.warned
    }

    /// False once a try at landing at will has failed. A try costs no time.
    pub fn may_have_control(&self) -> bool {
        !self.lacks_control
    }
}

/// Whether it is a ring or boots known to levitate.
pub(crate) fn lifts(item: &Item) -> bool {
    item.kind.is_some_and(|kind| kind.grants == Some(Trait::Levitation))
}

/// How long a sick hero is sure to live.
#[derive(Clone, Copy, Debug, Default)]
pub struct Illness {
    until: Option<u32>,
}

impl Illness {
    pub(super) fn hear(&mut self, event: &Event) {
        match event.kind {
            EventKind::Attack {
                attacker: Actor::Monster { kind, .. },
                target: Actor::Hero,
                hit: true,
                ..
            } if has_attack(kind, AttackEffect::Disease) => {
                let left = self.until.map_or(20, |until| until.saturating_sub(event.turn) / 3 + 1);
                self.until = Some(event.turn + left);
            }
            EventKind::ConditionStarted {
                condition: Condition::FoodPoisoned | Condition::Sick,
            } => {
                self.until.get_or_insert(event.turn + 9);
            }
            EventKind::ConditionEnded {
                condition: Condition::FoodPoisoned | Condition::Sick,
                ..
            } => self.until = None,
            _ => {}
        }
    }

    /// `None` for a hero who is well. An illness of unknown age may kill at any time.
    pub fn turns_left(&self, view: &Observation) -> Option<u32> {
        let is_sick = view.hero.is(Condition::Sick) || view.hero.is(Condition::FoodPoisoned);
        is_sick.then(|| self.until.unwrap_or(0).saturating_sub(view.turn))
    }
}

/// Whether a prayer would be heard.
#[derive(Clone, Copy, Debug, Default)]
pub struct Faith {
    prayed_on: Option<u32>,
    unlucky_until: u32,
    forsaken: bool,
}

impl Faith {
    pub(super) fn hear(&mut self, event: &Event) {
        let EventKind::Notice { notice } = event.kind else { return };
        match notice {
            Notice::PrayerBegan => self.prayed_on = Some(event.turn),
            Notice::GodAngry => self.forsaken = true,
            Notice::Cannibalism => self.unlucky_until = self.unlucky_until.max(event.turn) + 3000,
            _ => {}
        }
    }

    /// Whether a prayer has angered the hero's god, who then hears no more.
    pub(crate) fn is_forsaken(&self) -> bool {
        self.forsaken
    }

    /// The chance that a prayer in major trouble comes late enough.
    pub fn chance(&self, view: &Observation) -> f32 {
        // A prayer sets a random timeout of about 350 turns, and major trouble is heard when 200
        // or fewer are left. Each row has the turns since that prayer, and the chance by then.
        const BY_WAIT: [(u32, f32); 7] = [
            (1500, 0.98),
            (1200, 0.97),
            (850, 0.92),
            (500, 0.87),
            (300, 0.66),
            (150, 0.5),
            (50, 0.3),
        ];
        match self.prayed_on.map(|turn| view.turn.saturating_sub(turn)) {
            _ if self.forsaken || view.turn < self.unlucky_until => 0.0,
            None => f32::from(view.turn > 100),
            Some(wait) => BY_WAIT.iter().find(|row| wait >= row.0).map_or(0.0, |row| row.1),
        }
    }
}
