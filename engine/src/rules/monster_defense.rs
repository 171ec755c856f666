//! What a monster does to save itself (USE-03).

use quaff_catalog::ItemKind::{self, *};
use quaff_catalog::{Flag, MonsterKind, Terrain, TrapKind};
use quaff_protocol::MonsterCondition::{Blind, Trapped};
use quaff_protocol::scenario::MAX_DEPTH;
use quaff_protocol::{Attitude, Deed, Pos};

use super::potion::Telling;
use crate::Game;
use crate::state::{Item, Monster, Who};

/// In order of preference.
const DEFENSIVE: [ItemKind; 8] = [
    WandOfDigging,
    WandOfTeleportation,
    ScrollOfTeleportation,
    PotionOfFullHealing,
    PotionOfExtraHealing,
    WandOfCreateMonster,
    PotionOfHealing,
    ScrollOfCreateMonster,
];

impl Game {
    /// Returns whether the monster spent its action.
    #[inline]
    pub(super) fn defend(&mut self, who: Who) -> bool {
        let monster = &self.level.monsters[who];
        let blind = monster.is(Blind);
        if (monster.hp.is_full() && !blind)
            || monster.kind.has(Flag::Animal)
            || monster.kind.has(Flag::Mindless)
            || monster.pos.distance_squared(self.hero.pos) > 25
        {
            return false;
        }
        let (hostile, in_danger) =
            (monster.attitude == Attitude::Hostile, self.is_in_danger(monster));
        (blind && self.use_defensive_item(who, false))
            || (in_danger
                && ((hostile && self.escape(who)) || self.use_defensive_item(who, hostile)))
    }

    fn is_in_danger(&self, monster: &Monster) -> bool {
        let fraction = match self.hero.level {
            0..=9 => 5,
            10..=13 => 4,
            _ => 3,
        };
        !monster.hp.is_full() && (monster.hp.now < 10 || monster.hp.now * fraction < monster.hp.max)
    }

    /// Takes the stairs underfoot, or an adjacent trap door, hole or teleport trap.
    fn escape(&mut self, who: Who) -> bool {
        let (monster, depth) = (self.level.monsters[who], self.level.depth);
        let vacant = self.level.vacant(self.hero.pos);
        let free_trap = |pos: Pos| self.level.trap_at(pos).filter(|_| vacant.contains(pos));
        let mut traps = monster.pos.neighbors().filter_map(free_trap).map(|trap| trap.kind);
        let destination = match self.level.at(monster.pos) {
            _ if monster.is(Trapped) => return false,
            Terrain::StairsUp => depth - 1,
            Terrain::StairsDown => depth + 1,
            _ if !monster.kind.has(Flag::Flies) && traps.clone().any(|trap| trap.shaft) => {
                depth + 1
            }
            _ => {
                return traps.any(|trap| trap == TrapKind::TeleportTrap)
                    && self.teleport_monster(who);
            }
        };
        let leaves = (1..=MAX_DEPTH).contains(&destination);
        if leaves {
            self.witness(who, Deed::Escaped);
            self.migrate(who, destination);
        }
        leaves
    }

    fn can_help(&self, monster: &Monster, item: &Item, desperate: bool) -> bool {
        match item.kind {
            _ if item.kind.potion.is_some() => monster.kind != MonsterKind::Pestilence,
            _ if !desperate || item.is_spent() => false,
            WandOfDigging => {
                self.can_dig_hole(monster.pos)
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
    fn use_defensive_item(&mut self, who: Who, desperate: bool) -> bool {
        let monster = self.level.monsters[who];
        if !monster.kind.has(Flag::UsesItems) {
            return false;
        }
        let mut best: Option<(usize, usize)> = None;
        for (index, item) in self.level.belongings(who) {
            if best.is_some() && desperate && self.rng.one_in(3) {
                break;
            }
            let rank = DEFENSIVE.iter().position(|&kind| kind == item.kind);
            if let Some(rank) = rank.filter(|_| self.can_help(&monster, item, desperate)) {
                best = Some(best.map_or((rank, index), |best| best.min((rank, index))));
            }
        }
        let Some((rank, index)) = best else { return false };
        match DEFENSIVE[rank] {
            WandOfDigging => self.monster_uses(who, index, |game| {
                game.make_hole(monster.pos);
                game.witness(who, Deed::Escaped);
                game.migrate(who, game.level.depth + 1);
                Telling::Yes
            }),
            WandOfTeleportation | ScrollOfTeleportation => {
                self.monster_uses(who, index, |game| game.teleport_monster(who).into());
            }
            WandOfCreateMonster | ScrollOfCreateMonster => {
                self.monster_uses(who, index, |game| game.summon_near(monster.pos, None).into());
            }
            _ => self.monster_quaffs(who, index),
        }
        true
    }
}
