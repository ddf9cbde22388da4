//! Figures, and constraint systems for other tools.

use crate::commands;
use crate::engine::{Analysis, our_fault};
use faultline_api::{
    Answer, Field, Findings, Graph, LocateReport, Occurrence, Path, PictureQuery, Problem, Query, Replay, Room,
    SystemFormat, View, markdown, table,
};

/// The room that a graph for TikZ is folded to fit.
const SLIDE: Room = Room { width: 1280, height: 800 };

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Format {
    Dimacs,
    Wcnf,
    Smtlib,
    Dot,
    Markdown,
    Csv,
    Tikz,
    Latex,
}

/// The path that is exported, with the MCS members to mark on it. A report without a failing run has none.
pub(crate) struct Choice(Option<(Replay, Vec<Occurrence>)>);

impl Choice {
    /// `finding` counts from 1, as the printed findings do. Without it, the choice is the page's.
    pub(crate) fn new(analysis: &Analysis, finding: Option<usize>) -> Result<Self, Problem> {
        let located = match &analysis.report.findings {
            Findings::Locate(report) => Some(report),
            _ => None,
        };
        let view = &analysis.request.view;
        let (path, chosen_mcs) = match finding {
            Some(number) => (Some(numbered(located.map_or(&[], |report| &report.paths), number)?), None),
            None => (located.and_then(|report| shown(report, view)), view.mcs.clone()),
        };
        Ok(Self(located.zip(path).and_then(|(report, path)| {
            let members = path.mcs.iter().flat_map(|mcs| &mcs.members).map(|member| member.at.clone());
            Some((report.replay(&path.deviations)?, chosen_mcs.unwrap_or_else(|| members.collect())))
        })))
    }

    pub(crate) fn picture(&self) -> Option<PictureQuery> {
        let (replay, mcs) = self.0.clone()?;
        Some(PictureQuery { replay: Some(replay), mcs, ..PictureQuery::default() })
    }
}

fn numbered(paths: &[Path], number: usize) -> Result<&Path, Problem> {
    let missing = || Problem::error(Field::Options, format!("there is no finding {number} among {}", paths.len()));
    number.checked_sub(1).and_then(|index| paths.get(index)).ok_or_else(missing)
}

/// The one that a link chose or steered to, or else the smallest MCD, or else the failing path.
fn shown<'a>(report: &'a LocateReport, view: &View) -> Option<&'a Path> {
    let steered = report.steered.as_ref().map(|steered| &steered.path);
    let is_chosen = |path: &&Path| {
        view.path.as_ref().is_some_and(|chosen| path.deviations.iter().map(|deviation| &deviation.at).eq(chosen))
    };
    steered.or(report.paths.iter().find(is_chosen)).or(report.paths.get(1)).or(report.paths.first())
}

pub(crate) fn svg(analysis: &Analysis, choice: &Choice) -> Result<String, Vec<Problem>> {
    Ok(faultline_draw::svg(&faultline_draw::layout(&graph(analysis, choice)?), faultline_draw::Theme::Light))
}

pub(crate) fn emit(analysis: &Analysis, choice: &Choice, format: Format) -> Result<String, Vec<Problem>> {
    match format {
        Format::Dimacs => system(analysis, choice, SystemFormat::Dimacs),
        Format::Wcnf => system(analysis, choice, SystemFormat::Wcnf),
        Format::Smtlib => system(analysis, choice, SystemFormat::Smtlib),
        Format::Csv => match &analysis.report.findings {
            Findings::Rank(report) => Ok(report.spectrum.csv(&analysis.request.view.scoring)),
            _ => Err(Problem::error(Field::Options, "only `faultline rank` writes CSV").into()),
        },
        Format::Tikz => {
            let slide = PictureQuery { room: Some(SLIDE), ..PictureQuery::default() };
            Ok(faultline_draw::tikz(&faultline_draw::fit(&graph(analysis, choice)?, &slide)))
        }
        Format::Latex => latex(analysis),
        Format::Dot => Ok(faultline_draw::dot(&graph(analysis, choice)?)),
        Format::Markdown => markdown::findings(analysis.request, &analysis.report)
            .ok_or_else(|| Problem::error(Field::Options, "only LocFaults' findings are written as Markdown").into()),
    }
}

fn latex(analysis: &Analysis) -> Result<String, Vec<Problem>> {
    let Answer::Formulas(formulas) = analysis.ask(&Query::Formulas(table::formulas_wanted(&analysis.report)))? else {
        return Err(our_fault("the engine wrote no formulas"));
    };
    match &table::tables(analysis.request, &analysis.report, &formulas)[..] {
        [] => {
            let problem = Problem::error(Field::Options, "there is no table to write");
            Err(problem.with_help("use `locate`, `rank` or `compare` on a program that fails").into())
        }
        tables => Ok(faultline_draw::latex(tables)),
    }
}

fn graph(analysis: &Analysis, choice: &Choice) -> Result<Graph, Vec<Problem>> {
    commands::figure(analysis, choice).unwrap_or_else(|| analysis.picture(PictureQuery::default()))
}

fn system(analysis: &Analysis, choice: &Choice, format: SystemFormat) -> Result<String, Vec<Problem>> {
    let replay = match (&choice.0, &analysis.report.findings) {
        (Some((replay, _)), _) => replay.clone(),
        // Its formula holds every path of every failing test.
        (None, Findings::BugAssist(_)) => Replay::default(),
        (None, _) => {
            let problem = Problem::error(Field::Options, "there is no failing path whose constraints could be written");
            return Err(problem.with_help("use `faultline locate` on a program that fails").into());
        }
    };
    match analysis.ask(&Query::Export(replay, format))? {
        Answer::Export(text) => Ok(text),
        _ => Err(our_fault("the engine wrote no constraints")),
    }
}
