//! Telling the hero of a blow or missile, whoever strikes whom.

use quaff_catalog::AttackMethod;
use quaff_protocol::{self as protocol, Actor, EventKind, Intent};

use crate::Game;
use crate::state::MonsterIndex;

/// Who strikes whom, and how it went. Only damage to the hero can be known.
#[derive(Clone, Copy)]
pub(super) enum AttackReport {
    ByHero {
        target: MonsterIndex,
        hit: bool,
    },
    /// `damage` is `None` for a miss.
    OnHero {
        attacker: MonsterIndex,
        damage: Option<i32>,
    },
    /// A nurse's hit that does no harm.
    Kindly {
        attacker: MonsterIndex,
        intent: Intent,
    },
    Between {
        attacker: MonsterIndex,
        target: MonsterIndex,
        hit: bool,
    },
}

impl Game {
    pub(super) fn tell_of_attack(
        &mut self,
        report: AttackReport,
        method: AttackMethod,
        missile: Option<protocol::Item>,
    ) {
        if let AttackReport::OnHero { attacker, .. } = report
            && self.rules.senses.is_full()
        {
            self.knowledge.alarmed = true;
            if missile.is_none() && method != AttackMethod::Spit {
                self.note_if_unseen(attacker);
            }
        }
        let (attacker, target, hit, damage) = match report {
            AttackReport::ByHero { target, hit } => (Actor::Hero, self.actor(target), hit, None),
            AttackReport::OnHero { attacker, damage } => {
                (self.actor(attacker), Actor::Hero, damage.is_some(), damage)
            }
            AttackReport::Kindly { attacker, .. } => {
                (self.actor(attacker), Actor::Hero, true, Some(0))
            }
            AttackReport::Between { attacker, target, hit } => {
                (self.actor(attacker), self.actor(target), hit, None)
            }
        };
        let intent =
            if let AttackReport::Kindly { intent, .. } = report { intent } else { Intent::Harm };
        self.emit(EventKind::Attack { attacker, target, method, missile, hit, intent, damage });
    }
}
