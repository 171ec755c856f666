//! Enums whose values have stable names, and how people may spell those names.

use std::fmt;
use std::marker::PhantomData;

/// An enum with one stable snake_case identifier for each value.
pub trait Named: Copy + Eq + 'static {
    /// What one value is called in an error message, such as "monster".
    const NOUN: &'static str;
    const ALL: &'static [Self];

    /// The identifier on the wire.
    fn id(self) -> &'static str;

    /// The position in [`Named::ALL`]. It may differ between releases, so do not store it.
    fn index(self) -> usize;

    /// The value with exactly this identifier.
    fn from_id(id: &str) -> Option<Self>;

    /// Reads a name as people write it: in any case, with spaces, an article or a plural.
    fn parse(written: &str) -> Result<Self, UnknownName> {
        if let Some(value) = Self::from_id(written) {
            return Ok(value);
        }
        let name = normalize(written);
        let bare = ["a_", "an_", "the_"].iter().find_map(|article| name.strip_prefix(article));
        let name = bare.unwrap_or(&name);
        Self::from_id(name)
            .or_else(|| singulars(name).find_map(|singular| Self::from_id(&singular)))
            .ok_or_else(|| UnknownName::among(Self::NOUN, written, ids::<Self>()))
    }
}

fn ids<T: Named>() -> impl Iterator<Item = &'static str> + Clone {
    T::ALL.iter().map(|value| value.id())
}

/// Lower case, American spelling, and one underscore between words.
fn normalize(written: &str) -> String {
    let lower = written
        .to_lowercase()
        .replace("armour", "armor")
        .replace("paralysed", "paralyzed")
        .replace("cavewoman", "caveman");
    let words = lower.split(|c: char| c.is_whitespace() || c == '-' || c == '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// The names that `name` may be the plural of: "potions_of_healing", "wolves", "pairs_of…".
fn singulars(name: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 7] = [
        ("s", ""),
        ("es", ""),
        ("ves", "f"),
        ("ves", "fe"),
        ("ves", "ff"),
        ("ies", "y"),
        ("n", "ni"),
    ];
    let (head, tail) = name.split_at(name.find("_of_").unwrap_or(name.len()));
    ENDINGS.iter().filter_map(move |(plural, singular)| {
        Some(format!("{}{singular}{tail}", head.strip_suffix(plural)?))
    })
}

/// The candidate that is closest in spelling to `written`.
fn nearest<'a>(written: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = normalize(&shorten(written));
    candidates.min_by_key(|candidate| {
        (!candidate.contains(&name), strsim::damerau_levenshtein(&name, candidate))
    })
}

fn shorten(written: &str) -> String {
    written.chars().take(60).collect()
}

/// A name that is not in the catalogue, with the nearest one that is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName(String);

impl UnknownName {
    pub fn among<'a>(
        noun: &str,
        written: &str,
        valid: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        const FEW: usize = 12;
        let mut message = format!("unknown {noun} {:?}", shorten(written));
        if let Some(nearest) = nearest(written, valid.clone()) {
            message += &format!("; the nearest is {nearest:?}");
        }
        if (2..=FEW).contains(&valid.clone().count()) {
            message += &format!(" (choose from {})", valid.collect::<Vec<_>>().join(", "));
        }
        Self(message)
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UnknownName {}

pub struct NameVisitor<T>(pub PhantomData<T>);

impl<T: Named> serde::de::Visitor<'_> for NameVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} name, as a string", T::NOUN)
    }

    fn visit_str<E: serde::de::Error>(self, written: &str) -> Result<T, E> {
        T::parse(written).map_err(E::custom)
    }
}

pub fn name_schema<T: Named>() -> schemars::Schema {
    schemars::json_schema!({ "type": "string", "enum": ids::<T>().collect::<Vec<_>>() })
}

/// Defines a [`Named`] enum. With a row type, each value dereferences to its row of data.
#[doc(hidden)]
#[macro_export]
macro_rules! named {
    (
        $(#[$meta:meta])*
        pub enum $name:ident as $noun:literal: $row:ty {
            $($(#[$doc:meta])* $variant:ident $id:literal => $value:expr,)*
        }
    ) => {
        $crate::named! { $(#[$meta])* pub enum $name as $noun { $($(#[$doc])* $variant $id,)* } }

        impl $name {
            /// This value's row of the catalogue.
            #[inline]
            pub fn row(self) -> &'static $row {
                static ROWS: [$row; [$($id),*].len()] = [$($value),*];
                &ROWS[self as usize]
            }
        }

        impl ::std::ops::Deref for $name {
            type Target = $row;

            #[inline]
            fn deref(&self) -> &$row {
                self.row()
            }
        }
    };
    (
        $(#[$meta:meta])*
        pub enum $name:ident as $noun:literal { $($(#[$doc:meta])* $variant:ident $id:literal,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$doc])* $variant,)* }

        const _: () = {
            use $crate::macro_support::{NameVisitor, name_schema, schemars, serde};

            impl $crate::Named for $name {
                const NOUN: &'static str = $noun;
                const ALL: &'static [Self] = &[$(Self::$variant),*];

                #[inline]
                fn id(self) -> &'static str {
                    match self { $(Self::$variant => $id,)* }
                }

                #[inline]
                fn index(self) -> usize {
                    self as usize
                }

                fn from_id(id: &str) -> Option<Self> {
                    match id { $($id => Some(Self::$variant),)* _ => None }
                }
            }

            impl ::std::fmt::Display for $name {
                fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                    f.pad($crate::Named::id(*self))
                }
            }

            impl ::std::str::FromStr for $name {
                type Err = $crate::UnknownName;

                fn from_str(written: &str) -> Result<Self, Self::Err> {
                    $crate::Named::parse(written)
                }
            }

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                    out.serialize_str($crate::Named::id(*self))
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    input.deserialize_str(NameVisitor(::std::marker::PhantomData))
                }
            }

            impl schemars::JsonSchema for $name {
                fn schema_name() -> ::std::borrow::Cow<'static, str> {
                    stringify!($name).into()
                }

                fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                    name_schema::<Self>()
                }
            }
        };
    };
}

#[cfg(test)]
mod tests {
    use super::normalize;
    use crate::{ItemKind, MonsterKind, Named};

    #[test]
    fn every_kind_is_found_by_its_written_name() {
        for &kind in MonsterKind::ALL {
            assert_eq!(normalize(kind.name), kind.id());
        }
        for &kind in ItemKind::ALL {
            assert_eq!(normalize(kind.name), kind.id());
        }
    }

    #[test]
    fn plurals_and_articles_are_understood() {
        assert_eq!(MonsterKind::parse("Wolves"), Ok(MonsterKind::Wolf));
        assert_eq!(MonsterKind::parse("the djinn"), Ok(MonsterKind::Djinni));
        assert_eq!(MonsterKind::parse("ponies"), Ok(MonsterKind::Pony));
        assert_eq!(ItemKind::parse("knives"), Ok(ItemKind::Knife));
        assert_eq!(ItemKind::parse("potions of  healing"), Ok(ItemKind::PotionOfHealing));
    }

    #[test]
    fn a_misspelling_is_refused_with_the_nearest_name() {
        let error = MonsterKind::parse("nurze").unwrap_err().to_string();
        assert_eq!(error, r#"unknown monster "nurze"; the nearest is "nurse""#);
    }
}
