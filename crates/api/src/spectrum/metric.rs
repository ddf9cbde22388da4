//! The formulas that turn four counts into a score.
//!
//! After Jones and Harrold (Tarantula, ASE 2005), Abreu et al. (Ochiai, 2007; Barinel, 2009), Naish et al. (Op2, 2011),
//! Wong et al. (DStar, 2014), Chen et al. (Jaccard, 2002) and Dallmeier et al. (AMPLE, 2005).

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Metric {
    Tarantula,
    #[default]
    Ochiai,
    Dstar,
    Op2,
    Barinel,
    Jaccard,
    Ample,
}

/// Some runs, counted by their verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub failing: u32,
    pub passing: u32,
}

impl Tally {
    pub fn add(&mut self, passed: bool) {
        *if passed { &mut self.passing } else { &mut self.failing } += 1;
    }
}

/// DStar's exponent, unless another is chosen.
pub const USUAL_EXPONENT: u32 = 2;
/// Any count to this power is still finite.
pub const MAX_EXPONENT: u32 = 20;

impl Metric {
    pub const ALL: [Self; 7] =
        [Self::Tarantula, Self::Ochiai, Self::Dstar, Self::Op2, Self::Barinel, Self::Jaccard, Self::Ample];

    /// As `--metric` and JSON name it.
    pub fn name(self) -> &'static str {
        ["tarantula", "ochiai", "dstar", "op2", "barinel", "jaccard", "ample"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|metric| metric.name().eq_ignore_ascii_case(name))
    }

    pub fn title(self) -> &'static str {
        ["Tarantula", "Ochiai", "DStar", "Op2", "Barinel", "Jaccard", "AMPLE"][self as usize]
    }

    /// The score of an element that `covering` runs cover, out of `all`.
    ///
    /// Each is one division of whole numbers, so scores that are equal on paper are equal here, and tie.
    pub fn score(self, covering: Tally, all: Tally, exponent: u32) -> f64 {
        let [ef, ep, f, p] = [covering.failing, covering.passing, all.failing, all.passing].map(f64::from);
        // With no passing run, ep/P counts as 0.
        let some_p = p.max(1.0);
        match self {
            Self::Op2 => (ef * (p + 1.0) - ep) / (p + 1.0),
            Self::Ample => (ef * some_p - ep * f).abs() / (f.max(1.0) * some_p),
            _ if covering.failing == 0 => 0.0,
            Self::Tarantula => ef * some_p / (ef * some_p + ep * f),
            Self::Ochiai => (ef * ef / (f * (ef + ep))).sqrt(),
            Self::Dstar => (0..exponent.min(MAX_EXPONENT)).map(|_| ef).product::<f64>() / (ep + f - ef),
            Self::Barinel => ef / (ef + ep),
            Self::Jaccard => ef / (f + ep),
        }
    }

    /// The formula, with these texts in place of `ef`, `ep`, `F` and `P`.
    pub fn formula(self, [ef, ep, f, p]: [&str; 4], exponent: u32) -> String {
        let passing_share = if p == "0" { "0".to_owned() } else { format!("{ep}/{p}") };
        match self {
            Self::Tarantula => format!("({ef}/{f}) / ({ef}/{f} + {passing_share})"),
            Self::Ochiai => format!("{ef} / √({f} × ({ef} + {ep}))"),
            Self::Dstar => format!("{ef}^{exponent} / ({ep} + {f} − {ef})"),
            Self::Op2 => format!("{ef} − {ep}/({p} + 1)"),
            Self::Barinel => format!("1 − {ep}/({ep} + {ef})"),
            Self::Jaccard => format!("{ef} / ({f} + {ep})"),
            Self::Ample => format!("|{ef}/{f} − {passing_share}|"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(metric: Metric, [ef, ep, f, p]: [u32; 4]) -> f64 {
        metric.score(Tally { failing: ef, passing: ep }, Tally { failing: f, passing: p }, USUAL_EXPONENT)
    }

    #[test]
    fn scores_follow_the_papers() {
        let scores = Metric::ALL.map(|metric| format!("{:.3}", score(metric, [2, 1, 3, 5])));
        assert_eq!(scores, ["0.769", "0.667", "2.000", "1.833", "0.667", "0.500", "0.467"]);
    }

    #[test]
    fn no_divisor_of_zero_gives_nan() {
        assert_eq!(score(Metric::Dstar, [2, 0, 2, 3]), f64::INFINITY);
        assert_eq!(Metric::ALL.map(|metric| score(metric, [0, 0, 1, 0])), [0.0; 7]);
        assert_eq!(score(Metric::Tarantula, [1, 0, 2, 0]), 1.0);
        assert_eq!(Metric::ALL.map(|metric| score(metric, [0, 1, 1, 1])), [0.0, 0.0, 0.0, -0.5, 0.0, 0.0, 1.0]);
    }

    #[test]
    fn scores_that_are_equal_on_paper_tie() {
        assert_eq!(score(Metric::Ochiai, [1, 0, 7, 9]), score(Metric::Ochiai, [3, 6, 7, 9]));
        assert_eq!(score(Metric::Tarantula, [1, 2, 7, 9]), score(Metric::Tarantula, [3, 6, 7, 9]));
    }
}
