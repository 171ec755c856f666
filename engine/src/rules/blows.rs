//! Telling the hero of a blow or missile, whoever strikes whom.

use quaff_catalog::AttackMethod;
use quaff_protocol::{self as protocol, Actor, EventKind, Intent};

use crate::Game;
use crate::state::Who;

/// Who strikes whom, and how it went. Only damage to the hero can be known.
#[derive(Clone, Copy)]
pub(super) enum Clash {
    ByHero {
        target: Who,
        hit: bool,
    },
    /// `damage` is `None` for a miss.
    OnHero {
        attacker: Who,
        damage: Option<i32>,
    },
    /// A nurse's hit that does no harm.
    Kindly {
        attacker: Who,
        intent: Intent,
    },
    Between {
        attacker: Who,
        target: Who,
        hit: bool,
    },
}

impl Game {
    pub(super) fn tell_of_attack(
        &mut self,
        clash: Clash,
        method: AttackMethod,
        missile: Option<protocol::Item>,
    ) {
        let (attacker, target, hit, damage) = match clash {
            Clash::ByHero { target, hit } => (Actor::Hero, self.actor(target), hit, None),
            Clash::OnHero { attacker, damage } => {
                (self.actor(attacker), Actor::Hero, damage.is_some(), damage)
            }
            Clash::Kindly { attacker, .. } => (self.actor(attacker), Actor::Hero, true, Some(0)),
            Clash::Between { attacker, target, hit } => {
                (self.actor(attacker), self.actor(target), hit, None)
            }
        };
        let intent = if let Clash::Kindly { intent, .. } = clash { intent } else { Intent::Harm };
        self.emit(EventKind::Attack { attacker, target, method, missile, hit, intent, damage });
    }
}
