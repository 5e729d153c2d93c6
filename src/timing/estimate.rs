//! A figure that was measured in several rounds.

/// The median of some rounds, and a range around it. From 8 rounds on, the true median lies in
/// the range 99 times of 100.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct Estimate {
    /// The median.
    pub value: f64,
    /// The bottom of the range. With up to 13 rounds it is the least of them.
    pub low: f64,
    /// The top of the range.
    pub high: f64,
}

/// Sorts some figures, and gives the middle one.
pub(crate) fn median(figures: &mut [f64]) -> Option<f64> {
    figures.sort_by(f64::total_cmp);
    let last = figures.len().checked_sub(1)?;
    Some(f64::midpoint(figures[last / 2], figures[last.div_ceil(2)]))
}

impl Estimate {
    /// `None` with fewer than two figures, since one says nothing of the noise.
    pub(crate) fn of(rounds: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut rounds: Vec<_> = rounds.into_iter().filter(|figure| figure.is_finite()).collect();
        let value = median(&mut rounds)?;
        let last = rounds.len().checked_sub(1).filter(|&last| last > 0)?;
        // Each round falls below the true median as a coin falls heads, whatever the noise is like.
        // So many rounds from each end leave it outside once in a hundred times.
        let count = rounds.len() as f64;
        let outer = (count / 2.0 - 1.29 * count.sqrt() - 1.0).max(0.0) as usize;
        Some(Self { value, low: rounds[outer], high: rounds[last - outer] })
    }

    /// The estimate of a figure that each round has, or may have.
    pub(crate) fn over<R>(rounds: &[R], figure: impl Fn(&R) -> Option<f64>) -> Option<Self> {
        Self::of(rounds.iter().filter_map(figure))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_rounds_keep_their_extremes_and_many_lose_them() {
        assert_eq!(Estimate::of([1.0, f64::NAN]), None);
        assert_eq!(Estimate::of([4.0, 1.0]), Some(Estimate { value: 2.5, low: 1.0, high: 4.0 }));
        assert_eq!(Estimate::of((1..=13).map(f64::from)).unwrap().low, 1.0);
        let many = Estimate::of((1..=101).map(f64::from));
        assert_eq!(many, Some(Estimate { value: 51.0, low: 37.0, high: 65.0 }));
    }
}
