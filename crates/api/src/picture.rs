//! Graphs, before and after layout. Every technique draws with these: flowcharts, trees and state machines.

use crate::{Occurrence, Replay};
use serde::{Deserialize, Serialize};

/// Asks for a program's control-flow graph.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PictureQuery {
    /// The chosen path. The failing one is the same run without deviations. With none, the graph is not unrolled.
    pub replay: Option<Replay>,
    /// The MCS members to mark.
    pub mcs: Vec<Occurrence>,
    /// An occurrence that must be in sight, such as the stepper's.
    pub focus: Option<Occurrence>,
    /// The keys of the groups that the user opened.
    pub opened: Vec<String>,
    /// The keys of the groups that the user closed.
    pub closed: Vec<String>,
    /// Whether the nodes say what values the run gave them.
    pub values: bool,
    /// The value that each MCS member should have had, to show beside the one that it had.
    pub corrections: Vec<(Occurrence, String)>,
    /// The space to fold and arrange the graph for.
    pub room: Option<Room>,
    /// The run is being stepped through. It is then not folded to fit, so that the picture keeps still.
    pub is_stepped: bool,
}

/// The space for a figure, in a drawing's pixels at the smallest scale at which it can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    /// What the figure shows, for those who cannot see it.
    pub title: String,
    pub arrangement: Arrangement,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// A group comes after the one around it.
    pub groups: Vec<Group>,
    /// What was left out, if anything was.
    pub cut: Option<String>,
    /// The run that is marked as the path does not fail.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub passes: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrangement {
    /// Rows of nodes and curved edges, for any tree or digraph. Groups are not drawn.
    #[default]
    Layers,
    /// Follows a program's nesting. Nodes are in the program's order, only a loop's edges lead backwards, and a
    /// group is entered at its first node. A graph that is not like that is drawn in layers.
    Flowchart,
    /// A state machine: in layers, or on a ring if it is small and dense. Edges between the same two nodes share a line, and each can be chosen by its label.
    /// A [`Shape::Ellipsis`] is where it starts. Of the [`Marks`], `idle` means uncertain, `path` not expected,
    /// `detour` expected but missing, and `failed` that a call can fail there.
    Machine,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// In full. The layout shortens it.
    pub label: String,
    pub shape: Shape,
    pub at: Option<Occurrence>,
    pub marks: Marks,
    /// The innermost group around it.
    pub group: Option<usize>,
    pub fold: Option<Fold>,
    /// A condition that the user may deviate, or stop deviating.
    pub steerable: bool,
    /// What the run assigned, printed or compared here, if that was asked for.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub value: String,
    /// The deviated run's value, where both runs pass and it is not the failing run's.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub deviated_value: String,
    /// What an MCS would assign in place of `value`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub corrected: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    #[default]
    Box,
    Condition,
    /// Where a run starts or ends, or a state.
    Rounded,
    /// Stands for many nodes.
    Stack,
    /// Bare text: the graph goes on, but is not drawn.
    Ellipsis,
}

/// What a node or an edge has to do with the findings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// On the failing path.
    pub path: bool,
    /// On the chosen path, after its first deviation.
    pub detour: bool,
    pub deviated: bool,
    pub mcs: bool,
    /// Where the failing path fails.
    pub failed: bool,
    /// On neither path.
    pub idle: bool,
}

/// What a closed group hides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fold {
    /// The keys of the groups that opening it opens.
    pub opens: Vec<String>,
    /// The findings inside, and the occurrence in focus if it is.
    pub holds: Vec<Occurrence>,
    /// How many of those are members of an MCS.
    #[serde(default)]
    pub members: usize,
    /// Present if it hides iterations of one loop.
    #[serde(default)]
    pub iterations: Option<Iterations>,
}

impl Fold {
    /// The label of its node: what it stands for, and under that how many MCS members it hides.
    pub fn label(&self, title: &str) -> String {
        match self.members {
            0 => title.to_owned(),
            1 => format!("{title}\n1 MCS member"),
            members => format!("{title}\n{members} MCS members"),
        }
    }
}

/// Iterations of a loop that follow one another, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Iterations {
    pub first: u32,
    pub last: u32,
}

impl std::fmt::Display for Iterations {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { first, last } = self;
        if first == last { write!(f, "iteration {first}") } else { write!(f, "iterations {first}–{last}") }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub marks: Marks,
}

/// A frame around some nodes: an iteration, a call or a function.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub label: String,
    pub parent: Option<usize>,
    /// Names a group that can be closed. It is the same in every graph of the program.
    pub key: Option<String>,
    /// Goes on from the label, on the other side of the way in: "of line 9", or "returns 4".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// Which iteration of its loop it is, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub iteration: Option<u32>,
    /// It would be folded, had the user not opened it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_opened_by_user: bool,
}

/// A graph with a place for everything, in pixels from the top left. The lists match the graph's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub graph: Graph,
    pub width: i32,
    pub height: i32,
    pub nodes: Vec<Rect>,
    pub edges: Vec<Route>,
    /// Empty unless the graph is drawn as a flowchart.
    pub groups: Vec<Rect>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> (i32, i32) {
        (self.left + self.width() / 2, self.top + self.height() / 2)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// From tail to head. Between two points that share neither coordinate runs a curve, upright at both ends.
    /// On a ring, three points are a quadratic curve. Between two lines of one block it has no length.
    pub points: Vec<(i32, i32)>,
    /// The centre of the label.
    pub label: (i32, i32),
}
