//! Checking a batch against earlier results.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use super::format::Record;
use crate::output::text;
use crate::status::Failure;
use amphibox::Part;

/// The earlier results that no input has matched yet, by name. A name may come more than once.
pub struct Expected(BTreeMap<String, VecDeque<Record>>);

impl Expected {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let failure = |cause: &dyn std::fmt::Display| {
            Failure::Usage(format!("--expect {}: {cause}", text::path(path)))
        };
        let reader = text::open(path).and_then(text::decoded).map_err(|error| failure(&error))?;
        let mut records = BTreeMap::<_, VecDeque<_>>::new();
        for record in serde_json::Deserializer::from_reader(reader).into_iter::<Record>() {
            let record = record.map_err(|error| {
                failure(&format!("not the output of `solve --format jsonl`: {error}"))
            })?;
            if record.input.is_empty() {
                return Err(failure(
                    &"a record has no `input`; expected the output of `solve --format jsonl`",
                ));
            }
            records.entry(record.input.clone()).or_default().push_back(record);
        }
        Ok(Self(records))
    }

    /// What is wrong with a result, if anything.
    pub fn check(&mut self, found: &Record, parts: &[Part]) -> Option<String> {
        let Some(expected) = self.0.get_mut(&found.input).and_then(VecDeque::pop_front) else {
            return Some(format!("missing: {} has no earlier result", found.input));
        };
        let show = |record: &Record, part| match record.part(part) {
            Some((Some(number), _)) => number.to_string(),
            Some((None, reason)) => reason.unwrap_or("null").into(),
            None if record.is_refusal() => "refused".into(),
            None => "absent".into(),
        };
        let same = |part| match (expected.part(part), found.part(part)) {
            // A `null` with no reason matches either reason.
            (Some((None, None)), Some((None, _))) => true,
            (before, now) => before == now,
        };
        let changed = parts.iter().filter(|&&part| !same(part));
        let changes: Vec<_> = changed
            .map(|&part| format!("{part} was {}, is {}", show(&expected, part), show(found, part)))
            .collect();
        (!changes.is_empty()).then(|| format!("changed: {}: {}", found.input, changes.join("; ")))
    }

    /// A complaint for each earlier result whose input did not come.
    pub fn unmatched(self) -> impl Iterator<Item = String> {
        self.0
            .into_values()
            .flatten()
            .map(|record| format!("missing: {} is not in this batch", record.input))
    }
}
