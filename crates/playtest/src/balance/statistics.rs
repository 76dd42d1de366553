//! Intervals and the paired test. They use only arithmetic and `sqrt`, which every machine rounds
//! alike.

/// The standard deviations either side of a normal mean that hold 95% of it.
const Z: f64 = 1.959_963_984_540_054;

/// A percentage, or a difference of two, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// What was seen.
    pub percent: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// The share of `games` that `count` is, with Wilson's score interval.
    pub(super) fn share(count: u64, games: u32) -> Self {
        let (count, games) = (count as f64, f64::from(games));
        let centre = (count + Z * Z / 2.0) / (games + Z * Z);
        let reach = Z * (count * (games - count) / games + Z * Z / 4.0).sqrt() / (games + Z * Z);
        Self::around(100.0 * count / games, centre, reach, 0.0)
    }

    /// The change in a share between paired games, of which `gained` had the result only after the
    /// change and `lost` only before. The interval is Agresti and Min's.
    pub(super) fn shift(gained: u64, lost: u64, games: u32) -> Self {
        let (net, changed) = (gained as f64 - lost as f64, (gained + lost) as f64);
        let padded = f64::from(games) + 2.0;
        let reach = Z * (changed + 1.0 - net * net / padded).sqrt() / padded;
        Self::around(100.0 * net / f64::from(games), net / padded, reach, -100.0)
    }

    fn around(percent: f64, centre: f64, reach: f64, least: f64) -> Self {
        Self {
            percent,
            low: (100.0 * (centre - reach)).clamp(least, percent),
            high: (100.0 * (centre + reach)).clamp(percent, 100.0),
        }
    }
}

/// McNemar's exact test: the chance that fair coins would split the changed games at least as
/// unevenly as `gained` to `lost`.
pub(super) fn chance_of_split(gained: u64, lost: u64) -> f64 {
    let (tosses, fewer) = (gained + lost, gained.min(lost));
    // Binomial terms relative to the middle one, which cannot overflow as the terms themselves do.
    let (mut term, mut tails, mut all) = (1.0, 0.0, 0.0);
    for heads in (0..=tosses / 2).rev() {
        let both_ways = if 2 * heads == tosses {
            term
        } else {
            2.0 * term
        };
        all += both_ways;
        if heads <= fewer {
            tails += both_ways;
        }
        term *= heads as f64 / (tosses - heads + 1) as f64;
    }
    tails / all
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends(estimate: Estimate) -> [f64; 2] {
        [estimate.low, estimate.high].map(|end| (end * 100.0).round() / 100.0)
    }

    /// Wilson's ends are the shares from which the count lies exactly `Z` deviations away.
    #[test]
    fn an_interval_ends_where_the_score_test_would_reject() {
        for (count, games) in [(1, 29), (81, 263), (500, 1000)] {
            let share = Estimate::share(count, games);
            for end in [share.low / 100.0, share.high / 100.0] {
                let deviation = (end * (1.0 - end) / f64::from(games)).sqrt();
                assert!(((share.percent / 100.0 - end).abs() / deviation - Z).abs() < 1e-9);
            }
        }
        // With no wins the upper end is Z² / (n + Z²).
        assert_eq!(ends(Estimate::share(0, 20)), [0.0, 16.11]);
        assert_eq!(ends(Estimate::share(20, 20)), [83.89, 100.0]);
    }

    #[test]
    fn a_shift_is_padded_by_half_a_game_in_each_cell() {
        // 10 / 100 ± 1.96 × √(21 − 100 / 100) / 100
        assert_eq!(ends(Estimate::shift(15, 5, 98)), [1.23, 18.77]);
    }

    #[test]
    fn a_split_is_as_likely_as_the_binomial_says() {
        let is = |gained, lost, chance: f64| (chance_of_split(gained, lost) - chance).abs() < 1e-12;
        assert!(is(0, 0, 1.0) && is(7, 7, 1.0) && is(3, 4, 1.0));
        assert!(is(5, 0, 2.0 / 32.0));
        assert!(is(2, 8, 2.0 * (1.0 + 10.0 + 45.0) / 1024.0));
        // 1.96 deviations of a million tosses are 980 heads.
        assert!((chance_of_split(500_980, 499_020) - 0.05).abs() < 0.001);
    }
}
