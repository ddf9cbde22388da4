//! Lays a small, dense state machine out on an ellipse, where rows would need a lane for every edge.
//!
//! The order of the states is improved by swaps until no swap saves a crossing. The ellipse then grows until no edge
//! touches another state, which must happen since the states are in convex position.

use crate::bundles::{self, Bundle};
use crate::geometry::{Shapes, union};
use crate::label;
use faultline_api::{Arrangement, Drawing, Graph, Rect, Room};
use std::collections::BTreeSet;
use std::f64::consts::TAU;

const SIZES: std::ops::RangeInclusive<usize> = 5..=14;
/// Half the width and half the height, for each state.
const RADII: (f64, f64) = (30.0, 36.0);
/// How much wider and lower than that the ellipse may be made.
const STRETCHES: [f64; 4] = [0.75, 0.87, 1.0, 1.35];
const FIRST_TRY: f64 = 0.8;
const GROWTH: f64 = 1.06;
/// How far an edge's control point lies aside if another edge runs the other way.
const BEND: f64 = 30.0;
const CLEARANCE: i32 = 8;
const SHORTEST_EDGE: f64 = 60.0;
/// Where along an edge its label may stand, best first.
const STANDS: [f64; 11] = [0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8, 0.13, 0.87];

type Point = (f64, f64);

/// If so, a route of three points is a quadratic curve.
pub(crate) fn suits(graph: &Graph) -> bool {
    let links: BTreeSet<_> = graph.edges.iter().filter(|it| it.from != it.to).map(|it| (it.from, it.to)).collect();
    let count = graph.nodes.len();
    graph.arrangement == Arrangement::Machine && SIZES.contains(&count) && links.len() >= 2 * count
}

pub(crate) fn layout(graph: &Graph) -> Shapes {
    Ring::new(graph).smallest(graph, RADII)
}

/// Takes the ellipse that suits the room best. If none fits, the states go by their names alone, which loses little,
/// since a state's actions are also on the edges that leave it.
pub(crate) fn fit(mut graph: Graph, room: Room) -> Drawing {
    let ring = Ring::new(&graph);
    let best = |graph: &Graph| {
        let ellipses = STRETCHES.iter().map(|stretch| ring.smallest(graph, (RADII.0 * stretch, RADII.1 / stretch)));
        ellipses.max_by(|a, b| a.scale_in(room).total_cmp(&b.scale_in(room))).unwrap_or_default()
    };
    let shapes = best(&graph);
    if shapes.scale_in(room) >= 1.0 {
        return shapes.into_drawing(graph);
    }
    for node in &mut graph.nodes {
        node.label.truncate(node.label.find('\n').unwrap_or(node.label.len()));
    }
    best(&graph).into_drawing(graph)
}

struct Ring {
    places: Vec<usize>,
    loops: Vec<Bundle>,
    links: Vec<Bundle>,
}

impl Ring {
    fn new(graph: &Graph) -> Self {
        let (loops, links): (Vec<_>, Vec<_>) = bundles::of(graph).into_iter().partition(|it| it.from == it.to);
        Self { places: places(graph.nodes.len(), &links), loops, links }
    }

    /// The smallest ellipse of a shape on which everything has room.
    fn smallest(&self, graph: &Graph, (across, down): Point) -> Shapes {
        let mut scale = graph.nodes.len() as f64 * FIRST_TRY;
        loop {
            if let Some(shapes) = on_ellipse(graph, self, (scale * across, scale * down)) {
                return shapes;
            }
            scale *= GROWTH;
        }
    }
}

/// Each node's place, clockwise from the top. The last node, which is a machine's start, stays there.
fn places(count: usize, links: &[Bundle]) -> Vec<usize> {
    let pairs: BTreeSet<_> = links.iter().map(|it| (it.from.min(it.to), it.from.max(it.to))).collect();
    let cost = |places: &[usize]| {
        let chords: Vec<_> = pairs.iter().map(|&(a, b)| (places[a].min(places[b]), places[a].max(places[b]))).collect();
        let crossings = |&(a, b): &(usize, usize)| chords.iter().filter(|&&(c, d)| a < c && c < b && b < d).count();
        chords
            .iter()
            .map(|chord| 2 * crossings(chord) + (chord.1 - chord.0).min(count + chord.0 - chord.1))
            .sum::<usize>()
    };
    let improved = |turn: usize| {
        let mut places: Vec<_> = (0..count - 1).map(|node| 1 + (node + turn) % (count - 1)).chain([0]).collect();
        loop {
            let swaps = (0..count - 1).flat_map(|a| (0..a).map(move |b| (a, b)));
            let swapped = swaps.map(|(a, b)| {
                let mut other = places.clone();
                other.swap(a, b);
                other
            });
            match swapped.min_by_key(|other| cost(other)).filter(|other| cost(other) < cost(&places)) {
                Some(better) => places = better,
                None => return places,
            }
        }
    };
    (0..count - 1).map(improved).min_by_key(|places| cost(places)).unwrap_or_default()
}

