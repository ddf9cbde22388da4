//! A run's memory after one step: as boxes that point to each other, and as a picture of them.

use crate::Replay;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MemoryQuery {
    pub replay: Replay,
    /// Counted from 0. Any step past the last means the last.
    pub step: usize,
    /// The room for the picture, in its own pixels.
    pub width: i32,
    /// The [`MemoryPicture::places`] of the picture that this one replaces, if any.
    pub places: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MemoryPicture {
    /// An `<svg>` element, in which all of the user's text is escaped.
    pub markup: String,
    /// A sentence for each box, for those who cannot see the picture.
    pub description: Vec<String>,
    /// Where the boxes stand. Only the layout reads this.
    pub places: String,
}

/// A frame or an object. A list of these has the frames first, outermost first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MemoryBox {
    /// The same for an object at every step.
    pub key: u64,
    pub form: BoxForm,
    /// The name of its function or its variable, or else of its type.
    pub title: String,
    /// The name of a record's type.
    pub kind: String,
    pub role: BoxRole,
    /// The step made it.
    pub is_new: bool,
    pub slots: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BoxForm {
    Frame,
    /// Named slots, one above the other.
    #[default]
    Record,
    /// Plain values, side by side.
    Strip,
    /// It stands for objects or frames that are left out. Its slots are where those point.
    Fold,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BoxRole {
    /// The frame that runs, or the globals.
    Running,
    /// A frame that waits for a call to return.
    Waiting,
    /// An object that is a variable.
    Variable,
    #[default]
    Allocated,
    /// An object that nothing points to any more, and that will never be freed.
    Lost,
}

impl BoxRole {
    pub fn is_on_stack(self) -> bool {
        matches!(self, Self::Running | Self::Waiting)
    }
}

/// A variable, a field or an element.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slot {
    pub name: String,
    pub content: Content,
    /// It is meant to point to an object other than a string, whatever it holds now.
    pub is_reference: bool,
    pub is_changed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Content {
    Text(String),
    /// It has never been written.
    #[default]
    Unset,
    Null,
    /// It points to a variable that is no more.
    Dangling,
    /// It points to a block that has been freed.
    Freed,
    Link(Link),
    /// It stands for this many slots that are left out.
    Gap(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    /// The index of a box.
    pub to: usize,
    /// Without one, it points to the box as a whole.
    pub slot: Option<usize>,
    /// How many cells into that slot it points, as it may in a string.
    pub offset: u32,
}

impl Slot {
    pub fn link(&self) -> Option<Link> {
        if let Content::Link(link) = self.content { Some(link) } else { None }
    }
}
