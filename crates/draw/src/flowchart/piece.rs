//! A part of a flowchart, and the ways to put parts together.
//!
//! A piece is entered from above, along `x = 0`. Edges that leave it are loose: each has a clear run in its heading,
//! out of the piece. Every operation keeps that so, which is why no edge crosses a node.

use crate::geometry::{Shapes, shift_route};
use crate::label;
use faultline_api::order::Order;
use faultline_api::{Graph, Group, Rect, Route};

/// Between a node and the next.
pub(super) const STEP: i32 = 20;
/// Between an edge and what it runs along.
pub(super) const LANE: i32 = 12;
const ARM_GAP: i32 = 20;
const CAPTION_HEIGHT: i32 = 10;
/// How far a mark sticks out of its node.
const MARK_REACH: i32 = 8;
const FRAME_PADDING: i32 = 8;
const FRAME_TITLE_HEIGHT: i32 = 28;
/// Around a frame's title, with its button.
const FRAME_TITLE_ROOM: i32 = 34;
/// Around the note that follows the title.
const FRAME_NOTE_ROOM: i32 = 22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Left,
    Down,
    Right,
}

/// An edge that has not reached its target yet.
pub(super) struct Loose {
    edge: usize,
    target: usize,
    heading: Heading,
    pub(super) route: Route,
}

impl Loose {
    pub(super) fn end(&self) -> (i32, i32) {
        self.route.points.last().copied().unwrap_or_default()
    }

    /// Goes on to `to`, which is an `x` or a `y` as the heading has it, and turns there.
    fn turn(&mut self, to: i32, heading: Heading) {
        let (x, y) = self.end();
        self.route.points.push(if self.heading == Heading::Down { (x, to) } else { (to, y) });
        self.heading = heading;
    }
}

pub(super) struct Piece {
    /// The node where it is entered.
    pub(super) head: usize,
    pub(super) head_top: i32,
    pub(super) shapes: Shapes,
    loose: Vec<Loose>,
}

impl Piece {
    pub(super) fn node(
        graph: &Graph,
        node: usize,
        (width, height): (i32, i32),
        edges: impl Iterator<Item = (usize, Heading)>,
    ) -> Self {
        let rect = Rect { left: -width / 2, top: 0, right: width / 2, bottom: height };
        let marks = graph.nodes[node].marks;
        let reach = if marks.mcs || marks.failed || marks.deviated { MARK_REACH } else { 0 };
        let (mut bounds, mut loose) = (Rect { right: rect.right + reach, ..rect }, Vec::new());
        for (edge, heading) in edges {
            let caption = label::caption_width(&graph.edges[edge].label);
            let (middle, beside) = (height / 2, rect.right + caption / 2);
            let (start, label) = match heading {
                Heading::Left => ((rect.left, middle), (-beside, middle - CAPTION_HEIGHT - 2)),
                Heading::Right => ((rect.right, middle), (beside, middle - CAPTION_HEIGHT - 2)),
                Heading::Down => ((0, height), (-caption / 2 - 10, height + CAPTION_HEIGHT)),
            };
            bounds.left = bounds.left.min(label.0 - caption / 2 + LANE / 2);
            bounds.right = bounds.right.max(label.0 + caption / 2 - LANE / 2);
            if heading == Heading::Down && caption > 0 {
                bounds.bottom = height + CAPTION_HEIGHT / 2;
            }
            let route = Route { points: vec![start], label };
            loose.push(Loose { edge, target: graph.edges[edge].to, heading, route });
        }
        Self {
            head: node,
            head_top: 0,
            shapes: Shapes { bounds, nodes: vec![(node, rect)], ..Shapes::default() },
            loose,
        }
    }

    pub(super) fn height(&self) -> i32 {
        self.shapes.bounds.height()
    }

    pub(super) fn width(&self) -> i32 {
        self.shapes.bounds.width()
    }

    /// The nodes that its edges have yet to reach.
    pub(super) fn loose_targets(&self) -> impl Iterator<Item = usize> {
        self.loose.iter().map(|edge| edge.target)
    }

    /// Sets the rest of a block right under a lone node, whose one edge then has no length.
    pub(super) fn attach(&mut self, mut rest: Self) {
        let bottom = self.shapes.bounds.bottom;
        rest.shift(0, bottom - rest.head_top);
        self.take(rest.head).into_iter().for_each(|edge| self.land(edge, bottom));
        self.absorb(rest);
    }

