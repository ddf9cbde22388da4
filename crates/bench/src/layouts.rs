//! How long the page's worker takes to unroll a long run, fold it and lay it out.

use crate::browser::Browser;
use crate::native::ask;
use crate::workloads::{Method, bubble_sort, square_root, sum};
use anyhow::{Context, Result, bail};
use faultline_api::{Answer, Findings, PictureQuery, Query, Request, Room};

pub(crate) const NAME: &str = "Layout";
const BOUND: u32 = 100;
/// The figure's pane in a window of 1440 × 900.
const ROOM: Room = Room { width: 700, height: 950 };

/// The seconds of each case.
pub(crate) fn measure(browser: &mut Browser) -> Result<Vec<(String, f64)>> {
    let programs = [
        ("Sum", sum(BOUND - 1)?, 1),
        ("SquareRoot", square_root(BOUND - 1)?, 1),
        ("BubbleSort", bubble_sort(BOUND)?, 0),
    ];
    let mut times = Vec::new();
    for (name, request, deviations) in programs {
        let request = Request { technique: Method::LocFaults.technique(deviations, 1), ..request };
        let folded = first_picture(&request)?;
        for (state, query) in
            [("as it opens", folded.clone()), ("with its iterations opened", opened(&request, folded)?)]
        {
            let seconds = browser.time(&request, Query::Picture(query))?.context("a drawing is never cut short")?;
            eprintln!("{NAME} of {name}, {state}: {}", crate::table::duration(seconds));
            times.push((format!("{name}, {state}"), seconds));
        }
    }
    Ok(times)
}

/// What the page asks for when the findings have come.
fn first_picture(request: &Request) -> Result<PictureQuery> {
    let Answer::Report(report) = ask(request, &Query::Report)? else { bail!("there is no report") };
    let Findings::Locate(located) = report.findings else { bail!("the report is of another technique") };
    let path = located.paths.get(1).or(located.paths.first()).context("the program does not fail")?;
    let mcs = path.mcs.iter().flat_map(|set| &set.members).map(|member| member.at.clone()).collect();
    Ok(PictureQuery { replay: located.replay(&path.deviations), mcs, room: Some(ROOM), ..PictureQuery::default() })
}

/// Opens folds and frames until there are no more, or twice as many as the bound are open.
fn opened(request: &Request, mut query: PictureQuery) -> Result<PictureQuery> {
    loop {
        let Answer::Graph(graph) = ask(request, &Query::Picture(query.clone()))? else { bail!("there is no graph") };
        let folded = graph.nodes.into_iter().filter_map(|node| node.fold).flat_map(|fold| fold.opens);
        let keys = folded.chain(graph.groups.into_iter().filter_map(|group| group.key));
        let new: Vec<_> = keys.filter(|key| !query.opened.contains(key)).collect();
        if new.is_empty() || query.opened.len() > 2 * BOUND as usize {
            return Ok(query);
        }
        query.opened.extend(new);
    }
}
