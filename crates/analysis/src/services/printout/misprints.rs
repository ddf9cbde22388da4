//! What each print statement would have had to say for the tests to pass, leaving aside the values that it prints.

use super::align::{format_like, is_letter};
use super::{Origin, Printout, Step, expected_output};
use faultline_api::PieceVerdict as Verdict;
use faultline_exec::{Machine, print_number};
use faultline_ir::{Format, Instr, PrintPiece, Program, SiteId};
use std::collections::{BTreeMap, BTreeSet};

/// Part of a print statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Text(Vec<u8>),
    /// The value at this position in the statement, in another format if one is given.
    Value(usize, Option<Format>),
}

/// What was asked of one statement, over all the times that it ran.
#[derive(Default)]
pub(crate) struct Demands {
    pub(crate) times: usize,
    /// How often none of what it printed was wanted.
    pub(crate) unwanted: usize,
    /// How often its text or a format was wrong.
    pub(crate) misworded: usize,
    /// How often a value was wrong, or the text was that of another statement.
    pub(crate) misled: usize,
    /// The different wordings that would have been right.
    pub(crate) wordings: Vec<Vec<Part>>,
    /// The first thing that was wrong with its wording: what it printed, and what was expected.
    pub(crate) example: Option<(String, String)>,
}

pub(crate) struct Misprints<'p> {
    program: &'p Program,
    pub(crate) sites: BTreeMap<SiteId, Demands>,
    /// The statements that write each word.
    writers: BTreeMap<&'p [u8], BTreeSet<SiteId>>,
}

const MAX_WORDINGS: usize = 6;

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| !is_letter(byte)).filter(|word| !word.is_empty())
}

impl<'p> Misprints<'p> {
    pub(crate) fn new(program: &'p Program) -> Self {
        let mut writers = BTreeMap::<_, BTreeSet<_>>::new();
        for (site, pieces) in Self::prints(program) {
            for piece in pieces {
                if let PrintPiece::Text(text) = piece {
                    for word in words(text.as_bytes()) {
                        writers.entry(word).or_default().insert(site);
                    }
                }
            }
        }
        Self { program, sites: BTreeMap::new(), writers }
    }

    /// Every print of a program.
    pub(crate) fn prints(program: &Program) -> impl Iterator<Item = (SiteId, &[PrintPiece])> {
        program.instrs().filter_map(|instr| match instr {
            Instr::Print { site, pieces, .. } => Some((*site, &pieces[..])),
            _ => None,
        })
    }

    /// Takes in a run that has ended.
    pub(crate) fn add(&mut self, printout: &Printout, ended: &Machine) {
        let Some(expected) = &expected_output(ended) else { return };
        let alignment = printout.align(&self.program.semantics().printing, ended.output(), expected);
        let mut prints = BTreeMap::<usize, Vec<&Step>>::new();
        for step in &alignment.steps {
            if let Some(piece) = step.piece {
                prints.entry(piece - printout.pieces[piece].index).or_default().push(step);
            }
        }
        if alignment.is_cut_short {
            // Only part of the output was aligned, and text near the end of that part may belong with text beyond it.
            // So nothing after the first wrong print is used.
            let first_wrong = prints.iter().find(|(_, steps)| steps.iter().any(|step| step.verdict != Verdict::Right));
            let last = first_wrong.map_or(usize::MAX, |(&first, _)| first);
            prints.retain(|&first, _| first <= last);
        }
        for (first, steps) in prints {
            self.add_print(printout.pieces[first].at.site, &steps, printout, ended.output(), expected);
        }
    }

