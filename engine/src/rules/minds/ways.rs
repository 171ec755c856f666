//! The neighboring squares to which a monster may step, as a bit for each direction.

use quaff_catalog::effects::ToolUse;
use quaff_catalog::{Feature, Flag, Size, Terrain};
use quaff_protocol::MonsterCondition::Confused;
use quaff_protocol::{Attitude, Dir, HEIGHT, Pos, Squares, WIDTH};

use crate::Game;
use crate::state::{Monster, MonsterIndex, Secret};

/// By column and then by row, which is how ties are broken.
pub(super) const SCAN: [Dir; 8] =
    [Dir::Nw, Dir::W, Dir::Sw, Dir::N, Dir::S, Dir::Ne, Dir::E, Dir::Se];

/// The bit of the direction that leads to `to` in one step, or 0.
#[inline]
pub(super) fn bit_toward(from: Pos, to: Pos) -> u8 {
    if from.distance(to) == 1 { from.line_to(to).map_or(0, Dir::bit) } else { 0 }
}

/// Those of the `ways` whose square passes a test.
#[inline]
pub(super) fn keep(ways: u8, from: Pos, test: impl Fn(Pos) -> bool) -> u8 {
    let kept = SCAN.into_iter().filter(|dir| ways & dir.bit() != 0 && test(from.step(*dir)));
    kept.fold(0, |bits, dir| bits | dir.bit())
}

impl Monster {
    pub(crate) fn is_airborne(&self) -> bool {
        self.kind.has(Flag::Flies) || self.kind.has_feature(Feature::Floats)
    }

    pub(crate) fn can_stand_on(&self, terrain: Terrain) -> bool {
        match terrain {
            Terrain::Water if self.kind.has_feature(Feature::Swims) => true,
            Terrain::ClosedDoor if self.kind.has_feature(Feature::Amorphous) => true,
            _ if terrain.liquid => self.is_airborne(),
            _ => terrain.passable || self.kind.has(Flag::PassesWalls),
        }
    }
}

impl Game {
    /// Whoever stands there, and whether or not the monster is afraid of it.
    #[inline]
    pub(super) fn passable_ways(&self, who: MonsterIndex) -> u8 {
        let (monster, ground) = (&self.level.monsters[who], &self.level.ground);
        let (from, kind) = (monster.pos, monster.kind);
        if kind.has(Flag::PassesWalls) {
            return keep(Squares::ALL.around(from), from, |pos| {
                monster.can_stand_on(ground.at(pos))
            });
        }
        let (open, doors) = (ground.open().around(from), ground.doors().around(from));
        let mut ways = open;
        if doors & !open != 0 {
            ways |= keep(doors & !open, from, |door| self.gets_through(who, door));
        }
        if kind.has_feature(Feature::Tunnels) && self.is_ready_to_dig(who) {
            ways |= keep(!open, from, |pos| self.is_diggable_by_monsters(pos));
        }
        let liquid = ground.liquid().around(from);
        if liquid != 0 {
            ways &= !keep(liquid, from, |pos| !monster.can_stand_on(ground.at(pos)));
        }
        let is_bulky = kind.size >= Size::Large
            && !kind.has_feature(Feature::Amorphous)
            && !kind.has_feature(Feature::Serpentine);
        let rock = !ways & !doors;
        let tight = if is_bulky { rock.rotate_left(1) & rock.rotate_right(1) } else { 0 };
        let is_square = ground.at(from).door || kind.has_feature(Feature::NoDiagonals);
        ways & !(Dir::DIAGONALS & if is_square { u8::MAX } else { doors | tight })
    }

    fn gets_through(&self, who: MonsterIndex, door: Pos) -> bool {
        let (monster, kind) = (&self.level.monsters[who], self.level.monsters[who].kind);
        let has_key =
            || self.level.belongings(who).any(|(_, it)| it.kind.tool == Some(ToolUse::Unlocking));
        let is_locked = self.level.ground.secret(door) == Some(Secret::Locked);
        kind.has_feature(Feature::Amorphous)
            || (monster.has_hands()
                && kind.size > Size::Tiny
                && (!is_locked || kind.has_feature(Feature::Giant) || has_key()))
    }

    /// One that needs a pick must have one, and keeps it for the hero who is near.
    fn is_ready_to_dig(&self, who: MonsterIndex) -> bool {
        let monster = &self.level.monsters[who];
        let is_fighting = monster.attitude == Attitude::Hostile
            && monster.pos.distance_squared(monster.mind.guess.pos()) <= 8;
        !monster.kind.has_feature(Feature::NeedsPick)
            || (!is_fighting && self.pick_of(who).is_some())
    }

    fn is_diggable_by_monsters(&self, pos: Pos) -> bool {
        use Terrain::*;
        matches!(self.level.at(pos), Rock | HorizontalWall | VerticalWall | ClosedDoor)
            && (1..WIDTH - 1).contains(&pos.x)
            && (1..HEIGHT - 1).contains(&pos.y)
            && (self.level.shop.is_none()
                || pos.neighbors().all(|it| self.level.shop_at(it).is_none()))
    }

    /// The squares that it shuns: known traps, scrolls of scare monster, and for a unicorn, those
    /// in line with the hero.
    #[inline]
    pub(super) fn shunned_ways(&self, who: MonsterIndex) -> u8 {
        let (monster, mut shunned) = (&self.level.monsters[who], 0);
        let from = monster.pos;
        if !monster.mind.known_traps.is_empty() && !monster.is(Confused) {
            let feared = self.level.traps.iter().filter(|trap| {
                monster.mind.known_traps.contains(trap.kind) && !monster.is_immune_to(trap.kind)
            });
            shunned = feared.fold(0, |bits, trap| bits | bit_toward(from, trap.pos));
        }
        if self.level.has_scare_scroll && self.respects_wards(who) {
            shunned |= keep(u8::MAX, from, |pos| self.level.is_warded(pos));
        }
        if monster.kind.symbol == 'u' && monster.kind.has_feature(Feature::LikesGems) {
            let hero = self.hero.pos;
            let is_watched = self.knowledge.line_of_sight.contains(from);
            shunned |= keep(u8::MAX, from, |pos| is_watched && pos.line_to(hero).is_some());
        }
        shunned
    }
}
