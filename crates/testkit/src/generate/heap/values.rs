//! The expressions that fill structures, and the many ways to ask for a block.

use super::Draft;

/// Every number type holds it, and every `my_change` keeps it in this range.
pub(super) fn number(draft: &mut Draft) -> String {
    draft.below(100).to_string()
}

pub(super) fn letters(draft: &mut Draft, length: usize) -> String {
    (0..length).map(|_| draft.pick(&['a', 'b', 'e', 'n', 'T', '7', ' ', ','])).collect()
}

pub(super) fn new_text(draft: &mut Draft) -> String {
    let length = 1 + draft.below(4);
    format!("{}(\"{}\")", draft.pick(&["strdup", "my_copy_text"]), letters(draft, length))
}

pub(super) fn new_record(draft: &mut Draft) -> String {
    let (score, name, change) = (number(draft), new_text(draft), change_function(draft));
    if draft.one_in(2) {
        format!("(struct my_record){{{score}, {name}, {change}}}")
    } else {
        format!("(struct my_record){{.name = {name}, .change = {change}, .score = {score}}}")
    }
}

pub(super) fn change_function(draft: &mut Draft) -> String {
    match draft.below(3) {
        0 => draft.pick(&["my_half", "my_mirror", "&my_scramble"]).into(),
        1 => format!("my_changes[{}]", draft.below(3)),
        _ => format!("my_choose({})", number(draft)),
    }
}

pub(super) fn allocation(draft: &mut Draft, element: &str, count: usize) -> String {
    let call = match draft.below(6) {
        0 | 1 => format!("malloc({count} * sizeof({element}))"),
        2 => format!("malloc(sizeof({element}[{count}]))"),
        3 => format!("calloc({count}, sizeof({element}))"),
        4 => format!("my_allocate(sizeof({element}) * {count})"),
        _ => format!("realloc(NULL, {count} * sizeof({element}))"),
    };
    sometimes_cast(draft, element, call)
}

pub(super) fn reallocation(draft: &mut Draft, block: &str, element: &str, count: usize) -> String {
    let call = format!("{}({block}, {count} * sizeof *{block})", draft.pick(&["realloc", "realloc", "my_resize"]));
    sometimes_cast(draft, element, call)
}

pub(super) fn free_function(draft: &mut Draft) -> &'static str {
    draft.pick(&["free", "free", "my_release"])
}

fn sometimes_cast(draft: &mut Draft, element: &str, call: String) -> String {
    if draft.one_in(2) { format!("({element} *) {call}") } else { call }
}
