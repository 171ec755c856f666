//! Finds the delta between two observations.

use quaff_protocol::{Changes, Field, HEIGHT, Observation, Pos, WIDTH};

pub(crate) fn changes_between(before: &Observation, now: &Observation) -> Changes {
    let mut changes = Changes::default();
    changes.hero_before = before.hero;
    for y in (0..HEIGHT).filter(|&y| !before.map.has_same_row(&now.map, y)) {
        let row = (0..WIDTH).map(|x| Pos::new(x, y));
        row.for_each(|pos| changes.map.set(pos, before.map.at(pos) != now.map.at(pos)));
    }
    macro_rules! compare {
        ($($name:ident $field:ident,)*) => {
            $(changes.fields.insert_if(Field::$field, before.$name != now.$name);)*
        };
    }
    compare! {
        turn Turn, depth Depth, branch Branch, level_kind LevelKind, score Score, visible Visible,
        traps Traps, monsters Monsters, presences Presences, can_enhance CanEnhance,
        inventory Inventory, objects Objects, legal_actions LegalActions,
    }
    changes
}
