//! Finding the line of standard error that says why a solver died.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::output::text;

/// How run-times word a cause, the surest first. Each has the cause as its whole match.
static CAUSES: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        // Rust, with the message on the next line; C++; Go; C's `assert`.
        r"panicked at .*(\n.*)?|what\(\):.*|(?m:^(panic|fatal error): .*)|Assertion .* failed.*",
        // Python, JavaScript, Java and C#; Ruby.
        r#"(?m)^(Exception in thread ".*" |Caused by: |Unhandled exception\. |Uncaught )?[\w.$]*(Error|Exception)\b.*|^.*\(\w+Error\)$"#,
        r"(?im)^\S.*\b(error|fatal|exception|overflow(ed)?|cannot|can't|could not|no such|not found)\b.*|^(error|fatal)\b.*",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});

/// One line in quotes, cut to a length that can be read.
pub fn clipped(line: &str) -> String {
    const LONGEST: usize = 240;
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let start: String = line.chars().take(LONGEST).collect();
    format!("`{}{}`", text::printable(&start), if start.len() < line.len() { "..." } else { "" })
}

/// The cause in quotes: the last line that is worded like one, or else just the last line.
pub fn in_errors(errors: &str) -> Option<String> {
    let errors = console::strip_ansi_codes(errors).replace('\r', "");
    let worded = CAUSES.iter().find_map(|cause| cause.find_iter(&errors).last());
    worded.map(|found| found.as_str()).or(errors.trim().lines().last()).map(clipped)
}

/// Whether a cause says that a file is not there.
pub fn is_missing_file(cause: &str) -> bool {
    let cause = cause.to_lowercase().replace(' ', "");
    let wordings = ["nosuchfile", "filenotfound", "cannotopen", "couldnotopen", "cannotfindthe"];
    wordings.iter().any(|words| cause.contains(words))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_found_as_each_language_prints_it() {
        for (errors, cause) in [
            (
                "\nthread 'main' (7) panicked at src/main.rs:4:9:\nindex out of bounds\nnote: run with `RUST_BACKTRACE=1`\n",
                "panicked at src/main.rs:4:9: index out of bounds",
            ),
            (
                "Traceback (most recent call last):\n  File \"a.py\", line 2\n    raise KeyError(3)\nKeyError: 3\n",
                "KeyError: 3",
            ),
            (
                "/a.js:3\n  throw new TypeError(x)\n  ^\n\nTypeError: no row\n    at f (/a.js:3:9)\n\nNode.js v20.1.0\n",
                "TypeError: no row",
            ),
            (
                "Exception in thread \"main\" java.lang.NullPointerException: row\r\n\tat A.main(A.java:5)\r\n",
                "Exception in thread \"main\" java.lang.NullPointerException: row",
            ),
            (
                "panic: runtime error: index out of range\n\ngoroutine 1 [running]:\nmain.main()\nexit status 2\n",
                "panic: runtime error: index out of range",
            ),
            (
                "terminate called after throwing an instance of 'std::out_of_range'\n  what():  map::at\n",
                "what(): map::at",
            ),
            (
                "a.rb:2:in `f': no row (KeyError)\n\tfrom a.rb:5\n",
                "a.rb:2:in `f': no row (KeyError)",
            ),
            ("a: cannot open input.txt\nusage: a FILE\n", "a: cannot open input.txt"),
            ("first\n\x1b[31mlast\x1b[0m\n\n", "last"),
        ] {
            assert_eq!(in_errors(errors), Some(format!("`{cause}`")));
        }
        assert_eq!(in_errors(" \n"), None);
    }
}
