//! Which objects form lists and trees, and which object each one hangs from.
//!
//! A node whose pointers are still null must already look as it will when they are set, so the names of fields count
//! as well as what they hold.

use faultline_api::order::Order;
use faultline_api::{BoxForm, BoxRole, MemoryBox, Slot};

/// A node with more branches than this lists them as rows.
const MAX_BRANCHES: usize = 4;

pub(super) struct Structure {
    /// For a node of a tree, the slots that lead to its children. For any other box there are none.
    pub(super) branches: Vec<Vec<usize>>,
    /// The slots that each object hangs others from, with those others. No object hangs from two.
    pub(super) children: Vec<Vec<(usize, usize)>>,
    /// The objects that hang from no other, oldest first.
    pub(super) roots: Vec<usize>,
}

impl Structure {
    pub(super) fn of(boxes: &[MemoryBox]) -> Self {
        let branches = boxes.iter().map(|it| branches(boxes, it)).collect();
        let mut structure = Self { branches, children: vec![Vec::new(); boxes.len()], roots: Vec::new() };
        let mut objects: Vec<_> = (0..boxes.len()).filter(|&index| !boxes[index].role.is_on_stack()).collect();
        objects.order_by_key(|&index| boxes[index].key);
        let mut is_led_to = vec![false; boxes.len()];
        for &from in &objects {
            onward(boxes, from).for_each(|(_, to)| is_led_to[to] = true);
        }
        let mut is_taken = vec![false; boxes.len()];
        // A cycle has no head, so it starts where the outermost variable points.
        let pointed = boxes.iter().filter(|it| it.role.is_on_stack()).flat_map(|it| &it.slots);
        let pointed = pointed.filter_map(Slot::link).map(|link| link.to).filter(|to| objects.contains(to));
        let heads = objects.iter().copied().filter(|&index| !is_led_to[index]);
        for root in heads.chain(pointed).chain(objects.iter().copied()) {
            if !std::mem::replace(&mut is_taken[root], true) {
                structure.roots.push(root);
                structure.hang_from(boxes, root, &mut is_taken);
            }
        }
        structure.roots.order_by_key(|&index| (boxes[index].form == BoxForm::Fold, boxes[index].key));
        structure
    }

    /// A list is followed to its end before its holder's next slot is, so that a pointer to its tail does not split it.
    fn hang_from(&mut self, boxes: &[MemoryBox], root: usize, is_taken: &mut [bool]) {
        let mut path = vec![root];
        while let Some(&from) = path.last() {
            let Some((slot, to)) = onward(boxes, from).find(|&(_, to)| !is_taken[to]) else {
                path.pop();
                continue;
            };
            is_taken[to] = true;
            self.children[from].push((slot, to));
            path.push(to);
        }
    }
}

/// Whether two boxes can be neighbours in one list or tree.
pub(super) fn are_akin(one: &MemoryBox, other: &MemoryBox) -> bool {
    let is_node = |it: &MemoryBox| !it.kind.is_empty() || it.form == BoxForm::Fold;
    is_node(one) && is_node(other) && (one.kind == other.kind || one.kind.is_empty() || other.kind.is_empty())
}

/// The slots of an object that lead on to other objects, with those objects. What a fold leads back to is left out.
fn onward(boxes: &[MemoryBox], from: usize) -> impl Iterator<Item = (usize, usize)> {
    let leads_on = move |holder: usize, slot: &Slot| {
        slot.link().map(|link| link.to).filter(|&to| to != holder && can_hang(&boxes[to]) && !leads_back(slot))
    };
    let is_return = move |to: usize| {
        boxes[from].form == BoxForm::Fold && boxes[to].slots.iter().any(|slot| leads_on(to, slot) == Some(from))
    };
    let targets =
        boxes[from].slots.iter().enumerate().filter_map(move |(index, slot)| Some((index, leads_on(from, slot)?)));
    targets.filter(move |&(_, to)| !is_return(to))
}

/// An array that is a variable stands by itself, whatever points into it.
fn can_hang(it: &MemoryBox) -> bool {
    !(it.role.is_on_stack() || (it.role == BoxRole::Variable && it.kind.is_empty()))
}

fn is_named(slot: &Slot, parts: &[&str]) -> bool {
    let name = slot.name.to_ascii_lowercase();
    parts.iter().any(|part| name.contains(part))
}

fn leads_back(slot: &Slot) -> bool {
    is_named(slot, &["prev", "pred", "parent", "back"])
}

fn branches(boxes: &[MemoryBox], node: &MemoryBox) -> Vec<usize> {
    let kin = || boxes.iter().enumerate().filter(|(_, it)| it.kind == node.kind);
    let has_field = |parts| node.slots.iter().any(|slot| slot.is_reference && is_named(slot, parts));
    let forks = |(index, _)| {
        let is_child = |&(_, to): &(usize, usize)| {
            boxes[to].kind == node.kind && onward(boxes, to).all(|(_, further)| further != index)
        };
        onward(boxes, index).filter(is_child).count() > 1
    };
    if node.kind.is_empty() || has_field(&["next"]) || !(has_field(&["left", "child", "kid"]) || kin().any(forks)) {
        return Vec::new();
    }
    let is_branch = |&index: &usize| {
        let mut targets = kin().filter_map(|(_, it)| it.slots.get(index)?.link());
        let slot = &node.slots[index];
        slot.is_reference && !leads_back(slot) && targets.all(|link| are_akin(node, &boxes[link.to]))
    };
    let branches: Vec<_> = (0..node.slots.len()).filter(is_branch).collect();
    if (2..=MAX_BRANCHES).contains(&branches.len()) { branches } else { Vec::new() }
}
