//! The parameters of a search, and the values that each may take.

use std::fmt;

use quaff_bots::samples;
use serde_json::{Map, Number, Value};

use crate::error::Error;

const MOST_PARAMETERS: usize = 16;
const MOST_CHOICES: usize = 64;
/// A range of real numbers is searched in at least this many steps.
const LEAST_STEPS: f64 = 200.0;
/// A double holds any number of this many digits exactly.
const MOST_DIGITS: i32 = 15;

/// A value for each parameter, given by its place among that parameter's values.
pub(super) type Point = Vec<u64>;

pub(super) struct Space {
    pub(super) parameters: Vec<Parameter>,
}

pub(super) struct Parameter {
    pub(super) name: String,
    values: Values,
}

enum Values {
    /// From `first` to `last`, in units of the last decimal.
    Numbers {
        first: i64,
        last: i64,
        decimals: i32,
    },
    Choices(Vec<String>),
}

impl Space {
    /// Reads what `--param` is given. `known` has a built-in bot's parameters.
    pub(super) fn read(
        written: &[String],
        known: Option<&[samples::Parameter]>,
    ) -> Result<Self, Error> {
        if !(1..=MOST_PARAMETERS).contains(&written.len()) {
            return Err(Error::input(format_args!("give 1 to {MOST_PARAMETERS} parameters")));
        }
        let mut parameters: Vec<Parameter> = Vec::new();
        for text in written {
            let refuse = |cause| Error::input(format_args!("--param {text}: {cause}"));
            let parameter = Parameter::read(text, known).map_err(refuse)?;
            if parameters.iter().any(|earlier| earlier.name == parameter.name) {
                return Err(refuse(format!("{} is given twice", parameter.name)));
            }
            parameters.push(parameter);
        }
        // The order of the flags is no part of the question.
        parameters.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { parameters })
    }

    /// How many points there are, or `u64::MAX` if more.
    pub(super) fn size(&self) -> u64 {
        self.parameters.iter().map(Parameter::count).fold(1, u64::saturating_mul)
    }

    /// The length of the longest list of choices.
    pub(super) fn most_choices(&self) -> u64 {
        self.parameters.iter().filter(|it| it.is_choice()).map(Parameter::count).max().unwrap_or(0)
    }

    /// Each name with its value, as a command gets it.
    pub(super) fn texts(&self, point: &[u64]) -> Vec<(&str, String)> {
        self.parameters.iter().zip(point).map(|(it, &place)| (&*it.name, it.text(place))).collect()
    }

    pub(super) fn values(&self, point: &[u64]) -> Map<String, Value> {
        let pairs = self.parameters.iter().zip(point);
        pairs.map(|(it, &place)| (it.name.clone(), it.value(place))).collect()
    }

    /// The reverse of [`values`](Self::values).
    pub(super) fn point(&self, values: &Map<String, Value>) -> Option<Point> {
        self.parameters.iter().map(|it| it.place(values.get(&it.name)?)).collect()
    }
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
}

impl Parameter {
    fn read(text: &str, known: Option<&[samples::Parameter]>) -> Result<Self, String> {
        const FORMS: &str = "write NAME=LOW..HIGH, or choices as NAME=A,B,C";
        let (name, written) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
        let own = known.map(|known| samples::Parameter::find(name, known)).transpose()?;
        let values = match (written, own) {
            (None, Some(own)) => Values::numbers(own.range, false)?,
            (None, None) => return Err(FORMS.into()),
            _ if !is_name(name) => {
                return Err("a name begins with a letter, and has letters, digits, _ and -".into());
            }
            (Some(list), _) if list.contains(',') => Values::choices(list)?,
            (Some(range), _) => {
                let ends = ends(range).ok_or(FORMS)?;
                // No one who writes 0..1 wants just those two.
                let is_whole =
                    !range.replace("..", "").contains(['.', 'e', 'E']) && ends != [0.0, 1.0];
                Values::numbers(ends, is_whole && own.is_none())?
            }
        };
        Ok(Self { name: name.into(), values })
    }

    /// How many values it has, which is at least 2.
    pub(super) fn count(&self) -> u64 {
        match &self.values {
            Values::Numbers { first, last, .. } => last.abs_diff(*first) + 1,
            Values::Choices(choices) => choices.len() as u64,
        }
    }

    pub(super) fn is_choice(&self) -> bool {
        matches!(self.values, Values::Choices(_))
    }

    /// How unlike two of its values are, from 0 to 1.
    pub(super) fn distance(&self, a: u64, b: u64) -> f64 {
        match self.values {
            Values::Numbers { first, last, .. } => a.abs_diff(b) as f64 / (last - first) as f64,
            Values::Choices(_) => f64::from(a != b),
        }
    }

    /// Up to `count` places, evenly spread from the first to the last.
    pub(super) fn spread(&self, count: u64) -> impl Iterator<Item = u64> + use<> {
        let (last, count) = (self.count() - 1, count.clamp(2, self.count()));
        (0..count).map(move |at| (at as f64 / (count - 1) as f64 * last as f64).round() as u64)
    }

