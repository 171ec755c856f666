//! The results of tests as JUnit XML.

use super::result::Tested;
use crate::junit::{Entry, Mark, document};

/// The results as JUnit XML, with a test case for each scenario.
pub fn junit(bot: &str, tests: &[Tested]) -> String {
    document(bot, &tests.iter().map(entry).collect::<Vec<_>>())
}

fn entry(test: &Tested) -> Entry {
    let expected: Vec<_> =
        test.failures.iter().map(|failure| failure.expectation.as_str()).collect();
    let failed = Mark::Failed {
        message: format!("expected: {}", expected.join("; ")),
        details: test.failures.iter().map(ToString::to_string).collect(),
    };
    let mark = if test.passed { Mark::Passed } else { failed };
    Entry { name: test.name.clone(), seconds: test.seconds, mark }
}
