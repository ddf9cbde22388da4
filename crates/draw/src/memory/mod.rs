//! A picture of memory: frames on the left, objects on the right, and references as arrows.

mod arrange;
mod figure;
mod keep;
mod markup;
mod route;
mod structure;
mod words;

use faultline_api::{MemoryBox, MemoryPicture, MemoryQuery, Rect};
use figure::Figure;
use structure::Structure;

/// Every corner of a box and every bend of an arrow is on a grid of this size.
const GRID: i32 = 10;
const MARGIN: i32 = GRID;
/// Arrows come into the first objects from above.
const OBJECTS_TOP: i32 = 2 * GRID;
const FRAME_GAP: i32 = GRID;
/// Between the frames and the objects.
const AISLE: i32 = 4 * GRID;
/// Arrows may pass this far outside the boxes.
const RIM: i32 = 3 * GRID;
const WIDTHS: (i32, i32) = (200, 2000);
/// This holds the frames and two nodes of a list. In a little less room, the picture is shrunk instead.
const SNUG_WIDTH: i32 = 420;

/// The boxes, each with its shape and its place.
struct Scene<'a> {
    boxes: &'a [MemoryBox],
    figures: Vec<Figure>,
}

/// Draws boxes for the query's width. Those that the query has places for stay there, for as long as that is tidy.
pub fn memory_picture(boxes: &[MemoryBox], query: &MemoryQuery) -> MemoryPicture {
    let room = query.width.clamp(WIDTHS.0, WIDTHS.1);
    let width = room.max(SNUG_WIDTH.min(room * 5 / 4));
    let (scene, places) = scene(boxes, width, &query.places);
    let markup = markup::markup(&scene, &route::arrows(&scene), width, room);
    MemoryPicture { markup, description: words::description(boxes), places }
}

fn scene<'a>(boxes: &'a [MemoryBox], width: i32, places: &str) -> (Scene<'a>, String) {
    let (old, structure) = (keep::Places::read(places, width), Structure::of(boxes));
    let column = figure::frames_width(boxes).max(old.column);
    let left = MARGIN + column + AISLE;
    let room = width - left - RIM;
    let mut figures = figure::figures(boxes, &structure, column, room);
    let fresh = arrange::arrange(boxes, &structure, &figures, room);
    let corners = keep::settle(boxes, &structure, &figures, &fresh, &old, room);
    let mut top = MARGIN;
    for (index, figure) in figures.iter_mut().enumerate() {
        if boxes[index].role.is_on_stack() {
            figure.shift(MARGIN, top);
            top = figure.bounds.bottom + FRAME_GAP;
        } else {
            figure.shift(left + corners[index].0, OBJECTS_TOP + corners[index].1);
        }
    }
    (Scene { boxes, figures }, keep::Places::write(boxes, &corners, column, width))
}

impl Scene<'_> {
    /// The far corner of all the boxes.
    fn extent(&self) -> (i32, i32) {
        self.figures.iter().fold((0, 0), |(x, y), it| (x.max(it.bounds.right), y.max(it.bounds.bottom)))
    }
}

fn rect(left: i32, top: i32, width: i32, height: i32) -> Rect {
    Rect { left, top, right: left + width, bottom: top + height }
}

#[cfg(test)]
mod tests;
