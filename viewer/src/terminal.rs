//! One step of a game, drawn for a terminal of 80 by 24.

use quaff_catalog::{ItemClass, Terrain};
use quaff_protocol::{Action, Attitude, Event, EventKind, HEIGHT, Mark, Observation, Pos, WIDTH};
use serde_json::{Value, json};

use crate::kinds::symbol_of;
use crate::terminal_marks::style_of;

// The parameters of ANSI's "select graphic rendition".
const PLAIN: &str = "0";
const FAINT: &str = "0;2";
const BOLD: &str = "0;1";
const INVERSE: &str = "0;1;7";
const HOSTILE: &str = "0;1;31";
const FRIENDLY: &str = "0;1;4;32";
const PET: &str = "0;1;7;32";
const UNSEEN: &str = "0;1;35";
const RED: &str = "0;31";
const GREEN: &str = "0;32";
const YELLOW: &str = "0;33";
const BLUE: &str = "0;34";
const MAGENTA: &str = "0;35";
const CYAN: &str = "0;36";

/// The fields of an action that answer a question which the game may never ask. If it does ask, the
/// messages tell what came of the answer.
const ANSWERS: [&str; 7] = ["decline", "escape", "form", "genocide", "identify", "to", "wish"];

/// The messages, the map, the status, and the action that led here with its note: always 24 lines.
/// Only `color` adds escape codes; any in a note are left out.
pub fn draw(view: &Observation, action: Action, note: Option<&str>, color: bool) -> Vec<String> {
    draw_with_marks(view, action, note, &[], color)
}

/// Like [`draw`]. With `color`, each marked square has the mark's color as its background.
pub fn draw_with_marks(
    view: &Observation,
    action: Action,
    note: Option<&str>,
    marks: &[Mark],
    color: bool,
) -> Vec<String> {
    let decision = match note {
        Some(note) => format!("> {}: {note}", describe(action)),
        None => format!("> {}", describe(action)),
    };
    screen(view, &decision, marks, color)
}

/// Like [`draw`], for a game's first observation, to which no action has led.
pub fn draw_start(view: &Observation, color: bool) -> Vec<String> {
    screen(view, "The game begins.", &[], color)
}

fn screen(view: &Observation, last_line: &str, marks: &[Mark], color: bool) -> Vec<String> {
    let messages = view.events.iter().map(message).filter(|text| !text.is_empty());
    let mut lines = vec![fit_end(&messages.collect::<Vec<_>>().join(" "))];
    lines.extend((0..HEIGHT).map(|y| row(view, y, marks, color)));
    lines.push(status(view));
    lines.push(fit(last_line));
    lines
}

fn message(event: &Event) -> String {
    match event.kind {
        EventKind::PromptDeclined => format!("{event} (declined)"),
        _ => event.to_string(),
    }
}

/// The conditions come last and matter most, so a long line loses its wide gaps and the role.
fn status(view: &Observation) -> String {
    let screen = view.screen();
    let line = screen.lines().last().unwrap_or_default();
    if line.chars().count() < WIDTH as usize {
        return fit(line);
    }
    fit(&line.split("  ").skip(1).collect::<Vec<_>>().join(" ").replace(" Branch", ""))
}

fn fit(text: &str) -> String {
    let harmless = |letter: char| if letter.is_control() { ' ' } else { letter };
    text.chars().map(harmless).take(WIDTH as usize - 1).collect()
}

/// Of many messages, the last matter most.
fn fit_end(text: &str) -> String {
    let excess = (text.chars().count() + 1).saturating_sub(WIDTH as usize);
    match excess {
        0 => fit(text),
        _ => fit(&format!("…{}", text.chars().skip(excess + 1).collect::<String>())),
    }
}

fn describe(action: Action) -> String {
    if let Action::Keys { keys, .. } = action {
        return format!(
            "keys {}",
            keys.as_bytes().iter().map(|&key| key_text(key)).collect::<String>()
        );
    }
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let action = json!(action);
    let is_shown = |name: &str| name != "type" && !ANSWERS.contains(&name);
    let choices = action.as_object().into_iter().flatten().filter(|(name, _)| is_shown(name));
    let words = std::iter::once(&action["type"]).chain(choices.map(|(_, value)| value));
    words.map(word).collect::<Vec<_>>().join(" ")
}

fn key_text(key: u8) -> String {
    if key.is_ascii_graphic() { char::from(key).into() } else { format!("<{}>", key_name(key)) }
}

