//! Edits of the user's texts.

use faultline_api::{Field, Fix, Request};

/// Where the lines of a text went when it was edited.
pub(crate) struct LineMap {
    /// How many lines at the start, and at the end, are unchanged.
    head: u32,
    tail: u32,
    old_count: u32,
    new_count: u32,
}

impl LineMap {
    pub(super) fn between(old: &str, new: &str) -> Self {
        let (old, new): (Vec<_>, Vec<_>) = (old.split('\n').collect(), new.split('\n').collect());
        let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        Self { head: head as u32, tail: tail as u32, old_count: old.len() as u32, new_count: new.len() as u32 }
    }

    /// A line keeps its identity if it is unchanged, or the only one edited.
    pub(crate) fn follow(&self, line: u32) -> Option<u32> {
        let edited_in_place = self.old_count == self.new_count && self.head + self.tail + 1 == self.old_count;
        if line <= self.head || edited_in_place {
            Some(line)
        } else {
            let kept = line > self.old_count - self.tail && line <= self.old_count;
            kept.then(|| line + self.new_count - self.old_count)
        }
    }
}

/// Applies a problem's cure to the text that the problem is about.
pub(crate) fn apply_fix(request: &mut Request, field: Field, fix: &Fix) {
    let text = match field {
        Field::Source => &mut request.source,
        Field::Entry => &mut request.entry,
        Field::Input => &mut request.input,
        Field::Tests => &mut request.tests,
        Field::Reference => &mut request.reference,
        Field::Unwind | Field::Options => return,
    };
    for edit in fix.edits.iter().rev() {
        let start = offset(text, edit.range.line, edit.range.column);
        let end = offset(text, edit.range.end_line, edit.range.end_column);
        text.replace_range(start..end.max(start), &edit.text);
    }
}

fn offset(text: &str, line: u32, column: u32) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1) as usize).map(str::len).sum();
    start + text[start..].chars().take(column.saturating_sub(1) as usize).map(char::len_utf8).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use faultline_api::{Edit, Range};

    fn followed(old: &str, new: &str) -> Vec<Option<u32>> {
        (1..=3).map(|line| LineMap::between(old, new).follow(line)).collect()
    }

    #[test]
    fn lines_follow_an_edit() {
        assert_eq!(followed("a\nb\nc", "a\nnew\nb\nc"), [Some(1), Some(3), Some(4)]);
        assert_eq!(followed("a\nb\nc", "a\nc"), [Some(1), None, Some(2)]);
        assert_eq!(followed("a\nb\nc", "a\nbb\nc"), [Some(1), Some(2), Some(3)]);
        assert_eq!(followed("a\nb\nc", "x\ny\nz"), [None, None, None]);
    }

    #[test]
    fn a_fix_counts_characters() {
        let quote =
            |column| Edit { range: Range { line: 2, column, end_line: 2, end_column: column + 1 }, text: "\"".into() };
        let mut request = Request { source: "é\n😀“a”;".into(), ..Request::default() };
        apply_fix(&mut request, Field::Source, &Fix { label: String::new(), edits: vec![quote(2), quote(4)] });
        assert_eq!(request.source, "é\n😀\"a\";");
    }
}
