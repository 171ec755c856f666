//! Listens in on all that the game shows and asks.
//!
//! The game talks to its terminal through a table of functions. These take their places, note what
//! passes, and pass it on, so that the game needs just the keys that it would need in plain NLE.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_int;
use std::sync::OnceLock;

use quaff_protocol::{Condition, HEIGHT, Pos, Squares, WIDTH};

use super::address::Address;
use super::glyph::{BLANK, Glyph};
use super::hero::{self, Health};
use super::level::has_square;
use super::library::game;

pub(crate) const ESCAPE: u8 = 0x1b;

/// A message, or a window of text, with what the status line showed around it.
#[derive(Clone, Debug)]
pub(crate) struct Shown {
    /// It is empty where the hero lost HP and the game said nothing.
    pub(crate) text: String,
    pub(crate) turn: u32,
    pub(crate) before: Health,
    /// By the next message, or the end of the turn.
    pub(crate) after: Health,
}

/// A call of the game's that waits for keys.
#[derive(Clone)]
pub(super) enum Asking {
    /// A question that accepts only a few keys.
    Choice(String),
    /// A question that accepts any key.
    Key(String),
    Line(String),
    /// With its window, and whether several entries may be chosen.
    Menu(c_int, bool),
    /// Something that only has to be dismissed.
    Text,
}

pub(super) struct Screen {
    glyphs: [[i16; WIDTH as usize]; HEIGHT as usize],
    redrawn: Squares,
    /// The bits of the status line's conditions.
    conditions: i64,
    shown: Vec<Shown>,
    /// Whether the last of `shown` has yet to get its `after`.
    is_last_open: bool,
    health: Health,
    /// The lines of the windows that are being filled.
    pages: BTreeMap<c_int, Vec<String>>,
    pub(super) asking: Vec<Asking>,
    /// How many keys the game has read since it last went round its main loop.
    pub(super) keys_read: u32,
    /// While this is set, nothing reaches the terminal, and the entries of menus are put here.
    overheard: Option<Vec<String>>,
}

thread_local! {
    pub(super) static SCREEN: RefCell<Screen> = const { RefCell::new(Screen {
        glyphs: [[BLANK; WIDTH as usize]; HEIGHT as usize],
        redrawn: Squares::ALL,
        conditions: 0,
        shown: Vec::new(),
        is_last_open: false,
        health: Health { hp: 0, max_hp: 0, form: None },
        pages: BTreeMap::new(),
        asking: Vec::new(),
        keys_read: 0,
        overheard: None,
    }) };
}

