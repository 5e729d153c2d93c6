//! The times of one round, and the costs of a state that follow from them.

/// A burrow, with the states that each of our searches expands.
#[derive(Clone)]
pub(super) struct Counted {
    pub text: String,
    pub naive: f64,
    pub astar: f64,
}

/// One run on each of three burrows.
pub(super) struct Round {
    pub burrows: [Counted; 3],
    pub seconds: [f64; 3],
    pub parts: Option<[f64; 2]>,
}

impl Round {
    pub fn whole(&self) -> f64 {
        self.seconds.iter().sum::<f64>() / 3.0
    }

    pub fn mean(&self, states: fn(&Counted) -> f64) -> f64 {
        self.burrows.iter().map(states).sum::<f64>() / 3.0
    }

    /// The seconds for each state of `naive`, and for each of `astar`.
    pub fn per_state(&self) -> (f64, f64) {
        let [(n1, a1, t1), (n2, a2, t2)] = [1, 2].map(|at| {
            let (this, before) = (&self.burrows[at], &self.burrows[at - 1]);
            (
                this.naive - before.naive,
                this.astar - before.astar,
                self.seconds[at] - self.seconds[at - 1],
            )
        });
        let determinant = n1 * a2 - n2 * a1;
        ((t1 * a2 - t2 * a1) / determinant, (n1 * t2 - n2 * t1) / determinant)
    }
}
