//! Reading what users and clients wrote, and saying what is wrong with it.

#[macro_use]
pub(crate) mod lenient;
#[macro_use]
pub(crate) mod tagged;

pub(crate) mod encoding;
pub(crate) mod files;
pub(crate) mod memory;
pub(crate) mod mistake;
pub(crate) mod repeated_fields;
pub(crate) mod whole_numbers;
