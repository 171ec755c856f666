//! What a monster does with its action (FLE-02, STA-10, CMB-15).

use quaff_catalog::{Flag, Named, Terrain, Trait};
use quaff_protocol::MonsterCondition::{
    Asleep, Blind, Confused, Fleeing, Immobile, Stunned, Trapped,
};
use quaff_protocol::{Attitude, Condition, Deed, Dir, Notice, Pos, Squares};

use crate::Game;
use crate::state::{Monster, Secret, Who};

/// The power of a ring in a resistance roll (CMB-14).
const RING_POWER: i32 = 5;

/// The bit of the direction that leads to `to` in one step, or 0.
#[inline]
fn bit_toward(from: Pos, to: Pos) -> u8 {
    use Dir::*;
    const BITS: [[u8; 3]; 3] = [
        [1 << Nw as u8, 1 << N as u8, 1 << Ne as u8],
        [1 << W as u8, 0, 1 << E as u8],
        [1 << Sw as u8, 1 << S as u8, 1 << Se as u8],
    ];
    let (column, row) = ((to.x - from.x + 1) as usize, (to.y - from.y + 1) as usize);
    if column.max(row) < 3 { BITS[row][column] } else { 0 }
}

/// The first of the `ways` that end nearest to the hero, or for one that flees, farthest.
#[inline]
fn best_way(ways: u8, from: Pos, hero: Pos, fleeing: bool) -> Dir {
    const CLOSED: i16 = 1 << 13;
    let sign = if fleeing { -1 } else { 1 };
    let (dx, dy) = ((from.x - hero.x) as i16, (from.y - hero.y) as i16);
    // All eight are scored, open or not: that is faster than branching on each.
    let costs: [i16; 8] = std::array::from_fn(|index| {
        let (x, y) = Dir::ALL[index].offset();
        let (x, y) = (x as i16, y as i16);
        let change_in_squared_distance = x * (2 * dx + x) + y * (2 * dy + y);
        let penalty = if i16::from(ways) & 1 << index == 0 { CLOSED } else { 0 };
        change_in_squared_distance * sign * 8 + index as i16 + penalty
    });
    Dir::ALL[costs.into_iter().fold(i16::MAX, i16::min).rem_euclid(8) as usize]
}

impl Game {
    pub(crate) fn monster_acts(&mut self, who: Who) {
        if !self.level.monsters[who].conditions.is_empty() && !self.shake_off_conditions(who) {
            return;
        }
        self.scuff(self.level.monsters[who].pos, 1);
        if self.defend(who) {
            return;
        }
        let in_conflict = self.hero.has(Trait::Conflict) && self.succumbs_to_conflict(who);
        let attitude = self.level.monsters[who].attitude;
        if (in_conflict || attitude == Attitude::Tame) && self.brawl(who, in_conflict) {
            return;
        }
        let adjacent = self.level.monsters[who].pos.distance(self.hero.pos) == 1;
        let scared = adjacent && self.ward_off(who);
        let hostile =
            (attitude == Attitude::Hostile || in_conflict) && !scared && !self.hero.invulnerable;
        if hostile && self.use_item_against_hero(who) {
            return;
        }
        if (!hostile || !adjacent || self.is_restless(who)) && self.step_monster(who) {
            if hostile && !self.level.monsters[who].gone {
                self.use_offensive_item(who);
            }
        } else if hostile && adjacent {
            self.attack_hero(who);
        }
    }

    /// STA-10 and FLE-01. Returns whether the monster can act.
    fn shake_off_conditions(&mut self, who: Who) -> bool {
        if self.level.monsters[who].is(Immobile) {
            return false;
        }
        if self.level.monsters[who].is(Asleep) {
            if !self.is_woken_by_hero(who) {
                return false;
            }
            self.level.monsters[who].cure(Asleep);
            self.witness(who, Deed::Woke);
        }
        let monster = &mut self.level.monsters[who];
        let calm = monster.timer(Fleeing) == 0 && monster.hp.is_full();
        for (condition, may_end, odds) in
            [(Confused, true, 50), (Stunned, true, 10), (Fleeing, calm, 25), (Trapped, true, 5)]
        {
            if may_end && monster.is(condition) && self.rng.one_in(odds) {
                monster.cure(condition);
            }
        }
        true
    }

    fn is_woken_by_hero(&mut self, who: Who) -> bool {
        let Monster { pos, kind, .. } = self.level.monsters[who];
        self.is_within_sight(pos, 100)
            && !self.hero.has(Trait::Stealth)
            && (!matches!(kind.symbol, 'n' | 'l') || self.rng.one_in(50))
            && (matches!(kind.symbol, 'd' | '@')
                || self.hero.has(Trait::AggravateMonster)
                || self.rng.one_in(7))
    }

