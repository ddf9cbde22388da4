//! Time against size for the papers' three programs, as SVG.

use crate::Row;
use crate::race::{Time, fastest};
use crate::table::duration;
use crate::workloads::{Method, bubble_sort_series};
use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use std::path::Path;

const FONT: &str = "sans-serif";
const SECONDS: std::ops::Range<f64> = 1e-4..100.0;

type Line = (&'static str, RGBColor, fn(&Row) -> Option<Time>);

/// In colours of Okabe and Ito, which most colour-blind readers can tell apart.
const LINES: [Line; 3] = [
    ("Fastest peer", RGBColor(213, 94, 0), |row| fastest(&row.peers)),
    ("Chromium", RGBColor(86, 180, 233), |row| row.browser.map(Time::Took)),
    ("Native", RGBColor(0, 70, 140), |row| {
        Some(if row.native.complete { Time::Took } else { Time::Over }(row.native.seconds))
    }),
];

pub(crate) fn draw(rows: &[Row], path: &Path) -> Result<()> {
    let sheet = SVGBackend::new(path, (960, 600)).into_drawing_area();
    sheet.fill(&WHITE)?;
    let panels = [(Method::LocFaults, bubble_sort_series(2)), (Method::BugAssist, "BubbleSort".to_owned())]
        .into_iter()
        .flat_map(|(method, sort)| [sort, "Sum".to_owned(), "SquareRoot".to_owned()].map(|group| (method, group)));
    for (index, (area, (method, group))) in sheet.split_evenly((2, 3)).iter().zip(panels).enumerate() {
        let series: Vec<_> = rows.iter().filter(|row| row.case.method == method && row.case.group == group).collect();
        panel(area, &format!("{method:?}: {group}"), &series, index == 0)?;
    }
    Ok(sheet.present()?)
}

fn panel(area: &DrawingArea<SVGBackend, Shift>, title: &str, rows: &[&Row], has_legend: bool) -> Result<()> {
    let sizes: Vec<f64> = rows.iter().filter_map(|row| row.case.size).map(f64::from).collect();
    let (Some(&least), Some(&most)) = (sizes.first(), sizes.last()) else { return Ok(()) };
    let mut chart = ChartBuilder::on(area)
        .caption(title, (FONT, 19))
        .margin(12)
        .x_label_area_size(38)
        .y_label_area_size(52)
        .build_cartesian_2d(
            (least * 0.9..most * 1.1).log_scale().with_key_points(sizes.clone()),
            SECONDS.log_scale(),
        )?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.08))
        .label_style((FONT, 15))
        .x_desc(if title.contains("BubbleSort") { "cells" } else { "iterations" })
        .x_label_formatter(&|size| format!("{size:.0}"))
        .y_label_formatter(&|&seconds| duration(seconds).replace(".0 ", " ").replace(".10 ", ".1 "))
        .draw()?;
    for (name, colour, time) in LINES {
        let point = |(row, &size): (&&Row, &f64)| Some(((size, time(row)?.at_least()?), time(row)?));
        let points: Vec<_> = rows.iter().zip(&sizes).filter_map(point).collect();
        chart
            .draw_series(LineSeries::new(points.iter().map(|point| point.0), colour.stroke_width(2)))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(2)));
        chart.draw_series(points.iter().map(|&(at, time)| match time {
            Time::Over(_) => TriangleMarker::new(at, 6, colour.filled()).into_dyn(),
            _ => Circle::new(at, 3, colour.filled()).into_dyn(),
        }))?;
    }
    if has_legend {
        chart.configure_series_labels().position(SeriesLabelPosition::UpperLeft).label_font((FONT, 15)).draw()?;
    }
    Ok(())
}
