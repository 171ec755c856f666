//! Looking around, and remembering what was seen.

use quaff_catalog::Terrain;
use quaff_protocol::{self as protocol, Condition, Dir, Field, Pos, Squares};

use super::line_of_sight;
use super::publish::replace;
use crate::Game;
use crate::knowledge::Memory;
use crate::state::Item;

const LAMP_RADIUS: i32 = 3;

#[inline]
fn insert_block(squares: &mut Squares, middle: Pos, radius: i32) {
    for y in middle.y - radius..middle.y + radius + 1 {
        squares.insert_run(y, middle.x - radius, middle.x + radius);
    }
}

/// Sorts by square, and keeps the order of each pile. It is quick when few are out of place.
fn group_piles(objects: &mut [(Pos, Item)]) {
    let square = |(pos, _): &(Pos, Item)| (pos.y, pos.x);
    for next in 1..objects.len() {
        if square(&objects[next]) < square(&objects[next - 1]) {
            let place = objects[..next].partition_point(|it| square(it) <= square(&objects[next]));
            objects[place..=next].rotate_right(1);
        }
    }
}

impl Game {
    /// Brings sight and memory up to date. It costs next to nothing if nothing has changed.
    #[inline]
    pub(crate) fn look(&mut self) {
        if self.knowledge.sight_is_stale {
            self.cast_sight();
        }
        if self.hero.timer(Condition::Hallucinating) > 0 {
            // Things that were seen truly before look different too.
            self.level.objects.iter().for_each(|(pos, _)| self.level.stale.insert(*pos));
        }
        if self.is_blind() {
            self.feel(self.hero.pos);
        } else if self.level.stale.is_in_sight(&self.knowledge.view.visible) {
            let fresh = self.level.stale.among(&self.knowledge.view.visible);
            self.remember_terrain(&fresh);
            self.remember_objects(&fresh, true);
        }
    }

    /// Learns by touch what is on the hero's own square. From aloft, only its kind can be told.
    fn feel(&mut self, pos: Pos) {
        if self.hero.aloft && !self.level.kind.is_plane() {
            self.learn_terrain(pos);
        } else if self.level.stale.contains(pos) {
            let here = Squares::from_iter([pos]);
            self.remember_terrain(&here);
            self.remember_objects(&here, false);
        }
    }

    pub(crate) fn cast_sight(&mut self) {
        let (eye, ground, knowledge) = (self.hero.pos, &self.level.ground, &mut self.knowledge);
        knowledge.will_change(Field::Visible);
        let (reach, visible) = (&mut knowledge.line_of_sight, &mut knowledge.view.visible);
        *reach = Squares::EMPTY;
        insert_block(reach, eye, 1);
        if !self.hero.is(Condition::InPit) && !self.hero.is_swallowed() {
            line_of_sight(eye, ground.transparent(), reach);
            if matches!(ground.at(eye), Terrain::Doorway | Terrain::OpenDoor) {
                // From a doorway one can lean in and see the whole room.
                let sides = [Dir::N, Dir::E, Dir::S, Dir::W].map(|dir| eye.step(dir));
                for inside in sides.into_iter().filter(|&pos| ground.at(pos) == Terrain::Floor) {
                    line_of_sight(inside, ground.transparent(), reach);
                }
            }
        }
        if self.hero.is(Condition::Blind) {
            *visible = Squares::EMPTY;
        } else {
            visible.clone_from(&ground.lit);
            if self.hero.pack.gear().has_light {
                insert_block(visible, eye, LAMP_RADIUS);
                *visible &= reach;
            } else {
                *visible &= reach;
                let adjacent = Squares::run_bits(eye.x - 1, eye.x + 1);
                (eye.y - 1..eye.y + 2).for_each(|y| visible.set_row(y, visible.row(y) & !adjacent));
                knowledge.footsteps.lit |= visible;
            }
            insert_block(visible, eye, 1);
        }
        if !self.hero.is_airborne() {
            knowledge.footsteps.trodden.insert(eye);
        }
        knowledge.sight_is_stale = false;
        self.level.stale.sight_changed();
    }

    /// Learns one square's terrain, as by bumping into it.
    pub(crate) fn learn_terrain(&mut self, pos: Pos) {
        self.knowledge.remember_square(pos, self.level.apparent(pos));
    }

    fn remember_terrain(&mut self, squares: &Squares) {
        squares.iter().for_each(|pos| self.learn_terrain(pos));
        for index in 0..self.level.traps.len() {
            let trap = self.level.traps[index];
            if trap.exposed && squares.contains(trap.pos) {
                self.learn_trap(trap.pos);
            }
        }
        if self.rules.dungeon.is_full() {
            self.forget_missing_traps(squares);
        }
        self.level.stale.remove_all(squares);
    }

    /// Returns whether the hero has only now learned of a trap there.
    pub(crate) fn learn_trap(&mut self, pos: Pos) -> bool {
        let trap = self.level.trap_at(pos).filter(|_| self.knowledge.view.trap_at(pos).is_none());
        if let Some(trap) = trap {
            self.knowledge.will_change(Field::Traps);
            let known = &mut self.knowledge.view.traps;
            let index = known.partition_point(|other| (other.y, other.x) < (pos.y, pos.x));
            known.insert(index, protocol::Trap::new(trap.kind, pos));
        }
        trap.is_some()
    }

