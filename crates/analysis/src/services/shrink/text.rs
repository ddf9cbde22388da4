//! Shrinks standard input: by lines, by words, by characters, and then the numbers in it.

use super::Shrinker;
use super::numbers::smaller_than;
use faultline_exec::Case;

type EndsUnit = fn(char) -> bool;

impl Shrinker<'_> {
    pub(super) fn shorten_text(&mut self) {
        let splits: [(&str, EndsUnit); 3] =
            [("lines", |it| it == '\n'), ("words", char::is_whitespace), ("characters", |_| true)];
        for (unit, ends_unit) in splits {
            let (start, text) = (self.case.clone(), String::from_utf8_lossy(&self.case.stdin).into_owned());
            let units: Vec<_> = text.split_inclusive(ends_unit).map(str::to_owned).collect();
            if units.len() > 1 || unit == "characters" {
                let keeping = |kept: &[usize]| kept.iter().flat_map(|&index| units[index].bytes()).collect();
                self.reduce(unit, &units, &|kept| Some(Case { stdin: keeping(kept), ..start.clone() }));
            }
        }
    }

    pub(super) fn lower_numbers_in_text(&mut self) {
        let text = String::from_utf8_lossy(&self.case.stdin).into_owned();
        let mut words: Vec<_> = text.split_inclusive(char::is_whitespace).map(str::to_owned).collect();
        for index in 0..words.len() {
            while let Ok(number) = words[index].trim_end().parse::<i64>() {
                let old = words[index].clone();
                let is_lowered = smaller_than(number.into()).into_iter().any(|smaller| {
                    words[index] = format!("{smaller}{}", &old[old.trim_end().len()..]);
                    let case = Case { stdin: words.concat().into_bytes(), ..self.case.clone() };
                    self.try_number(&case, number.to_string(), smaller.to_string())
                });
                if !is_lowered {
                    words[index] = old;
                    break;
                }
            }
        }
    }
}
