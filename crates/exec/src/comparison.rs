//! Comparing an output with the expected one, with more or less regard to white space.
//!
//! The comparison goes a byte at a time, and all that it remembers is how much of the expected text has been matched. So
//! a run is known to have strayed as soon as it does, and an encoder can follow the same steps.

/// How much white space matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Comparison {
    #[default]
    Exact,
    /// White space at the end of each line, and at the end of the text, is left out.
    Lines,
    /// Any run of white space only separates two words.
    Words,
}

impl Comparison {
    /// The text without the white space that does not matter. The other functions want the expected text in this form.
    pub fn normalised(self, text: &[u8]) -> Vec<u8> {
        match self {
            Self::Exact => text.to_vec(),
            Self::Lines => {
                let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
                lines.map(<[u8]>::trim_ascii_end).collect::<Vec<_>>().join(&b'\n')
            }
            Self::Words => {
                let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
                words.collect::<Vec<_>>().join(&b' ')
            }
        }
    }

    /// How much of `wanted` is matched once `printed` follows an output that matched its first `matched` bytes. It is
    /// `None` if the output can no longer come right.
    pub fn advance(self, wanted: &[u8], matched: usize, printed: &[u8]) -> Option<usize> {
        printed.iter().try_fold(matched, |matched, &byte| self.step(wanted, matched, byte))
    }

    /// Whether a whole output counts as the expected one.
    pub fn accepts(self, wanted: &[u8], output: &[u8]) -> bool {
        self.advance(wanted, 0, output) == Some(wanted.len())
    }

    fn step(self, wanted: &[u8], matched: usize, byte: u8) -> Option<usize> {
        let (next, is_space) = (wanted.get(matched).copied(), byte.is_ascii_whitespace());
        if next == Some(byte) || (self == Self::Words && is_space && next == Some(b' ')) {
            return Some(matched + 1);
        }
        let is_between_words = matched == 0 || wanted[matched - 1] == b' ';
        let may_be_skipped = match self {
            Self::Exact => false,
            Self::Lines => matches!(next, None | Some(b'\n')),
            Self::Words => next.is_none() || is_between_words,
        };
        (is_space && may_be_skipped).then_some(matched)
    }
}

#[test]
fn a_byte_at_a_time_agrees_with_comparing_whole_texts() {
    let mut texts = vec![Vec::new()];
    for index in 0.. {
        if texts[index].len() == 4 {
            break;
        }
        let longer = b"ab \n".map(|byte| [&texts[index][..], &[byte]].concat());
        texts.extend(longer);
    }
    for comparison in [Comparison::Exact, Comparison::Lines, Comparison::Words] {
        let normal: Vec<_> = texts.iter().map(|text| comparison.normalised(text)).collect();
        for wanted in &normal {
            for (output, normal_output) in texts.iter().zip(&normal) {
                assert_eq!(comparison.accepts(wanted, output), wanted == normal_output, "{wanted:?} {output:?}");
            }
        }
    }
}
