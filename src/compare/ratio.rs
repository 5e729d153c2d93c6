//! Ratios of times, and how far they can be trusted.

/// A ratio of mean times.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ratio {
    /// The best estimate.
    pub value: f64,
    /// The 99% interval, unless there were too few rounds for one.
    pub interval: Option<(f64, f64)>,
}

/// The mean of the rounds that have a time, but for one that may be left out.
pub(super) fn mean(rounds: &[Option<f64>], without: Option<usize>) -> Option<f64> {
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

/// Fits a line to the logarithms of an engine's change and a solver's in each round, and reads off
/// the solver's where the engine has none. Beyond the points, the line goes on with slope 1.
fn change_without_drift(points: &[(f64, f64)]) -> f64 {
    let average = |term: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(engine, solver)| term(engine, solver)).sum::<f64>()
            / points.len() as f64
    };
    let (drift, change) = (average(&|engine, _| engine), average(&|_, solver| solver));
    let variance = average(&|engine, _| (engine - drift).powi(2));
    let covariance = average(&|engine, solver| (engine - drift) * (solver - change));
    // A slope outside these bounds can only be noise.
    let slope = if variance > 0.0 { (covariance / variance).clamp(0.0, 1.5) } else { 1.0 };
    let [least, most] =
        [f64::min, f64::max].map(|pick| points.iter().map(|point| point.0).fold(drift, pick));
    let nearest = 0f64.max(least).min(most);
    change + slope * (nearest - drift) - nearest
}

impl Ratio {
    /// A ratio from figures that were stored.
    pub fn new(value: f64, interval: Option<(f64, f64)>) -> Self {
        Self { value, interval }
    }

    /// The product of some mean times over the product of others, each given as its
    /// [rounds](super::Timing::rounds). `None` if one has no time at all.
    ///
    /// The interval is the jackknife's: the ratio is taken again without each round in turn, so
    /// whatever the times of one round have in common cancels.
    pub fn of(above: &[&[Option<f64>]], below: &[&[Option<f64>]]) -> Option<Self> {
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

    /// A solver's time now over its time then, for a regression gate. An engine that was timed
    /// beside it in both runs cancels the machine's drift. Each is given as its
    /// [rounds](super::Timing::rounds) then and now.
    ///
    /// A busy machine does not slow all code alike, so the rounds are used to see how much of the
    /// engine's change the solver shares. Of a drift beyond any that they show, it shares all.
    ///
    /// ```
    /// use amphibox::compare::Ratio;
    ///
    /// let rounds = |times: [f64; 4]| times.map(Some);
    /// let solver = [&rounds([8.0, 8.1, 7.9, 8.0])[..], &rounds([20.0, 20.1, 20.0, 19.9])];
    /// let slowdown = Ratio::slowdown(solver, [&rounds([1.0; 4]), &rounds([2.0; 4])]).unwrap();
    /// assert!((slowdown.value - 1.25).abs() < 1e-9 && slowdown.exceeds(1.1));
    /// ```
    pub fn slowdown(solver: [&[Option<f64>]; 2], engine: [&[Option<f64>]; 2]) -> Option<Self> {
        /// With fewer rounds, a line through them would be mostly noise.
        const ENOUGH: usize = 8;
        // With the same seed, a round had the same inputs in both runs, so their costs cancel.
        let change = |[then, now]: [&[Option<f64>]; 2], round: usize| {
            Some(((*now.get(round)?)? / (*then.get(round)?)?).ln())
        };
        let point = |round| change(engine, round).zip(change(solver, round));
        let points: Vec<_> = (0..solver[1].len()).filter_map(point).collect();
        if points.len() < ENOUGH {
            return Self::of(&[solver[1], engine[0]], &[solver[0], engine[1]]);
        }
        let log_ratio = |without: Option<usize>| {
            let mut kept = points.clone();
            without.map(|round| kept.remove(round));
            Some(change_without_drift(&kept))
        };
        Self::by_jackknife(log_ratio, points.len(), points.len() - 1)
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
    pub fn over(self, other: Self) -> Self {
        let value = self.value / other.value;
        let interval = self.interval.zip(other.interval).map(|(ours, theirs)| {
            let down = (self.value / ours.0).ln().hypot((theirs.1 / other.value).ln());
            let up = (ours.1 / self.value).ln().hypot((other.value / theirs.0).ln());
            (value / down.exp(), value * up.exp())
        });
        Self { value, interval }
    }

    /// Whether it is above a threshold, and above 1 by more than the noise.
    pub fn exceeds(self, threshold: f64) -> bool {
        self.value > threshold && self.interval.is_some_and(|(low, _)| low > 1.0)
    }

    /// Whether the interval is too wide to use: there is none, or its top is over twice its bottom.
    pub fn is_rough(self) -> bool {
        self.interval.is_none_or(|(low, high)| high > 2.0 * low)
    }

    /// The same estimate, with an interval that leaves as much room around another one too.
    pub(super) fn stretched_to(self, other: f64) -> Self {
        let shift = other / self.value;
        let interval =
            self.interval.map(|(low, high)| (low * shift.min(1.0), high * shift.max(1.0)));
        Self { interval, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solver_that_feels_half_of_a_slow_spell_is_corrected_by_half() {
        // In its slow rounds, the engine takes 1.69 times as long and the solver 1.3 times.
        let run = |slow_rounds: usize, usual: f64, factor: f64| -> Vec<_> {
            (0..24)
                .map(|round| Some(usual * if round < slow_rounds { factor } else { 1.0 }))
                .collect()
        };
        for (then, now, slowdown) in [(20, 2, 1.0), (2, 20, 1.25)] {
            let solver = [&run(then, 8.0, 1.3)[..], &run(now, 8.0 * slowdown, 1.3)];
            let ratio = Ratio::slowdown(solver, [&run(then, 1.0, 1.69), &run(now, 1.0, 1.69)]);
            assert!((ratio.unwrap().value - slowdown).abs() < 1e-9, "{ratio:?}");
        }
        // On another machine altogether, both are twice as slow.
        let ratio = Ratio::slowdown(
            [&run(0, 8.0, 1.0), &run(0, 16.0, 1.0)],
            [&run(0, 1.0, 1.0), &run(0, 2.0, 1.0)],
        );
        assert!((ratio.unwrap().value - 1.0).abs() < 1e-9);
    }
}
