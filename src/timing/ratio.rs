//! Ratios of times, and how far they can be trusted.

/// A ratio of mean times.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "StoredRatio", into = "StoredRatio"))]
#[non_exhaustive]
pub struct Ratio {
    /// The best estimate.
    pub value: f64,
    /// The 99% interval, unless there were too few rounds for one.
    pub interval: Option<(f64, f64)>,
}

#[cfg(feature = "serde")]
#[derive(Serialize, Deserialize)]
struct StoredRatio {
    value: f64,
    low: Option<f64>,
    high: Option<f64>,
    rough: bool,
}

#[cfg(feature = "serde")]
impl From<Ratio> for StoredRatio {
    fn from(ratio: Ratio) -> Self {
        let (low, high) = ratio.interval.unzip();
        Self { value: ratio.value, low, high, rough: ratio.is_rough() }
    }
}

#[cfg(feature = "serde")]
impl From<StoredRatio> for Ratio {
    fn from(stored: StoredRatio) -> Self {
        Self::new(stored.value, stored.low.zip(stored.high))
    }
}

/// A contender's rounds in an earlier run and in this one.
type TwoRuns<'a> = [&'a [Option<f64>]; 2];

/// The mean of the rounds that have a time, but for one that may be left out.
pub(crate) fn mean(rounds: &[Option<f64>], without: Option<usize>) -> Option<f64> {
    let kept = rounds.iter().enumerate().filter(|&(round, _)| Some(round) != without);
    let times = kept.filter_map(|(_, time)| *time);
    let (sum, count) = times.fold((0.0, 0.0), |(sum, count), time| (sum + time, count + 1.0));
    (sum > 0.0).then(|| sum / count)
}

/// The two-sided 99% point of Student's t. Past the table, the last entry errs on the wide side.
fn student_99(freedom: usize) -> f64 {
    const POINTS: [f64; 20] = [
        63.66, 9.92, 5.84, 4.60, 4.03, 3.71, 3.50, 3.36, 3.25, 3.17, 3.11, 3.05, 3.01, 2.98, 2.95,
        2.92, 2.90, 2.88, 2.86, 2.85,
    ];
    POINTS[freedom.clamp(1, POINTS.len()) - 1]
}

/// As in `12.3×`.
impl std::fmt::Display for Ratio {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}×", crate::text::rate(self.value))
    }
}

impl Ratio {
    /// A ratio from figures that were stored.
    #[doc(hidden)]
    pub fn new(value: f64, interval: Option<(f64, f64)>) -> Self {
        Self { value, interval }
    }

    /// The product of some mean times over the product of others, each given as its
    /// [rounds](super::Timing::rounds). `None` if one has no time at all.
    ///
    /// The interval is the jackknife's: the ratio is taken again without each round in turn, so
    /// whatever the times of one round have in common cancels.
    pub(crate) fn of(above: &[&[Option<f64>]], below: &[&[Option<f64>]]) -> Option<Self> {
        let log_ratio = |without: Option<usize>| {
            let log_product = |series: &[&[Option<f64>]]| -> Option<f64> {
                series.iter().map(|rounds| mean(rounds, without).map(f64::ln)).sum()
            };
            Some(log_product(above)? - log_product(below)?)
        };
        let all = || above.iter().chain(below);
        let rounds = all().map(|rounds| rounds.len()).max()?;
        let fewest = all().map(|rounds| rounds.iter().flatten().count()).min()?;
        Self::by_jackknife(log_ratio, rounds, fewest)
    }

    /// A solver's time now over its time then, divided by the same ratio for an engine that was
    /// timed beside it in both runs. The engine's ratio is first raised to a power, which is the
    /// share of the machine's drift that the solver is taken to have.
    pub(crate) fn change(solver: TwoRuns, engine: Option<(TwoRuns, f64)>) -> Option<Self> {
        let terms = || [(solver, -1.0)].into_iter().chain(engine);
        // With the same seed, a round had the same inputs in both runs, so their costs cancel.
        let is_shared = |&round: &usize| {
            terms().flat_map(|(runs, _)| runs).all(|run| matches!(run.get(round), Some(Some(_))))
        };
        let shared: Vec<_> = (0..solver[1].len()).filter(is_shared).collect();
        let kept = |run: &[Option<f64>]| shared.iter().map(|&round| run[round]).collect::<Vec<_>>();
        let terms: Vec<_> = terms().map(|(runs, share)| (runs.map(kept), share)).collect();
        let log_ratio = |without: Option<usize>| {
            let term = |([then, now], share): &([Vec<_>; 2], f64)| {
                Some(share * (mean(then, without)? / mean(now, without)?).ln())
            };
            terms.iter().map(term).sum()
        };
        Self::by_jackknife(log_ratio, shared.len(), shared.len())
    }

    /// From the logarithm of a ratio, taken without one of some rounds, or with them all. The
    /// least well measured time in it rests on `fewest` of them.
    fn by_jackknife(
        log_ratio: impl Fn(Option<usize>) -> Option<f64>,
        rounds: usize,
        fewest: usize,
    ) -> Option<Self> {
        let centre = log_ratio(None)?;
        let again: Option<Vec<f64>> = (0..rounds).map(|round| log_ratio(Some(round))).collect();
        let interval = again.map(|again| {
            let count = again.len() as f64;
            let middle = again.iter().sum::<f64>() / count;
            let squares: f64 = again.iter().map(|value| (value - middle).powi(2)).sum();
            let margin = student_99(fewest - 1) * (squares * (count - 1.0) / count).sqrt();
            ((centre - margin).exp(), (centre + margin).exp())
        });
        Some(Self { value: centre.exp(), interval })
    }

    /// This ratio over one that was measured apart from it.
    #[must_use]
    pub(crate) fn over(self, other: Self) -> Self {
        let value = self.value / other.value;
        let interval = self.interval.zip(other.interval).map(|(ours, theirs)| {
            let down = (self.value / ours.0).ln().hypot((theirs.1 / other.value).ln());
            let up = (ours.1 / self.value).ln().hypot((other.value / theirs.0).ln());
            (value / down.exp(), value * up.exp())
        });
        Self { value, interval }
    }

    /// Whether it is above a threshold, and above 1 by more than the noise.
    pub(crate) fn exceeds(self, threshold: f64) -> bool {
        self.value > threshold && self.interval.is_some_and(|(low, _)| low > 1.0)
    }

    /// Whether the interval is too wide to use: there is none, or its top is over twice its bottom.
    #[doc(hidden)]
    pub fn is_rough(self) -> bool {
        self.interval.is_none_or(|(low, high)| high > 2.0 * low)
    }

    /// This ratio to a power that is not negative.
    pub(crate) fn powf(self, power: f64) -> Self {
        let interval = self.interval.map(|(low, high)| (low.powf(power), high.powf(power)));
        Self { value: self.value.powf(power), interval }
    }

    /// The same estimate, with an interval that leaves as much room around another one too.
    pub(super) fn stretched_to(self, other: f64) -> Self {
        let shift = other / self.value;
        let interval =
            self.interval.map(|(low, high)| (low * shift.min(1.0), high * shift.max(1.0)));
        Self { interval, ..self }
    }
}
