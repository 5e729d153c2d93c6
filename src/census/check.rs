//! Whether the figures of a stored shard agree with each other.
//!
//! A change that keeps them all in agreement, such as a few units added to the sum, shows only when
//! the shard is taken again.

use super::figures::{Extreme, Figures};
use super::scope::Scope;
use crate::burrow::search::least_energy;
use crate::burrow::{Burrow, Kind};
use crate::simd::Isa;

/// Names the first figure that a census of the scope cannot have.
pub(super) fn check(figures: &Figures, scope: &Scope) -> Result<(), String> {
    check_counts(figures, scope.count())?;
    match (&figures.cheapest, &figures.dearest, figures.count - figures.unsolvable) {
        (None, None, 0) if figures.sum == 0 => Ok(()),
        (_, _, 0) => Err("it has energies, but no solvable position".into()),
        (Some(cheapest), Some(dearest), solvable) => {
            check_extreme("cheapest", cheapest, figures.histogram.keys().next(), scope)?;
            check_extreme("dearest", dearest, figures.histogram.keys().next_back(), scope)?;
            // Of equals, both are the first in alphabetical order.
            if cheapest != dearest && (cheapest.energy >= dearest.energy || solvable == 1) {
                return Err("its cheapest and its dearest position contradict each other".into());
            }
            check_sum(figures, cheapest.energy, dearest.energy)
        }
        _ => Err("it has solvable positions, but no cheapest or no dearest".into()),
    }
}

fn check_counts(figures: &Figures, expected: u64) -> Result<(), String> {
    let Figures { count, unsolvable, ref histogram, .. } = *figures;
    if count != expected {
        return Err(format!("it counts {count} positions; expected {expected}"));
    }
    if let Some((bin, _)) = histogram.iter().find(|(bin, n)| *bin % Figures::BIN != 0 || **n == 0) {
        return Err(format!("its histogram cannot have that bin at {bin}"));
    }
    let binned: u128 = histogram.values().map(|&count| u128::from(count)).sum();
    if binned + u128::from(unsolvable) != u128::from(count) {
        return Err(format!(
            "{binned} in its histogram and {unsolvable} unsolvable do not make {count} positions"
        ));
    }
    Ok(())
}

fn check_extreme(
    name: &str,
    &Extreme { energy, ref rows }: &Extreme,
    bin: Option<&u32>,
    scope: &Scope,
) -> Result<(), String> {
    let kind = |letter| Kind::STANDARD.into_iter().find(|kind| kind.letter() == letter);
    let kinds: Option<Vec<_>> = rows.iter().flat_map(|row| row.chars()).map(kind).collect();
    let kinds = kinds.filter(|kinds| rows.iter().all(|row| row.len() == 4) && scope.holds(kinds));
    let kinds = kinds.ok_or(format!("the rows of its {name} are not one of its positions"))?;
    if least_energy(&Burrow::from_kinds(&kinds), Isa::best(), &mut ()) != Some(energy) {
        return Err(format!("its {name} position, {}, does not cost {energy}", rows.join("/")));
    }
    if bin != Some(&(energy - energy % Figures::BIN)) {
        return Err(format!("its histogram does not end at its {name} energy, {energy}"));
    }
    Ok(())
}

/// One position has each extreme energy. Every other lies in its bin, and between the two.
fn check_sum(figures: &Figures, cheapest: u32, dearest: u32) -> Result<(), String> {
    let sum_at = |offset: u32, extreme: u32| {
        let energy = |bin: u32| u128::from((bin + offset).clamp(cheapest, dearest));
        let all = figures.histogram.iter().map(|(&bin, &count)| energy(bin) * u128::from(count));
        all.sum::<u128>() + u128::from(extreme) - energy(extreme - extreme % Figures::BIN)
    };
    let (least, most) = (sum_at(0, dearest), sum_at(Figures::BIN - 1, cheapest));
    if !(least..=most).contains(&figures.sum.into()) {
        let sum = figures.sum;
        return Err(format!("its sum is {sum}, but its histogram allows only {least} to {most}"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shard;

    #[test]
    fn true_figures_pass_even_for_one_position_or_none() {
        for (whole, of) in [(Scope::all(1), 17), (Scope::all(2), 7), (Scope::sample(6, 40, 1), 41)]
        {
            let whole = whole.unwrap();
            for scope in (1..=of).map(|index| whole.shard(Shard::new(index, of).unwrap())) {
                assert_eq!(check(&scope.take().figures, &scope), Ok(()));
            }
        }
    }

    #[test]
    fn each_contradiction_is_named() {
        fn dearest(figures: &mut Figures) -> &mut Extreme {
            figures.dearest.as_mut().unwrap()
        }
        type Damage<'a> = &'a dyn Fn(&mut Figures);

        let [scope, other] =
            [1, 2].map(|k| Scope::all(2).unwrap().shard(Shard::new(k, 3).unwrap()));
        let (figures, foreign) = (scope.take().figures, other.take().figures);
        let faults: [(Damage, &str); 14] = [
            (&|it| it.sum = 0, "its sum is 0"),
            (&|it| it.sum += 1000 * it.count, "allows only"),
            (&|it| (it.count, it.unsolvable) = (it.count + 1, 1), "positions; expected"),
            (&|it| it.unsolvable = u64::MAX, "do not make"),
            (&|it| it.histogram.extend([(50_000, 0)]), "bin at 50000"),
            (&|it| it.histogram.extend([(7, 1)]), "bin at 7"),
            (&|it| it.cheapest = None, "no cheapest"),
            (&|it| (it.unsolvable, it.histogram) = (it.count, [].into()), "no solvable position"),
            (&|it| dearest(it).energy += 1, "does not cost"),
            (&|it| dearest(it).rows[0] = "AAAA".into(), "not one of its positions"),
            (&|it| dearest(it).rows = vec![dearest(it).rows.concat()], "not one of its positions"),
            (&|it| it.dearest = foreign.dearest.clone(), "not one of its positions"),
            (&|it| it.dearest = it.cheapest.clone(), "does not end at its dearest"),
            (&|it| std::mem::swap(&mut it.cheapest, &mut it.dearest), "end at its cheapest"),
        ];
        for (damage, complaint) in faults {
            let mut damaged = figures.clone();
            damage(&mut damaged);
            let found = check(&damaged, &scope).unwrap_err();
            assert!(found.contains(complaint), "{found}");
        }
    }
}
