//! A source file of the solver's own, and what the text of its lines shows.

use std::collections::BTreeSet;

use super::Work;

/// What Python's and JavaScript's own functions are called with. Their profilers see no frame for
/// those, so the text must tell. The first row that fits names the work.
const BUILT_INS: [(Work, &[&str]); 8] = [
    (Work::Printing, &["print(", "console.log("]),
    (Work::Queue, &["heappush(", "heappop(", ".popleft(", ".shift("]),
    (Work::Sorting, &[".sort(", "sorted("]),
    (
        Work::Copying,
        &[
            "copy(",
            "[:]",
            ".slice()",
            "[...",
            "{...",
            "{**",
            "structuredClone(",
            "JSON.parse(JSON.",
        ],
    ),
    (Work::Hashing, &[".has("]),
    (Work::Text, &["JSON.", ".join(", ".split(", "${", "f\"", "f'"]),
    (Work::Searching, &[".index(", ".indexOf(", ".find(", ".findIndex(", ".some("]),
    (Work::Allocating, &["new ", "= []", "set()", "deque("]),
];

/// The functions that copy a collection when it is all that they are given.
const COPIERS: [&str; 7] = ["list(", "tuple(", "set(", "dict(", "Set(", "Map(", "Array.from("];

/// How a hash table starts that is filled as the program runs. One that is written out is more
/// likely the four directions.
const TABLES: [&str; 6] = ["{}", "set(", "dict(", "defaultdict(", "new Set(", "new Map()"];

/// The text of a file, with the name to show for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    pub(super) name: String,
    lines: Vec<String>,
    /// In Python and JavaScript, the variables that are given a hash table somewhere in the file.
    tables: Option<BTreeSet<String>>,
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// The variables to which a line gives a hash table, as in `walls, boxes = set(), set()`.
fn tables_made(line: &str) -> Vec<&str> {
    let Some((names, values)) = line.split_once('=') else { return Vec::new() };
    let values = values.trim_start();
    let is_comprehension = values.starts_with('{') && values.contains(" for ");
    if !(is_comprehension || TABLES.iter().any(|it| values.starts_with(it))) {
        return Vec::new();
    }
    let without_types = names.split(':').next().unwrap_or_default().split(',');
    let names = without_types.filter_map(|it| it.trim_end().rsplit(|it| !is_in_name(it)).next());
    names.take(values.split(',').count()).filter(|name| !name.is_empty()).collect()
}

/// What comes before and after each use of a name in a line.
fn uses<'a>(line: &'a str, name: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let around = line.match_indices(name).map(|(at, name)| (&line[..at], &line[at + name.len()..]));
    around.filter(|(before, _)| !before.ends_with(is_in_name))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn starts_loop(line: &str) -> bool {
    // A loop in Rust may have a label.
    let mut words = line.split_whitespace().skip_while(|word| word.starts_with('\''));
    let first = words.next().and_then(|word| word.split(|it| !is_in_name(it)).next());
    matches!(first, Some("for" | "while" | "loop" | "do"))
}

impl SourceFile {
    /// The ending of the name tells its language.
    pub fn new(name: String, text: &str) -> Self {
        let is_script = [".py", ".js", ".mjs", ".cjs"].iter().any(|it| name.ends_with(it));
        let tables =
            is_script.then(|| text.lines().flat_map(tables_made).map(Into::into).collect());
        Self { name, lines: text.lines().map(Into::into).collect(), tables }
    }

    /// Lines count from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.lines.get(number.checked_sub(1)?).map(String::as_str)
    }

    /// The work of a line in Python or JavaScript.
    pub(super) fn work_at(&self, number: usize) -> Option<Work> {
        let (tables, line) = (self.tables.as_ref()?, self.line(number)?);
        let copies = COPIERS.iter().flat_map(|it| uses(line, it)).any(|(before, after)| {
            let rest = after.trim_start_matches(|it| is_in_name(it) || it == '.');
            rest.len() < after.len() && rest.starts_with(')') && !before.ends_with('.')
        });
        let looks_up = tables.iter().flat_map(|it| uses(line, it)).any(|(before, after)| {
            let is_test = before.ends_with(" in ") && !after.starts_with(is_in_name);
            let methods = ["[", ".get(", ".set(", ".add(", ".remove(", ".discard(", ".delete("];
            (is_test && !line.contains("for ")) || methods.iter().any(|it| after.starts_with(it))
        });
        let fits = |&&(work, pieces): &&(Work, &[&str])| {
            pieces.iter().any(|it| line.contains(it))
                || (work == Work::Copying && copies)
                || (work == Work::Hashing && looks_up)
        };
        BUILT_INS.iter().find(fits).map(|&(work, _)| work)
    }

    /// The lines that start the blocks around a line, from the innermost out, going by their indents.
    fn blocks_around(&self, number: usize) -> impl Iterator<Item = &str> {
        let mut depth = self.line(number).map_or(0, indent);
        let above = self.lines.iter().take(number).rev().map(String::as_str);
        above.filter(|it| !["", "{"].contains(&it.trim())).filter(move |line| {
            let encloses = indent(line) < depth;
            depth = depth.min(indent(line));
            encloses
        })
    }

    pub(crate) fn is_in_loop(&self, number: usize) -> bool {
        !self.line(number).is_some_and(starts_loop) && self.blocks_around(number).any(starts_loop)
    }

    /// Whether a line is part of a type's declaration, where a compiler puts the code that it derives.
    pub(super) fn declares_type(&self, number: usize) -> bool {
        let declares = |line: &str| {
            let mut words = line.split_whitespace().skip_while(|word| word.starts_with("pub"));
            let is_type = |word| ["struct", "enum", "class"].contains(&word);
            // In C, a variable's declaration may start in the same way.
            let is_variable = line.contains('=');
            words
                .next()
                .is_some_and(|it| it.starts_with("#[derive") || (is_type(it) && !is_variable))
        };
        // Only in Rust can the block of a type hold nothing but fields.
        let block = self.blocks_around(number).next().filter(|_| self.name.ends_with(".rs"));
        self.line(number).into_iter().chain(block).any(declares)
    }
}
