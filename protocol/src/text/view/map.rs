//! The map of the text view, with its coordinates and its legend.

use std::ops::RangeInclusive;

use quaff_catalog::Terrain;

use crate::text::wording::{terrain_name, words};
use crate::{Observation, Pos, Squares};

/// The most columns and rows of a cropped map.
const CROP: (i32, i32) = (25, 9);
/// Every so many columns have their number above them.
const RULER_GAP: i32 = 5;

type Span = RangeInclusive<i32>;

/// The ruler, the rows and the legend. Without `is_full`, only the squares near the hero are drawn.
pub(super) fn draw(view: &Observation, is_full: bool) -> Vec<String> {
    let here = view.hero.pos();
    let drawn = Squares::from_iter(Squares::ALL.iter().filter(|&pos| glyph(view, pos) != ' '));
    let (mut columns, mut rows) = bounds(here, drawn.iter());
    if !is_full {
        let (across, down) = (crop(&columns, here.x, CROP.0), crop(&rows, here.y, CROP.1));
        let is_near = |pos: &Pos| across.contains(&pos.x) && down.contains(&pos.y);
        (columns, rows) = bounds(here, drawn.iter().filter(is_near));
    }
    let row = |y| columns.clone().map(move |x| Pos::new(x, y));
    let mut lines = vec![ruler(&columns)];
    lines.extend(rows.clone().map(|y| {
        let squares = String::from_iter(row(y).map(|pos| glyph(view, pos)));
        format!("{y:>2} {squares}").trim_end().to_owned()
    }));
    lines.push(legend(view, rows.flat_map(row)));
    lines
}

/// Unlike on the screen, rock differs from what is unexplored.
fn glyph(view: &Observation, pos: Pos) -> char {
    Some(view.glyph(pos)).filter(|&glyph| glyph != ' ').unwrap_or(view.map.at(pos).symbol)
}

fn bounds(here: Pos, squares: impl Iterator<Item = Pos>) -> (Span, Span) {
    let widen = |span: Span, at: i32| at.min(*span.start())..=at.max(*span.end());
    squares.fold((here.x..=here.x, here.y..=here.y), |(columns, rows), pos| {
        (widen(columns, pos.x), widen(rows, pos.y))
    })
}

/// So much of a span around `middle`, shifted so that none of it is wasted beyond the ends.
fn crop(whole: &Span, middle: i32, length: i32) -> Span {
    let first = (middle - length / 2).min(whole.end() - length + 1).max(*whole.start());
    first..=first + length - 1
}

/// Each number begins above its column.
fn ruler(columns: &Span) -> String {
    let mut ruler = "x:".to_owned();
    let has_round_number = columns.clone().any(|x| x % RULER_GAP == 0);
    let is_numbered =
        |x: &i32| if has_round_number { x % RULER_GAP == 0 } else { x == columns.start() };
    for x in columns.clone().filter(is_numbered) {
        ruler = format!("{ruler:<width$}{x}", width = (3 + x - columns.start()) as usize);
    }
    ruler
}

fn legend(view: &Observation, squares: impl Iterator<Item = Pos>) -> String {
    let mut entries: Vec<(String, Vec<String>)> = vec![("@".into(), vec!["you".into()])];
    for pos in squares {
        let symbol = match glyph(view, pos) {
            ' ' => "blank".to_owned(),
            '-' | '|' => "-|".to_owned(),
            symbol => symbol.to_string(),
        };
        let name = meaning(view, pos);
        match entries.iter_mut().find(|(known, _)| *known == symbol) {
            Some((_, names)) if names.contains(&name) => {}
            Some((_, names)) => names.push(name),
            None => entries.push((symbol, vec![name])),
        }
    }
    // The hero stays first.
    entries[1..].sort_by_key(|(symbol, _)| (symbol.len(), symbol.clone()));
    let entries = entries.iter().map(|(symbol, names)| format!("{symbol} {}", names.join(" or ")));
    format!("Legend: {}", Vec::from_iter(entries).join("; "))
}

/// The name of what is drawn on a square.
fn meaning(view: &Observation, pos: Pos) -> String {
    if pos == view.hero.pos() {
        "you".into()
    } else if let Some(monster) = view.monster_at(pos) {
        monster.kind.name.into()
    } else if view.presences.iter().flatten().any(|presence| presence.pos() == pos) {
        "unseen monster".into()
    } else if let Some(item) = view.objects_at(pos).last() {
        words(item.class)
    } else if let Some(trap) = view.trap_at(pos) {
        trap.kind.name.into()
    } else if view.map.at(pos) == Terrain::Unknown {
        "unknown terrain".into()
    } else {
        terrain_name(view.map.at(pos))
    }
}
