//! JUnit XML, as CI servers read it.

use crate::text::markup;

pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) seconds: f64,
    pub(crate) mark: Mark,
}

pub(crate) enum Mark {
    Passed,
    Failed { message: String, details: String },
    Skipped(String),
}

pub(crate) fn document(suite: &str, entries: &[Entry]) -> String {
    let failures = entries.iter().filter(|it| matches!(it.mark, Mark::Failed { .. })).count();
    let skipped = entries.iter().filter(|it| matches!(it.mark, Mark::Skipped(_))).count();
    let (tests, seconds) = (entries.len(), entries.iter().map(|it| it.seconds).sum::<f64>());
    let totals = format!(r#"tests="{tests}" failures="{failures}" errors="0" time="{seconds:.3}""#);
    let suite = markup(suite);
    let cases: String = entries.iter().map(|entry| case(&suite, entry)).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites {totals}>
  <testsuite name="{suite}" {totals} skipped="{skipped}">
{cases}  </testsuite>
</testsuites>
"#
    )
}

fn case(suite: &str, entry: &Entry) -> String {
    let (name, seconds) = (markup(&entry.name), entry.seconds);
    let opening = format!(r#"    <testcase classname="{suite}" name="{name}" time="{seconds:.3}""#);
    let content = match &entry.mark {
        Mark::Passed => return opening + "/>\n",
        Mark::Failed { message, details } => {
            format!(r#"<failure message="{}">{}</failure>"#, markup(message), markup(details))
        }
        Mark::Skipped(reason) => format!(r#"<skipped message="{}"/>"#, markup(reason)),
    };
    format!("{opening}>\n      {content}\n    </testcase>\n")
}
