//! Sampling a user's solver with its language's own profiler.

mod debug_info;
mod node;
mod perf;
mod py_spy;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use amphibox::internal::{Language, Samples};

use super::solver::Outside;
use crate::own_source;

impl Outside {
    /// Solves some inputs, of about so many seconds each, under a profiler. An error says what
    /// that needs.
    pub(super) fn sample(&mut self, inputs: &[String], each: f64) -> Result<Samples, String> {
        let folder = self.tool_folder().map_err(|error| error.to_string())?;
        let mut samples = match self.entry().language() {
            Language::Python => py_spy::sample(self, inputs, folder.path()),
            Language::Javascript => node::sample(self, inputs, folder.path()),
            _ => perf::sample(self, inputs, each, folder.path()),
        }?;
        own_source::add_to(&mut samples, &self.entry().folder, |file| self.real_path(file));
        if samples.count() == 0 {
            samples.remedy = "the profiler took no samples";
        }
        Ok(samples)
    }

    /// The user's own file that a profiler names.
    fn real_path(&self, file: &str) -> PathBuf {
        self.entry().folder.join(self.copy.as_if_real(file))
    }

    /// Runs each command on each input as `wrap` has it started, and gives the files that were
    /// written to a folder. A profiler prints numbers of its own, so the answers mean nothing here.
    fn files_of_runs(
        &mut self,
        inputs: &[String],
        folder: &Path,
        wrap: impl Fn(&mut Self),
    ) -> Vec<Vec<u8>> {
        let (parts, slowest, mut files) = (self.setup.parts(), self.slowest, Vec::new());
        let at_once = if self.entry().is_whole() { 2 } else { 1 };
        for (input, parts) in
            inputs.iter().flat_map(|it| parts.chunks(at_once).map(move |parts| (it, parts)))
        {
            wrap(self);
            let _ = self.solve(input, parts);
            self.run_under(Vec::new());
            for file in super::disk::entries(folder).filter(|it| it.is_file()) {
                files.extend(fs::read(&file));
                let _ = fs::remove_file(file);
            }
        }
        self.slowest = slowest;
        files
    }
}

/// The words of a line, and then a path.
fn words(line: &str, path: &Path) -> Vec<OsString> {
    line.split(' ').map(Into::into).chain([path.into()]).collect()
}
