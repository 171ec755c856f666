//! Keeps default values out of the canonical encoding.

/// Leaves a field out while it has its default, so that adding one changes no earlier hash.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
