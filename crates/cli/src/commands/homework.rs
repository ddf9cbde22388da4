//! What `exercise` and `plant` share: the options that make a homework, and its key.

use crate::engine::Analysis;
use crate::output::{self, refusal};
use clap::ArgMatches;
use faultline_api::{Findings, Problem, Question, Technique, Tool, link};
use faultline_class::sheets;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Homework {
    /// What students see above the questions
    #[arg(long, value_name = "TEXT")]
    pub(super) title: Option<String>,
    /// The points for a question, as '2: 3' for the second [default: 1]. It repeats
    #[arg(long, value_name = "N: POINTS")]
    weight: Vec<String>,
    /// What students have at hand, with commas between
    #[arg(long, value_name = "TOOLS", value_delimiter = ',', value_parser = Tool::ALL.map(Tool::name))]
    tools: Vec<String>,
    /// Leave the answers, the hints and the reference program out of what students get
    #[arg(long)]
    pub(super) sealed: bool,
    /// Write your own copy, which `grade` marks by, to this file
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
}

impl Homework {
    pub(super) fn weigh(&self, questions: &mut [Question]) -> Result<(), Problem> {
        for option in &self.weight {
            let (question, points) = numbered(questions, option)?;
            question.weight = points.parse().map_err(|_| refusal(format!("end `{option}` with a number of points")))?;
        }
        Ok(())
    }

    pub(super) fn tools(&self) -> Vec<Tool> {
        Tool::ALL.into_iter().filter(|tool| self.tools.iter().any(|name| name == tool.name())).collect()
    }
}

/// The question that an option such as `2: text` is about, and its text.
pub(super) fn numbered<'a>(
    questions: &'a mut [Question],
    option: &'a str,
) -> Result<(&'a mut Question, &'a str), Problem> {
    let (number, text) = option.split_once(':').unwrap_or_default();
    let index = number.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let question = index.and_then(|index| questions.get_mut(index));
    Ok((question.ok_or_else(|| refusal(format!("start `{option}` with a question's number and `:`")))?, text.trim()))
}

fn has<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, option: &str) -> Option<T> {
    matches.try_get_one::<T>(option).ok().flatten().cloned()
}

/// The file that any command's `--key` names. It warns if a homework could not be marked for want of one.
pub(crate) fn key_file(matches: &ArgMatches) -> Result<Option<PathBuf>, Problem> {
    let (key, is_sealed) = (has::<PathBuf>(matches, "key"), has(matches, "sealed") == Some(true));
    let is_planting = matches.try_contains_id("count").is_ok();
    let is_printed = is_planting && has(matches, "json") == Some(true);
    if key.is_none() && !is_printed && (is_sealed || has::<PathBuf>(matches, "roster").is_some()) {
        output::warn(
            refusal("no key is saved, and marking needs it").with_help("run the same command with `--key FILE`"),
        );
    }
    let real = |path: Option<PathBuf>| path?.canonicalize().ok();
    if real(key.clone()).is_some_and(|key| Some(key) == real(has(matches, "roster"))) {
        return Err(refusal("the key would be written over the class list"));
    }
    Ok(key)
}

/// `link` gives the request as it stands, and so would give the answers away.
pub(crate) fn refuse_key(matches: &ArgMatches) -> Result<(), Problem> {
    if has(matches, "sealed") == Some(true) || has::<PathBuf>(matches, "key").is_some() {
        return Err(
            refusal("`link` neither seals an exercise nor saves its key").with_help("run the command without `link`")
        );
    }
    Ok(())
}

pub(crate) fn key(analysis: &Analysis) -> Result<String, Problem> {
    match analysis.report.findings {
        Findings::Plant(_) => Ok(output::to_json(&analysis.report)),
        _ => link::to_file(analysis.request).map_err(|error| refusal(error.to_string())),
    }
}

/// For a class, the sheet of links takes the place of the report, and the advice goes to standard error.
pub(crate) fn links(analysis: &Analysis) -> Option<String> {
    let (Technique::Plant(options), Findings::Plant(report)) = (&analysis.request.technique, &analysis.report.findings)
    else {
        return None;
    };
    if options.students.is_empty() {
        return None;
    }
    let is_long = report.variants.iter().any(|variant| variant.link.len() > link::SAFE_LENGTH);
    let remarks = [
        options.base.is_empty().then(|| "The links lack the page's address. Give it with --base.".to_owned()),
        is_long.then(|| "Some links are so long that mail may cut them. Send yourself one first.".to_owned()),
        analysis.report.cut.as_ref().map(|cut| format!("Some students have no variant. {cut}")),
    ];
    report.advice.iter().cloned().chain(remarks.into_iter().flatten()).for_each(|remark| output::warn(refusal(remark)));
    Some(sheets::links(report, ""))
}
