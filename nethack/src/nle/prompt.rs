//! What the game is waiting for.

use super::library::game;
use super::windows::{Asking, SCREEN, menu_lines};

/// The keys that the game expects next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Prompt {
    /// The hero's next command.
    Command,
    /// The rest of a command that has a prefix or a count.
    RestOfCommand,
    /// A space, after `--More--` or a window of text.
    More,
    /// One of a few keys: usually yes or no.
    Choice(String),
    /// Any one key: an inventory letter or a direction.
    Key(String),
    /// A line of text.
    Line(String),
    Menu(Menu),
    /// Keys that move the cursor to a square, and then pick it.
    Square,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Menu {
    pub(crate) title: String,
    pub(crate) entries: Vec<Entry>,
    pub(crate) takes_several: bool,
}

/// A line of a menu that can be chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// Without its key.
    pub(crate) text: String,
    pub(crate) key: u8,
    /// Counted from 0.
    pub(crate) page: usize,
    /// For an object, its address.
    pub(crate) value: usize,
}

impl Prompt {
    /// What it asks, in words.
    pub(crate) fn wording(&self) -> String {
        match self {
            Self::Choice(question) | Self::Key(question) | Self::Line(question) => question,
            Self::Menu(menu) => &menu.title,
            Self::Square => "Which square?",
            Self::Command | Self::RestOfCommand | Self::More => "Which command?",
        }
        .to_owned()
    }
}

pub(crate) fn prompt() -> Prompt {
    const IN_MORE: usize = 24;
    const READS_COMMAND: usize = 62;
    // A question first waits until the last message has been read.
    if game().ttyDisplay.follow(0).is_some_and(|display| display.get::<i32>(IN_MORE) != 0) {
        return Prompt::More;
    }
    SCREEN.with_borrow(|screen| match screen.asking.last().cloned() {
        Some(Asking::Choice(question)) => Prompt::Choice(question),
        Some(Asking::Key(question)) => Prompt::Key(question),
        Some(Asking::Line(question)) => Prompt::Line(question),
        Some(Asking::Menu(window, takes_several)) => Prompt::Menu(menu(window, takes_several)),
        Some(Asking::Text) => Prompt::More,
        None if game().xwaitingforspace.get::<u8>(0) != 0 => Prompt::More,
        None if game().iflags.get::<u8>(READS_COMMAND) == 0 => Prompt::Square,
        None if screen.keys_read == 0 => Prompt::Command,
        None => Prompt::RestOfCommand,
    })
}

fn menu(window: i32, takes_several: bool) -> Menu {
    const PAGES: usize = 96;
    let pages = game().wins.follow(8 * window as usize).and_then(|window| window.follow(PAGES));
    let (mut menu, mut page) = (Menu { title: String::new(), entries: vec![], takes_several }, 0);
    for (text, line) in menu_lines(window) {
        // The list of each page's first line ends with a null.
        page += usize::from(pages.and_then(|pages| pages.follow(8 * (page + 1))) == Some(line));
        match line.get::<usize>(8) {
            0 if menu.title.is_empty() => menu.title = text,
            0 => {}
            value => {
                let text = text.get("a - ".len()..).unwrap_or_default().to_owned();
                menu.entries.push(Entry { text, key: line.get(37), page, value });
            }
        }
    }
    menu
}