macro_rules! window_functions {
    ($($place:literal $name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        /// The terminal's own functions.
        struct Terminal {
            $($name: extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        pub(super) fn listen() {
            let slot = |place: usize| game().rl_procs.plus(40 + 8 * place);
            TERMINAL.get_or_init(|| Terminal { $($name: slot($place).get(0),)* });
            $(slot($place).set(0, $name as extern "C" fn($($argument),*) $(-> $result)?);)*
        }
    };
}

// Each with its place in `struct window_procs`.
window_functions! {
    8 clear_window(c_int);
    9 display_window(c_int, c_int);
    10 destroy_window(c_int);
    12 put_line(c_int, c_int, Address);
    16 add_to_menu(c_int, c_int, Address, c_int, c_int, c_int, Address, c_int);
    18 select_from_menu(c_int, c_int, Address) -> c_int;
    22 wait_for_terminal();
    23 draw(c_int, c_int, c_int, c_int, c_int);
    27 read_key(usize, usize, usize) -> c_int;
    30 ask_question(Address, Option<Address>, c_int) -> u8;
    31 ask_for_line(Address, Address);
    32 ask_for_command() -> c_int;
    44 update_status(c_int, Option<Address>, c_int, c_int, c_int, usize);
}

static TERMINAL: OnceLock<Terminal> = OnceLock::new();

fn terminal() -> &'static Terminal {
    TERMINAL.get().expect("the functions below are called only once they are in the table")
}

impl Screen {
    /// Looks at the status line, to learn what the last message did to the hero.
    pub(super) fn note_health(&mut self) {
        let (before, after) = (self.health, hero::health());
        self.health = after;
        match self.shown.last_mut() {
            Some(last) if self.is_last_open => last.after = after,
            _ if after.hp < before.hp => {
                self.shown.push(Shown { text: String::new(), turn: hero::turn(), before, after });
            }
            _ => {}
        }
        self.is_last_open = false;
    }

    fn show(&mut self, text: String) {
        self.note_health();
        let health = self.health;
        self.shown.push(Shown { text, turn: hero::turn(), before: health, after: health });
        self.is_last_open = true;
    }
}

/// All that has been shown since the last call.
pub(crate) fn take_shown() -> Vec<Shown> {
    SCREEN.with_borrow_mut(|screen| {
        screen.note_health();
        std::mem::take(&mut screen.shown)
    })
}

/// The squares that have been drawn since the last call.
pub(crate) fn take_redrawn() -> Squares {
    SCREEN.with_borrow_mut(|screen| std::mem::take(&mut screen.redrawn))
}

pub(crate) fn glyph(pos: Pos) -> Glyph {
    let number = SCREEN.with_borrow(|screen| screen.glyphs[pos.y as usize][pos.x as usize]);
    Glyph::numbered(number as usize)
}

/// The conditions on the status line.
pub(crate) fn status_conditions() -> impl Iterator<Item = Condition> {
    use Condition::*;
    const BY_BIT: [Condition; 13] = [
        Stoning,
        Sliming,
        Strangled,
        FoodPoisoned,
        Sick,
        Blind,
        Deaf,
        Stunned,
        Confused,
        Hallucinating,
        Levitating,
        Flying,
        Riding,
    ];
    let bits = SCREEN.with_borrow(|screen| screen.conditions);
    (0..).zip(BY_BIT).filter(move |(bit, _)| bits >> bit & 1 == 1).map(|(_, condition)| condition)
}

/// Calls into the game with its terminal shut off: it shows nothing, and every question is
/// cancelled. Gives the entries of the menus that it made.
pub(super) fn quietly(work: impl FnOnce()) -> Vec<String> {
    SCREEN.with_borrow_mut(|screen| screen.overheard = Some(Vec::new()));
    work();
    SCREEN.with_borrow_mut(|screen| {
        screen.health = hero::health();
        screen.overheard.take().unwrap_or_default()
    })
}

fn is_quiet() -> bool {
    SCREEN.with_borrow(|screen| screen.overheard.is_some())
}

/// The terminal returns only once it has its keys, so no borrow may be held meanwhile.
fn while_asking<T>(asking: Asking, ask: impl FnOnce() -> T) -> T {
    SCREEN.with_borrow_mut(|screen| screen.asking.push(asking));
    let answer = ask();
    SCREEN.with_borrow_mut(|screen| screen.asking.pop());
    answer
}

/// The lines of a menu, each with its struct.
pub(super) fn menu_lines(window: c_int) -> impl Iterator<Item = (String, Address)> {
    let lines = game().wins.follow(8 * window as usize).into_iter().flat_map(|it| it.list(88, 0));
    lines.map(|line| (line.follow(24).map(Address::text).unwrap_or_default(), line))
}

fn show_lines(lines: impl IntoIterator<Item = String>) {
    let text = Vec::from_iter(lines).join("\n");
    if !text.trim().is_empty() {
        SCREEN.with_borrow_mut(|screen| screen.show(text.trim().to_owned()));
    }
}

extern "C" fn clear_window(window: c_int) {
    if window == game().WIN_MAP.get::<c_int>(0) {
        SCREEN.with_borrow_mut(|screen| {
            screen.glyphs.as_flattened_mut().fill(BLANK);
            screen.redrawn = Squares::ALL;
        });
    }
    (terminal().clear_window)(window);
}

extern "C" fn display_window(window: c_int, blocks: c_int) {
    if !is_quiet() {
        show_lines(SCREEN.with_borrow_mut(|it| it.pages.remove(&window)).unwrap_or_default());
        while_asking(Asking::Text, || (terminal().display_window)(window, blocks));
    }
}

extern "C" fn destroy_window(window: c_int) {
    SCREEN.with_borrow_mut(|screen| screen.pages.remove(&window));
    (terminal().destroy_window)(window);
}

extern "C" fn put_line(window: c_int, style: c_int, line: Address) {
    if is_quiet() {
        return;
    }
    SCREEN.with_borrow_mut(|screen| match window == game().WIN_MESSAGE.get::<c_int>(0) {
        // A question is written as a message too, and so is a count as it is typed.
        true if !screen.asking.is_empty() || line.text().starts_with("Count: ") => {}
        true => screen.show(line.text()),
        false => screen.pages.entry(window).or_default().push(line.text()),
    });
    (terminal().put_line)(window, style, line);
}

extern "C" fn add_to_menu(
    window: c_int,
    glyph: c_int,
    value: Address,
    key: c_int,
    group: c_int,
    style: c_int,
    text: Address,
    is_chosen: c_int,
) {
    SCREEN.with_borrow_mut(|screen| screen.overheard.as_mut().map(|it| it.push(text.text())));
    (terminal().add_to_menu)(window, glyph, value, key, group, style, text, is_chosen);
}

extern "C" fn select_from_menu(window: c_int, how_many: c_int, chosen: Address) -> c_int {
    let asking = match how_many {
        _ if is_quiet() => {
            chosen.set(0, 0_usize);
            return 0;
        }
        0 => {
            show_lines(menu_lines(window).map(|(line, _)| line));
            Asking::Text
        }
        _ => Asking::Menu(window, how_many > 1),
    };
    while_asking(asking, || (terminal().select_from_menu)(window, how_many, chosen))
}

extern "C" fn wait_for_terminal() {
    if !is_quiet() {
        (terminal().wait_for_terminal)();
    }
}

extern "C" fn draw(window: c_int, x: c_int, y: c_int, glyph: c_int, background: c_int) {
    let pos = Pos::new(x - 1, y);
    if has_square(pos) {
        SCREEN.with_borrow_mut(|screen| {
            screen.glyphs[pos.y as usize][pos.x as usize] = glyph as i16;
            screen.redrawn.insert(pos);
        });
    }
    (terminal().draw)(window, x, y, glyph, background);
}

extern "C" fn read_key(x: usize, y: usize, button: usize) -> c_int {
    if is_quiet() {
        return ESCAPE.into();
    }
    let key = (terminal().read_key)(x, y, button);
    SCREEN.with_borrow_mut(|screen| screen.keys_read += 1);
    key
}

extern "C" fn ask_question(question: Address, keys: Option<Address>, default: c_int) -> u8 {
    if is_quiet() {
        return if keys.is_some() { b'n' } else { ESCAPE };
    }
    let asking = if keys.is_some() { Asking::Choice } else { Asking::Key }(question.text());
    while_asking(asking, || (terminal().ask_question)(question, keys, default))
}

extern "C" fn ask_for_line(question: Address, line: Address) {
    if is_quiet() {
        return line.set(0, [ESCAPE, 0]);
    }
    while_asking(Asking::Line(question.text()), || (terminal().ask_for_line)(question, line));
}

extern "C" fn ask_for_command() -> c_int {
    while_asking(Asking::Line("#".into()), || (terminal().ask_for_command)())
}

extern "C" fn update_status(
    field: c_int,
    value: Option<Address>,
    change: c_int,
    percent: c_int,
    color: c_int,
    colors: usize,
) {
    const CONDITIONS: c_int = 22;
    if let Some(bits) = value.filter(|_| field == CONDITIONS) {
        SCREEN.with_borrow_mut(|screen| screen.conditions = bits.get(0));
    }
    (terminal().update_status)(field, value, change, percent, color, colors);
}
