//! Writes JSON into a buffer: the same bytes as serde_json, in half the time.
//!
//! serde_json scans each field name for what needs escaping, and copies it by a call. Here all is
//! inlined, so a name becomes a few stores. Floats and escapes are left to serde_json.

use std::fmt::{self, Display};

use serde::Serialize;
use serde::ser::{self, Serializer};
use serde_json::Error;

type Written = Result<(), Error>;

/// Appends `value` as JSON. It must hold no `RawValue`, which only serde_json knows.
#[inline]
pub fn append_json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    value.serialize(Json(out)).expect("every message can be written, and memory takes any write");
}

struct Json<'a>(&'a mut Vec<u8>);

/// A list or an object. Each member is followed by a comma, and the last one is taken back.
struct Members<'a> {
    out: &'a mut Vec<u8>,
    closer: &'static [u8],
}

#[inline(always)]
fn is_plain(text: &str) -> bool {
    !text.bytes().fold(false, |any, byte| any | (byte < b' ') | (byte == b'"') | (byte == b'\\'))
}

#[cold]
fn leave_to_serde_json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) -> Written {
    serde_json::to_writer(out, value)
}

/// A write of a fixed length is a few instructions, and one of any length is a call.
#[inline]
fn append_number(out: &mut Vec<u8>, number: u64) {
    let digit = |place: u64| b'0' + (number / place % 10) as u8;
    match number {
        ..10 => out.push(digit(1)),
        10..100 => out.extend_from_slice(&[digit(10), digit(1)]),
        _ => append_long_number(out, number),
    }
}

#[inline(never)]
fn append_long_number(out: &mut Vec<u8>, number: u64) {
    append_number(out, number / 100);
    out.extend_from_slice(&[b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8]);
}

impl<'a> Json<'a> {
    #[inline(always)]
    fn raw(self, json: &[u8]) -> Written {
        self.0.extend_from_slice(json);
        Ok(())
    }

    #[inline(always)]
    fn open(self, opener: u8, closer: &'static [u8]) -> Result<Members<'a>, Error> {
        self.0.push(opener);
        Ok(Members { out: self.0, closer })
    }

    fn within(self, variant: &'static str) -> Result<Self, Error> {
        self.0.push(b'{');
        Json(self.0).serialize_str(variant)?;
        self.0.push(b':');
        Ok(self)
    }
}

/// The inside of a string.
impl fmt::Write for Json<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if is_plain(text) {
            self.0.extend_from_slice(text.as_bytes());
        } else {
            let quoted = serde_json::to_vec(text).map_err(|_| fmt::Error)?;
            self.0.extend_from_slice(&quoted[1..quoted.len() - 1]);
        }
        Ok(())
    }
}

macro_rules! methods {
    ($($name:ident($($argument:ident: $of:ty),*) -> $made:ty, |$json:ident| $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $of),*) -> Result<$made, Error> {
            let $json = self;
            $body
        }
    )*};
}