    fn add_print(&mut self, site: SiteId, steps: &[&Step], printout: &Printout, printed: &[u8], expected: &[u8]) {
        let is_unwanted = steps.iter().all(|step| {
            step.verdict == Verdict::Extra
                || (step.verdict == Verdict::Missing && self.is_an_answer(site, &expected[step.expected.clone()]))
        });
        let (mut wording, mut example, mut is_misled) = (Vec::new(), None, false);
        for step in steps {
            let Some(piece) = step.piece.map(|piece| &printout.pieces[piece]) else { continue };
            let (had, wanted) = (&printed[step.printed.clone()], &expected[step.expected.clone()]);
            let (part, is_misworded) = match (step.verdict, piece.origin) {
                (Verdict::Missing | Verdict::WrongText, _) if self.is_an_answer(site, wanted) => {
                    is_misled = true;
                    (Part::Text(had.to_vec()), false)
                }
                (Verdict::Missing | Verdict::Extra, _) | (_, Origin::Literal) => {
                    (Part::Text(wanted.to_vec()), had != wanted)
                }
                (Verdict::WrongFormat | Verdict::WrongValue, Origin::Number { ty, bits, format }) => {
                    let like = format_like(wanted, ty, format);
                    let differs = print_number(&self.program.semantics().printing, &like, ty, bits) != had;
                    (Part::Value(piece.index, differs.then_some(like)), differs)
                }
                _ => (Part::Value(piece.index, None), false),
            };
            is_misled |= step.verdict == Verdict::WrongValue;
            if is_misworded && example.is_none() {
                example =
                    Some((String::from_utf8_lossy(had).into_owned(), String::from_utf8_lossy(wanted).into_owned()));
            }
            match (wording.last_mut(), part) {
                (_, Part::Text(text)) if text.is_empty() => {}
                (Some(Part::Text(last)), Part::Text(text)) => last.extend(text),
                (Some(last), part) if *last == part => {}
                (_, part) => wording.push(part),
            }
        }
        // The run has then taken the wrong branch, and this statement says what it should.
        if example.is_some() && self.is_anothers_wording(site, &wording) {
            (example, is_misled) = (None, true);
        }
        let demands = self.sites.entry(site).or_default();
        demands.times += 1;
        demands.unwanted += usize::from(is_unwanted);
        demands.misled += usize::from(is_misled);
        if example.is_some() && !is_unwanted {
            demands.misworded += 1;
            demands.example = demands.example.take().or(example);
            demands.add_wording(wording);
        }
    }

    /// Whether dropping words, such as a "not", would give a statement the very wording of another.
    fn is_anothers_wording(&self, site: SiteId, wording: &[Part]) -> bool {
        let wanted = wording.iter().flat_map(|part| if let Part::Text(text) = part { &text[..] } else { b"#" });
        let wanted: Vec<u8> = wanted.copied().collect();
        let written = |pieces: &[PrintPiece]| -> Vec<u8> {
            let texts = pieces.iter().map(|piece| if let PrintPiece::Text(text) = piece { &**text } else { "#" });
            texts.flat_map(str::bytes).collect()
        };
        let (own, others): (Vec<_>, Vec<_>) = Self::prints(self.program).partition(|(other, _)| *other == site);
        let own: Vec<u8> = own.iter().flat_map(|(_, pieces)| written(pieces)).collect();
        let (had, kept): (Vec<_>, Vec<_>) = (words(&own).collect(), words(&wanted).collect());
        let drops_words = (1..had.len()).contains(&kept.len()) && kept.iter().all(|word| had.contains(word));
        drops_words && others.iter().any(|(_, pieces)| written(pieces).trim_ascii() == wanted.trim_ascii())
    }

    /// Whether expected text is something to compute or to choose, and so must never be written into a statement:
    /// it has a number in it, or it is a word that only other statements write.
    fn is_an_answer(&self, site: SiteId, text: &[u8]) -> bool {
        let words: Vec<_> = words(text).collect();
        let is_anothers = |word: &&[u8]| self.writers.get(word).is_some_and(|sites| !sites.contains(&site));
        text.iter().any(u8::is_ascii_digit) || (!words.is_empty() && words.iter().all(is_anothers))
    }
}

impl Demands {
    pub(crate) fn is_stray(&self) -> bool {
        self.unwanted == self.times
    }

    /// Whether its wording was wrong whenever it was wanted at all.
    pub(crate) fn is_misworded(&self) -> bool {
        self.misworded > 0 && self.misworded + self.unwanted == self.times
    }

    fn add_wording(&mut self, wording: Vec<Part>) {
        if self.wordings.len() < MAX_WORDINGS && !self.wordings.contains(&wording) {
            self.wordings.push(wording);
        }
    }
}