    pub(super) fn text(&self, place: u64) -> String {
        match &self.values {
            Values::Numbers { first, decimals, .. } => {
                ((first + place as i64) as f64 / 10_f64.powi(*decimals)).to_string()
            }
            Values::Choices(choices) => choices[place as usize].clone(),
        }
    }

    /// A number, if JSON writes one just as the text is written. Otherwise the text.
    pub(super) fn value(&self, place: u64) -> Value {
        let text = self.text(place);
        let is_same = |number: &Number| !self.is_choice() || number.to_string() == text;
        text.parse().ok().filter(is_same).map_or_else(|| text.clone().into(), Value::Number)
    }

    fn place(&self, value: &Value) -> Option<u64> {
        let place = match self.values {
            Values::Numbers { first, decimals, .. } => {
                ((value.as_f64()? * 10_f64.powi(decimals)).round() - first as f64) as u64
            }
            Values::Choices(_) => (0..self.count()).find(|&place| self.value(place) == *value)?,
        };
        (place < self.count() && self.value(place) == *value).then_some(place)
    }
}

/// As `--param` takes it.
impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.values {
            Values::Numbers { decimals, .. } => {
                let [low, high] = [0, self.count() - 1].map(|place| self.text(place));
                let is_unmarked = *decimals > 0 && !low.contains('.') && !high.contains('.');
                let point = if is_unmarked { ".0" } else { "" };
                write!(f, "{}={low}{point}..{high}{point}", self.name)
            }
            Values::Choices(choices) => write!(f, "{}={}", self.name, choices.join(",")),
        }
    }
}

fn ends(range: &str) -> Option<[f64; 2]> {
    let (low, high) = range.split_once("..").filter(|_| !range.contains("..."))?;
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.is_finite());
    Some([number(low)?, number(high)?])
}

impl Values {
    fn numbers([low, high]: [f64; 2], is_whole: bool) -> Result<Self, String> {
        if low >= high {
            return Err("LOW must be less than HIGH".into());
        }
        let own = |end: f64| end.to_string().split_once('.').map_or(0, |(_, it)| it.len() as i32);
        let fine = ((LEAST_STEPS / (high - low)).log10().ceil() as i32).max(1);
        let decimals = if is_whole { 0 } else { fine.max(own(low)).max(own(high)) };
        let [first, last] = [low, high].map(|end| (end * 10_f64.powi(decimals)).round());
        if decimals > MOST_DIGITS || first.abs().max(last.abs()) >= 10_f64.powi(MOST_DIGITS) {
            return Err(format!("its values would need more than {MOST_DIGITS} digits"));
        }
        Ok(Self::Numbers { first: first as i64, last: last as i64, decimals })
    }

    fn choices(list: &str) -> Result<Self, String> {
        let choices = Vec::from_iter(list.split(',').map(|choice| choice.trim().to_owned()));
        if choices.len() > MOST_CHOICES {
            return Err(format!("there may be {MOST_CHOICES} choices at most"));
        }
        for (place, choice) in choices.iter().enumerate() {
            if choice.is_empty() {
                return Err("a choice is empty".into());
            } else if choices[..place].contains(choice) {
                return Err(format!("the choice {choice} is given twice"));
            } else if ends(choice).is_some() {
                return Err("give each range a --param of its own".into());
            }
        }
        Ok(Self::Choices(choices))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_range_has_both_its_ends_and_is_whole_unless_it_looks_real() {
        for (written, count, values) in [
            ("x=-2..5", 8, json!([-2, -1, 5])),
            ("x=0..1", 1001, json!([0, 0.001, 1])),
            ("x=0.1..0.9", 801, json!([0.1, 0.101, 0.9])),
            ("x=0.0..50", 501, json!([0, 0.1, 50])),
            ("x=1e-6..1e-5", 901, json!([1e-6, 1.01e-6, 1e-5])),
            ("x=a b,007,2.5", 3, json!(["a b", "007", 2.5])),
        ] {
            let parameter = Parameter::read(written, None).unwrap();
            let places = [0, 1, count - 1];
            assert_eq!(parameter.count(), count, "{written}");
            assert_eq!(json!(places.map(|place| parameter.value(place))), values);
            assert!((0..count).all(|at| parameter.place(&parameter.value(at)) == Some(at)));
            assert_eq!(Parameter::read(&parameter.to_string(), None).unwrap().count(), count);
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for (written, cause) in [
            ("x", "LOW..HIGH"),
            ("x=5", "LOW..HIGH"),
            ("x=0...1", "LOW..HIGH"),
            ("x=nan..inf", "LOW..HIGH"),
            ("=1..2", "a name"),
            ("x=2..2", "less than"),
            ("x=-1e308..1e308", "15 digits"),
            ("x=0..5e-324", "15 digits"),
            ("x=a,,b", "empty"),
            ("x=a,a", "twice"),
            ("x=0..1,y=0..1", "of its own"),
        ] {
            let error = Parameter::read(written, None).err().unwrap();
            assert!(error.contains(cause), "{written}: {error}");
        }
    }
}
