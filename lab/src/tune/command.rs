//! Puts values into a shell command, so that they stay text.

use super::space::is_name;

/// After one of these, the quotes that were seen no longer tell how the shell reads a word.
const NESTING: [&str; 6] = ["$(", "${", "$'", "`", "<<", "#"];

/// A command, cut at each `{name}`.
pub(super) struct Template {
    parts: Vec<Part>,
}

enum Part {
    Text(String),
    /// `quoting` is `None` if it is not known.
    Blank {
        name: String,
        quoting: Option<Quoting>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    Bare,
    Single,
    Double,
}

impl Template {
    pub(super) fn new(command: &str) -> Self {
        let (mut parts, mut rest) = (Vec::new(), command);
        let (mut quoting, mut is_sure) = (Quoting::Bare, true);
        while let Some(first) = rest.chars().next() {
            let mut length = first.len_utf8();
            if let Some(name) = name_between(rest, "{{", "}}") {
                parts.push(Part::Text(format!("{{{name}}}")));
                length = name.len() + 4;
            } else if let Some(name) = name_between(rest, "{", "}") {
                parts.push(Part::Blank { name: name.into(), quoting: is_sure.then_some(quoting) });
                length = name.len() + 2;
            } else {
                match (quoting, first) {
                    _ if let Some(name) = name_between(rest, "${", "}") => length = name.len() + 3,
                    (Quoting::Single, '\'') | (Quoting::Double, '"') => quoting = Quoting::Bare,
                    (Quoting::Single, _) => {}
                    (Quoting::Bare, '\'') => quoting = Quoting::Single,
                    (Quoting::Bare, '"') => quoting = Quoting::Double,
                    (_, '\\') => length += rest[1..].chars().next().map_or(0, char::len_utf8),
                    _ => is_sure &= !NESTING.iter().any(|start| rest.starts_with(start)),
                }
                parts.push(Part::Text(rest[..length].into()));
            }
            rest = &rest[length..];
        }
        Self { parts }
    }

    /// The name in each blank.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Blank { name, .. } => Some(&**name),
            Part::Text(_) => None,
        })
    }

    pub(super) fn fill(&self, values: &[(&str, String)]) -> Result<String, String> {
        let text = |part: &Part| match part {
            Part::Text(text) => Ok(text.clone()),
            Part::Blank { name, quoting } => {
                let (_, value) = values.iter().find(|(own, _)| own == name).ok_or_else(|| {
                    format!(
                        "the command has {{{name}}}, but there is no --param {name}; \
                         if the braces are the command's own, write {{{{{name}}}}}"
                    )
                })?;
                quoted(value, *quoting).ok_or_else(|| {
                    format!(
                        "`{value}` cannot be quoted safely for {{{name}}}, which comes after one \
                         of {}; begin the command with VALUE={{{name}}}; and use \"$VALUE\"",
                        NESTING.join(" ")
                    )
                })
            }
        };
        self.parts.iter().map(text).collect()
    }
}

fn name_between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    Some(text.strip_prefix(open)?.split_once(close)?.0).filter(|name| is_name(name))
}

fn quoted(value: &str, quoting: Option<Quoting>) -> Option<String> {
    if value.chars().all(|c| c.is_ascii_alphanumeric() || "._-+/:".contains(c)) {
        return Some(value.into());
    }
    let inner = value.replace('\'', r"'\''");
    Some(match quoting? {
        Quoting::Bare => format!("'{inner}'"),
        Quoting::Single => inner,
        Quoting::Double => format!("\"'{inner}'\""),
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn printed(words: &str, value: &str) -> Result<String, String> {
        let command =
            Template::new(&format!("printf '%s|' {words}")).fill(&[("x", value.into())])?;
        let mut shell = std::process::Command::new("/bin/sh");
        let output = shell.args(["-c", &command]).env("x", "variable").output().unwrap();
        Ok(String::from_utf8(output.stdout).unwrap())
    }

    #[test]
    fn a_value_stays_one_word_of_text_in_any_quotes() {
        for value in ["-0.5", "two words", "$(echo no) `echo no` $x", "it's \"so\"; \\", "* {x} ~"]
        {
            let words = r#"{x} 'a"{x}' "a'{x}" \'{x} "\\{x}""#;
            let expected = format!("{value}|a\"{value}|a'{value}|'{value}|\\{value}|");
            assert_eq!(printed(words, value).unwrap(), expected);
        }
    }

    #[test]
    fn other_braces_are_left_alone() {
        let words = r#"${x} '{"a":{x}}' '{print $1}' {} {{x}} {{y}} \{x}"#;
        let expected = r#"variable|{"a":7}|{print $1}|{}|{x}|{y}|{x}|"#;
        assert_eq!(printed(words, "7").unwrap(), expected);
    }

    #[test]
    fn where_the_quoting_is_not_known_only_a_plain_value_goes() {
        assert_eq!(printed(r#""$(echo {x})""#, "7").unwrap(), "7|");
        assert!(printed(r#""$(echo {x})""#, "a b").unwrap_err().contains("cannot be quoted"));
    }
}