impl<'a> Serializer for Json<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Members<'a>;
    type SerializeTuple = Members<'a>;
    type SerializeTupleStruct = Members<'a>;
    type SerializeTupleVariant = Members<'a>;
    type SerializeMap = Members<'a>;
    type SerializeStruct = Members<'a>;
    type SerializeStructVariant = Members<'a>;

    methods! {
        serialize_bool(flag: bool) -> (), |json| json.raw(if flag { b"true" } else { b"false" });
        serialize_u8(number: u8) -> (), |json| json.serialize_u64(number.into());
        serialize_u16(number: u16) -> (), |json| json.serialize_u64(number.into());
        serialize_u32(number: u32) -> (), |json| json.serialize_u64(number.into());
        serialize_i8(number: i8) -> (), |json| json.serialize_i64(number.into());
        serialize_i16(number: i16) -> (), |json| json.serialize_i64(number.into());
        serialize_i32(number: i32) -> (), |json| json.serialize_i64(number.into());
        serialize_f32(number: f32) -> (), |json| leave_to_serde_json(json.0, &number);
        serialize_f64(number: f64) -> (), |json| leave_to_serde_json(json.0, &number);
        serialize_bytes(bytes: &[u8]) -> (), |json| leave_to_serde_json(json.0, bytes);
        serialize_char(one: char) -> (), |json| json.serialize_str(one.encode_utf8(&mut [0; 4]));
        serialize_none() -> (), |json| json.raw(b"null");
        serialize_unit() -> (), |json| json.raw(b"null");
        serialize_unit_struct(_name: &'static str) -> (), |json| json.raw(b"null");
        serialize_unit_variant(_name: &'static str, _index: u32, variant: &'static str) -> (),
            |json| json.serialize_str(variant);
        serialize_seq(_length: Option<usize>) -> Members<'a>, |json| json.open(b'[', b"]");
        serialize_tuple(_length: usize) -> Members<'a>, |json| json.open(b'[', b"]");
        serialize_tuple_struct(_name: &'static str, _length: usize) -> Members<'a>,
            |json| json.open(b'[', b"]");
        serialize_tuple_variant(_name: &'static str, _index: u32, variant: &'static str, _length: usize)
            -> Members<'a>, |json| json.within(variant)?.open(b'[', b"]}");
        serialize_map(_length: Option<usize>) -> Members<'a>, |json| json.open(b'{', b"}");
        serialize_struct(_name: &'static str, _length: usize) -> Members<'a>,
            |json| json.open(b'{', b"}");
        serialize_struct_variant(_name: &'static str, _index: u32, variant: &'static str, _length: usize)
            -> Members<'a>, |json| json.within(variant)?.open(b'{', b"}}");
    }

    #[inline]
    fn serialize_u64(self, number: u64) -> Written {
        append_number(self.0, number);
        Ok(())
    }

    #[inline]
    fn serialize_i64(self, number: i64) -> Written {
        match u64::try_from(number) {
            Ok(number) => self.serialize_u64(number),
            Err(_) => leave_to_serde_json(self.0, &number),
        }
    }

    #[inline(always)]
    fn serialize_str(self, text: &str) -> Written {
        if !is_plain(text) {
            return leave_to_serde_json(self.0, text);
        }
        self.0.push(b'"');
        self.0.extend_from_slice(text.as_bytes());
        self.raw(b"\"")
    }

    fn collect_str<T: Display + ?Sized>(mut self, text: &T) -> Written {
        self.0.push(b'"');
        fmt::write(&mut self, format_args!("{text}")).map_err(ser::Error::custom)?;
        self.raw(b"\"")
    }

    #[inline(always)]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Written {
        value.serialize(Json(self.0).within(variant)?)?;
        self.raw(b"}")
    }
}

impl Members<'_> {
    #[inline(always)]
    fn add(&mut self, value: &(impl Serialize + ?Sized)) -> Written {
        value.serialize(Json(self.out))?;
        Json(self.out).raw(b",")
    }

    #[inline(always)]
    fn close(self) -> Written {
        self.out.pop_if(|last| *last == b',');
        Json(self.out).raw(self.closer)
    }
}

macro_rules! members {
    ($($kind:ident::$method:ident($($name:ident)?);)*) => {$(
        impl ser::$kind for Members<'_> {
            type Ok = ();
            type Error = Error;

            #[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Written {
                $(
                    Json(self.out).serialize_str($name)?;
                    self.out.push(b':');
                )?
                self.add(value)
            }

            #[inline(always)]
            fn end(self) -> Written {
                self.close()
            }
        }
    )*};
}

members! {
    SerializeSeq::serialize_element();
    SerializeTuple::serialize_element();
    SerializeTupleStruct::serialize_field();
    SerializeTupleVariant::serialize_field();
    SerializeStruct::serialize_field(name);
    SerializeStructVariant::serialize_field(name);
}

impl ser::SerializeMap for Members<'_> {
    type Ok = ();
    type Error = Error;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written {
        let start = self.out.len();
        key.serialize(Json(self.out))?;
        // A number, as a key, is quoted.
        if self.out.get(start) != Some(&b'"') {
            self.out.insert(start, b'"');
            self.out.push(b'"');
        }
        Json(self.out).raw(b":")
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        self.add(value)
    }

    #[inline]
    fn end(self) -> Written {
        self.close()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use quaff_protocol::{Catalog, Scenario};
    use serde_json::json;

    use super::*;
    use crate::session::Session;

    fn assert_as_serde_json(value: &impl Serialize) {
        let mut out = Vec::new();
        append_json(&mut out, value);
        assert_eq!(String::from_utf8(out).unwrap(), serde_json::to_string(value).unwrap());
    }

    #[test]
    fn every_shape_is_written_as_serde_json_does() {
        #[derive(Serialize)]
        enum Shape {
            Unit,
            One(Option<char>),
            Two(i8, f32),
            Fields { flag: bool, nothing: () },
            Empty {},
        }
        use Shape::*;
        let fields = Fields { flag: true, nothing: () };
        assert_as_serde_json(&[Unit, One(None), One(Some('"')), Two(-1, 0.1), fields, Empty {}]);
        assert_as_serde_json(&Vec::from_iter(-1100..11_000));
        assert_as_serde_json(&(u64::MAX, i64::MIN, BTreeMap::from([(1, ","), (20, "")])));
        assert_as_serde_json(&json!({ "a\n": [[], {}, [[]], 1e300, null], "é,": { "": "😀" } }));
        for odd in (0..=255).map(char::from) {
            assert_as_serde_json(&(format!("a{odd}b"), format_args!("{odd}, {odd}")));
        }
    }

    #[test]
    fn messages_are_written_as_serde_json_does() {
        assert_as_serde_json(&Catalog::current());
        for (name, _) in quaff_protocol::scenario::BUILT_IN {
            let session = Session::new(Scenario::built_in(name).unwrap(), 1).unwrap();
            assert_as_serde_json(&(session.scenario(), session.observed()));
        }
    }
}
