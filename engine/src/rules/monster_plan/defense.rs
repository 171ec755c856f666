//! What a wounded or blinded monster does to save itself.

use quaff_catalog::ItemKind::{self, *};
use quaff_catalog::{Flag, MonsterKind, Terrain, TrapKind};
use quaff_protocol::MonsterCondition::{Blind, Trapped};
use quaff_protocol::{Attitude, Pos};

use super::{Plan, Planner};
use crate::state::Item;

/// The plan that uses the item at a position in the level's list of carried items.
type Use = fn(usize) -> Plan;

/// In order of preference.
const DEFENSIVE: [(ItemKind, Use); 8] = [
    (WandOfDigging, |item| Plan::DigDown { item }),
    (WandOfTeleportation, |item| Plan::Teleport { item }),
    (ScrollOfTeleportation, |item| Plan::Teleport { item }),
    (PotionOfFullHealing, |item| Plan::Quaff { item }),
    (PotionOfExtraHealing, |item| Plan::Quaff { item }),
    (WandOfCreateMonster, |item| Plan::Summon { item }),
    (PotionOfHealing, |item| Plan::Quaff { item }),
    (ScrollOfCreateMonster, |item| Plan::Summon { item }),
];

impl Planner<'_> {
    /// Only a monster that can reason, and is within five squares of the hero, has one.
    #[inline]
    pub(super) fn defense(&mut self) -> Option<Plan> {
        let monster = self.monster;
        let blind = monster.is(Blind);
        if (monster.hp.is_full() && !blind)
            || monster.kind.has(Flag::Animal)
            || monster.kind.has(Flag::Mindless)
            || monster.pos.distance_squared(self.hero.pos) > 25
        {
            return None;
        }
        if blind && let Some(cure) = self.defensive_item(false) {
            return Some(cure);
        }
        if !self.is_in_danger() {
            return None;
        }
        let hostile = monster.attitude == Attitude::Hostile;
        if hostile && let Some(escape) = self.escape() {
            return Some(escape);
        }
        self.defensive_item(hostile)
    }

    fn is_in_danger(&self) -> bool {
        let fraction = match self.hero.level {
            0..=9 => 5,
            10..=13 => 4,
            _ => 3,
        };
        let hp = self.monster.hp;
        !hp.is_full() && (hp.now < 10 || hp.now * fraction < hp.max)
    }

    /// By the stairs underfoot, or an adjacent trap door, hole or teleport trap.
    fn escape(&self) -> Option<Plan> {
        let (monster, level) = (self.monster, self.level);
        let vacant = level.vacant(self.hero.pos);
        let free_trap = |pos: Pos| level.trap_at(pos).filter(|_| vacant.contains(pos));
        let mut traps = monster.pos.neighbors().filter_map(free_trap).map(|trap| trap.kind);
        match level.at(monster.pos) {
            _ if monster.is(Trapped) => None,
            Terrain::StairsUp => level.id.above().map(Plan::LeaveFor),
            Terrain::StairsDown => level.id.below().map(Plan::LeaveFor),
            _ if !monster.kind.has(Flag::Flies) && traps.clone().any(|trap| trap.shaft) => {
                level.id.below().map(Plan::LeaveFor)
            }
            _ => (self.world.teleport && traps.any(|trap| trap == TrapKind::TeleportTrap))
                .then_some(Plan::JumpOnTeleportTrap),
        }
    }

    fn can_help(&self, item: &Item, desperate: bool) -> bool {
        let monster = self.monster;
        match item.kind {
            _ if item.kind.potion.is_some() => monster.kind != MonsterKind::Pestilence,
            _ if !desperate || item.is_spent() => false,
            WandOfDigging => {
                self.level.can_dig_hole(monster.pos)
                    && !monster.kind.has(Flag::Flies)
                    && !monster.is(Trapped)
            }
            ScrollOfTeleportation | ScrollOfCreateMonster if monster.is(Blind) => false,
            WandOfTeleportation | ScrollOfTeleportation => self.world.teleport,
            _ => true,
        }
    }

    /// A calm monster drinks its best healing potion. A `desperate` one uses anything, and may stop
    /// looking before it has come to the best.
    fn defensive_item(&mut self, desperate: bool) -> Option<Plan> {
        if !self.monster.kind.has(Flag::UsesItems) {
            return None;
        }
        let mut best: Option<(usize, usize)> = None;
        for (index, item) in self.level.belongings(self.who) {
            if best.is_some() && desperate && self.rng.one_in(3) {
                break;
            }
            let rank = DEFENSIVE.iter().position(|&(kind, _)| kind == item.kind);
            if let Some(rank) = rank.filter(|_| self.can_help(item, desperate)) {
                best = Some(best.map_or((rank, index), |best| best.min((rank, index))));
            }
        }
        best.map(|(rank, index)| (DEFENSIVE[rank].1)(index))
    }
}
