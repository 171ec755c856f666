//! An observation as arrays of numbers, kept up to date by its deltas.

use quaff_catalog::Terrain;
use quaff_protocol::{Delta, Item, Monster, Observation, Pos, Presence};

use super::actions::place_of;
use super::columns::{
    HEIGHT, HERO, ITEM, MONSTER, NEAREST, WIDTH, Widths, hero_row, item_details, item_row,
    monster_row, presence_row,
};
use super::numbering::Numbering;

/// Each table is flat, with one row after another.
#[derive(Clone)]
pub(super) struct Arrays {
    codes: &'static Numbering,
    pub(super) widths: Widths,
    pub(super) map: [[u8; WIDTH]; HEIGHT],
    pub(super) hero: Vec<i32>,
    pub(super) monsters: [i16; MONSTER.len() * NEAREST],
    pub(super) objects: Vec<i16>,
    pub(super) inventory: Vec<i16>,
    pub(super) presences: Vec<i16>,
    /// For sorting without an allocation: distances, each with its place in a list.
    order: Vec<(i32, u32)>,
}

impl Arrays {
    pub(super) fn new(codes: &'static Numbering, view: &Observation, slots: usize) -> Self {
        let widths = Widths::of(codes);
        let mut arrays = Self {
            codes,
            widths,
            map: [[0; WIDTH]; HEIGHT],
            hero: vec![0; widths.hero],
            monsters: [0; MONSTER.len() * NEAREST],
            objects: vec![0; widths.item * NEAREST],
            inventory: vec![0; widths.item * slots],
            presences: vec![0; widths.presence * NEAREST],
            order: Vec::new(),
        };
        arrays.fill_map(view);
        arrays.fill_hero(view);
        arrays.fill_monsters(view);
        arrays.fill_objects(view);
        arrays.fill_inventory(view);
        arrays.fill_presences(view);
        arrays
    }

    /// `view` is the observation that `delta` led to.
    pub(super) fn update(&mut self, view: &Observation, delta: &Delta<'_>) {
        if delta.traps.is_some() {
            self.fill_map(view);
        } else if !delta.map.is_empty() {
            for run in delta.map.iter() {
                let squares = &mut self.map[run.start.y as usize][run.start.x as usize..];
                for (square, terrain) in squares.iter_mut().zip(run.terrain.iter()) {
                    *square = terrain_code(self.codes, *terrain);
                }
            }
            self.mark_traps(view);
        }
        self.fill_hero(view);
        let has_moved = delta.hero.x.is_some() || delta.hero.y.is_some();
        if has_moved || delta.monsters.is_some() {
            self.fill_monsters(view);
        }
        if has_moved || delta.objects.is_some() {
            self.fill_objects(view);
        }
        if has_moved || delta.presences.is_some() {
            self.fill_presences(view);
        }
        if delta.inventory.is_some() {
            self.fill_inventory(view);
        }
    }

    fn fill_map(&mut self, view: &Observation) {
        for (y, row) in (0..).zip(&mut self.map) {
            *row = view.map.row(y).map(|terrain| terrain_code(self.codes, terrain));
        }
        self.mark_traps(view);
    }

    fn mark_traps(&mut self, view: &Observation) {
        for trap in view.traps.iter().filter(|trap| trap.pos().on_map()) {
            if let Some(place) = self.codes.trap.place(trap.kind) {
                self.map[trap.y as usize][trap.x as usize] = place as u8;
            }
        }
    }

    fn fill_hero(&mut self, view: &Observation) {
        let (codes, hero) = (self.codes, &view.hero);
        let (figures, listed) = self.hero.split_at_mut(HERO.len());
        figures.copy_from_slice(&hero_row(codes, view));
        listed.fill(0);
        let mut set = |place: Option<usize>, value| {
            if let Some(place) = place {
                listed[place] = value;
            }
        };
        hero.conditions.iter().for_each(|condition| set(codes.is.place(condition), 1));
        hero.traits.iter().for_each(|known| set(codes.has.place(known), 1));
        hero.spells.iter().for_each(|(spell, chance)| set(codes.casts.place(spell), chance.into()));
        view.can_enhance.iter().flatten().for_each(|&it| set(codes.can_enhance.place(it), 1));
        set(codes.branch_place, codes.branch.code(view.branch).into());
    }

    fn fill_monsters(&mut self, view: &Observation) {
        sort_by_distance(view, view.monsters.iter().map(Monster::pos), &mut self.order);
        fill(&mut self.monsters, MONSTER.len(), &self.order, |row, place| {
            row.copy_from_slice(&monster_row(self.codes, &view.monsters[place]));
        });
    }

    fn fill_objects(&mut self, view: &Observation) {
        let squares = view.objects.iter().map(|item| item.pos().unwrap_or(view.hero.pos()));
        sort_by_distance(view, squares, &mut self.order);
        fill(&mut self.objects, self.widths.item, &self.order, |row, place| {
            write_item(self.codes, &view.objects[place], row);
        });
    }

    fn fill_presences(&mut self, view: &Observation) {
        let Some(presences) = view.presences.as_ref().filter(|_| self.widths.presence > 0) else {
            return;
        };
        sort_by_distance(view, presences.iter().map(Presence::pos), &mut self.order);
        fill(&mut self.presences, self.widths.presence, &self.order, |row, place| {
            row.copy_from_slice(&presence_row(self.codes, &presences[place]));
        });
    }

    fn fill_inventory(&mut self, view: &Observation) {
        self.inventory.fill(0);
        for item in &view.inventory {
            let mut rows = self.inventory.chunks_exact_mut(self.widths.item);
            if let Some(row) = item.slot.and_then(|slot| rows.nth(place_of(slot))) {
                write_item(self.codes, item, row);
            }
        }
    }
}

/// Terrain that has no number is shown as unexplored.
fn terrain_code(codes: &Numbering, terrain: Terrain) -> u8 {
    codes.terrain.place(terrain).unwrap_or(0) as u8
}

fn write_item(codes: &Numbering, item: &Item, row: &mut [i16]) {
    let (first, details) = row.split_at_mut(ITEM.len());
    first.copy_from_slice(&item_row(codes, item));
    if !details.is_empty() {
        details.copy_from_slice(&item_details(codes, item));
    }
}

fn sort_by_distance(
    view: &Observation,
    squares: impl Iterator<Item = Pos>,
    order: &mut Vec<(i32, u32)>,
) {
    order.clear();
    order.extend(squares.map(|pos| pos.distance(view.hero.pos())).zip(0..));
    order.sort_unstable();
}

/// Writes a row for each of the nearest, and blanks the rest.
fn fill(table: &mut [i16], width: usize, order: &[(i32, u32)], write: impl Fn(&mut [i16], usize)) {
    let (used, rest) = table.split_at_mut(width * order.len().min(NEAREST));
    for (row, &(_, place)) in used.chunks_exact_mut(width).zip(order) {
        write(row, place as usize);
    }
    // The rows that were in use come first, and none of them is all zeros.
    let stale = rest.chunks_exact_mut(width).take_while(|row| row.iter().any(|&cell| cell != 0));
    stale.for_each(|row| row.fill(0));
}