/// `None` if the ellipse is too small.
fn on_ellipse(graph: &Graph, Ring { places, loops, links }: &Ring, radii: Point) -> Option<Shapes> {
    let mut shapes = Shapes::default();
    let place = |(node, &place): (_, &usize)| {
        let angle = TAU * place as f64 / places.len() as f64;
        around((radii.0 * angle.sin(), -radii.1 * angle.cos()), label::size(node))
    };
    let nodes: Vec<_> = graph.nodes.iter().zip(places).map(place).collect();
    let mut taken = nodes.clone();
    for bundle in loops {
        let (routes, room) = bundle.beside(nodes[bundle.from], nodes[bundle.from].centre().0 >= 0);
        shapes.edges.extend(routes);
        taken.push(room);
    }
    let owners: Vec<_> = (0..nodes.len()).chain(loops.iter().map(|it| it.from)).collect();
    let others =
        |a: usize, b: usize| taken.iter().zip(&owners).filter(move |it| ![a, b].contains(it.1)).map(|it| *it.0);
    let curves: Vec<_> = (0..links.len()).map(|link| Curve::of(links, link, &nodes)).collect::<Option<_>>()?;
    let is_crowded =
        taken.iter().zip(&owners).any(|(&rect, &owner)| others(owner, owner).any(|it| overlap(it, rect, CLEARANCE)));
    if is_crowded
        || curves
            .iter()
            .zip(links)
            .any(|(curve, link)| others(link.from, link.to).any(|it| curve.touches(it, CLEARANCE)))
    {
        return None;
    }
    for (link, curve) in links.iter().zip(&curves) {
        let room = curve.room_for((link.width, link.height()), &taken, &curves)?;
        shapes.edges.extend(link.routes(curve.points.map(whole).into(), (room.left, room.centre().1)));
        taken.push(room);
    }
    let bends = curves.iter().map(|curve| around(curve.points[1], (0, 0)));
    shapes.bounds = taken.into_iter().chain(bends).reduce(union)?;
    shapes.nodes = nodes.into_iter().enumerate().collect();
    Some(shapes)
}

struct Curve {
    /// The tail, the control point and the head.
    points: [Point; 3],
    /// The direction to the right of it.
    side: Point,
    is_bent: bool,
}

impl Curve {
    fn of(links: &[Bundle], index: usize, nodes: &[Rect]) -> Option<Self> {
        let Bundle { from, to, .. } = links[index];
        let earlier = links[..index].iter().filter(|it| (it.from, it.to) == (from, to)).count();
        let bends = earlier + usize::from(links.iter().any(|it| (it.from, it.to) == (to, from)));
        let [a, b] = [from, to].map(|node| nodes[node].centre()).map(|(x, y)| (f64::from(x), f64::from(y)));
        let (length, aside) = ((b.0 - a.0).hypot(b.1 - a.1).max(1.0), BEND * bends as f64);
        let side = ((a.1 - b.1) / length, (b.0 - a.0) / length);
        let control = ((a.0 + b.0) / 2.0 + side.0 * aside, (a.1 + b.1) / 2.0 + side.1 * aside);
        let (tail, head) = (border(nodes[from], control)?, border(nodes[to], control)?);
        let is_long_enough = (head.0 - tail.0).hypot(head.1 - tail.1) >= SHORTEST_EDGE;
        is_long_enough.then_some(Self { points: [tail, control, head], side, is_bent: bends > 0 })
    }

    fn at(&self, t: f64) -> Point {
        let [a, b, c] = self.points;
        let mix = |a: f64, b: f64, c: f64| (1.0 - t) * (1.0 - t) * a + 2.0 * t * (1.0 - t) * b + t * t * c;
        (mix(a.0, b.0, c.0), mix(a.1, b.1, c.1))
    }

    fn touches(&self, rect: Rect, margin: i32) -> bool {
        let hull = self.points.map(|point| around(point, (0, 0))).into_iter().reduce(union).unwrap_or_default();
        let steps = (hull.width() + hull.height()) / CLEARANCE + 1;
        let is_inside = |step| overlap(around(self.at(f64::from(step) / f64::from(steps)), (0, 0)), rect, margin);
        overlap(hull, rect, margin) && (0..=steps).any(is_inside)
    }

    /// The free place beside it that the fewest lines cross. A bent one has its label on the outside.
    fn room_for(&self, size: (i32, i32), taken: &[Rect], curves: &[Self]) -> Option<Rect> {
        let distance = (self.side.0.abs() * f64::from(size.0) + self.side.1.abs() * f64::from(size.1)) / 2.0 - 1.0;
        let sides: &[f64] = if self.is_bent { &[distance] } else { &[distance, -distance] };
        let room = |(x, y): Point, aside: f64| around((x + self.side.0 * aside, y + self.side.1 * aside), size);
        let rooms = STANDS.iter().flat_map(|&t| sides.iter().map(move |&aside| room(self.at(t), aside)));
        let free = rooms.filter(|&room| size.0 == 0 || taken.iter().all(|&other| !overlap(room, other, CLEARANCE)));
        free.min_by_key(|&room| curves.iter().filter(|curve| curve.touches(room, -3)).count())
    }
}

/// Where the line from a node's centre to a point leaves the node, unless the point is inside.
fn border(node: Rect, towards: Point) -> Option<Point> {
    let (x, y) = (f64::from(node.centre().0), f64::from(node.centre().1));
    let (dx, dy) = (towards.0 - x, towards.1 - y);
    let share = (f64::from(node.width()) / 2.0 / dx.abs()).min(f64::from(node.height()) / 2.0 / dy.abs());
    (share < 1.0).then_some((x + dx * share, y + dy * share))
}

fn whole((x, y): Point) -> (i32, i32) {
    (x.round() as i32, y.round() as i32)
}

fn around(centre: Point, (width, height): (i32, i32)) -> Rect {
    let (x, y) = whole(centre);
    Rect { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 }
}

fn overlap(a: Rect, b: Rect, margin: i32) -> bool {
    a.left < b.right + margin && b.left < a.right + margin && a.top < b.bottom + margin && b.top < a.bottom + margin
}
