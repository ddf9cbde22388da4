//! Chooses the nodes to show, folds the others, and ties each pointer to the box that it points into.

use super::Moment;
use super::frames::Stack;
use super::nodes::{NodeSet, Reached, node_at, pointers_in};
use super::slots::{Draft, DraftBox};
use faultline_api::{BoxForm, BoxRole, Content, Link, MemoryBox, Slot};
use faultline_exec::{Origin, Pointer};
use rustc_hash::FxHashMap;

/// Up to this many nodes are all shown. It is a full tree of five levels.
const WHOLE: usize = 31;
/// Of more, those that variables point to are shown, up to this many.
const MAX_PINNED: usize = 20;
const MAX_CHANGED: usize = 2;
/// So are this many of their nearest neighbours.
const NEIGHBOURS: usize = 9;
const MAX_LOST: usize = 8;
const MAX_FOLDS: usize = 24;
const MAX_FOLD_EXITS: usize = 2;

pub(super) fn boxes(moment: &Moment, stack: Stack) -> Vec<MemoryBox> {
    let Stack { frames, aggregates, roots, mut unseen_roots } = stack;
    let pointed: Vec<_> = frames.iter().rev().flat_map(|it| &it.drafts).filter_map(|draft| draft.points_to).collect();
    let mut scene = Scene { moment, pointed, boxes: frames, homes: FxHashMap::default() };
    for (index, frame) in scene.boxes.iter().enumerate() {
        scene.homes.extend(frame.drafts.iter().filter_map(|draft| Some((draft.cells?.0, index))));
    }
    // A variable that is out of scope is drawn only if something points to it.
    let is_worth_a_box = |root: &Pointer| !is_variable(moment, *root);
    let held =
        roots.iter().flat_map(|&root| if is_worth_a_box(&root) { vec![root] } else { pointers_in(&moment.now, root) });
    let mut reached = Reached::default();
    reached.extend(&moment.now, &[&aggregates[..], &scene.pointed].concat());
    reached.extend(&moment.now, &held.collect::<Vec<_>>());
    unseen_roots.extend(roots);
    let lost = lost(moment, &reached, &unseen_roots);

    scene.show_some(&reached.nodes, &aggregates);
    scene.fold_the_rest(&reached);
    scene.show_lost(&lost);
    scene.tied()
}

fn is_variable(moment: &Moment, pointer: Pointer) -> bool {
    let object = moment.now.memory().object(pointer.object);
    object.is_some_and(|object| matches!(object.origin, Origin::Global(_) | Origin::Local(..)))
}

/// The blocks that have leaked. Where pointers are not addresses there is a collector, and garbage is no fault.
fn lost(moment: &Moment, shown: &Reached, roots: &[Pointer]) -> Vec<Pointer> {
    if shown.is_cut() || !moment.now.program.semantics().pointers_are_addresses {
        return Vec::new();
    }
    let blocks = moment.now.memory().objects().filter(|(_, object)| object.is_block());
    let mut unseen: Vec<_> = blocks.map(|(id, _)| Pointer::to(id)).filter(|it| !shown.has_object(it.object)).collect();
    if !unseen.is_empty() {
        let mut reached = Reached::default();
        reached.extend(&moment.now, roots);
        unseen.retain(|block| !reached.is_cut() && !reached.has_object(block.object));
    }
    unseen
}

struct Scene<'a, 'p> {
    moment: &'a Moment<'p>,
    /// Where the variables point, the innermost frame's first.
    pointed: Vec<Pointer>,
    boxes: Vec<DraftBox>,
    /// The box that shows each node, or that stands for it.
    homes: FxHashMap<Pointer, usize>,
}

impl Scene<'_, '_> {
    fn show(&mut self, pointer: Pointer) {
        if let Some(node) = self.homeless(pointer) {
            self.homes.insert(node, self.boxes.len());
            self.boxes.push(self.moment.node(node, &self.pointed));
        }
    }

    fn homeless(&self, pointer: Pointer) -> Option<Pointer> {
        node_at(&self.moment.now, pointer).filter(|node| !self.homes.contains_key(node))
    }

    fn targets(&self, index: usize) -> Vec<Pointer> {
        self.boxes[index].drafts.iter().filter_map(|draft| draft.points_to).collect()
    }

    fn show_some(&mut self, nodes: &NodeSet, aggregates: &[Pointer]) {
        let first = self.boxes.len();
        for pointer in [&self.pointed[..], aggregates].concat() {
            if self.boxes.len() < first + MAX_PINNED {
                self.show(pointer);
            }
        }

        let most = if nodes.len() <= WHOLE { usize::MAX } else { self.boxes.len() + NEIGHBOURS };
        let (mut followed, mut others) = (first, nodes.iter());
        while self.boxes.len() < most {
            if followed < self.boxes.len() {
                for target in self.targets(followed) {
                    if self.boxes.len() < most {
                        self.show(target);
                    }
                }
                followed += 1;
            } else if let Some(&node) = others.next() {
                self.show(node);
            } else {
                break;
            }
        }
        let changed =
            nodes.iter().filter(|&&node| !self.homes.contains_key(&node) && self.moment.node_has_changed(node));
        for node in changed.copied().take(MAX_CHANGED).collect::<Vec<_>>() {
            self.show(node);
        }
    }

