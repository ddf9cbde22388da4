//! The box of a collection that holds arrays or objects of the user's. It shows its elements, and not its insides.

use super::Moment;
use super::slots::Draft;
use crate::services::steps::{objects, variables};
use faultline_exec::{Contents, Pointer};
use faultline_ir::Type;

/// A longer collection shows its first elements and its last.
const MAX_ELEMENTS: usize = 9;

impl Moment<'_> {
    /// It is `None` if the node is no collection.
    pub(super) fn collection(&self, node: Pointer) -> Option<Vec<Draft>> {
        let (contents, reference) = (objects::contents(&self.now, node.bits())?, Type::Pointer(Box::new(Type::Void)));
        let width = if matches!(contents, Contents::Entries(_)) { 2 } else { 1 };
        let [now, before] = [&self.now, &self.before].map(|it| objects::members(it, node.bits()).unwrap_or_default());
        let slot = |name: String, position: usize| {
            let mut draft = self.scalar(name, Some(now[position]), &reference);
            draft.slot.is_changed |= before.get(position) != Some(&now[position]);
            draft
        };
        let (count, mut drafts) = (now.len() / width, Vec::new());
        let left_out = count.saturating_sub(MAX_ELEMENTS);
        for index in (0..count).filter(|&index| index + 1 < MAX_ELEMENTS || index + 1 == count) {
            if left_out > 0 && index + 1 == count {
                drafts.push(Draft::gap(left_out));
            }
            let first = index * width;
            if width == 1 {
                drafts.push(slot(format!("[{index}]"), first));
            } else if now[first] == 0 || objects::is_value(&self.now, Pointer::from_bits(now[first])) {
                drafts
                    .push(slot(format!("[{}]", variables::brief_value(&self.now, now[first], &reference)), first + 1));
            } else {
                drafts.extend([slot(format!("key {index}"), first), slot(format!("value {index}"), first + 1)]);
            }
        }
        Some(drafts)
    }
}
