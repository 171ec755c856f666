//! The names and tokens of sessions.

use quaff_protocol::{ErrorCode, ErrorReply};
use sha2::{Digest, Sha256};

/// Comparing these, and not the secrets, takes a time that tells nothing.
pub(crate) fn fingerprint(secret: &str) -> String {
    let digest: [u8; 32] = Sha256::digest(secret).into();
    let (halves, _) = digest.as_chunks::<16>();
    halves.iter().map(|half| format!("{:032x}", u128::from_be_bytes(*half))).collect()
}

/// A new session's name, token and spare seed. None tells anything of another.
pub(crate) struct Secrets {
    pub(super) name: String,
    pub(crate) token: String,
    pub(crate) spare_seed: u64,
}

impl Secrets {
    pub(crate) fn draw() -> Result<Self, ErrorReply> {
        let mut words = [[0; 8]; 4];
        getrandom::fill(words.as_flattened_mut()).map_err(|cause| {
            ErrorReply::new(ErrorCode::Internal, format!("the server has no randomness: {cause}"))
        })?;
        let [name, spare_seed, high, low] = words.map(u64::from_le_bytes);
        Ok(Self {
            name: format!("{name:016x}"),
            token: format!("{high:016x}{low:016x}"),
            spare_seed,
        })
    }
}
