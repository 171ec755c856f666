//! A bot's marks in the few colors that every terminal has.

use quaff_protocol::Mark;

/// In the order of their codes. Each has the names that are nearest to it.
const COLORS: [&[&str]; 8] = [
    &["black"],
    &["red", "crimson", "maroon"],
    &["green", "lime", "olive"],
    &["yellow", "orange", "gold", "brown"],
    &["blue", "navy"],
    &["magenta", "purple", "pink", "violet", "fuchsia"],
    &["cyan", "teal", "aqua"],
    &["white", "gray", "grey", "silver"],
];
const BLACK: u8 = 0;
const BLUE: u8 = 4;

/// The parameters of "select graphic rendition" for a marked square: its color as the background,
/// under a symbol that can be read on that.
pub(crate) fn style_of(mark: &Mark) -> &'static str {
    const STYLES: [&str; 8] = [
        "0;1;37;40",
        "0;1;37;41",
        "0;30;42",
        "0;30;43",
        "0;1;37;44",
        "0;1;37;45",
        "0;30;46",
        "0;30;47",
    ];
    let color = mark.color.as_deref().unwrap_or_default().to_ascii_lowercase();
    let named = || (BLACK..).zip(COLORS).find(|(_, names)| names.contains(&&*color)).map(|it| it.0);
    STYLES[usize::from(nearest_to_hex(&color).or_else(named).unwrap_or(BLUE))]
}

/// A code has one bit each for red, green and blue.
fn nearest_to_hex(color: &str) -> Option<u8> {
    let digits = color.strip_prefix('#').filter(|digits| matches!(digits.len(), 3 | 6))?;
    let digits: Vec<_> = digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let channels = digits.iter().step_by(digits.len() / 3);
    let strongest = channels.clone().max()?;
    Some(channels.zip([1, 2, 4]).filter(|(it, _)| 2 * *it > *strongest).map(|(_, bit)| bit).sum())
}

#[cfg(test)]
mod tests {
    use quaff_protocol::Pos;

    use super::*;

    #[test]
    fn a_color_becomes_the_nearest_background() {
        for (color, background) in [
            ("Red", 41),
            ("#ff0000", 41),
            ("#066", 46),
            ("#ffa500", 43),
            ("#éa", 44),
            ("\x1b[2J", 44),
        ] {
            let style = style_of(&Mark::at(Pos::new(0, 0)).colored(color));
            assert!(style.ends_with(&format!(";{background}")), "{color:?}: {style}");
        }
    }
}
