//! Enums whose values have stable names, and how people may spell those names.

use std::fmt;
use std::marker::PhantomData;

/// An enum with one stable snake_case identifier for each value.
pub trait Named: Copy + Eq + 'static {
    /// What one value is called in an error message, such as "monster".
    const NOUN: &'static str;

    /// The values that a program can meet in the small game, which is the default one.
    ///
    /// A value that only other games have is never added to it. A program that loops over it, to
    /// play every role for example, therefore keeps working as the catalogue grows.
    const ALL: &'static [Self];

    /// Every value: those of [`Named::ALL`], and then those that only other games have.
    const IN_ANY_GAME: &'static [Self] = Self::ALL;

    /// The identifier on the wire.
    fn id(self) -> &'static str;

    /// The position in [`Named::IN_ANY_GAME`], which begins with [`Named::ALL`]. It may differ
    /// between releases, so do not store it. That of an `Unknown` is just past the end.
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
        let find = |name: &str| {
            Self::from_id(name).or_else(|| singulars(name).find_map(|one| Self::from_id(&one)))
        };
        find(name)
            .or_else(|| find(&masculine(name)))
            .ok_or_else(|| UnknownName::among(Self::NOUN, written, ids::<Self>()))
    }
}

/// The default game's come first, so one of those is suggested where two are equally near.
fn ids<T: Named>() -> impl Iterator<Item = &'static str> + Clone {
    T::IN_ANY_GAME.iter().map(|value| value.id())
}

/// Lower case, American spelling, and one underscore between words.
fn normalize(written: &str) -> String {
    let lower = written.to_lowercase().replace("armour", "armor").replace("paralysed", "paralyzed");
    let words = lower.split(|c: char| c.is_whitespace() || c == '-' || c == '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// A role has one name for both sexes, though there are two species.
fn masculine(name: &str) -> String {
    name.replace("cavewoman", "caveman").replace("priestess", "priest")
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
    /// Says that `written` is no `noun`, and which of the `valid` names is nearest to it.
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

/// Reads a [`Named`] value from a string.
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

/// The JSON Schema of a [`Named`] enum: a list of its ids.
pub fn name_schema<T: Named>() -> schemars::Schema {
    let ids: Vec<_> = T::IN_ANY_GAME.iter().map(|value| value.id()).collect();
    schemars::json_schema!({ "type": "string", "enum": ids })
}

/// Defines a [`Named`] enum. With a row type, each value dereferences to its row of data.
///
/// The values after an `[other games]` mark are left out of [`Named::ALL`]. An `[unknown]` mark adds
/// the value `Unknown`, which is in no list and which no name is read as.
#[doc(hidden)]
#[macro_export]
macro_rules! named {
    (
        $(#[$meta:meta])*
        pub enum $name:ident as $noun:literal: $row:ty {
            $($(#[$doc:meta])* $variant:ident $id:literal => $value:expr,)*
            $([other games] $($(#[$more_doc:meta])* $more:ident $more_id:literal => $more_value:expr,)*)?
            $([unknown] $unknown:ident => $unknown_value:expr,)?
        }
    ) => {
        $crate::named! {
            $(#[$meta])*
            pub enum $name as $noun {
                $($(#[$doc])* $variant $id,)*
                $([other games] $($(#[$more_doc])* $more $more_id,)*)?
                $([unknown] $unknown,)?
            }
        }

        impl $name {
            /// This value's row of the catalogue.
            #[inline]
            pub fn row(self) -> &'static $row {
                static ROWS: [$row; [$($name::$variant,)* $($($name::$more,)*)? $($name::$unknown)?].len()] =
                    [$($value,)* $($($more_value,)*)? $($unknown_value)?];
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
        pub enum $name:ident as $noun:literal $(, in schemas $schema_name:literal)? {
            $($(#[$doc:meta])* $variant:ident $id:literal,)*
            $([other games] $($(#[$more_doc:meta])* $more:ident $more_id:literal,)*)?
            $([unknown] $unknown:ident,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($(#[$doc])* $variant,)*
            $($($(#[$more_doc])* $more,)*)?
            $(
                /// One that a later release sent, and that this one does not know. No game has it.
                $unknown,
            )?
        }

        const _: () = {
            use $crate::macro_support::{NameVisitor, name_schema, schemars, serde};

            impl $crate::Named for $name {
                const NOUN: &'static str = $noun;
                const ALL: &'static [Self] = &[$(Self::$variant),*];
                const IN_ANY_GAME: &'static [Self] = &[$(Self::$variant,)* $($(Self::$more,)*)?];

                #[inline]
                fn id(self) -> &'static str {
                    match self {
                        $(Self::$variant => $id,)*
                        $($(Self::$more => $more_id,)*)?
                        $(Self::$unknown => "unknown",)?
                    }
                }

                #[inline]
                fn index(self) -> usize {
                    self as usize
                }

                fn from_id(id: &str) -> Option<Self> {
                    match id {
                        $($id => Some(Self::$variant),)*
                        $($($more_id => Some(Self::$more),)*)?
                        _ => None,
                    }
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
                    [$($schema_name,)? stringify!($name)][0].into()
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
    use crate::{ItemKind, MonsterKind, Named, Role};

    #[test]
    fn every_kind_is_found_by_its_written_name() {
        for &kind in MonsterKind::IN_ANY_GAME {
            assert_eq!(normalize(kind.name), kind.id());
        }
        for &kind in ItemKind::IN_ANY_GAME {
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
    fn a_feminine_name_means_the_role_but_keeps_its_own_species() {
        assert_eq!(Role::parse("Cavewoman"), Ok(Role::Caveman));
        assert_eq!(Role::parse("priestess"), Ok(Role::Priest));
        assert_eq!(MonsterKind::parse("Cavewoman"), Ok(MonsterKind::Cavewoman));
    }

    #[test]
    fn no_other_kind_takes_over_the_plural_of_one_in_the_small_game() {
        fn check<T: Named>() {
            for ending in ["s", "es"] {
                let is_found =
                    |kind: &&T| T::parse(&format!("{}{ending}", kind.id())) == Ok(**kind);
                let mut simple = T::ALL.iter().filter(|kind| !kind.id().contains("_of_"));
                assert_eq!(simple.find(|kind| !is_found(kind)).map(|kind| kind.id()), None);
            }
        }
        check::<MonsterKind>();
        check::<ItemKind>();
    }

    #[test]
    fn a_misspelling_is_refused_with_the_nearest_name() {
        let error = MonsterKind::parse("nurze").unwrap_err().to_string();
        assert_eq!(error, r#"unknown monster "nurze"; the nearest is "nurse""#);
        let error = Role::parse("knigt").unwrap_err().to_string();
        assert_eq!(error, r#"unknown role "knigt"; the nearest is "knight""#);
    }
}
