//! Finding the fastest batch kernel by timing them.
//!
//! Feature flags cannot tell which that is: a gather or a scatter costs several times more on some
//! processors, and after some microcode updates.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::Warehouse;
use super::generate::Warehouses;
use super::job::Job;
use super::kernels::{LEAST_BUSY, LaneKernel};
use crate::Part;
use crate::simd::Isa;

/// How often each kernel plays each part.
const ROUNDS: usize = 4;

/// The faster variant of the AVX-512 kernel, if this processor runs it.
pub(crate) fn fastest_avx512() -> Option<LaneKernel> {
    static WINNER: LazyLock<Option<LaneKernel>> =
        LazyLock::new(|| fastest_of(LaneKernel::avx512()));
    *WINNER
}

/// The fastest on this processor.
pub(crate) fn fastest() -> LaneKernel {
    static WINNER: LazyLock<LaneKernel> = LazyLock::new(|| {
        let lockstep = LaneKernel::Lockstep(Isa::best());
        fastest_of([lockstep].into_iter().chain(LaneKernel::avx512())).unwrap_or(lockstep)
    });
    *WINNER
}

/// Times some kernels, for a few milliseconds in all.
fn fastest_of(kernels: impl Iterator<Item = LaneKernel>) -> Option<LaneKernel> {
    let kernels: Vec<_> = kernels.collect();
    if kernels.len() < 2 {
        return kernels.first().copied();
    }
    let sample = sample(kernels.iter().map(|kernel| kernel.lanes()).max()?);
    // The kernels take turns and their quickest runs count, so that neither a cold start nor a
    // slow spell of the machine decides.
    let mut best = vec![[Duration::MAX; 2]; kernels.len()];
    for part in Part::BOTH.repeat(ROUNDS) {
        for (&kernel, best) in kernels.iter().zip(&mut best) {
            best[part.index()] = time_for_a_board(kernel, &sample, part).min(best[part.index()]);
        }
    }
    kernels.into_iter().zip(best).min_by_key(|&(_, [one, two])| one + two).map(|(kernel, _)| kernel)
}

fn sample(count: usize) -> Vec<Warehouse> {
    let series = Warehouses::new(0).size(18, 18).moves(640);
    (0..count as u64).map(|index| series.nth(index).packed()).collect()
}

/// A job for each lane. An idle lane costs as much as a busy one, so fewer would wrong the kernel.
fn full_load(kernel: LaneKernel, sample: &[Warehouse], part: Part) -> Vec<Job<'_>> {
    sample[..kernel.lanes()].iter().filter_map(|input| input.job(part)).collect()
}

fn time_for_a_board(kernel: LaneKernel, sample: &[Warehouse], part: Part) -> Duration {
    let mut jobs = full_load(kernel, sample, part);
    let start = Instant::now();
    kernel.play(jobs.iter_mut(), LEAST_BUSY, &mut ());
    start.elapsed() / jobs.len() as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::warehouse::observer::MoveObserver;

    /// The busy lanes and all the lanes, summed over the steps.
    struct Occupancy(usize, usize);

    impl MoveObserver for Occupancy {
        fn stepped_lanes(&mut self, busy: usize, all: usize) {
            *self = Self(self.0 + busy, self.1 + all);
        }
    }

    #[test]
    fn every_kernel_is_timed_with_its_lanes_busy() {
        let lockstep = Isa::available().map(LaneKernel::Lockstep);
        for kernel in lockstep.chain(LaneKernel::avx512()) {
            let (sample, mut lanes) = (sample(kernel.lanes()), Occupancy(0, 0));
            for part in Part::BOTH {
                kernel.play(full_load(kernel, &sample, part).iter_mut(), LEAST_BUSY, &mut lanes);
            }
            let Occupancy(busy, all) = lanes;
            assert!(all > 0 && 10 * busy >= 8 * all, "{kernel:?}: {busy} of {all}");
        }
    }
}
