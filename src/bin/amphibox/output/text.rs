//! Numbers as people read them, and users' text made to stay text wherever it goes.

use std::borrow::Cow;
use std::fmt::Write;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Whether a terminal would act on a character, or reorder the text around it, or XML forbids it.
fn is_active(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

fn replace(
    text: &str,
    picks: impl Fn(char) -> bool,
    with: impl Fn(char) -> String,
) -> Cow<'_, str> {
    if !text.contains(&picks) {
        return text.into();
    }
    text.chars().map(|c| if picks(c) { with(c) } else { c.into() }).collect::<String>().into()
}

/// One line that is safe on a terminal, and has only characters that XML allows.
pub fn printable(text: &str) -> Cow<'_, str> {
    replace(text, is_active, |c| c.escape_default().collect())
}

/// A refused input and the cause, safe to print.
pub fn refusal(name: &str, error: &amphibox::Error) -> String {
    printable(&format!("{name}: {error}")).into_owned()
}

/// Some of a user's text, made short and safe to print.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    format!("`{}{}`", printable(&start), if start.len() < text.len() { "..." } else { "" })
}

/// One line of JSON that is safe on a terminal too.
pub fn json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).expect("every map has text for keys");
    // The quick test spares long ASCII texts a pass character by character.
    if json.is_ascii() && memchr::memchr(0x7f, json.as_bytes()).is_none() {
        return json;
    }
    replace(&json, is_active, |c| format!("\\u{:04x}", u32::from(c))).into_owned()
}

/// A cell of a Markdown table.
pub fn markdown(text: &str) -> String {
    replace(&printable(text), |c| "\\`*_[]<>|&~$".contains(c), |c| format!("\\{c}")).into_owned()
}

/// A cell of a spreadsheet. What would be taken for a formula gets a leading `'`, also after a
/// `;`, since that is where a spreadsheet splits a line in much of the world.
pub fn csv_cell(text: &str) -> String {
    let is_formula = |piece: &str| {
        let start = piece.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let guard = |piece: &str| if text != "-" && is_formula(piece) { "'" } else { "" };
    printable(text).split_inclusive(';').flat_map(|piece| [guard(piece), piece]).collect()
}

/// Appends a CSV record of cells that are safe as they are.
pub fn csv_line(out: &mut Vec<u8>, cells: impl IntoIterator<Item = String>) {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(out);
    writer.write_record(cells).expect("writing to memory cannot fail");
}

/// Appends a CSV record of any texts.
pub fn csv_record(out: &mut Vec<u8>, cells: impl IntoIterator<Item: AsRef<str>>) {
    csv_line(out, cells.into_iter().map(|cell| csv_cell(cell.as_ref())));
}

/// A name as text. Bytes that are not UTF-8 become `\xNN`, so different names stay different.
pub fn name(bytes: &[u8]) -> String {
    let mut name = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        name += chunk.valid();
        for byte in chunk.invalid() {
            let _ = write!(name, "\\x{byte:02x}");
        }
    }
    name
}

pub fn path(path: &Path) -> String {
    name(path.as_os_str().as_encoded_bytes())
}

/// Reads text as UTF-8, without a byte-order mark, also where the mark says UTF-16.
pub fn decoded<'a>(mut reader: impl BufRead + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    if !matches!(reader.fill_buf()?, [0xef | 0xfe | 0xff, ..]) {
        return Ok(Box::new(reader));
    }
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
    Ok(Box::new(BufReader::new(decoder)))
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<impl BufRead + use<>> {
    let reader: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
    Ok(BufReader::with_capacity(64 << 10, reader))
}

/// A whole number with thousands separators.
pub fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// A count and its noun.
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
pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", rate(seconds / size))
}

pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hostile_names_stay_text() {
        let name = "=1+1\u{1b}[2J\u{9b}\n|<b>";
        assert_eq!(printable(name), r"=1+1\u{1b}[2J\u{9b}\n|<b>");
        assert_eq!(json(&name), r#""=1+1\u001b[2J\u009b\n|<b>""#);
        assert_eq!(markdown("a|<b>"), r"a\|\<b\>");
        let mut csv = Vec::new();
        csv_record(&mut csv, [" @x", "a,b", "-", "-1"]);
        assert_eq!(csv, b"' @x,\"a,b\",-,'-1\n");
        assert_eq!(printable("a\u{ffff}\u{fffe}"), r"a\u{ffff}\u{fffe}");
    }

    #[test]
    fn no_piece_of_a_cell_is_a_formula() {
        let cells = ["a;=1+1", "a; \"@b;c", "＝1", "\u{3000}＋1", "a;b-c", "a\t=1"];
        let guarded = ["a;'=1+1", "a;' \"@b;c", "'＝1", "'\u{3000}＋1", "a;b-c", r"a\t=1"];
        assert_eq!(cells.map(csv_cell), guarded);
    }

    #[test]
    fn numbers_keep_three_figures() {
        assert_eq!(
            [12345.6, 12.345, 1.2345, 0.00123].map(rate),
            ["12,346", "12.3", "1.23", "0.0012"]
        );
        assert_eq!([2.5, 0.0123, 4e-8].map(time), ["2.50 s", "12.3 ms", "40.0 ns"]);
    }
}