    /// Hangs an arm on the edge that leaves a lone node by one side. The node's other edge goes on down past it.
    pub(super) fn hang(&mut self, mut arm: Self, side: Heading) {
        arm.turn_down(if side == Heading::Left { Heading::Right } else { Heading::Left }, None);
        let (own, theirs) = (self.shapes.bounds, arm.shapes.bounds);
        let x = match side {
            Heading::Left => (own.left - LANE / 2).min(-LANE - theirs.right),
            _ => (own.right + LANE / 2).max(LANE - theirs.left),
        };
        self.add_arm(arm, x, own.bottom);
    }

    /// Hangs an arm on each of a lone node's two edges.
    pub(super) fn fork(&mut self, [mut left, mut right]: [Self; 2]) {
        if self.loose[0].target != left.head {
            std::mem::swap(&mut left, &mut right);
        }
        left.turn_down(Heading::Right, None);
        right.turn_down(Heading::Left, None);
        let apart = left.shapes.bounds.right - right.shapes.bounds.left + ARM_GAP;
        let own = self.shapes.bounds;
        let reach = own.right.max(-own.left) + LANE / 2;
        let (left_x, right_x) = match (self.loose[0].heading, self.loose[1].heading) {
            (Heading::Down, _) => (0, apart.max(reach)),
            (_, Heading::Down) => (-apart.max(reach), 0),
            _ => (-reach.max(apart / 2), reach.max(apart / 2)),
        };
        self.add_arm(left, left_x, own.bottom);
        self.add_arm(right, right_x, own.bottom);
    }

    fn add_arm(&mut self, mut arm: Self, x: i32, under: i32) {
        arm.shift(x, under + arm.gap_above() - arm.shapes.bounds.top);
        for mut edge in self.take(arm.head) {
            if edge.heading != Heading::Down {
                edge.turn(x, Heading::Down);
            }
            self.land(edge, arm.head_top);
        }
        self.absorb(arm);
    }

    /// The way into a frame runs past its title, which leaves room enough for the arrow.
    fn gap_above(&self) -> i32 {
        if self.head_top > self.shapes.bounds.top { STEP / 2 } else { STEP }
    }

    /// Puts `next` underneath. Edges to it join above it, and the others step aside.
    pub(super) fn stack(&mut self, mut next: Self) {
        self.step_aside(next.head);
        self.turn_down(Heading::Left, Some(next.head));
        self.turn_down(Heading::Right, Some(next.head));
        let arriving = self.take(next.head);
        if arriving.iter().any(|edge| edge.end().0 != 0) {
            self.shapes.bounds.bottom += LANE;
        }
        let junction = self.shapes.bounds.bottom;
        next.shift(0, junction + next.gap_above() - next.shapes.bounds.top);
        for mut edge in arriving {
            if edge.end().0 != 0 {
                edge.route.points.extend([(edge.end().0, junction), (0, junction)]);
            }
            self.land(edge, next.head_top);
        }
        self.absorb(next);
    }

    /// Leads the edges that return to the head up the sides.
    pub(super) fn close_loop(&mut self) {
        if !self.loose.iter().any(|edge| edge.target == self.head) {
            return;
        }
        self.leave_sideways(self.head, Heading::Left);
        let junction = self.shapes.bounds.top - STEP;
        let inner = self.shapes.bounds;
        for mut edge in self.take(self.head) {
            let lane = if edge.heading == Heading::Left { inner.left - LANE } else { inner.right + LANE };
            edge.turn(lane, Heading::Down);
            edge.route.points.extend([(lane, junction), (0, junction)]);
            self.land(edge, self.head_top);
            let bounds = &mut self.shapes.bounds;
            *bounds = Rect { left: bounds.left.min(lane), right: bounds.right.max(lane), top: junction, ..*bounds };
        }
    }

    /// Draws a group's frame around everything, with its title to the left of the way in and its note to the right.
    pub(super) fn framed(mut self, index: usize, group: &Group) -> Self {
        let inner = self.shapes.bounds;
        let frame = Rect {
            left: (inner.left - FRAME_PADDING).min(-label::caption_width(&group.label) - FRAME_TITLE_ROOM),
            top: inner.top - FRAME_TITLE_HEIGHT,
            right: (inner.right + FRAME_PADDING).max(label::caption_width(&group.note) + FRAME_NOTE_ROOM),
            bottom: inner.bottom + FRAME_PADDING,
        };
        self.shapes.groups.push((index, frame));
        self.shapes.bounds = frame;
        self
    }

