//! A line plot of a few series. Places are percentages of the frame, so the plot fills its pane and its text keeps
//! the page's size.

use super::{Section, words};
use yew::prelude::*;

/// A circle, a square, a triangle, a diamond and a cross. `plot.css` has as many dashes.
const MARKS: [&str; 5] = [
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.6-3.6h7.2v7.2h-7.2z",
    "M0-5l4.8 8.4h-9.6z",
    "M0-5l5 5-5 5-5-5z",
    "M-4-4l8 8m0-8l-8 8",
];
const MOST_TICKS: f64 = 6.0;

#[derive(Clone, PartialEq)]
pub(crate) struct Series {
    pub(crate) name: AttrValue,
    /// In order of x.
    pub(crate) points: Vec<(f64, f64)>,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Axis {
    pub(crate) title: AttrValue,
    /// Follows each number, as `%` or ` ms` does.
    pub(crate) unit: &'static str,
    /// A logarithmic axis leaves out points that are not above 0. A linear one starts at 0.
    pub(crate) log: bool,
    /// Values to make room for, so that the axis holds still while points arrive.
    pub(crate) covers: Option<(f64, f64)>,
}

#[derive(PartialEq, Properties)]
pub(crate) struct PlotProps {
    /// What it shows, for a screen reader.
    pub(crate) title: AttrValue,
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) series: Vec<Series>,
}

#[component]
pub(crate) fn Plot(props: &PlotProps) -> Html {
    let points = || props.series.iter().flat_map(|series| &series.points);
    let x = Scale::new(&props.x, points().map(|point| point.0));
    let y = Scale::new(&props.y, points().map(|point| point.1));
    let percent = |share: f64| format!("{share:.2}%");
    let line = |(index, series): (usize, &Series)| {
        let placed = series.points.iter().filter_map(|point| Some((x.place(point.0)?, 100.0 - y.place(point.1)?)));
        let corners: String = placed.clone().map(|(x, y)| format!("{x:.2},{y:.2} ")).collect();
        html! {
            <g data-series={(index % MARKS.len()).to_string()}>
                <svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points={corners} /></svg>
                for (x, y) in placed { <svg x={percent(x)} y={percent(y)}>{ mark(index) }</svg> }
            </g>
        }
    };
    html! {
        <figure class="plot">
            <p class="plot-title">{ &props.y.title }</p>
            { legend(&props.series) }
            <svg class="plot-frame" role="img" aria-label={&props.title}>
                for (at, label) in y.ticks().map(|(at, label)| (percent(100.0 - at), label)) {
                    <g>
                        <line x2="100%" y1={at.clone()} y2={at.clone()} />
                        <text class="plot-y" y={at} dx="-0.7em" dy="0.35em">{ label }</text>
                    </g>
                }
                for (at, label) in x.ticks().map(|(at, label)| (percent(at), label)) {
                    <g>
                        <line y2="100%" x1={at.clone()} x2={at.clone()} />
                        <text x={at} y="100%" dy="1.5em">{ label }</text>
                    </g>
                }
                <g>{ for props.series.iter().enumerate().map(line) }</g>
            </svg>
            <p class="plot-title plot-x">{ &props.x.title }</p>
            <Section title="The numbers">{ table(props) }</Section>
        </figure>
    }
}

fn mark(index: usize) -> Html {
    html! { <path d={MARKS[index % MARKS.len()]} /> }
}

fn legend(series: &[Series]) -> Html {
    html! {
        <ul class="plot-legend">
            for (index, series) in series.iter().enumerate() {
                <li>
                    <svg data-series={(index % MARKS.len()).to_string()} viewBox="-20 -8 40 16" aria-hidden="true">
                        <polyline points="-20,0 20,0" />{ mark(index) }
                    </svg>
                    { &series.name }
                </li>
            }
        </ul>
    }
}

fn table(PlotProps { title, x, y, series }: &PlotProps) -> Html {
    let all = || series.iter().flat_map(|series| &series.points).map(|point| point.0);
    let next = |after: f64| all().filter(|&it| it > after).reduce(f64::min);
    let cell = |series: &Series, at| series.points.iter().find(|it| it.0 == at).map(|it| number(it.1, y.unit));
    html! {
        <table aria-label={title}>
            <tr>
                <th scope="col">{ &x.title }</th>
                for series in series { <th scope="col">{ &series.name }</th> }
            </tr>
            for at in std::iter::successors(next(f64::NEG_INFINITY), |&at| next(at)) {
                <tr>
                    <th scope="row">{ number(at, x.unit) }</th>
                    for series in series { <td>{ cell(series, at).unwrap_or_default() }</td> }
                </tr>
            }
        </table>
    }
}

/// To three figures, or whole.
fn number(value: f64, unit: &str) -> String {
    if value >= 100.0 {
        return words::number(value.round() as usize) + unit;
    }
    let decimals = (2.0 - value.abs().log10().floor()).clamp(1.0, 9.0) as usize;
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned() + unit
}

/// An axis with ticks at round numbers. On a logarithmic one, the fields are exponents.
struct Scale<'a> {
    axis: &'a Axis,
    low: f64,
    step: f64,
    steps: f64,
}

impl<'a> Scale<'a> {
    fn new(axis: &'a Axis, values: impl Iterator<Item = f64>) -> Self {
        let values = values.chain(axis.covers.into_iter().flat_map(<[f64; 2]>::from)).chain([0.0]);
        let ends = values.filter_map(|value| axis.measure(value)).map(|it| (it, it));
        let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let least = if high > low { (high - low) / MOST_TICKS } else { 1.0 };
        let power = 10f64.powf(least.log10().floor());
        let round = [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&it| it >= least).unwrap_or(10.0 * power);
        let step = if axis.log { least.ceil() } else { round };
        let low = (low / step).floor() * step;
        let steps = (high - low) / step;
        // Rounding up to a power of ten could leave much of the frame empty.
        let steps = if axis.log { steps + 1e-9 } else { (steps - 1e-9).ceil() };
        Self { axis, low, step, steps: steps.max(1.0) }
    }

    /// From 0 to 100.
    fn place(&self, value: f64) -> Option<f64> {
        Some((self.axis.measure(value)? - self.low) / (self.step * self.steps) * 100.0)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        (0..=self.steps as u32).map(f64::from).map(|tick| {
            let at = self.low + tick * self.step;
            (tick / self.steps * 100.0, number(if self.axis.log { 10f64.powf(at) } else { at }, self.axis.unit))
        })
    }
}

impl Axis {
    fn measure(&self, value: f64) -> Option<f64> {
        Some(if self.log { value.log10() } else { value }).filter(|it| it.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(log: bool, values: &[f64]) -> String {
        let axis = Axis { log, ..Axis::default() };
        Scale::new(&axis, values.iter().copied()).ticks().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_numbers() {
        assert_eq!(ticks(false, &[3.0, 100.0]), "0 20 40 60 80 100");
        assert_eq!(ticks(false, &[0.27]), "0 0.05 0.1 0.15 0.2 0.25 0.3");
        assert_eq!(ticks(true, &[0.0, 0.5, 700.0]), "0.1 1 10 100");
        assert_eq!([ticks(false, &[]), ticks(true, &[f64::NAN])], ["0 1", "1 10"]);
    }
}
