//! Running a solver under a profiler, until there are enough samples.

use super::runtime::Language;
use super::settings::Settings;
use super::timer::Timer;
use crate::samples::{HotLines, Samples, Tally};
use crate::text::plural;
use crate::timing::median;

/// With so many samples, a share is known to about three in a hundred.
const ENOUGH: u64 = 1000;

/// Fewer samples than this are no evidence.
const TOO_FEW: u64 = 50;

/// A profiler is started for about this many seconds of runs, or for the longer time if a launcher
/// takes most of them.
const SPELL: [f64; 2] = [0.3, 1.0];

/// The samples of some runs on one kind of input. There may be none.
#[derive(Default)]
pub(super) struct Sampled {
    pub samples: Samples,
    pub runs: usize,
    /// What sampling needs, if it could not be done.
    lack: Option<String>,
    /// The functions of an unknown language's interpreter say nothing about the solver.
    is_telling: bool,
}

impl Sampled {
    /// Takes inputs from an endless series. A run on one takes about `each` seconds.
    pub fn new(
        timer: &mut impl Timer,
        settings: &Settings,
        each: f64,
        mut inputs: impl Iterator<Item = String>,
    ) -> Self {
        let (mut all, end) = (Self::default(), (timer.left() - settings.sampling_seconds).max(0.0));
        let at_once =
            (SPELL[usize::from(settings.launcher.is_some())] / each).clamp(1.0, 200.0) as usize;
        for spell in 1.. {
            match timer.sample(&Vec::from_iter(inputs.by_ref().take(at_once)), each) {
                Some(Ok(samples)) => all.samples.merge(samples),
                failure => {
                    all.lack = failure.and_then(Result::err).filter(|_| all.runs == 0);
                    break;
                }
            }
            all.runs += at_once;
            let tally = all.samples.tally();
            all.is_telling = settings.language == Language::Compiled || !tally.places().is_empty();
            // A profiler may miss a whole process, so with no samples there are more tries.
            if tally.count() >= ENOUGH || (timer.left() < end && (tally.count() > 0 || spell >= 3))
            {
                break;
            }
        }
        all
    }

    /// The samples as evidence, which is empty if they are none.
    pub fn tally(&self) -> Tally<'_> {
        let tally = self.samples.tally();
        let is_evidence = self.is_telling && tally.count() >= TOO_FEW;
        tally.only(|_| is_evidence)
    }

    /// Some seconds of all the runs, for one run.
    pub fn each(&self, seconds: f64) -> f64 {
        seconds / self.runs.max(1) as f64
    }

    /// `input` is a noun, and `detail` follows it. `None` for a solver that cannot be sampled.
    pub fn hot_lines(&self, input: &str, detail: &str) -> Option<HotLines> {
        let found = || self.samples.hot_lines(plural(self.runs, input) + detail);
        self.lack.clone().map(HotLines::lacking).or_else(|| (self.runs > 0).then(found))
    }
}

/// The user's own input under a profiler, with the median seconds of a run on it.
pub(super) fn of_own_input(
    timer: &mut impl Timer,
    settings: &Settings,
    text: &str,
) -> Option<(f64, Sampled)> {
    let (end, mut times) = (timer.left() - settings.sampling_seconds / 2.0, Vec::new());
    while times.is_empty() || (times.len() < 25 && timer.left() > end) {
        timer.restart();
        times.push(timer.solver(text, &settings.parts)?);
    }
    let seconds = median(&mut times)?;
    // It cannot be made longer, so it gets more time.
    let settings =
        Settings { sampling_seconds: 2.0 * settings.sampling_seconds, ..settings.clone() };
    Some((seconds, Sampled::new(timer, &settings, seconds, std::iter::repeat(text.into()))))
}