    fn fold_the_rest(&mut self, reached: &Reached) {
        let shown = self.boxes.len();
        for target in (0..shown).flat_map(|index| self.targets(index)).collect::<Vec<_>>() {
            if let Some(node) = self.homeless(target).filter(|_| self.boxes.len() < shown + MAX_FOLDS) {
                self.fold_from(node, shown, reached);
            }
        }
        let rest: Vec<_> = reached.nodes.iter().filter(|node| !self.homes.contains_key(node)).collect();
        if let Some(&&first) = rest.first() {
            let index = self.boxes.len();
            self.boxes.push(fold(first, rest.len(), if reached.is_cut() { "or more" } else { "more" }, Vec::new()));
            self.homes.extend(rest.into_iter().map(|&node| (node, index)));
        }
    }

    /// Makes one box for all the hidden nodes that `first` leads to. It points to the `shown` boxes that they point to.
    fn fold_from(&mut self, first: Pointer, shown: usize, reached: &Reached) {
        let (index, mut waiting, mut count, mut exits) = (self.boxes.len(), vec![first], 0, Vec::new());
        self.homes.insert(first, index);
        while let Some(node) = waiting.pop() {
            count += 1;
            for next in pointers_in(&self.moment.now, node).into_iter().filter_map(|it| node_at(&self.moment.now, it)) {
                match self.homes.get(&next) {
                    None if reached.nodes.contains(&next) => {
                        self.homes.insert(next, index);
                        waiting.push(next);
                    }
                    Some(&home) if home < shown && exits.len() < MAX_FOLD_EXITS && !exits.contains(&next) => {
                        exits.push(next)
                    }
                    _ => {}
                }
            }
        }
        let exit = |node| Draft { points_to: Some(node), ..Draft::default() };
        let more = if reached.is_cut() { "or more" } else { "more" };
        self.boxes.push(fold(first, count, more, exits.into_iter().map(exit).collect()));
    }

    fn show_lost(&mut self, lost: &[Pointer]) {
        let first = self.boxes.len();
        match lost {
            [block, ..] if lost.len() > MAX_LOST => self.boxes.push(fold(*block, lost.len(), "leaked", Vec::new())),
            _ => lost.iter().for_each(|&block| self.show(block)),
        }
        // A block that this step made may still be on its way to a variable.
        for lost in self.boxes[first..].iter_mut().filter(|it| !it.outline.is_new) {
            lost.outline.role = BoxRole::Lost;
        }
    }

    fn link(&self, pointer: Pointer) -> Option<Link> {
        let node = node_at(&self.moment.now, pointer)?;
        let to = *self.homes.get(&node)?;
        let DraftBox { outline, drafts } = &self.boxes[to];
        let is_whole = match outline.form {
            BoxForm::Frame => false,
            BoxForm::Strip => !self.moment.now.program.semantics().pointers_are_addresses,
            BoxForm::Record | BoxForm::Fold => pointer == node,
        };
        let within = drafts.iter().enumerate().filter(|_| !is_whole).find_map(|(slot, draft)| {
            let (start, cells) = draft.cells?;
            let offset = u32::try_from(pointer.offset - start.offset).ok()?;
            (start.object == pointer.object && (offset as usize) < cells).then_some(Link {
                to,
                slot: Some(slot),
                offset,
            })
        });
        Some(within.unwrap_or(Link { to, ..Link::default() }))
    }

    fn tied(&self) -> Vec<MemoryBox> {
        let slot = |draft: &Draft| match draft.points_to.and_then(|pointer| self.link(pointer)) {
            Some(link) => Slot { content: Content::Link(link), ..draft.slot.clone() },
            None => draft.slot.clone(),
        };
        let tied = |it: &DraftBox| MemoryBox { slots: it.drafts.iter().map(slot).collect(), ..it.outline.clone() };
        self.boxes.iter().map(tied).collect()
    }
}

fn fold(first: Pointer, count: usize, word: &str, drafts: Vec<Draft>) -> DraftBox {
    let count = if count < 1000 { count.to_string() } else { format!("{},{:03}", count / 1000, count % 1000) };
    let title = format!("… {count} {word}");
    DraftBox { outline: MemoryBox { key: first.bits(), form: BoxForm::Fold, title, ..MemoryBox::default() }, drafts }
}
