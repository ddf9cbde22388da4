//! What the user may see of a Java object: the name of its class, its own fields, and whether it is a plain value.

use faultline_exec::{Contents, Machine, Pointer};
use faultline_ir::{ClassId, Field, Layout, Program};

/// A collection is judged by this many of its first elements, which is more than its text has room for.
const ELEMENTS_JUDGED: usize = 48;
/// Collections that nest deeper are drawn as boxes, so that one which holds itself comes to an end.
const MAX_NESTING: usize = 3;

/// What a string, a box, a constant or an object of the library stands for.
pub(super) fn contents<'p>(machine: &Machine<'p>, bits: u64) -> Option<Contents<'p>> {
    machine.memory().contents(machine.program, bits).filter(|_| !machine.program.classes.is_empty())
}

/// Whether a reference is written as text, since it leads to no array and to no object of the user's.
pub(super) fn is_value(machine: &Machine, pointer: Pointer) -> bool {
    is_value_within(machine, pointer.bits(), MAX_NESTING)
}

fn is_value_within(machine: &Machine, bits: u64, nesting: usize) -> bool {
    let are_values = |parts: &[u64]| {
        let is_plain = |&part: &u64| part == 0 || is_value_within(machine, part, nesting - 1);
        nesting > 0 && parts.iter().take(ELEMENTS_JUDGED).all(is_plain)
    };
    match contents(machine, bits) {
        None => false,
        Some(Contents::Items(items)) => are_values(&items),
        Some(Contents::Entries(entries)) => are_values(entries.as_flattened()),
        Some(_) => true,
    }
}

/// The references that a collection holds. A map has each key before its value.
pub(super) fn members(machine: &Machine, bits: u64) -> Option<Vec<u64>> {
    match contents(machine, bits)? {
        Contents::Items(items) => Some(items),
        Contents::Entries(entries) => Some(entries.into_flattened()),
        _ => Some(Vec::new()),
    }
}

/// A class that the user cannot name goes by the type that they know it as.
pub(super) fn class_name(program: &Program, id: ClassId) -> String {
    let class = &program.classes[id];
    let above = class.supertypes.iter().filter(|&&it| it != id && it != ClassId::OBJECT);
    let mut names = above.map(|&it| program.classes[it].name.as_str());
    if class.is_standard {
        names
            .find(|&name| name == "Iterator")
            .or(Some(&*class.name).filter(|it| !it.is_empty()))
            .unwrap_or("function")
            .into()
    } else if class.name.is_empty() {
        format!("anonymous {}", names.next().unwrap_or("Object"))
    } else {
        class.name.clone()
    }
}

/// Leaves out what lowering has added, and what is inherited from the library, except an exception's message.
pub(super) fn visible_fields<'l>(program: &Program, layout: &'l Layout) -> impl Iterator<Item = &'l Field> + use<'l> {
    let supertypes = layout.class.iter().flat_map(|&class| &program.classes[class].supertypes);
    let standard = supertypes.filter(|&&class| program.classes[class].is_standard);
    let inherited = standard.filter_map(|&class| program.fields_of(class).cells()).max().unwrap_or(0);
    layout.fields.iter().filter(move |it| !it.is_hidden() && (it.offset >= inherited || it.name == "message"))
}
