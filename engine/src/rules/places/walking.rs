//! What can hinder a step, and what the hero notices on a square.

use quaff_catalog::{Terrain, Trait};
use quaff_protocol::MonsterCondition::{Asleep, Immobile, Trapped};
use quaff_protocol::{Attitude, Condition, Dir, Failure, HEIGHT, Notice, Pos, Squares};

use crate::Game;
use crate::knowledge::{Landmark, Walkable};
use crate::state::{ACTION_COST, Disguise, Fixture, MonsterIndex, RoomKind, Spot};
use crate::turn::Time;

/// The load with which the hero no longer fits diagonally between two solid squares.
const WIDE_LOAD: i32 = 600;

impl Game {
    /// What becomes of a step that does not get to its square. `None` if nothing is in its way.
    pub(crate) fn hindrance(&mut self, dir: Dir) -> Option<Time> {
        let (from, to) = (self.hero.pos, self.hero.pos.step(dir));
        self.hero.came_from = Spot::of(from);
        let was_expected =
            self.knowledge.footsteps.marked(Landmark::UnseenMonster).any(|pos| pos == to);
        if let Some(who) = self.level.monster_at(to) {
            return self.run_into(who, was_expected);
        }
        if was_expected && self.note_empty(to) {
            self.notice(Notice::ThinAir);
            return Some(Time::Spent);
        }
        let is_solid = |pos: Pos| {
            !self.level.at(pos).passable
                && !matches!(self.level.at(pos), Terrain::ClosedDoor | Terrain::Boulder)
        };
        let is_tight = dir.is_diagonal()
            && is_solid(Pos::new(to.x, from.y))
            && is_solid(Pos::new(from.x, to.y));
        if is_tight
            && self.is_wide()
            && self.level.at(to).passable
            && self.hero.entrapment.is_none()
        {
            return Some(self.fail(Failure::Narrow));
        }
        None
    }

    /// A punished hero loses time on every other step that is really taken.
    pub(crate) fn drag_ball(&mut self) {
        if self.hero.fortunes.is_punished && self.turn.is_multiple_of(2) {
            self.hero.points = (self.hero.points - ACTION_COST).max(0);
        }
    }

    fn is_wide(&self) -> bool {
        self.hero.pack.gear().weight > WIDE_LOAD
    }

    fn run_into(&mut self, who: MonsterIndex, was_expected: bool) -> Option<Time> {
        let monster = self.level.monsters[who];
        if let Some(disguise) = monster.mind.disguise.filter(|_| !self.perceives(who)) {
            self.expose(who);
            self.knowledge.alarmed = true;
            self.note_if_unseen(who);
            if monster.kind.symbol == 'p' && disguise == Disguise::Hidden {
                self.drop_on_hero(who);
            } else if monster.kind.symbol == 'm' && monster.kind.can_hold() {
                self.grip(who);
            }
            return Some(Time::Spent);
        }
        if !self.perceives(who) && !was_expected && !self.hero.is_swallowed() {
            self.note_if_unseen(who);
            self.level.monsters[who].cure(Asleep);
            self.alarm(Notice::UnseenMonster);
            return Some(Time::Spent);
        }
        let is_muddled = [Condition::Confused, Condition::Stunned, Condition::Hallucinating]
            .into_iter()
            .any(|it| self.hero.is(it));
        if monster.attitude != Attitude::Tame || is_muddled || !self.perceives(who) {
            let is_dodged = monster.kind.symbol == 'l'
                && !monster.is_helpless()
                && self.rng.one_in(7)
                && self.dodge(who);
            return if is_dodged { None } else { Some(self.strike(who)) };
        }
        let is_in_shop = self.level.shop_at(monster.pos).is_some();
        if is_in_shop || self.rng.one_in(7) {
            let turns = self.rng.die(6);
            self.level.monsters[who].afflict(quaff_protocol::MonsterCondition::Fleeing, turns);
        } else if monster.is(Trapped) {
            self.strain_loyalty(who);
        } else if !monster.is(Immobile) || self.rng.one_in(6) {
            return None;
        }
        self.tell_of_failure(Failure::Occupied);
        Some(Time::Spent)
    }

