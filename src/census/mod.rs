//! Every starting burrow of a depth, solved and summed up.

mod figures;
mod sample;

use rayon::prelude::*;

pub use self::figures::{Census, Extreme, Figures};
use self::sample::Shuffle;
use crate::burrow::Burrow;
use crate::burrow::arrangements::Arrangements;
use crate::burrow::search::{self, sweep};
use crate::simd::Isa;
use crate::{Error, ErrorKind, Shard};

/// The greatest depth of a sample.
pub const MAX_DEPTH: usize = Arrangements::MAX_DEPTH;

/// A random subset of the positions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sample {
    /// How many it has.
    pub size: u64,
    /// The seed that picks them.
    pub seed: u64,
}

/// Is told of each few positions that have been solved.
type Advance<'a> = &'a (dyn Fn(u64) + Sync);

/// Takes a census on the current rayon pool.
///
/// # Errors
///
/// If the depth has too many positions, or fewer than the sample.
pub fn take(
    depth: usize,
    sample: Option<Sample>,
    shard: Option<Shard>,
    progress: Advance,
) -> Result<Census, Error> {
    let refuse = |message: String| Err(Error::new(ErrorKind::BadCensus, message));
    if !(1..=MAX_DEPTH).contains(&depth) {
        return refuse(format!("expected a depth from 1 to {MAX_DEPTH}"));
    }
    let (all, slice) = (Arrangements::new(depth), shard.unwrap_or(Shard::WHOLE));
    let positions = all.count();
    let figures = match sample {
        Some(Sample { size, .. }) if size > positions => {
            return refuse(format!("depth {depth} has only {positions} positions"));
        }
        None if depth > sweep::MAX_DEPTH => {
            return refuse(format!(
                "depth {depth} has {positions} positions, too many to solve; take a sample"
            ));
        }
        Some(sample) => one_by_one(all, sample, slice, progress),
        None => by_families(depth, slice, progress),
    };
    Ok(Census::new(depth, sample, shard, figures))
}

/// Every starting burrow of a depth, in alphabetical order of its rows. There are none outside
/// the depths from 1 to [`MAX_DEPTH`].
pub fn positions(depth: usize) -> impl Iterator<Item = Burrow> {
    let all = (1..=MAX_DEPTH).contains(&depth).then(|| Arrangements::new(depth));
    all.into_iter().flat_map(|all| (0..all.count()).map(move |index| all.get(index)))
}

fn one_by_one(all: Arrangements, sample: Sample, shard: Shard, progress: Advance) -> Figures {
    let shuffle = Shuffle::new(all.count(), sample.seed);
    let add = |mut figures: Figures, place| {
        let burrow = all.get(shuffle.get(place));
        figures.add(search::least_energy(&burrow, Isa::best(), &mut ()), || burrow);
        progress(1);
        figures
    };
    shard
        .share(0..sample.size)
        .par_bridge()
        .fold(Figures::default, add)
        .reduce(Figures::default, Figures::plus)
}

fn by_families(depth: usize, shard: Shard, progress: Advance) -> Figures {
    // Neighbouring families have much work in common, so a shard takes them in runs.
    let families = shard.share(sweep::Family::runs(depth)).flatten();
    let add = |(mut sweep, mut figures): (sweep::Sweep, Figures), family: sweep::Family| {
        sweep.solve(&family, Isa::best(), |index, energy| {
            figures.add(energy, || family.position(index))
        });
        progress(family.len() as u64);
        (sweep, figures)
    };
    let each_thread = families.par_bridge().fold(Default::default, add);
    each_thread.map(|(_, figures)| figures).reduce(Figures::default, Figures::plus)
}
