//! Where a monster steps.

use quaff_catalog::{Flag, Named};
use quaff_protocol::MonsterCondition::{Confused, Fleeing, Trapped};
use quaff_protocol::{Attitude, Dir, Pos, Squares};

use super::Planner;
use crate::state::Secret;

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

/// The first of the `open` directions that end nearest to the hero, or for one that flees, farthest.
#[inline]
fn best_direction(open: u8, from: Pos, hero: Pos, fleeing: bool) -> Dir {
    const CLOSED: i16 = 1 << 13;
    let sign = if fleeing { -1 } else { 1 };
    let (dx, dy) = ((from.x - hero.x) as i16, (from.y - hero.y) as i16);
    // All eight are scored, open or not: that is faster than branching on each.
    let costs: [i16; 8] = std::array::from_fn(|index| {
        let (x, y) = Dir::ALL[index].offset();
        let (x, y) = (x as i16, y as i16);
        let change_in_squared_distance = x * (2 * dx + x) + y * (2 * dy + y);
        let penalty = if i16::from(open) & 1 << index == 0 { CLOSED } else { 0 };
        change_in_squared_distance * sign * 8 + index as i16 + penalty
    });
    Dir::ALL[costs.into_iter().fold(i16::MAX, i16::min).rem_euclid(8) as usize]
}

impl Planner<'_> {
    /// `None` if it cannot or will not move.
    #[inline]
    pub(in crate::rules) fn next_step(&mut self) -> Option<Pos> {
        let monster = self.monster;
        let minds_shop = monster.attitude == Attitude::Peaceful
            && self.level.shop_at(monster.pos).is_some_and(|shop| shop.keeper == monster.serial);
        if minds_shop || monster.is(Trapped) || self.hero.held_by == Some(monster.serial) {
            return None;
        }
        let (from, hero, fleeing) = (monster.pos, self.hero.pos, monster.is(Fleeing));
        let open = self.open_directions() & !bit_toward(from, hero);
        if monster.is(Confused) || (monster.attitude == Attitude::Peaceful && !fleeing) {
            let options = Dir::all().filter(|dir| open & dir.bit() != 0);
            return self.rng.pick(options).map(|dir| from.step(dir));
        }
        // Out of the hero's sight a chaser turns back only at a dead end, and so gets round walls.
        let tracking = !fleeing && !self.line_of_sight.contains(from);
        let onward = open & !bit_toward(from, monster.came_from);
        let open = if tracking && onward != 0 { onward } else { open };
        (open != 0).then(|| from.step(best_direction(open, from, hero, fleeing)))
    }

    /// The directions in which it could go, a bit for each.
    fn open_directions(&self) -> u8 {
        let monster = self.monster;
        let (ground, from) = (&self.level.ground, monster.pos);
        let mut open = if monster.kind.has(Flag::PassesWalls) {
            Squares::ALL.around(from)
        } else {
            let doors = ground.doors().around(from);
            let mut open = ground.open().around(from);
            if doors & !open != 0 && monster.kind.has(Flag::UsesItems) {
                let unlocked = |dir: &Dir| ground.secret(from.step(*dir)) != Some(Secret::Locked);
                open |= doors & Dir::all().filter(unlocked).fold(0, |mask, dir| mask | dir.bit());
            }
            open & !(Dir::DIAGONALS & if ground.at(from).door { u8::MAX } else { doors })
        };
        if !monster.kind.has(Flag::Flies) {
            open &= !ground.liquid().around(from);
        }
        open & !self.level.occupied().around(from)
    }
}
