//! A short name for some inputs, to tell whether two runs had the same.

use std::hash::Hasher;

use fnv::FnvHasher;

use crate::check::Task;

/// FNV-1a over each task's text and the parts that it asks for. It is stored, so it may not change.
pub(super) fn of(tasks: &[Task]) -> String {
    let mut hash = FnvHasher::default();
    for task in tasks {
        hash.write(task.text.as_bytes());
        // No text holds these bytes, so they also mark where one ends.
        task.answers.iter().for_each(|(part, _)| hash.write_u8(0xf8 + part.number() as u8));
    }
    format!("{:016x}", hash.finish())
}
