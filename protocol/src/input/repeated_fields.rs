//! Finds a field that a JSON object has twice. Parsers keep the last, and so lose the first.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

/// The name of the first repeated field in valid JSON, and the line of its second use.
pub(crate) fn first_repeated_field(json: &str) -> Option<(String, usize)> {
    let mut name = None;
    let stop =
        Search(&mut name).deserialize(&mut serde_json::Deserializer::from_str(json)).err()?;
    Some((name?, stop.line()))
}

/// Walks through a value. At a repeated field it notes the name, and stops with an error.
struct Search<'a>(&'a mut Option<String>);

impl<'de> DeserializeSeed<'de> for Search<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

macro_rules! pass_over {
    ($($method:ident($($value:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $value)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Search<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let mut names = BTreeSet::new();
        while let Some(name) = fields.next_key()? {
            if let Some(repeated) = names.replace(name) {
                *self.0 = Some(repeated);
                return Err(de::Error::custom("a field is repeated"));
            }
            fields.next_value_seed(Search(self.0))?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while entries.next_element_seed(Search(self.0))?.is_some() {}
        Ok(())
    }

    pass_over! {
        visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64),
        visit_str(&str)
    }
}
