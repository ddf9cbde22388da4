//! How often a faulty line is near the top of a ranking.

use faultline_bench::corpora::{CORPORA, Faulty};

const TOPS: [usize; 3] = [1, 3, 5];

/// The place of the best placed faulty line, with ties counted against it. Each line is a score, and whether it is faulty.
pub(crate) fn place(lines: &[(f64, bool)]) -> Option<usize> {
    let best = lines.iter().filter(|line| line.1).map(|line| line.0).max_by(f64::total_cmp)?;
    Some(1 + lines.iter().filter(|&&(score, is_faulty)| !is_faulty && score >= best).count())
}

/// A Markdown table, with a row for each technique. A row has a place for each of the programs.
pub(crate) fn table(programs: &[Faulty], rows: &[(String, Vec<Option<usize>>)]) -> String {
    let of_corpus = |corpus| programs.iter().map(move |program| program.corpus == corpus);
    let head = CORPORA.map(|corpus| format!("{corpus} ({})", of_corpus(corpus).filter(|&is_in| is_in).count()));
    let mut table = format!("| Technique | {} |\n|---|{}\n", head.join(" | "), "---|".repeat(CORPORA.len()));
    for (technique, places) in rows {
        let cells = CORPORA.map(|corpus| {
            cell(&Vec::from_iter(places.iter().zip(of_corpus(corpus)).filter(|it| it.1).map(|it| *it.0)))
        });
        table += &format!("| {technique} | {} |\n", cells.join(" | "));
    }
    table
}

fn cell(places: &[Option<usize>]) -> String {
    let share =
        |top| 100.0 * places.iter().flatten().filter(|&&place| place <= top).count() as f64 / places.len() as f64;
    TOPS.map(|top| format!("{:.0}", share(top))).join(" / ")
}

#[test]
fn ties_and_refusals_count_against_a_technique() {
    let tied = place(&[(3.0, false), (2.0, true), (2.0, false), (2.0, true), (1.0, false)]);
    assert_eq!(tied, Some(3));
    assert_eq!(cell(&[Some(1), tied, Some(6), place(&[])]), "25 / 50 / 50");
}
