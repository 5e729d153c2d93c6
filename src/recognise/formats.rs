//! Names the formats that people keep inputs in, but that are not read.

use crate::{Error, ErrorKind};

/// The refusal of a text that no parser took, if its format is the cause.
pub(super) fn refusal(text: &str) -> Option<Error> {
    if is_notebook(text) {
        let message = "this is a Jupyter notebook, not an input; save the input itself as text";
        return Some(Error::new(ErrorKind::NotAPuzzle, message));
    }
    // It holds puzzles, so it is not to be skipped as some other file.
    is_csv_of_puzzles(text).then(|| {
        let message = "this is CSV, which is not read; give each input a file of its own, or make \
                       it a JSON record with the input as its `text`";
        Error::new(ErrorKind::BadRecord, message)
    })
}

fn is_notebook(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && ["\"cell_type\"", "\"nbformat\""].iter().any(|key| text.contains(key))
}

/// Whether the first wall opens a cell in one of the first two rows, after only names and numbers.
fn is_csv_of_puzzles(text: &str) -> bool {
    const SEPARATORS: [char; 3] = [',', ';', '\t'];
    let Some(wall) = text.find("###") else { return false };
    let before = &text[..wall];
    let is_plain = |c: char| c.is_alphanumeric() || " _-./:\",;\t\r\n".contains(c);
    let opens_cell = match before.strip_suffix('"') {
        Some(cells) => cells.ends_with(SEPARATORS) || cells.ends_with('\n'),
        // With no quotes, the line ends of a puzzle must be escaped.
        None => {
            before.ends_with(SEPARATORS) && text[wall..].trim_start_matches('#').starts_with("\\n")
        }
    };
    let has_columns = before.contains(SEPARATORS) || !before.contains(' ');
    opens_cell && has_columns && before.lines().count() <= 2 && before.chars().all(is_plain)
}

#[cfg(test)]
mod tests {
    use crate::Input;

    fn message(text: &str) -> String {
        Input::parse(text).unwrap_err().message().into()
    }

    #[test]
    fn csv_is_named_as_spreadsheets_and_data_frames_write_it() {
        let map = "#####\n#@O.#\n#####\n\n>\n";
        let burrow = crate::generate::Burrows::new(1).text(0);
        for puzzle in [map, &burrow] {
            for start in
                ["id,text\r\na-1,", ",text\n0,", "\"id\";\"text\"\n\"a\";", "text\n", "7\t"]
            {
                let csv = format!("{start}\"{puzzle}\"\n");
                assert!(message(&csv).contains("this is CSV"), "{csv}");
            }
            let escaped = format!("id,text\na,{}\n", puzzle.replace('\n', "\\n"));
            assert!(message(&escaped).contains("this is CSV"));
        }
        for other in ["R8,U5,L5\nU7,R6,D4\n", "rows = [\"#####\",\"#@O.#\"]", "My map\n\"#####\n"] {
            assert!(!message(other).contains("CSV"), "{other}");
        }
    }
}
