//! Telling what a solver is written in and whether it is built, from its command.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use amphibox::internal::Language;

use super::entry::SolverEntry;

/// The language that a program's name or a source's ending stands for.
fn named_by(word: &str) -> Option<Language> {
    let path = Path::new(word);
    let (name, ending) = (path.file_stem()?.to_str()?, path.extension().and_then(|it| it.to_str()));
    match (name.trim_end_matches(char::is_numeric), ending) {
        ("python" | "pypy" | "py" | "uv", _) | (_, Some("py")) => Some(Language::Python),
        ("node" | "nodejs" | "bun" | "deno", _) | (_, Some("js" | "mjs" | "cjs" | "ts")) => {
            Some(Language::Javascript)
        }
        ("cargo" | "go", None | Some("exe")) => Some(Language::Compiled),
        _ => None,
    }
}

/// The programs that build a solver before they run it.
pub(super) const BUILDERS: &str = "cargo rustc go gcc g++ cc c++ clang clang++ make cmake javac kotlinc mvn \
    gradle gradlew sbt dotnet zig nim ghc runghc stack cabal swift crystal tsc ts-node tsx";

impl SolverEntry {
    /// The compiler or build tool that a command starts, if any.
    pub fn builder(&self) -> Option<&'static str> {
        let words = self.commands.all().flat_map(|words| words.iter());
        words.flat_map(|word| word.split([' ', ';', '&'])).map(Path::new).find_map(|word| {
            let is_named = |name: &&str| word.file_name().is_some_and(|it| it == *name);
            let is_java = word.extension().is_some_and(|it| it == "java");
            BUILDERS.split_whitespace().find(is_named).or(is_java.then_some("javac"))
        })
    }

    /// A program that is found on the `PATH` may be any language's interpreter. So only one that is
    /// named by a path is taken as compiled, and only if no file follows it that it could run.
    pub fn language(&self) -> Language {
        let Some(words) = self.commands.all().next() else { return Language::Unknown };
        let by_content = || {
            let mut start = Vec::new();
            let program = File::open(self.folder.join(&words[0])).ok()?;
            program.take(256).read_to_end(&mut start).ok()?;
            let text = String::from_utf8_lossy(&start);
            if let Some(line) = text.lines().next()?.strip_prefix("#!") {
                return line.split_whitespace().find_map(named_by);
            }
            let runs_a_file = words[1..].iter().any(|word| self.folder.join(word).is_file());
            (start.contains(&0) && !runs_a_file).then_some(Language::Compiled)
        };
        let mut all = words.iter().flat_map(|word| word.split_whitespace());
        all.find_map(named_by).or_else(by_content).unwrap_or(Language::Unknown)
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, FromArgMatches};

    use super::super::flags::SolverFlags;
    use super::*;

    #[test]
    fn a_language_is_told_from_names_and_then_from_the_program() {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in [
            ("day15", "\x7fELF\0"),
            ("script", "#!/usr/bin/env python3\n"),
            ("run", "#!/bin/sh\n"),
            ("day15.rb", ""),
        ] {
            std::fs::write(folder.path().join(name), content).unwrap();
        }
        let command = SolverFlags::augment_args(clap::Command::new("profile"));
        let matches = command.group(clap::ArgGroup::new("outside")).get_matches_from(["profile"]);
        let mut flags = SolverFlags::from_arg_matches(&matches).unwrap();
        (flags.folder, flags.unconfined) = (Some(folder.path().into()), true);
        for (line, language) in [
            ("/usr/bin/python3.11 -m aoc", Language::Python),
            ("sh -c 'cd src && node day15'", Language::Javascript),
            ("./script", Language::Python),
            ("cargo run --release", Language::Compiled),
            ("./day15 {}", Language::Compiled),
            ("./day15 day15.rb", Language::Unknown),
            ("./run", Language::Unknown),
            ("ruby day15.rb", Language::Unknown),
        ] {
            let Ok(entry) = flags.entry(&line.parse().unwrap(), false, None) else { panic!() };
            assert_eq!(entry.language(), language, "{line}");
        }
    }
}
