//! How a contender has changed since an earlier run, and whether that is a regression.
//!
//! Two runs differ in the machine too. An engine that is timed in both shows that drift, but not
//! how much of it a solver shares: a busy machine does not slow all code alike. Suppose that the
//! engine takes 20% less time than before, and the solver as long as before. The solver may be
//! unchanged and not feel the drift, or 25% slower and feel all of it. The times are the same, so
//! no fit can tell. The change is therefore taken for the least and the most that a solver may
//! share, and a verdict must hold for both.

use crate::compare::measurement::{GateVerdict, Slowdown};
use crate::timing::Ratio;

/// The least and the most of an engine's change that a solver is taken to share, as exponents.
const SHARES: [f64; 2] = [0.0, 1.5];

/// A contender's cost now over its cost then.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    /// The estimate is for a contender that shares just the engine's change. The interval takes in
    /// every share.
    pub ratio: Ratio,
    /// The lowest and the highest estimate over the shares.
    estimates: (f64, f64),
}

impl Change {
    /// A change with no drift to take out.
    pub fn plain(ratio: Ratio) -> Self {
        Self { ratio, estimates: (ratio.value, ratio.value) }
    }

    /// From a function that gives the change after some share of the engine's is taken out.
    pub fn under_drift(after: impl Fn(f64) -> Option<Ratio>) -> Option<Self> {
        let (least, most) = (after(SHARES[0])?, after(SHARES[1])?);
        let intervals = least.interval.zip(most.interval);
        let interval = intervals.map(|(one, other)| (one.0.min(other.0), one.1.max(other.1)));
        Some(Self {
            ratio: Ratio::new(after(1.0)?.value, interval),
            estimates: (least.value.min(most.value), least.value.max(most.value)),
        })
    }

    /// Between no change and twice the threshold, noise may tip the verdict either way. Without
    /// that room, a slowdown near the threshold could never be decided.
    pub fn verdict(self, threshold: f64) -> GateVerdict {
        let Ratio { value, interval } = self.ratio;
        let twice = 2.0 * threshold - 1.0;
        if Ratio::new(self.estimates.0, interval).exceeds(threshold) {
            GateVerdict::Slower
        } else if value <= threshold && interval.is_some_and(|(_, high)| high <= twice) {
            GateVerdict::NotSlower
        } else {
            GateVerdict::Undecided
        }
    }

    /// Whether the drift accounts for more of the interval than the noise does.
    pub fn is_mostly_drift(self) -> bool {
        let drift = self.estimates.1 / self.estimates.0;
        self.ratio.interval.is_some_and(|(low, high)| drift * drift > high / low)
    }

    pub fn slowdown(self, cancelled_by: Option<String>, threshold: f64) -> Slowdown {
        Slowdown { ratio: self.ratio, cancelled_by, verdict: Some(self.verdict(threshold)) }
    }

    /// As in `+2.0% on the baseline (-1.0% to +5.1%)`.
    pub fn in_words(self) -> String {
        // Adding zero turns a rounded -0.0 into 0.0.
        let percent = |it: f64| format!("{:+.1}%", (1000.0 * (it - 1.0)).round() / 10.0 + 0.0);
        let ends = |(low, high)| format!("{} to {}", percent(low), percent(high));
        let interval = self.ratio.interval.map_or("no interval".into(), ends);
        format!("{} on the baseline ({interval})", percent(self.ratio.value))
    }
}
