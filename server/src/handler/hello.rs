//! What the server says that it offers.

use quaff_protocol::{Hello, PROTOCOL_VERSION, Scenario};

use crate::Hub;

/// Those that do not depend on the engine.
const FEATURES: [&str; 11] = [
    "batch",
    "catalog",
    "delta",
    "fork",
    "marks",
    "recording",
    "resend",
    "resume",
    "sealed",
    "spectate",
    "text",
];

pub(super) fn of(hub: &Hub) -> Hello {
    let engines = &hub.config.engines;
    let mut hello = Hello::default();
    hello.server = concat!("quaff ", env!("CARGO_PKG_VERSION")).into();
    hello.protocol_versions = vec![PROTOCOL_VERSION];
    hello.features = FEATURES.map(String::from).into();
    hello.engines = engines.describe();
    hello.limits = hub.config.limits;
    let default = &engines.all()[0];
    hello.revision = default.revision(Scenario::default().rules);
    hello.describe_engine(default.name());
    hello.features.extend(hub.store.is_some().then(|| "journal".into()));
    hello
}
