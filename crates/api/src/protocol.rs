//! The messages between the page and its worker.

use crate::{
    Column, Conflicts, Drawing, Graph, Interface, MemoryBox, MemoryPicture, MemoryQuery, NamedRun, Occurrence,
    PictureQuery, Pipeline, Problem, Replay, Report, Request, Room, Steps, StepsQuery, SystemFormat, Test,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// Comes back with each reply.
    pub id: u32,
    pub request: Request,
    pub query: Query,
}

impl Job {
    /// The worker calls this, and not `serde_json` itself, so that the long reader is compiled for size with this crate.
    #[doc(hidden)]
    pub fn from_json(text: &str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }
}

/// What is wanted of a request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    Report,
    Picture(PictureQuery),
    /// A graph that the page made, to be laid out.
    Layout(Graph),
    Steps(StepsQuery),
    Pipeline(Replay),
    Conflicts(Replay),
    /// A path's system. For BugAssist it is the whole formula, whatever the replay.
    Export(Replay, SystemFormat),
    /// The request's tests, as a table. The program need not compile.
    Tests,
    /// The request's tests are rows from a clipboard. If they have no heading, they fill these columns. With only one
    /// column, an empty cell gives an empty test, so that the rows below it keep their places.
    Rows(Vec<Column>),
    /// The functions of the program, and what the entry takes and gives. The input and the tests need not fit.
    Interface,
    /// As [`Self::Layout`], for this much space.
    LayoutIn(Graph, Room),
    /// The runs of the request's input and tests. Of very many, it gives the first that fail, the first that pass, and
    /// the one with this name.
    Runs(String),
    /// The last step that two runs share, counted from 0. There is none if they take the same path to the end.
    Parting(Box<[Replay; 2]>),
    /// For each run, the single-assignment form of some of its statements and conditions.
    Formulas(Vec<(Replay, Vec<Occurrence>)>),
    /// The picture of memory after one step.
    Memory(MemoryQuery),
    /// The step that gave a variable its value, or that printed a piece of the output.
    Origin(crate::OriginQuery),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Report(Box<Report>),
    /// What the engine makes of a picture query. Its host lays it out as a [`Answer::Drawing`].
    Graph(Graph),
    Drawing(Drawing),
    Steps(Steps),
    Pipeline(Pipeline),
    Conflicts(Conflicts),
    Export(String),
    Tests(Vec<Test>),
    Interface(Interface),
    Runs(Vec<NamedRun>),
    Parting(Option<usize>),
    Formulas(Vec<Vec<String>>),
    Memory(MemoryPicture),
    /// There is none for a value that came with the input.
    Origin(Option<usize>),
    /// What the engine makes of a memory query. Its host draws it as a [`Answer::Memory`], so it is never sent.
    #[serde(skip)]
    Boxes(Vec<MemoryBox>),
}

/// News from work that is under way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Progress(Progress),
    /// The findings so far.
    Partial(Box<Report>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// "Trying sets of 2 deviations".
    pub doing: String,
    pub done: u64,
    pub total: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// The worker listens. A job sent before this is lost.
    Ready,
    Event {
        id: u32,
        event: Event,
    },
    Done {
        id: u32,
        answer: Result<Answer, Vec<Problem>>,
    },
    #[deprecated(note = "the one worker has every technique, and never sends this")]
    NeedsFullWorker,
    /// The worker is about to die of a fault of our own.
    Panicked(String),
}
