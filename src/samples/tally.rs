//! Samples by line and by kind of work.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::{SourceFile, Work};
use crate::text::{count, printable, side_by_side};

/// The most hot lines in a report, and the least share that one has.
const HOT: (usize, f64) = (5, 0.02);

/// A file, and the number of a line in it.
type Line<'a> = (&'a SourceFile, usize);

/// The samples of one stack.
#[derive(Clone, Copy)]
pub(crate) struct Charge<'a> {
    pub line: Option<Line<'a>>,
    pub work: Option<Work>,
    /// Whether the line's function had called itself.
    pub is_recursive: bool,
    /// Whether it was in a call that an optimised build does not make.
    pub is_needless_call: bool,
    pub samples: u64,
}

impl<'a> Charge<'a> {
    /// What tells its line from the others.
    pub fn place(&self) -> Option<(&'a str, usize)> {
        self.line.map(|(file, number)| (&*file.name, number))
    }

    pub fn is(&self, kinds: &[Work]) -> bool {
        self.work.is_some_and(|work| kinds.contains(&work))
    }
}

pub(crate) struct Tally<'a> {
    pub charges: Vec<Charge<'a>>,
    /// The seconds that one sample stands for.
    pub interval: f64,
}

/// A line of the program's own, with the time of all that it calls in libraries.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct HotLine {
    /// The name of its file.
    pub file: String,
    /// Its number, counted from 1.
    pub line: usize,
    /// Its share of the samples.
    pub share: f64,
    /// The kinds of work that take at least a quarter of its time, the largest first.
    pub work: Vec<Work>,
    /// What it says.
    pub text: String,
}

/// The few lines that take the most time. They show themselves as a table.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct HotLines {
    /// The profiler and the inputs, in words.
    pub taken: String,
    /// The samples of which each line has a share.
    pub samples: u64,
    /// The hottest first.
    pub lines: Vec<HotLine>,
    /// Why there are no lines, and how to get them.
    pub remedy: Option<String>,
}

/// Sums some samples by a key, and gives the largest sums first.
fn ranked<K: Ord>(samples: impl Iterator<Item = (K, u64)>) -> Vec<(K, u64)> {
    let mut sums = BTreeMap::new();
    samples.for_each(|(key, samples)| *sums.entry(key).or_default() += samples);
    let mut sums = Vec::from_iter(sums);
    sums.sort_by_key(|&(_, samples)| Reverse(samples));
    sums
}

impl<'a> Tally<'a> {
    pub fn count(&self) -> u64 {
        self.charges.iter().map(|it| it.samples).sum()
    }

    pub fn seconds(&self) -> f64 {
        self.count() as f64 * self.interval
    }

    /// Those that pass a test.
    pub fn only(&self, test: impl Fn(&Charge<'a>) -> bool) -> Self {
        Self { charges: self.charges.iter().copied().filter(test).collect(), ..*self }
    }

    /// The share of those that pass a test.
    pub fn share(&self, test: impl Fn(&Charge<'a>) -> bool) -> f64 {
        self.only(test).count() as f64 / self.count().max(1) as f64
    }

    /// Each line with its samples, the hottest first.
    pub fn places(&self) -> Vec<((&'a str, usize), u64)> {
        ranked(self.charges.iter().filter_map(|it| Some((it.place()?, it.samples))))
    }

    pub(super) fn hottest(&self) -> Vec<HotLine> {
        let hot = |((file, line), samples): ((&str, usize), u64)| {
            let own = self.only(|it| it.place() == Some((file, line))).charges;
            let kinds = ranked(own.iter().filter_map(|it| Some((it.work?, it.samples))));
            Some(HotLine {
                file: file.into(),
                line,
                share: samples as f64 / self.count() as f64,
                work: kinds.iter().filter(|it| 4 * it.1 >= samples).map(|it| it.0).collect(),
                text: own.first()?.line?.0.line(line)?.trim().chars().take(200).collect(),
            })
        };
        let lines = self.places().into_iter().take(HOT.0).filter_map(hot).enumerate();
        lines.filter(|(rank, it)| *rank == 0 || it.share >= HOT.1).map(|(_, it)| it).collect()
    }
}

impl HotLines {
    /// There are none, for a reason.
    pub fn lacking(remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..Self::default() }
    }
}

impl fmt::Display for HotLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(remedy) = &self.remedy {
            return writeln!(f, "No hot lines: {}.", printable(remedy));
        }
        let column = |cell: fn(&HotLine) -> String| -> String {
            self.lines.iter().map(|it| format!("{}\n", printable(&cell(it)))).collect()
        };
        let columns = [
            column(|it| format!("{:5.1}%", 100.0 * it.share)),
            column(|it| format!("{}:{}", it.file, it.line)),
            column(|it| Vec::from_iter(it.work.iter().map(Work::to_string)).join(", ")),
            column(|it| it.text.replace('\t', " ")),
        ];
        let columns = Vec::from_iter(columns.iter().filter(|it| !it.trim().is_empty()));
        let (samples, taken) = (count(self.samples), printable(&self.taken));
        writeln!(f, "The hot lines, in {samples} samples {taken}:")?;
        for row in side_by_side(&columns).lines() {
            match row.char_indices().nth(96).filter(|_| row.chars().count() > 99) {
                Some((end, _)) => writeln!(f, " {}...", &row[..end])?,
                None => writeln!(f, " {row}")?,
            }
        }
        Ok(())
    }
}