    /// A leprechaun skips aside. Returns whether it found room.
    fn dodge(&mut self, who: MonsterIndex) -> bool {
        let (vacant, from) = (self.level.vacant(self.hero.pos), self.level.monsters[who].pos);
        let aside = self.rng.pick(from.neighbors().filter(|&pos| vacant.contains(pos)));
        aside.inspect(|&pos| self.level.move_monster(who, pos)).is_some()
    }

    /// The hero has come to a square.
    pub(crate) fn take_in_square(&mut self) {
        let here = self.hero.pos;
        if self.level.pile(here).next().is_some() {
            self.level.stale.insert(here);
            self.look();
        }
        if self.level.at(here) == Terrain::Altar {
            let alignment = self.altar_here().unwrap_or(self.hero.faith.alignment);
            self.knowledge.footsteps.mark(here, Landmark::Altar(alignment));
        }
        if let Some(shop) =
            self.level.shop_at(here).filter(|it| !it.area.contains(self.hero.came_from.pos()))
        {
            self.notice(Notice::ShopGreeting);
            let is_known = self
                .knowledge
                .footsteps
                .marked(Landmark::Shop(shop.kind))
                .any(|pos| shop.area.contains(pos));
            if !is_known {
                self.knowledge.footsteps.mark(here, Landmark::Shop(shop.kind));
            }
        }
        if self.level.is_in_room(here, RoomKind::Slumbering) {
            self.level.rooms.retain(|room| room.kind != RoomKind::Slumbering);
            self.alarm(Notice::EnteredRoom);
            for monster in self.level.monsters.iter_mut().filter(|_| !self.hero.has(Trait::Stealth))
            {
                if self.rng.one_in(3) {
                    monster.cure(Asleep);
                }
            }
        }
    }

    pub(crate) fn altar_here(&self) -> Option<quaff_catalog::Alignment> {
        let own = (self.level.at(self.hero.pos) == Terrain::Altar)
            .then_some(self.hero.faith.alignment)?;
        let stated = self.level.fixtures.iter().find_map(|&(pos, fixture)| match fixture {
            Fixture::Altar(alignment) if pos == self.hero.pos => Some(alignment),
            _ => None,
        });
        stated.or(Some(own))
    }

    /// The known squares without the doors known to be locked, and without squeezes for a wide load.
    /// `None` if there is nothing to go round.
    pub(crate) fn easy_squares(&self) -> Option<Walkable> {
        let mut locked = self.knowledge.footsteps.marked(Landmark::LockedDoor).peekable();
        if !self.rules.dungeon.is_full() || (locked.peek().is_none() && !self.is_wide()) {
            return None;
        }
        let mut easy = self.knowledge.walkable.clone();
        if self.is_wide() {
            easy.doors |= &squeezes(&easy.open);
        }
        locked
            .filter(|&pos| self.observation().map.at(pos) == Terrain::ClosedDoor)
            .for_each(|pos| easy.open.remove(pos));
        Some(easy)
    }

    /// A search also turns up hidden and unseen monsters.
    pub(crate) fn search_for_monster(&mut self, pos: Pos) {
        let Some(who) = self.level.monster_at(pos) else {
            self.note_empty(pos);
            return;
        };
        let is_new = self.knowledge.footsteps.marked(Landmark::UnseenMonster).all(|it| it != pos);
        if !self.expose(who) && !self.perceives(who) && is_new {
            self.alarm(Notice::UnseenMonster);
        }
        self.note_if_unseen(who);
    }

    /// A monster is in the way of the hero's hands. Finding that out takes the action.
    pub(crate) fn bump_into(&mut self, who: MonsterIndex) -> Time {
        self.expose(who);
        self.note_if_unseen(who);
        self.tell_of_failure(Failure::Occupied);
        Time::Spent
    }

    /// The mimic that poses as the door on this square.
    pub(crate) fn false_door(&self, pos: Pos) -> Option<MonsterIndex> {
        self.level.monster_at(pos).filter(|_| self.level.apparent(pos) != self.level.at(pos))
    }
}

/// Both ends of each diagonal step that passes between two closed squares.
fn squeezes(open: &Squares) -> Squares {
    let mut ends = Squares::EMPTY;
    for y in 0..HEIGHT {
        let row = open.row(y);
        let toward =
            |other: u128| !other & ((other << 1 & !(row << 1)) | (other >> 1 & !(row >> 1)));
        ends.set_row(y, row & (toward(open.row(y - 1)) | toward(open.row(y + 1))));
    }
    ends
}
