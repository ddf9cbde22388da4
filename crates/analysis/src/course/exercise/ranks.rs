//! Questions about the scores that the exercise's tests give to lines.

use super::{Judgement, flaw, right, wrong};
use crate::Refusable;
use crate::base::session::Session;
use crate::base::words::listed;
use crate::techniques::spectrum::of_trials;
use crate::techniques::{mutation, repair};
use faultline_api::{Metric, MutationMethod, MutationOptions, Score, Scoring, Tally};

/// An answer is accepted if it is right to two decimal places.
const TOLERANCE: f64 = 0.005 + 1e-9;

struct Scored {
    line: u32,
    score: Score,
    covering: Tally,
}

/// Scores the given lines by `metric`. It also returns how many of all the tests pass and fail.
fn scored(session: &Session, metric: Metric, lines: &[u32]) -> Refusable<(Vec<Scored>, Tally)> {
    let spectrum = of_trials(session, &session.trials()?);
    let scores = spectrum.scores(&Scoring { metric, ..Scoring::default() });
    if scores.ranking.is_empty() {
        return Err(flaw("A question about scores needs tests, of which at least one fails."));
    }
    let one = |&line: &u32| {
        let index = spectrum.elements.iter().position(|element| element.line == line);
        let index = index.ok_or_else(|| flaw(format!("Line {line} has no score, as nothing on it runs.")))?;
        Ok(Scored { line, score: scores.elements[index], covering: scores.counts.elements[index] })
    };
    Ok((lines.iter().map(one).collect::<Refusable<_>>()?, scores.counts.all))
}

pub(super) fn score(
    session: &Session,
    metric: Metric,
    line: u32,
    answer: Option<&str>,
) -> Refusable<(String, Option<Judgement>)> {
    let (lines, all) = scored(session, metric, &[line])?;
    let Scored { score, covering, .. } = lines[0];
    let counts = format!(
        "Line {line} runs in {} of the {} failing tests, and {} of the {} passing",
        covering.failing, all.failing, covering.passing, all.passing
    );
    let judge = |answer| match number(answer) {
        None => wrong("Give a number, such as 0.75, 3/4 or inf."),
        Some(given) if given == score.0 || (given - score.0).abs() <= TOLERANCE => {
            right(format!("{counts}, so it scores {}.", score.rounded(3)))
        }
        Some(_) => wrong(format!("{counts}. Put those counts in the formula.")),
    };
    Ok((format!("What is the {} score of line {line}, to two decimals?", metric.title()), answer.map(judge)))
}

/// The question gives the counts, since nobody can guess which mutants were made.
pub(super) fn by_mutants(
    session: &Session,
    method: MutationMethod,
    line: u32,
    answer: Option<&str>,
) -> Refusable<(String, Option<Judgement>)> {
    let report = mutation::rank(session, &MutationOptions { method }, repair::suspect_edits)?;
    let scored = report.ranking.iter().zip(&report.workings).find(|(ranked, _)| ranked.line == line);
    let unscored = || flaw(format!("Line {line} has no score, as no mutant of it changes what a failing test does."));
    let (ranked, working) = scored.ok_or_else(unscored)?;
    let [in_letters, in_numbers] = &working.formula;
    let judge = |answer| match number(answer) {
        None => wrong("Give a number, such as 0.75 or 3/4."),
        Some(given) if (given - ranked.score.0).abs() <= TOLERANCE => {
            right(format!("{in_numbers} = {}.", ranked.score.rounded(3)))
        }
        Some(_) => wrong(format!("Put the counts in {in_letters}.")),
    };
    let prompt = format!("What is the {} score of line {line}, to two decimals? {}", method.title(), working.counts);
    Ok((prompt, answer.map(judge)))
}

/// Reads a number written as `0.75`, `0,75`, `3/4` or `inf`.
fn number(text: &str) -> Option<f64> {
    let text = text.replace(',', ".").replace('−', "-").replace('∞', "inf");
    let (above, below) = text.split_once('/').unwrap_or((&text, "1"));
    Some(above.trim().parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?).filter(|number| !number.is_nan())
}

pub(super) fn order(
    session: &Session,
    metric: Metric,
    lines: &[u32],
    answer: Option<&str>,
) -> Refusable<(String, Option<Judgement>)> {
    let mut lines = lines.to_vec();
    lines.sort_unstable();
    lines.dedup();
    let (scored, _) = scored(session, metric, &lines)?;
    let names = listed(&Vec::from_iter(lines.iter().map(u32::to_string)), "and");
    let judge = |answer: &str| {
        let given = answer.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
        let given: Option<Vec<_>> = given.map(|word| scored.iter().find(|it| word.parse() == Ok(it.line))).collect();
        let is_whole = |given: &Vec<&Scored>| {
            given.len() == lines.len() && lines.iter().all(|&line| given.iter().any(|it| it.line == line))
        };
        let Some(given) = given.filter(is_whole) else { return wrong(format!("Give each of lines {names} once.")) };
        match given.windows(2).find(|pair| pair[0].score < pair[1].score) {
            Some(pair) => wrong(format!("Line {} scores more than line {}.", pair[1].line, pair[0].line)),
            None => right(format!(
                "They score {}.",
                listed(&Vec::from_iter(given.iter().map(|it| it.score.rounded(2))), "and")
            )),
        }
    };
    let prompt = format!("Rank lines {names} by {}, the most suspicious first. Ties go in any order.", metric.title());
    Ok((prompt, answer.map(judge)))
}
