//! In JSON, `3.0` means the same as `3`, and some languages write it so. serde tells them apart.

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer};
use serde_json::Value;

use super::mistake::abridged;

/// Turns every number that has no fraction into an integer.
pub(crate) fn make_whole(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        Value::Number(number) if number.is_f64() => {
            let is_whole = |float: &f64| float.fract() == 0.0 && float.abs() < i64::MAX as f64;
            if let Some(float) = number.as_f64().filter(is_whole) {
                *number = (float as i64).into();
            }
        }
        _ => {}
    }
}

/// For `deserialize_with`, on each field of a request that holds integers.
pub(crate) fn read<'de, D, T>(input: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: DeserializeOwned,
{
    let mut value = Value::deserialize(input)?;
    make_whole(&mut value);
    T::deserialize(value).map_err(|cause| de::Error::custom(abridged(cause)))
}
