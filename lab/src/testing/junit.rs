use super::Tested;
use crate::text::markup;

/// The results as JUnit XML, with a test case for each scenario.
pub fn junit(bot: &str, tests: &[Tested]) -> String {
    let failures = tests.iter().filter(|test| !test.passed).count();
    let seconds: f64 = tests.iter().map(|test| test.seconds).sum();
    let totals =
        format!(r#"tests="{}" failures="{failures}" errors="0" time="{seconds:.3}""#, tests.len());
    let bot = markup(bot);
    let cases: String = tests.iter().map(|test| case(&bot, test)).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites {totals}>
  <testsuite name="{bot}" {totals}>
{cases}  </testsuite>
</testsuites>
"#
    )
}

fn case(bot: &str, test: &Tested) -> String {
    let (name, seconds) = (markup(&test.name), test.seconds);
    let opening = format!(r#"    <testcase classname="{bot}" name="{name}" time="{seconds:.3}""#);
    if test.passed {
        return opening + "/>\n";
    }
    let expected: Vec<_> =
        test.failures.iter().map(|failure| failure.expectation.as_str()).collect();
    let message = markup(&format!("expected: {}", expected.join("; ")));
    let details = markup(&test.failures.iter().map(ToString::to_string).collect::<String>());
    format!(
        "{opening}>\n      <failure message=\"{message}\">{details}</failure>\n    </testcase>\n"
    )
}
