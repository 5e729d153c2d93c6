//! The kinds of work that a library does for a line, told by the names of its functions.

use std::fmt;

use super::Frame;

/// What a line spends its time on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Work {
    /// Loading modules.
    Importing,
    /// Writing output.
    Printing,
    /// Copying a collection.
    Copying,
    /// Making text of other values, or reading them from it.
    Text,
    /// Sorting a list.
    Sorting,
    /// Getting memory, and giving it back.
    Allocating,
    /// Adding to a heap or a queue, and taking from it.
    Queue,
    /// Working out a hash, or using a hash table.
    Hashing,
    /// Going through a list or a tree to find something.
    Searching,
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Importing => "importing",
            Self::Printing => "printing",
            Self::Copying => "copying",
            Self::Text => "handling text",
            Self::Sorting => "sorting",
            Self::Allocating => "allocating",
            Self::Queue => "the queue",
            Self::Hashing => "hashing",
            Self::Searching => "searching",
        })
    }
}

/// Pieces of the names of functions and files in the libraries of Rust, C, C++, Go, Python and Node.
/// The first row that fits names the work. So a copy includes the memory that it needs, but the
/// memory of a hash table is allocating, which a table that is used again does not need.
const LIBRARIES: [(Work, &[&str]); 10] = [
    (Work::Importing, &["importlib", "node:internal/modules"]),
    (Work::Printing, &["::_print", "printf", "ostream", "console/constructor"]),
    (
        Work::Copying,
        &[
            "Vec as core::clone",
            "String as core::clone",
            "Map as core::clone",
            "Set as core::clone",
            "::to_vec",
            "uninitialized_copy",
            "_M_copy",
            "_M_assign",
            "/copy.py",
            "structuredClone",
        ],
    ),
    (Work::Text, &["::fmt::", "to_string", "::from_str", "/json/"]),
    (Work::Sorting, &["slice::sort", "qsort", "_sort", "sort."]),
    (
        Work::Allocating,
        &[
            "malloc",
            "calloc",
            "realloc",
            "cfree",
            "_int_free",
            "__libc_free",
            "__rust_alloc",
            "__rust_dealloc",
            "__rdl_",
            "operator new",
            "operator delete",
            "finish_grow",
            "grow_one",
            "runtime.gc",
            "(garbage collector)",
        ],
    ),
    (Work::Queue, &["binary_heap", "vec_deque", "stl_heap", "stl_deque", "/queue.py", "heap."]),
    (Work::Hashing, &["hashbrown", "::hash::", "_Hashtable", "_Hash_bytes", "runtime.map"]),
    (Work::Searching, &["::contains", "::position", "::find", "__find_if", "btree", "_Rb_tree"]),
    (Work::Copying, &["memcpy", "memmove"]),
];

/// A function's name without the types in `Vec<T>`, which may name anything.
fn without_type_arguments(name: &str) -> String {
    let (mut kept, mut depth) = (String::new(), 0);
    for symbol in name.chars() {
        match symbol {
            '<' if depth > 0 || kept.ends_with(char::is_alphanumeric) => depth += 1,
            '>' if depth > 0 => depth -= 1,
            _ if depth == 0 => kept.push(symbol),
            _ => {}
        }
    }
    kept
}

impl Work {
    /// The work of some calls into libraries.
    pub(super) fn of_calls(frames: &[Frame]) -> Option<Self> {
        let name = |it: &Frame| format!("{} {}", without_type_arguments(&it.function), it.file);
        let names = Vec::from_iter(frames.iter().map(name));
        let fits =
            |pieces: &[&str]| pieces.iter().any(|it| names.iter().any(|name| name.contains(it)));
        LIBRARIES.iter().find(|(_, pieces)| fits(pieces)).map(|&(work, _)| work)
    }
}

/// Whether a function of Rust's or C++'s library is so small that an optimised build never calls it.
pub(super) fn is_always_inlined(frame: &Frame) -> bool {
    let name = without_type_arguments(&frame.function);
    let is_rust =
        ["core::", "alloc::"].iter().any(|it| name.trim_start_matches('<').starts_with(it));
    (is_rust && ["::deref", "::as_slice", "::len", "::as_ptr"].iter().any(|it| name.ends_with(it)))
        || [
            "::precondition_check",
            "<usize as core::slice::index",
            "core::cmp::impls",
            "core::ptr::non_null",
            "std::vector::operator[]",
            "std::vector::size",
            "__normal_iterator::",
            "std::forward",
        ]
        .iter()
        .any(|piece| name.contains(piece))
}
