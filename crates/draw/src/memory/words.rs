//! The text in a picture of memory, and the sentences that say the same as the picture.

use crate::label::shorten;
use faultline_api::{BoxForm, BoxRole, Content, MemoryBox, Slot};

const MAX_NAME_WIDTH: i32 = 170;
const MAX_VALUE_WIDTH: i32 = 205;

pub(super) fn name(name: &str) -> String {
    shorten(name, MAX_NAME_WIDTH)
}

pub(super) fn title(holder: &MemoryBox) -> String {
    if holder.role == BoxRole::Lost && holder.form != BoxForm::Fold { "leaked".to_owned() } else { name(&holder.title) }
}

pub(super) fn value(slot: &Slot) -> String {
    match &slot.content {
        Content::Text(text) => shorten(text, MAX_VALUE_WIDTH),
        Content::Unset => "?".to_owned(),
        Content::Null => "null".to_owned(),
        Content::Dangling => "dangling".to_owned(),
        Content::Freed => "freed".to_owned(),
        Content::Link(link) if link.offset > 0 => format!("+{}", link.offset),
        Content::Link(_) => String::new(),
        Content::Gap(_) => "…".to_owned(),
    }
}

pub(super) fn description(boxes: &[MemoryBox]) -> Vec<String> {
    let sentence = |(index, holder): (usize, &MemoryBox)| {
        let remark = match holder.role {
            BoxRole::Waiting if holder.form == BoxForm::Frame => " (waiting)",
            BoxRole::Lost if holder.form != BoxForm::Fold => " (leaked)",
            _ if holder.is_new => " (new)",
            _ => "",
        };
        let slots: Vec<_> = holder.slots.iter().map(|slot| said(boxes, slot)).collect();
        format!("{}{remark}{}{}.", called(boxes, index), if slots.is_empty() { "" } else { ": " }, slots.join(", "))
    };
    boxes.iter().enumerate().map(sentence).collect()
}

/// Boxes with one title are told apart by numbers, objects from the oldest.
fn called(boxes: &[MemoryBox], index: usize) -> String {
    let own = &boxes[index];
    let namesakes = || boxes.iter().enumerate().filter(|(_, it)| it.title == own.title);
    match namesakes().count() {
        1 => own.title.clone(),
        _ => {
            format!("{} #{}", own.title, namesakes().filter(|(other, it)| (it.key, *other) <= (own.key, index)).count())
        }
    }
}

fn said(boxes: &[MemoryBox], slot: &Slot) -> String {
    let predicate = match &slot.content {
        Content::Gap(0) => return "and more".to_owned(),
        Content::Gap(count) => return format!("{count} left out"),
        Content::Text(text) => format!("is {text}"),
        Content::Unset => "was never written".to_owned(),
        Content::Null | Content::Dangling | Content::Freed => format!("is {}", value(slot)),
        Content::Link(link) => {
            let part = link.slot.and_then(|slot| boxes[link.to].slots.get(slot)).filter(|part| !part.name.is_empty());
            let part = part.map(|part| format!("{} of ", part.name)).unwrap_or_default();
            let offset = if link.offset > 0 { format!("index {} of ", link.offset) } else { String::new() };
            format!("points to {offset}{part}{}", called(boxes, link.to))
        }
    };
    let subject = if slot.name.is_empty() { "it" } else { &slot.name };
    format!("{subject} {predicate}{}", if slot.is_changed { " (changed)" } else { "" })
}
