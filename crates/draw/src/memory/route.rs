//! Finds a way for each arrow along the grid. It never crosses a box, and it avoids bends and other arrows.

use super::arrange::{DOWN, LANE};
use super::{GRID, RIM, Scene};
use crate::strokes::{Point, straightened};
use faultline_api::order::Order;
use faultline_api::{BoxForm, Link, Rect};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Right, down, left and up. An even heading is level.
const HEADINGS: [Point; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const RIGHT: usize = 0;
const DOWNWARD: usize = 1;
const LEFT: usize = 2;
const UPWARD: usize = 3;

const STEP_COST: u32 = 2;
const BEND_COST: u32 = 6;
const CROSSING_COST: u32 = 6;
/// For each step along an arrow that goes somewhere else.
const OVERLAP_COST: u32 = 30;
/// Crossing an arrow with a head is this many times as bad.
const HEAD_TOLLS: u32 = 4;
/// For coming into a box at a field, where the arrow might seem to point to that field.
const SIDE_COST: u32 = 3;
/// The searches for one picture look at no more points than this. Any further arrows are straight.
const MOST_VISITS: u32 = 2_000_000;

pub(super) struct Arrow {
    pub(super) from: usize,
    pub(super) slot: usize,
    /// From the dot to the tip.
    pub(super) points: Vec<Point>,
}

/// A point on a box's outline, with the way that an arrow heads there.
#[derive(Clone, Copy)]
struct Port {
    at: Point,
    heading: usize,
    cost: u32,
}

pub(super) fn arrows(scene: &Scene) -> Vec<Arrow> {
    let mut links = Vec::new();
    for (from, holder) in scene.boxes.iter().enumerate() {
        links.extend(holder.slots.iter().enumerate().filter_map(|(slot, it)| Some((from, slot, it.link()?))));
    }
    // The arrows of objects choose before those of variables, which move more often. Level and short ones go first.
    links.order_by_key(|&(from, slot, link)| {
        let (one, other) = (scene.figures[from].slots[slot].centre(), scene.figures[link.to].bounds.centre());
        let is_level = scene.figures[from].bounds.top == scene.figures[link.to].bounds.top;
        (scene.boxes[from].role.is_on_stack(), !is_level, (one.0 - other.0).abs() + (one.1 - other.1).abs())
    });
    let mut grid = Grid::around(scene);
    let mut tips = Vec::new();
    let arrow = |(from, slot, link): (usize, usize, Link)| {
        let target = (link.to, link.slot);
        let (mut exits, mut entries) = (exits(scene, from, slot), entries(scene, link));
        // In a circle of two, the way back goes round, so that it does not start under the other arrow's head.
        exits.iter_mut().filter(|port| tips.contains(&port.at)).for_each(|port| port.cost += HEAD_TOLLS * OVERLAP_COST);
        if is_two_way_turn(scene, from, link) {
            entries.retain(|port| port.heading == DOWNWARD);
        }
        let mut points = match to_child(scene, from, slot, link) {
            Some(line) => line,
            None => grid
                .way(&exits, &entries, target)
                .unwrap_or_else(|| exits.first().into_iter().chain(entries.first()).map(|port| port.at).collect()),
        };
        grid.claim(&points, target);
        tips.extend(points.last().copied());
        if scene.boxes[from].form != BoxForm::Fold
            && let Some(&start) = points.first()
        {
            let own = scene.figures[from].slots[slot];
            let inward =
                if start.1 == own.bottom { (0, -GRID) } else { ((own.centre().0 - start.0).signum() * GRID, 0) };
            points.insert(0, (start.0 + inward.0, start.1 + inward.1));
        }
        Arrow { from, slot, points: straightened(&points) }
    };
    links.into_iter().map(arrow).collect()
}

/// Where a doubly linked list turns down, the onward arrow comes in from above and leaves the side to the other one.
fn is_two_way_turn(scene: &Scene, from: usize, link: Link) -> bool {
    let (upper, lower) = (scene.figures[from].bounds, scene.figures[link.to].bounds);
    let leads_back = scene.boxes[link.to].slots.iter().any(|slot| slot.link().is_some_and(|back| back.to == from));
    leads_back && link.slot.is_none() && upper.left == lower.left && lower.top - upper.bottom == LANE
}

/// A tree's branch is a straight line.
fn to_child(scene: &Scene, from: usize, slot: usize, link: Link) -> Option<Vec<Point>> {
    let (parent, child) = (&scene.figures[from], scene.figures[link.to].bounds);
    let is_below = link.slot.is_none() && child.top - parent.bounds.bottom == DOWN;
    let start = (parent.slots[slot].centre().0, parent.bounds.bottom);
    let tip = start.0.clamp(child.left + GRID, child.right - GRID);
    let tip = if (tip - start.0).abs() > DOWN { tip } else { child.centre().0 };
    (parent.branches.contains(&slot) && is_below).then(|| vec![start, (tip, child.top)])
}

fn exits(scene: &Scene, from: usize, slot: usize) -> Vec<Port> {
    let (holder, own) = (&scene.boxes[from], scene.figures[from].slots[slot]);
    let port = |x, y, heading, cost| Port { at: (x, y), heading, cost };
    let (x, y) = own.centre();
    if scene.figures[from].branches.contains(&slot) {
        return vec![port(x, own.bottom, DOWNWARD, 0)];
    }
    if holder.role.is_on_stack() {
        return vec![port(own.right, y, RIGHT, 0)];
    }
    if holder.form != BoxForm::Fold {
        return vec![port(own.right, y, RIGHT, 0), port(own.left, y, LEFT, 1)];
    }
    let sides = |y, cost| [port(own.right, y, RIGHT, cost), port(own.left, y, LEFT, cost)];
    [sides(own.bottom - GRID, 0), sides(y, 1), [port(x, own.bottom, DOWNWARD, 2), port(x, own.top, UPWARD, 2)]].concat()
}

fn entries(scene: &Scene, link: Link) -> Vec<Port> {
    let (form, figure) = (scene.boxes[link.to].form, &scene.figures[link.to]);
    let port = |x, y, heading, cost| Port { at: (x, y), heading, cost };
    let sides = |it: Rect, y, cost| [port(it.left, y, RIGHT, cost), port(it.right, y, LEFT, cost)];
    let ends = |it: Rect, x, cost| [port(x, it.top, DOWNWARD, cost), port(x, it.bottom, UPWARD, cost + SIDE_COST)];
    let along = |start: i32, end: i32| (start + GRID..end).step_by(GRID as usize);
    let area = match link.slot.and_then(|slot| figure.slots.get(slot)) {
        Some(&row) if form != BoxForm::Strip => return sides(row, row.top + GRID, 0).to_vec(),
        Some(&cell) => cell,
        None if form == BoxForm::Strip => figure.title,
        None => figure.bounds,
    };
    let off_centre = |x: i32| 1 + u32::from(x != area.centre().0);
    let mut ports: Vec<_> = along(area.left, area.right).flat_map(|x| ends(area, x, off_centre(x))).collect();
    for y in along(area.top, area.bottom) {
        let cost = if y == area.top + GRID { 0 } else { SIDE_COST };
        ports.extend(sides(area, y, cost).into_iter().take(if form == BoxForm::Strip { 1 } else { 2 }));
    }
    ports
}

/// A box, and perhaps one of its slots.
type Target = (usize, Option<usize>);

struct Grid {
    columns: i32,
    rows: i32,
    is_solid: Vec<bool>,
    /// For each point, where the arrows go that pass it level and upright.
    claims: Vec<[Option<Target>; 2]>,
    /// For each point and heading, the cost of the best way there and the state before it.
    best: Vec<(u32, usize)>,
    touched: Vec<usize>,
    visits: u32,
}

const UNSEEN: (u32, usize) = (u32::MAX, usize::MAX);

fn ahead((x, y): Point, heading: usize, steps: i32) -> Point {
    (x + HEADINGS[heading].0 * steps * GRID, y + HEADINGS[heading].1 * steps * GRID)
}

impl Grid {
    fn around(scene: &Scene) -> Self {
        let (right, bottom) = scene.extent();
        let (columns, rows) = ((right + RIM) / GRID, (bottom + RIM) / GRID + 1);
        let size = (columns * rows) as usize;
        let (is_solid, claims, best) = (vec![false; size], vec![[None; 2]; size], vec![UNSEEN; 4 * size]);
        let mut grid = Self { columns, rows, is_solid, claims, best, touched: Vec::new(), visits: 0 };
        for solid in scene.figures.iter().flat_map(|figure| &figure.solids) {
            for y in solid.top / GRID..=solid.bottom / GRID {
                (solid.left / GRID..=solid.right / GRID).for_each(|x| grid.is_solid[(y * columns + x) as usize] = true);
            }
        }
        grid
    }

    fn open(&self, (x, y): Point) -> Option<usize> {
        let is_inside = (0..self.columns * GRID).contains(&x) && (0..self.rows * GRID).contains(&y);
        is_inside.then(|| (y / GRID * self.columns + x / GRID) as usize).filter(|&index| !self.is_solid[index])
    }

    fn point(&self, state: usize) -> Point {
        let index = (state / 4) as i32;
        (index % self.columns * GRID, index / self.columns * GRID)
    }

    /// Arrows to one target may merge.
    fn toll(&self, index: usize, heading: usize, target: Target) -> u32 {
        let is_taken = |axis: usize| u32::from(self.claims[index][axis % 2].is_some_and(|other| other != target));
        is_taken(heading) * OVERLAP_COST + is_taken(heading + 1) * CROSSING_COST
    }

    /// An A* search. It ends two steps before an entry, so that the arrow's head has a straight stretch.
    fn way(&mut self, exits: &[Port], entries: &[Port], target: Target) -> Option<Vec<Point>> {
        self.touched.drain(..).for_each(|state| self.best[state] = UNSEEN);
        let goal = |port: &Port| {
            let (last, before) =
                (self.open(ahead(port.at, port.heading, -1))?, self.open(ahead(port.at, port.heading, -2))?);
            Some((before, Port { cost: port.cost + HEAD_TOLLS * self.toll(last, port.heading, target), ..*port }))
        };
        let goals: Vec<_> = entries.iter().filter_map(goal).collect();
        let near = goals.iter().map(|&(index, _)| self.point(4 * index));
        let near = near.map(|(x, y)| super::rect(x, y, 0, 0)).reduce(crate::geometry::union)?;
        let mut queue = BinaryHeap::new();
        let offer = |grid: &mut Self, queue: &mut BinaryHeap<_>, (x, y): Point, heading, cost: u32, before| {
            let Some(index) = grid.open((x, y)) else { return };
            let (state, cost) = (4 * index + heading, cost + grid.toll(index, heading, target));
            if cost < grid.best[state].0 {
                grid.best[state] = (cost, before);
                grid.touched.push(state);
                let distance = (near.left - x).max(x - near.right).max(0) + (near.top - y).max(y - near.bottom).max(0);
                queue.push(Reverse((cost + (distance / GRID) as u32 * STEP_COST, state)));
            }
        };
        for exit in exits {
            offer(self, &mut queue, ahead(exit.at, exit.heading, 1), exit.heading, exit.cost, UNSEEN.1);
        }
        let mut found: Option<(u32, usize, Point)> = None;
        while let Some(Reverse((least, state))) = queue.pop()
            && found.is_none_or(|(cost, ..)| least < cost)
            && self.visits < MOST_VISITS
        {
            self.visits += 1;
            let (cost, heading) = (self.best[state].0, state % 4);
            let turned = |to: usize| cost + if to == heading { 0 } else { BEND_COST };
            for (_, port) in
                goals.iter().filter(|(index, port)| *index == state / 4 && port.heading != (heading + 2) % 4)
            {
                let total = turned(port.heading) + port.cost;
                found = found.filter(|&(cost, ..)| cost <= total).or(Some((total, state, port.at)));
            }
            for to in [heading, (heading + 1) % 4, (heading + 3) % 4] {
                let next = ahead(self.point(state), to, 1);
                offer(self, &mut queue, next, to, turned(to) + STEP_COST, state);
            }
        }
        let (_, mut state, tip) = found?;
        let mut points = vec![tip, self.point(state)];
        while self.best[state].1 != UNSEEN.1 {
            state = self.best[state].1;
            points.push(self.point(state));
        }
        points.push(ahead(self.point(state), state % 4, -1));
        points.reverse();
        Some(points)
    }

    fn claim(&mut self, points: &[Point], target: Target) {
        // The head takes its point both ways, which makes it dear to cross.
        if let [.., before, tip] = *points
            && let Some(head) =
                self.open((tip.0 + (before.0 - tip.0).signum() * GRID, tip.1 + (before.1 - tip.1).signum() * GRID))
        {
            self.claims[head] = [Some(target); 2];
        }
        for pair in points.windows(2) {
            let (dx, dy) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let steps = (dx.abs().max(dy.abs()) / GRID).max(1);
            for step in 0..=steps {
                let point = (pair[0].0 + dx * step / steps + GRID / 2, pair[0].1 + dy * step / steps + GRID / 2);
                if let Some(index) = self.open(point) {
                    for axis in (0..2).filter(|&axis| [dx, dy][axis] != 0) {
                        self.claims[index][axis].get_or_insert(target);
                    }
                }
            }
        }
    }
}
