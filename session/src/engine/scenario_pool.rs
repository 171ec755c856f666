//! Lets games that were restored one by one share a large scenario, as forks of one game do.
//!
//! Without this, a server with many resampled forks would need far more memory to restart than it
//! ran in, since each fork is stored as a snapshot with its own copy of the scenario.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use quaff_protocol::Scenario;
use quaff_protocol::recording::state_hash;

/// A scenario of fewer bytes of JSON is small beside its game.
const WORTH_SHARING: usize = 16 << 10;

/// The large scenarios of the games that are still held, by the hash of their JSON.
#[derive(Default)]
pub(super) struct ScenarioPool(Mutex<HashMap<String, Weak<Scenario>>>);

impl ScenarioPool {
    /// An equal scenario that another game holds already, if there is one. Otherwise this one is
    /// remembered for the next.
    pub(super) fn find_or_add(&self, scenario: &Arc<Scenario>) -> Option<Arc<Scenario>> {
        let json = serde_json::to_vec(scenario).ok().filter(|json| json.len() >= WORTH_SHARING)?;
        let key = state_hash(&json);
        let mut pool = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = pool.get(&key).and_then(Weak::upgrade);
        if known.is_none() {
            pool.retain(|_, held| held.strong_count() > 0);
            pool.insert(key, Arc::downgrade(scenario));
        }
        known
    }
}
