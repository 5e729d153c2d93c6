//! Numbers as people read them, and users' text made safe to print.

use std::borrow::Cow;

/// Whether a terminal would act on a character, or reorder the text around it, or XML forbids it.
fn is_active(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// One line that is safe on a terminal, and has only characters that XML allows. A text that is so
/// already is borrowed.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_active) {
        return text.into();
    }
    let escaped = |c: char| if is_active(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(escaped).collect()
}

/// The start of a user's text in backticks, with an escape for whatever cannot be seen.
pub fn quote(text: &str) -> String {
    quote_up_to(text, 40)
}

/// As [`quote`], with up to so many characters.
pub fn quote_up_to(text: &str, longest: usize) -> String {
    let mut quoted = String::from("`");
    for c in text.chars().take(longest) {
        match c {
            '"' | '\'' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted + if text.chars().nth(longest).is_some() { "...`" } else { "`" }
}

/// A whole number with thousands separators.
pub fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// Reads a whole number, whose digits may be grouped.
pub fn whole_number(text: &str) -> Result<i128, &'static str> {
    text.trim().replace([',', '_'], "").parse().map_err(|_| "expected a whole number")
}

/// A count and its noun, which must be one that takes `s`.
pub fn plural(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number as u64), if number == 1 { "" } else { "s" })
}

/// A number to three figures, or whole if it has more.
pub fn rate(number: f64) -> String {
    match number {
        100.0.. => count(number.round() as u64),
        10.0.. => format!("{number:.1}"),
        0.1.. | 0.0 => format!("{number:.2}"),
        _ => format!("{number:.*}", (1.0 - number.log10().floor()).clamp(2.0, 9.0) as usize),
    }
}

/// A time in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", rate(seconds / size))
}

/// Blocks of lines beside each other, two spaces apart. Each is as wide as its longest line, so an
/// empty first block indents the others.
pub(crate) fn side_by_side(blocks: &[impl AsRef<str>]) -> String {
    let blocks = || blocks.iter().map(|block| block.as_ref().lines());
    let mut rows = vec![String::new(); blocks().map(Iterator::count).max().unwrap_or(0)];
    for mut lines in blocks() {
        let width = lines.clone().map(|line| line.chars().count()).max().unwrap_or(0);
        for row in &mut rows {
            *row += &format!("{:width$}  ", lines.next().unwrap_or_default());
        }
    }
    rows.iter().flat_map(|row| [row.trim_end(), "\n"]).collect()
}
