//! The commands that start a solver.

use std::ops::Deref;
use std::str::FromStr;

use amphibox::Part;
use serde::Deserialize;

/// A command, split into words as a shell would, but never given to one. It is not empty.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Words {
    line: String,
    words: Vec<String>,
}

/// On Windows a backslash separates folders, and escapes nothing.
fn split(line: &str, windows: bool) -> Result<Vec<String>, shell_words::ParseError> {
    if !windows {
        return shell_words::split(line);
    }
    let words = shell_words::split(&line.replace('\\', "\0"))?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl FromStr for Words {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let words = split(line, cfg!(windows)).map_err(|error| error.to_string())?;
        if words.is_empty() {
            Err("the command is empty".into())
        } else {
            Ok(Self { line: line.into(), words })
        }
    }
}

impl Words {
    /// The command as it was typed.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// The same with the input's path as a last argument.
    pub fn with_path(&self) -> Self {
        Self {
            line: format!("{} {{}}", self.line),
            words: [&self.words[..], &["{}".into()]].concat(),
        }
    }

    /// Whether it has a place for the input's path.
    pub fn takes_path(&self) -> bool {
        self.iter().any(|word| word.contains("{}"))
    }

    /// Whether it has a word that only a shell would understand.
    pub fn needs_shell(&self) -> bool {
        self.iter().any(|word| ["<", ">", "|", "&&", ";", "cd"].contains(&word.as_str()))
    }
}

impl TryFrom<String> for Words {
    type Error = String;

    fn try_from(line: String) -> Result<Self, String> {
        line.parse()
    }
}

impl Deref for Words {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.words
    }
}

#[derive(Clone)]
pub enum Commands {
    Whole(Words),
    /// One for each part that it solves, in order.
    ByPart(Vec<(Part, Words)>),
}

impl Commands {
    /// Each command, with its part if it is for one.
    pub fn by_part(&self) -> impl Iterator<Item = (Option<Part>, &Words)> {
        let (whole, parts) = match self {
            Self::Whole(words) => (Some(words), &[][..]),
            Self::ByPart(parts) => (None, &parts[..]),
        };
        let parts = parts.iter().map(|(part, words)| (Some(*part), words));
        whole.map(|words| (None, words)).into_iter().chain(parts)
    }

    pub fn all(&self) -> impl Iterator<Item = &Words> {
        self.by_part().map(|(_, words)| words)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let words = split(r#"C:\bin\py.exe "my days\15.py" \\host\a\ {}"#, true).unwrap();
        assert_eq!(words, [r"C:\bin\py.exe", r"my days\15.py", r"\\host\a\", "{}"]);
        assert_eq!(split(r"a\ b c", false).unwrap(), ["a b", "c"]);
    }
}
