//! What the form that starts a game needs to know of scenarios.

use std::collections::BTreeMap;
use std::sync::Arc;

use quaff_protocol::Scenario;
use quaff_protocol::scenario::BUILT_IN;

/// The description of each built-in scenario, by its name.
pub(crate) fn descriptions() -> BTreeMap<&'static str, String> {
    let describe = |name| Some((name, Scenario::built_in(name).ok()?.description));
    BUILT_IN.iter().filter_map(|&(name, _)| describe(name)).collect()
}

/// Reads a file just as `--scenario` does. The message of a mistake is for the user.
pub(crate) fn read(file: &[u8]) -> Result<Scenario, String> {
    let mut scenario = Scenario::from_file_bytes(file).map_err(|mistake| mistake.to_string())?;
    // Only a bot has a use for the earlier steps, and they can be too long for a `start` request.
    if let Some(origin) = &mut scenario.from {
        Arc::make_mut(origin).history = None;
    }
    Ok(scenario)
}