    /// Moves the sides of a piece that is one frame outwards.
    pub(super) fn widen_frame(&mut self, left: i32, right: i32) {
        self.shapes.bounds = Rect { left, right, ..self.shapes.bounds };
        if let Some((_, frame)) = self.shapes.groups.last_mut() {
            *frame = self.shapes.bounds;
        }
    }

    /// Sets a piece that no edge leads to on the right.
    pub(super) fn beside(mut self, mut other: Self) -> Self {
        self.turn_down(Heading::Right, None);
        other.turn_down(Heading::Left, None);
        let (own, theirs) = (self.shapes.bounds, other.shapes.bounds);
        other.shift(own.right + ARM_GAP - theirs.left, own.top - theirs.top);
        self.absorb(other);
        self
    }

    /// The whole chart, if every edge found its target.
    pub(super) fn finish(self) -> Option<Shapes> {
        self.loose.is_empty().then_some(self.shapes)
    }

    /// Clears the way down for the edges to `kept`. Each other target's edges leave by the side where they cross least.
    fn step_aside(&mut self, kept: usize) {
        for target in self.targets(Heading::Down, None).into_iter().rev().filter(|&target| target != kept) {
            let going_down = |edge: &&Loose| edge.heading == Heading::Down;
            let x =
                self.loose.iter().filter(going_down).find(|edge| edge.target == target).map_or(0, |edge| edge.end().0);
            let crossings = |side| {
                let in_the_way = |edge: &&Loose| match edge.heading {
                    Heading::Down => edge.target != target && (edge.end().0 < x) == (side == Heading::Left),
                    heading => heading == side && edge.target == kept,
                };
                self.loose.iter().filter(in_the_way).count()
            };
            let (left, right) = (crossings(Heading::Left), crossings(Heading::Right));
            let goes_left = left < right || (left == right && target <= self.head);
            self.leave_sideways(target, if goes_left { Heading::Left } else { Heading::Right });
        }
    }

    /// Turns the edges that go down to `target` to one side, on a track of their own below everything.
    fn leave_sideways(&mut self, target: usize, side: Heading) {
        let track = self.shapes.bounds.bottom + LANE;
        for edge in self.loose.iter_mut().filter(|edge| edge.target == target && edge.heading == Heading::Down) {
            edge.turn(track, side);
            self.shapes.bounds.bottom = track;
        }
    }

    /// Turns the edges that leave by `side` downwards, in one lane for each target.
    pub(super) fn turn_down(&mut self, side: Heading, only: Option<usize>) {
        for target in self.targets(side, only) {
            let bounds = &mut self.shapes.bounds;
            let lane = if side == Heading::Left { &mut bounds.left } else { &mut bounds.right };
            *lane += if side == Heading::Left { -LANE } else { LANE };
            for edge in self.loose.iter_mut().filter(|edge| edge.target == target && edge.heading == side) {
                edge.turn(*lane, Heading::Down);
            }
        }
    }

    fn targets(&self, heading: Heading, only: Option<usize>) -> Vec<usize> {
        let chosen =
            self.loose.iter().filter(|edge| edge.heading == heading && only.is_none_or(|it| it == edge.target));
        let mut targets: Vec<_> = chosen.map(|edge| edge.target).collect();
        targets.order();
        targets.dedup();
        targets
    }

    pub(super) fn take(&mut self, target: usize) -> Vec<Loose> {
        self.loose.extract_if(.., |edge| edge.target == target).collect()
    }

    /// Ends an edge that is straight above its target.
    pub(super) fn land(&mut self, mut edge: Loose, top: i32) {
        edge.route.points.push((edge.end().0, top));
        self.shapes.edges.push((edge.edge, edge.route));
    }

    pub(super) fn shift(&mut self, dx: i32, dy: i32) {
        self.shapes.shift(dx, dy);
        self.head_top += dy;
        self.loose.iter_mut().for_each(|edge| shift_route(&mut edge.route, dx, dy));
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.shapes.absorb(other.shapes);
        self.loose.extend(other.loose);
    }
}