    /// Whether a square is in the hero's line of sight, and within a squared distance.
    pub(super) fn is_within_sight(&self, pos: Pos, reach: i32) -> bool {
        pos.distance_squared(self.hero.pos) <= reach && self.knowledge.line_of_sight.contains(pos)
    }

    pub(super) fn monster_sees_hero(&self, monster: &Monster) -> bool {
        !monster.is(Blind)
            && (!self.hero.is(Condition::Invisible) || monster.kind.has(Flag::SeesInvisible))
    }

    fn succumbs_to_conflict(&mut self, who: Who) -> bool {
        let monster = &self.level.monsters[who];
        !monster.is(Blind)
            && self.is_within_sight(monster.pos, 64)
            && !self.resists(who, RING_POWER)
    }

    /// Attacks an adjacent monster, if there is one: any under conflict, otherwise a hostile one.
    fn brawl(&mut self, who: Who, anyone: bool) -> bool {
        let level = &self.level;
        let near = level.monsters[who].pos.neighbors().filter_map(|pos| level.monster_at(pos));
        let foes =
            near.filter(|&other| anyone || level.monsters[other].attitude == Attitude::Hostile);
        let foe = self
            .rng
            .pick(foes)
            .filter(|_| level.monsters[who].kind.active_attacks().next().is_some());
        foe.into_iter().for_each(|foe| self.attack_monster(who, foe));
        foe.is_some()
    }

    /// Whether it tries to move although it could attack.
    fn is_restless(&mut self, who: Who) -> bool {
        let monster = &self.level.monsters[who];
        monster.is(Fleeing)
            || monster.is(Confused)
            || monster.is(Stunned)
            || (monster.kind.has(Flag::Wanders) && self.rng.one_in(4))
    }

    /// Returns whether the action went into moving, or into opening a door in the way.
    fn step_monster(&mut self, who: Who) -> bool {
        let monster = &self.level.monsters[who];
        let minds_shop = monster.attitude == Attitude::Peaceful
            && self.level.shop_at(monster.pos).is_some_and(|shop| shop.keeper == monster.serial);
        if minds_shop || monster.is(Trapped) || self.hero.held_by == Some(monster.serial) {
            return false;
        }
        let Some(to) = self.choose_step(who) else { return false };
        if self.level.at(to) == Terrain::ClosedDoor
            && !self.level.monsters[who].kind.has(Flag::PassesWalls)
        {
            if self.sees_square(to) {
                self.notice(Notice::DoorOpened);
            }
            self.reshape(to, Terrain::OpenDoor, None);
        } else {
            self.level.move_monster(who, to);
            self.monster_arrives(who);
        }
        true
    }

    fn choose_step(&mut self, who: Who) -> Option<Pos> {
        let monster = &self.level.monsters[who];
        let (from, hero, fleeing) = (monster.pos, self.hero.pos, monster.is(Fleeing));
        let ways = self.ways_open(monster) & !bit_toward(from, hero);
        if monster.is(Confused) || (monster.attitude == Attitude::Peaceful && !fleeing) {
            let open = Dir::all().filter(|dir| ways & dir.bit() != 0);
            return self.rng.pick(open).map(|dir| from.step(dir));
        }
        // Out of the hero's sight a chaser turns back only at a dead end, and so gets round walls.
        let tracking = !fleeing && !self.knowledge.line_of_sight.contains(from);
        let onward = ways & !bit_toward(from, monster.came_from);
        let ways = if tracking && onward != 0 { onward } else { ways };
        (ways != 0).then(|| from.step(best_way(ways, from, hero, fleeing)))
    }

    /// The directions in which it could go, a bit for each.
    fn ways_open(&self, monster: &Monster) -> u8 {
        let (ground, from) = (&self.level.ground, monster.pos);
        let mut ways = if monster.kind.has(Flag::PassesWalls) {
            Squares::ALL.around(from)
        } else {
            let doors = ground.doors().around(from);
            let mut ways = ground.open().around(from);
            if doors & !ways != 0 && monster.kind.has(Flag::UsesItems) {
                let unlocked = |dir: &Dir| ground.secret(from.step(*dir)) != Some(Secret::Locked);
                ways |= doors & Dir::all().filter(unlocked).fold(0, |mask, dir| mask | dir.bit());
            }
            ways & !(Dir::DIAGONALS & if ground.at(from).door { u8::MAX } else { doors })
        };
        if !monster.kind.has(Flag::Flies) {
            ways &= !ground.liquid().around(from);
        }
        ways & !self.level.occupied().around(from)
    }
}