fn key_name(key: u8) -> String {
    match key {
        b'\t' => "Tab".into(),
        b'\r' => "Enter".into(),
        0x1b => "Esc".into(),
        b' ' => "Space".into(),
        0x7f => "Del".into(),
        0x80.. => format!("Alt+{}", key_name(key - 0x80)),
        ..0x20 => format!("Ctrl+{}", char::from(key + 0x40).to_ascii_lowercase()),
        _ => char::from(key).into(),
    }
}

fn row(view: &Observation, y: i32, marks: &[Mark], color: bool) -> String {
    let mut glyphs: Vec<_> = (0..WIDTH).map(|x| glyph(view, Pos::new(x, y))).collect();
    let mut length = glyphs.iter().rposition(|(symbol, _)| *symbol != ' ').map_or(0, |x| x + 1);
    for mark in marks.iter().filter(|mark| color && mark.y == y && mark.pos() != view.hero.pos()) {
        if let Some((_, style)) = glyphs.get_mut(mark.x as usize) {
            *style = style_of(mark);
            length = length.max(mark.x as usize + 1);
        }
    }
    glyphs.truncate(length);
    let (mut line, mut current) = (String::new(), PLAIN);
    for (symbol, style) in glyphs {
        if color && style != current {
            line += &format!("\x1b[{style}m");
            current = style;
        }
        line.push(symbol);
    }
    if current != PLAIN {
        line += "\x1b[0m";
    }
    line
}

fn glyph(view: &Observation, pos: Pos) -> (char, &'static str) {
    if pos == view.hero.pos() {
        return ('@', INVERSE);
    }
    if let Some(monster) = view.monster_at(pos) {
        let style = match monster.attitude {
            Attitude::Hostile => HOSTILE,
            Attitude::Peaceful => FRIENDLY,
            Attitude::Tame => PET,
        };
        return (symbol_of(monster.kind), style);
    }
    if let Some(presence) = view.presences.iter().flatten().find(|it| it.pos() == pos) {
        let digit = presence.warning.and_then(|level| char::from_digit(level.into(), 10));
        return (digit.unwrap_or('I'), UNSEEN);
    }
    if let Some(item) = view.objects_at(pos).last() {
        let style = match item.class {
            ItemClass::Potion => MAGENTA,
            ItemClass::Gold | ItemClass::Food => YELLOW,
            _ => CYAN,
        };
        return (item.class.symbol(), style);
    }
    match view.map.at(pos) {
        _ if view.trap_at(pos).is_some() => ('^', MAGENTA),
        Terrain::Unexplored | Terrain::Rock => (' ', PLAIN),
        terrain => (terrain.symbol, terrain_style(terrain, view.visible.contains(pos))),
    }
}

fn terrain_style(terrain: Terrain, in_sight: bool) -> &'static str {
    match terrain {
        Terrain::StairsUp | Terrain::StairsDown => BOLD,
        _ if !in_sight => FAINT,
        Terrain::Lava => RED,
        Terrain::Tree => GREEN,
        Terrain::IronBars => CYAN,
        Terrain::Throne => YELLOW,
        _ if terrain.liquid => BLUE,
        _ if terrain.door => YELLOW,
        _ => PLAIN,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_action_is_told_without_its_spare_answers() {
        let read = json!({ "type": "read", "item": "h", "genocide": "lichen", "identify": [] });
        assert_eq!(describe(serde_json::from_value(read).unwrap()), "read h");
    }

    #[test]
    fn a_mark_colors_its_square_and_adds_nothing_to_plain_text() {
        let view = Observation::default();
        let marks = [Pos::new(2, 1), Pos::new(-1, 1)].map(|pos| Mark::at(pos).colored("green"));
        let drawn = |color| draw_with_marks(&view, Action::WAIT, None, &marks, color);
        assert_eq!(drawn(true)[2], "  \x1b[0;30;42m \x1b[0m");
        assert_eq!(drawn(false), draw(&view, Action::WAIT, None, false));
    }

    #[test]
    fn keys_that_cannot_be_printed_are_named() {
        let keys = json!({ "type": "keys", "keys": "\u{4}h\u{ec}#sit\r\u{1b}\u{81}" });
        let told = describe(serde_json::from_value(keys).unwrap());
        assert_eq!(told, "keys <Ctrl+d>h<Alt+l>#sit<Enter><Esc><Alt+Ctrl+a>");
    }
}
