//! What all the lab's pages share: a frame, a stylesheet, escaping, and plots.
//!
//! A page is one file, with no script and nothing to fetch. A command works out what its page
//! shows, and keeps the markup in templates of its own. Those may include these:
//!
//! | Template | It is given |
//! |---|---|
//! | `{% include "cards" %}` | `cards`, a list of [`Card`]s |
//! | `{% include "plot" with x %}` | A [`Plot`] |

mod axis;
mod plot;

use std::fmt::Write;

use serde::Serialize;
use serde_json::json;

pub(crate) use axis::{Axis, round_step};
pub(crate) use plot::Plot;

use crate::error::Error;
use crate::text::markup;

const SHARED: [(&str, &str); 4] = [
    ("frame", include_str!("frame.html")),
    ("style", include_str!("style.css")),
    ("cards", include_str!("cards.html")),
    ("plot", include_str!("plot.svg")),
];

/// The templates of one kind of page.
pub(crate) struct Page {
    /// All that follows the heading.
    pub(crate) body: &'static str,
    /// Further templates that the body includes, by name.
    pub(crate) parts: &'static [(&'static str, &'static str)],
    /// CSS that only this page needs.
    pub(crate) style: &'static str,
}

impl Page {
    /// The body sees the fields of `content`.
    pub(crate) fn render(&self, title: &str, content: impl Serialize) -> Result<String, Error> {
        let mut engine = upon::Engine::new();
        engine.set_default_formatter(&escape);
        let own = [("body", self.body), ("own_style", self.style)];
        for &(name, source) in SHARED.iter().chain(&own).chain(self.parts) {
            engine.add_template(name, source).map_err(Error::input)?;
        }
        let whole = json!({ "title": title, "content": content });
        engine.template("frame").render(whole).to_string().map_err(Error::input)
    }
}

/// Every value goes through this, so no text can become markup.
fn escape(out: &mut upon::fmt::Formatter<'_>, value: &upon::Value) -> upon::fmt::Result {
    match value {
        upon::Value::String(text) => Ok(out.write_str(&markup(text))?),
        other => upon::fmt::default(out, other),
    }
}

/// A figure in large type, at the top of a page.
#[derive(Default, Serialize)]
pub(crate) struct Card {
    pub(crate) name: String,
    pub(crate) value: String,
    /// The ends of its 95% interval.
    pub(crate) interval: Option<[String; 2]>,
    /// A last line in small type.
    pub(crate) remark: Option<String>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_becomes_markup() {
        const TEXT: &str = "\"><script>{{ title }}";
        let body = r#"{% include "cards" %}{% include "plot" with plot %}"#;
        let card = Card { name: TEXT.into(), value: TEXT.into(), ..Card::default() };
        let mut plot = Plot::new(TEXT, Axis::counting(5.0, ""), TEXT, Axis::counting(5.0, TEXT));
        plot.bar(1.0, 1.0, 2.0, TEXT.into());
        let content = json!({ "cards": [card], "plot": plot });
        let page = Page { body, parts: &[], style: "" }.render(TEXT, content).unwrap();
        assert!(!page.contains("<script"), "{page}");
        assert_eq!(page.matches("&#34;&#62;&#60;script&#62;{{ title }}").count(), 13);
        assert_eq!(markup("a\u{202e}b"), "a\u{fffd}b");
    }
}
