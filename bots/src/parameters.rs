//! The numbers in the sample bots that a user may set.

use quaff_catalog::UnknownName;

/// A number in a built-in bot, which is set as in `medic:threshold=0.4`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Parameter {
    /// What it is called.
    pub name: &'static str,
    /// One line on what it does, as `quaff list` prints it.
    pub description: &'static str,
    /// Its value unless it is set.
    pub default: f64,
    /// The lowest and the highest value that it may have.
    pub range: [f64; 2],
    field: fn(&mut Settings) -> &mut f64,
}

macro_rules! parameters {
    ($($constant:ident $name:ident = $default:literal in $range:tt $description:literal,)*) => {
        /// A value for each parameter.
        #[derive(Clone, Copy)]
        pub(crate) struct Settings {
            $(pub(crate) $name: f64,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default),* }
            }
        }

        $(pub(crate) const $constant: Parameter = Parameter {
            name: stringify!($name),
            description: $description,
            default: $default,
            range: $range,
            field: |settings| &mut settings.$name,
        };)*
    };
}

parameters! {
    THRESHOLD threshold = 0.75 in [0.0, 1.0]
        "In danger of death, it heals only at or below this share of its max HP.",
    FLEE_BELOW flee_below = 0.3 in [0.0, 0.7]
        "Below this share of its max HP, it flees or writes Elbereth in any fight.",
    REST_BELOW rest_below = 0.65 in [0.0, 1.0]
        "Below this share of its max HP, it begins a rest.",
    REST_UNTIL rest_until = 0.9 in [0.0, 1.0]
        "A rest goes on until it has this share of its max HP.",
    RISK risk = 0.004 in [0.0, 0.2]
        "It hides on Elbereth once another blow would carry this chance of death.",
    HIDE_BELOW hide_below = 0.4 in [0.0, 0.8]
        "Below this share of its max HP, it hides on Elbereth from any foe.",
    PACE pace = 0.5 in [0.0, 3.0]
        "While it trains, it goes this many levels deeper for each experience level.",
    TRAIN_UNTIL train_until = 8.0 in [1.0, 14.0]
        "From this experience level on, it no longer waits for monsters to come.",
    MINES_FROM mines_from = 8.0 in [1.0, 30.0]
        "From this experience level on, it visits the top of the Mines for gear.",
    DIP_FROM dip_from = 7.0 in [5.0, 30.0]
        "From this experience level on, a lawful hero dips for Excalibur.",
    DIG_FROM dig_from = 10.0 in [1.0, 30.0]
        "From this experience level on, it digs its way down if it can.",
}

impl Settings {
    /// Reads a list such as `a=1,b=2`, which may name only the `known` parameters.
    pub(crate) fn read(list: &str, known: &[Parameter]) -> Result<Self, String> {
        let (mut settings, mut named) = (Self::default(), Vec::new());
        for entry in list.split(',') {
            let (name, written) = entry.split_once('=').unwrap_or((entry, ""));
            let (name, written) = (name.trim(), written.trim());
            let Parameter { range: [low, high], field, .. } = *Parameter::find(name, known)?;
            if named.contains(&name) {
                return Err(format!("{name} is set twice"));
            }
            named.push(name);
            let value = written.parse().ok().filter(|value| (low..=high).contains(value));
            *field(&mut settings) = value.ok_or_else(|| {
                format!("{name} must be a number from {low} to {high}, not `{written}`")
            })?;
        }
        Ok(settings)
    }
}

impl Parameter {
    /// The one of this name among a bot's parameters. The error says which there are.
    pub fn find<'a>(name: &str, known: &'a [Self]) -> Result<&'a Self, String> {
        known.iter().find(|parameter| parameter.name == name).ok_or_else(|| match known {
            [] => "it has no parameters".into(),
            _ => UnknownName::among("parameter", name, known.iter().map(|it| it.name)).to_string(),
        })
    }
}
