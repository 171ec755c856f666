//! What a wounded or blinded monster does to save itself.

use quaff_catalog::effects::Scroll;
use quaff_catalog::{Feature, Flag, ItemKind, Magic, Potion, Terrain, TrapKind};
use quaff_protocol::MonsterCondition::{Blind, Trapped};
use quaff_protocol::{Attitude, Pos};

use super::{Plan, Planner};
use crate::state::Item;

/// How a monster saves itself with the item at this position among the level's carried items, and
/// how much it likes that way, from 0 for the best.
fn defensive_use(item: usize, kind: ItemKind) -> Option<(u8, Plan)> {
    Some(match (kind.magic, kind.scroll, kind.potion) {
        (Some(Magic::Digging), ..) => (0, Plan::DigDown { item }),
        (Some(Magic::Teleportation), ..) => (1, Plan::Teleport { item }),
        (_, Some(Scroll::Teleportation), _) => (2, Plan::Teleport { item }),
        (.., Some(Potion::FullHealing)) => (3, Plan::Quaff { item }),
        (.., Some(Potion::ExtraHealing)) => (4, Plan::Quaff { item }),
        (Some(Magic::CreateMonster), ..) => (5, Plan::Summon { item }),
        (.., Some(Potion::Healing)) => (6, Plan::Quaff { item }),
        (_, Some(Scroll::CreateMonster), _) => (7, Plan::Summon { item }),
        _ => return None,
    })
}

impl Planner<'_> {
    /// Only a monster that can reason, and is within five squares of the hero, has one.
    #[inline]
    pub(in crate::rules) fn defense(&mut self) -> Option<Plan> {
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
            Terrain::StairsUp => level.above().map(Plan::LeaveFor),
            Terrain::StairsDown => level.below().map(Plan::LeaveFor),
            _ if !monster.kind.has(Flag::Flies) && traps.clone().any(|trap| trap.shaft) => {
                level.below().map(Plan::LeaveFor)
            }
            _ => (self.world.teleport && traps.any(|trap| trap == TrapKind::TeleportTrap))
                .then_some(Plan::JumpOnTeleportTrap),
        }
    }

    fn can_help(&self, item: &Item, desperate: bool) -> bool {
        let monster = self.monster;
        match (item.kind.magic, item.kind.scroll) {
            _ if item.kind.potion.is_some() => !monster.kind.has_feature(Feature::HarmedByHealing),
            _ if !desperate || item.is_spent() => false,
            (Some(Magic::Digging), _) => {
                self.level.can_dig_hole(monster.pos)
                    && !monster.kind.has(Flag::Flies)
                    && !monster.is(Trapped)
            }
            (_, Some(_)) if monster.is(Blind) => false,
            (Some(Magic::Teleportation), _) | (_, Some(Scroll::Teleportation)) => {
                self.world.teleport
            }
            _ => true,
        }
    }

    /// A calm monster drinks its best healing potion. A `desperate` one uses anything, and may stop
    /// looking before it has come to the best.
    fn defensive_item(&mut self, desperate: bool) -> Option<Plan> {
        if !self.monster.kind.has(Flag::UsesItems) {
            return None;
        }
        let mut best: Option<(u8, Plan)> = None;
        for (index, item) in self.level.belongings(self.who) {
            if best.is_some() && desperate && self.rng.one_in(3) {
                break;
            }
            if let Some((rank, plan)) = defensive_use(index, item.kind)
                && self.can_help(item, desperate)
                && best.as_ref().is_none_or(|(best, _)| rank < *best)
            {
                best = Some((rank, plan));
            }
        }
        best.map(|(_, plan)| plan)
    }
}
