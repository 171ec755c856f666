//! The objects that the hero remembers on the floor of one level.

use quaff_catalog::{ItemClass, ItemKind};
use quaff_protocol::{Item, Pos, Squares};

use super::ids::Ids;
use super::items::describe;
use crate::nle::glyph::Shape;
use crate::nle::level;
use crate::nle::object::Object;

/// An object as it was when last seen.
#[derive(Clone, Copy)]
struct Sighting {
    pos: Pos,
    id: u32,
    object: Object,
    /// The hero has stood on it, and so would notice no change while it stays covered.
    was_underfoot: bool,
    /// Of the whole stack.
    price: Option<u32>,
}

#[derive(Default)]
pub(super) struct Floor {
    /// Of each square's, the topmost comes first.
    sightings: Vec<Sighting>,
    /// At least the squares that have any.
    occupied: Squares,
}

impl Floor {
    pub(super) fn items(&self) -> impl Iterator<Item = Item> {
        self.sightings.iter().map(|seen| {
            let mut item = describe(&seen.object, seen.id);
            (item.x, item.y) = (Some(seen.pos.x), Some(seen.pos.y));
            item.price = seen.price.map(|price| price / item.count.max(1));
            // From afar the game says only that there are "some".
            if !seen.object.is_seen && !seen.was_underfoot {
                item.count = item.count.min(2);
            }
            item
        })
    }

    pub(super) fn key_of(&self, id: u32) -> Option<u32> {
        Some(self.sightings.iter().find(|seen| seen.id == id)?.object.key)
    }

    pub(super) fn clear(&mut self, pos: Pos) {
        if self.occupied.contains(pos) {
            self.occupied.remove(pos);
            self.sightings.retain(|seen| seen.pos != pos);
        }
    }

    /// The object has turned up elsewhere.
    pub(super) fn forget(&mut self, key: u32) {
        if key != 0 {
            self.sightings.retain(|seen| seen.object.key != key);
        }
    }

    fn top(&self, pos: Pos) -> Option<&Sighting> {
        self.sightings.iter().find(|seen| seen.pos == pos)
    }

    fn put_on_top(&mut self, mut seen: Sighting) {
        let earlier = self.sightings.iter().find(|other| other.id == seen.id);
        seen.object.is_seen |= earlier.is_some_and(|earlier| earlier.object.is_seen);
        self.sightings.retain(|other| other.id != seen.id);
        self.occupied.insert(seen.pos);
        self.sightings.insert(0, seen);
    }

    /// The hero stands here, and sees or feels all that lies here.
    pub(super) fn search_pile(&mut self, pos: Pos, can_see: bool, ids: &mut Ids) {
        let pile = level::priced_pile(pos).filter(|(it, _)| it.kind != Some(ItemKind::Boulder));
        let pile = pile.map(|(mut object, price)| {
            object.is_seen |= can_see;
            Sighting { pos, id: ids.of(object.key), object, was_underfoot: true, price }
        });
        let pile = Vec::from_iter(pile);
        if self.occupied.contains(pos) {
            self.sightings.retain(|old| old.pos != pos || pile.iter().any(|new| new.id == old.id));
        }
        pile.into_iter().rev().for_each(|seen| self.put_on_top(seen));
    }

    /// The game draws an object here. It may be a mimic, or be long gone.
    pub(super) fn see_top(&mut self, pos: Pos, shape: Shape, is_near: bool, ids: &mut Ids) {
        let remembered = self.top(pos).filter(|top| top.object.shape() == shape).copied();
        let real = level::pile(pos).next().filter(|object| object.shape() == shape);
        let mut object = match (remembered, real) {
            (Some(top), Some(real)) if [0, real.key].contains(&top.object.key) => real,
            // One that takes the place of its like cannot be told from that.
            (Some(top), _) => top.object,
            (None, Some(real)) => real,
            (None, None) => Object::drawn_as(shape),
        };
        // The game takes armor to be seen from the start, and so it must a mimic's.
        let is_plain_armor = object.class == ItemClass::Armor && object.key == 0;
        object.is_seen |= is_near || is_plain_armor;
        let seen = match remembered.filter(|top| top.object.key == object.key) {
            Some(top) => Sighting { object, ..top },
            None => {
                Sighting { pos, id: ids.of(object.key), object, was_underfoot: false, price: None }
            }
        };
        // What lay on it is gone. What the hero has stood on may still lie under it.
        let place = self.sightings.iter().position(|old| old.pos == pos && old.id == seen.id);
        let mut index = 0..;
        self.sightings.retain(|old| {
            let is_above = index.next() < place;
            old.pos != pos || old.id == seen.id || (!is_above && old.was_underfoot)
        });
        self.put_on_top(seen);
    }

    /// A hallucinating hero sees that something lies here, but not what.
    pub(super) fn imagine(&mut self, pos: Pos, shape: Shape, ids: &mut Ids) {
        if self.top(pos).is_none() {
            let object = Object::drawn_as(shape);
            self.put_on_top(Sighting {
                pos,
                id: ids.fresh(),
                object,
                was_underfoot: false,
                price: None,
            });
        }
    }
}
