//! Branch and prune over ranges of words (Van Hentenryck, McAllester and Kapur, 1997).
//!
//! A *box* gives each variable a range of values. Interval arithmetic can show that a formula is false throughout a
//! box, and the search then drops the box (it *prunes*). Otherwise the search splits the box into smaller ones (it
//! *branches*). With few variables this often costs less than bit-blasting. When it does not, the search gives up, and
//! the caller asks a [`crate::Solver`].
//!
//! The formula is a [`Graph`], and [`search::run`] is the search. The caller chooses the order of the boxes:
//! [`Pruner`] needs only a yes or a no and goes depth first, while [`nearest_solution`] goes nearest first.

mod blame;
mod depth_first;
mod graph;
mod guards;
mod nearest_first;
mod pruner;
mod residue;
mod search;

pub(crate) use graph::{Graph, Operation};
pub(crate) use nearest_first::{Verdict, nearest_solution};
pub use pruner::Pruner;