    /// A trap may be used up, or turn into another, while the hero is not looking.
    fn forget_missing_traps(&mut self, squares: &Squares) {
        let is_missing = |game: &Self, known: &protocol::Trap| {
            squares.contains(known.pos())
                && game.level.trap_at(known.pos()).is_none_or(|trap| trap.kind != known.kind)
        };
        while let Some(&gone) = self.observation().traps.iter().find(|it| is_missing(self, it)) {
            self.forget_trap(gone.pos());
            self.learn_trap(gone.pos());
        }
    }

    /// For a trap that is no more.
    pub(crate) fn forget_trap(&mut self, pos: Pos) {
        self.knowledge.will_change(Field::Traps);
        self.knowledge.view.traps.retain(|trap| trap.pos() != pos);
    }

    /// Replaces what is remembered to lie on these squares with what does.
    pub(crate) fn remember_objects(&mut self, squares: &Squares, by_sight: bool) {
        let (pricing, knowledge) = (self.pricing(), &mut self.knowledge);
        let is_there =
            |object: &protocol::Item| object.pos().is_some_and(|at| squares.contains(at));
        let any_now = self.level.objects.iter().any(|(pos, _)| squares.contains(*pos));
        if !any_now && !knowledge.view.objects.iter().any(is_there) {
            return;
        }
        let mut objects = std::mem::take(&mut knowledge.buffers.items);
        objects.extend(knowledge.view.objects.iter().filter(|object| !is_there(object)));
        let has_piles = self.rules.senses.is_full();
        if has_piles {
            group_piles(&mut self.level.objects);
        } else {
            // By square and by look, so that ids tell nothing of the order in which things were made.
            self.level.objects.sort_by_key(|(pos, item)| {
                let look = self.appearances.of(item.kind);
                let shown = (
                    look.filter(|_| by_sight || item.known.appearance),
                    look.is_none().then_some(item.kind),
                );
                (pos.y, pos.x, item.kind.class, shown, item.corpse_of(), item.count)
            });
        }
        let mut rest = &mut self.level.objects[..];
        while let Some(((pos, item), above)) = rest.split_first_mut() {
            let is_covered = above.first().is_some_and(|(next, _)| next == pos);
            rest = above;
            if !squares.contains(*pos) {
                continue;
            }
            // Of a pile, only the top shows, and what the hero already knew to be under it.
            let is_distant = has_piles && *pos != self.hero.pos;
            let is_same = |it: &&protocol::Item| it.id == item.known.id && it.pos() == Some(*pos);
            let earlier = is_distant.then(|| knowledge.view.objects.iter().find(is_same).copied());
            if is_covered && by_sight && earlier == Some(None) {
                continue;
            }
            let imagined = self.hero.is(Condition::Hallucinating) && *pos != self.hero.pos;
            let mut object = if imagined {
                knowledge.imagine(self.rules.content, item, &self.appearances)
            } else {
                knowledge.examine(item, by_sight, &self.appearances)
            };
            if let Some(earlier) = earlier {
                // A price is told only to a hero who stands on the ware.
                object.price =
                    earlier.and_then(|it| it.price).filter(|_| item.for_sale && !imagined);
            } else if !imagined && (by_sight || *pos == self.hero.pos) {
                object.price =
                    pricing.and_then(|pricing| pricing.asked(item, object.kind.is_some()));
            }
            if imagined || !by_sight {
                self.level.stale.insert(*pos);
            }
            (object.x, object.y) = (Some(pos.x), Some(pos.y));
            objects.retain(|elsewhere| elsewhere.id != object.id);
            objects.push(object);
        }
        objects.sort_unstable_by_key(|object| object.id);
        knowledge.will_change(Field::Objects);
        replace(&mut knowledge.view.objects, &mut objects);
        knowledge.buffers.items = objects;
    }

    /// A monster may have brought a thing from that level to where the hero picked it up.
    pub(crate) fn forget_what_is_held(&self, memory: &mut Memory) {
        let packed = self.hero.pack.iter().map(|(_, item)| item);
        let held = packed.chain(self.dungeon.stashed.iter().map(|(_, item)| item));
        held.for_each(|item| memory.objects.retain(|seen| seen.id != item.known.id));
    }

    /// Puts the memory of the level being entered in place of that of the one being left.
    pub(crate) fn swap_memory(&mut self, memory: &mut Memory) {
        self.forget_what_is_held(memory);
        self.knowledge.will_change(Field::Traps);
        self.knowledge.will_change(Field::Objects);
        let entered = std::mem::replace(&mut memory.map, self.knowledge.view.map.clone());
        entered.iter().for_each(|(pos, terrain)| self.knowledge.remember_square(pos, terrain));
        std::mem::swap(&mut self.knowledge.footsteps, &mut memory.footsteps);
        let view = &mut self.knowledge.view;
        std::mem::swap(&mut view.traps, &mut memory.traps);
        std::mem::swap(&mut view.objects, &mut memory.objects);
        self.knowledge.name_remembered_objects(self.rules.content, &self.appearances);
        self.knowledge.sight_is_stale = true;
    }
}
