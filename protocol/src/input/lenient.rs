//! Reads the names in a reply so that one from a later release does not spoil the whole reply.
//!
//! A field of a reply opts in with `#[serde(deserialize_with = "lenient::read")]`. Requests and
//! scenarios do not, since an unknown name there is a mistake.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use quaff_catalog::{
    Alignment, Appearance, Artifact, Attributes, Beatitude, BodySlot, ItemClass, ItemKind,
    MonsterKind, Named, Race, Role, Set, ShopKind, Skill, Tin, TrapKind,
};
use serde::de::{Deserialize, Deserializer, IgnoredAny, Visitor};

/// A value that can be read even if it has a name that this release does not know.
pub(crate) trait Lenient: Sized {
    fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error>;
}

pub(crate) fn read<'de, T: Lenient, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    T::read(input)
}

/// Any string, and the value that it is the id of, if there is one.
pub(crate) struct AnyName<T>(pub(crate) Option<T>);

impl<'de, T: Named> Deserialize<'de> for AnyName<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_str(AnyNameVisitor(PhantomData))
    }
}

struct AnyNameVisitor<T>(PhantomData<T>);

impl<T: Named> Visitor<'_> for AnyNameVisitor<T> {
    type Value = AnyName<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} name, as a string", T::NOUN)
    }

    fn visit_str<E>(self, id: &str) -> Result<AnyName<T>, E> {
        Ok(AnyName(T::from_id(id)))
    }
}

/// Any JSON, and what it means if this release can read it.
#[derive(serde::Deserialize)]
#[serde(untagged)]
pub(crate) enum AnyValue<T> {
    Known(T),
    Unknown(IgnoredAny),
}

impl<T> AnyValue<T> {
    pub(crate) fn known(self) -> Option<T> {
        match self {
            Self::Known(value) => Some(value),
            Self::Unknown(_) => None,
        }
    }
}

/// An unknown name of each of these enums is read as the given value.
macro_rules! unknown_is {
    ($($of:ident::$stand_in:ident),*) => {$(
        impl $crate::input::lenient::Lenient for $of {
            fn read<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let $crate::input::lenient::AnyName(name) = serde::Deserialize::deserialize(input)?;
                Ok(name.unwrap_or($of::$stand_in))
            }
        }

        impl $crate::input::lenient::Lenient for Option<$of> {
            fn read<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let name: Option<$crate::input::lenient::AnyName<$of>> =
                    serde::Deserialize::deserialize(input)?;
                Ok(name.map(|name| name.0.unwrap_or($of::$stand_in)))
            }
        }
    )*};
}

/// An unknown name of each of these enums is read as if it were null.
macro_rules! unknown_is_none {
    ($($of:ty),*) => {$(
        impl $crate::input::lenient::Lenient for Option<$of> {
            fn read<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let name: Option<$crate::input::lenient::AnyName<$of>> =
                    serde::Deserialize::deserialize(input)?;
                Ok(name.and_then(|name| name.0))
            }
        }
    )*};
}

/// These types hold no names, or already skip those that they do not know.
macro_rules! read_as_usual {
    ($($of:ty),*) => {$(
        impl $crate::input::lenient::Lenient for $of {
            fn read<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                serde::Deserialize::deserialize(input)
            }
        }
    )*};
}

unknown_is!(MonsterKind::Unknown, TrapKind::Unknown, ItemClass::Unknown, Role::Unknown);
unknown_is!(Race::Human, Alignment::Neutral, ShopKind::General);
unknown_is_none!(Artifact, ItemKind, Appearance, Beatitude, BodySlot, Tin);
read_as_usual!(bool, u8, u32, i32, Attributes);

impl Lenient for Option<Vec<Skill>> {
    fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let names = Option::<Vec<AnyName<Skill>>>::deserialize(input)?;
        Ok(names.map(|names| names.into_iter().filter_map(|name| name.0).collect()))
    }
}

impl Lenient for Option<Cow<'_, [Skill]>> {
    fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Option::<Vec<Skill>>::read(input)?.map(Cow::Owned))
    }
}

impl<T: Named> Lenient for Set<T> {
    fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::deserialize(input)
    }
}
