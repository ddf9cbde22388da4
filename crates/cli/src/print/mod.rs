//! Output for people. All text goes through a [`Page`], which makes it harmless to a terminal.

mod listing;
mod problem;
mod words;

pub(crate) use listing::{Mark, failure_mark};
pub(crate) use words::{count, harmless, is_harmful, one_line, place, spans};

use anstyle::{AnsiColor, Style};
use faultline_api::{Caveat, Ranked};
use terminal_size::terminal_size_of;

/// How many entries of a list are printed without `--all`.
const SHORT_LIST: usize = 10;
const WIDEST: usize = 110;

/// What a piece of text means. Each has a sign as well as a colour.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tone {
    Plain,
    Faint,
    Success,
    Warning,
    Failure,
    Deviation,
    Suspect,
}

impl Tone {
    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Faint => Style::new().dimmed(),
            Self::Success => AnsiColor::Green.on_default(),
            Self::Warning => AnsiColor::Yellow.on_default(),
            Self::Failure => AnsiColor::Red.on_default(),
            Self::Deviation => AnsiColor::Magenta.on_default(),
            Self::Suspect => AnsiColor::Cyan.on_default(),
        }
    }

    fn sign(self) -> &'static str {
        match self {
            Self::Plain | Self::Faint => "",
            Self::Success => "✓ ",
            Self::Warning => "! ",
            Self::Failure => "✗ ",
            Self::Deviation => "↷ ",
            Self::Suspect => "◆ ",
        }
    }
}

/// Text with colours, which are dropped on the way to anything but a terminal.
pub(crate) struct Page {
    text: String,
    /// Only a terminal's lines are wrapped, so that `grep` finds whole sentences.
    width: Option<usize>,
    all: bool,
}

impl Page {
    pub(crate) fn new(all: bool) -> Self {
        let width = terminal_size_of(std::io::stdout()).map(|(width, _)| usize::from(width.0).clamp(40, WIDEST));
        Self { text: String::new(), width, all }
    }

    pub(crate) fn finish(self) -> String {
        self.text.trim_end_matches('\n').to_owned() + "\n"
    }

    pub(crate) fn shows_all(&self) -> bool {
        self.all
    }

    /// One empty line, however often it is asked for.
    pub(crate) fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// The answer in a sentence.
    pub(crate) fn headline(&mut self, tone: Tone, text: &str) {
        self.gap();
        self.paragraph(0, tone, Style::new().bold(), text);
    }

    pub(crate) fn heading(&mut self, text: &str) {
        self.headline(Tone::Plain, text);
    }

    /// A paragraph after its tone's sign, indented by `depth`.
    pub(crate) fn item(&mut self, depth: usize, tone: Tone, text: &str) {
        self.paragraph(depth, tone, if tone == Tone::Faint { tone.style() } else { Style::new() }, text);
    }

    /// The answer in a sentence that ends with its caveats, which get a line each.
    pub(crate) fn qualified_headline(&mut self, text: &str, caveats: &[Caveat]) {
        self.headline(Tone::Plain, Caveat::strip(text, caveats));
        self.caveats(1, caveats);
    }

    pub(crate) fn caveats(&mut self, depth: usize, caveats: &[Caveat]) {
        for caveat in caveats {
            self.item(depth, if caveat.is_grave() { Tone::Warning } else { Tone::Faint }, &caveat.text);
        }
    }

    /// Text whose lines matter, such as a program's output.
    pub(crate) fn verbatim(&mut self, text: &str) {
        for line in text.lines() {
            self.text += &format!("  {}\n", harmless(line));
        }
    }

    /// The start of a list, and how many `noun`s were left out.
    pub(crate) fn each<T>(&mut self, entries: &[T], noun: &str, mut print: impl FnMut(&mut Self, &T)) {
        let shown = if self.all { entries.len() } else { entries.len().min(SHORT_LIST) };
        entries[..shown].iter().for_each(|entry| print(self, entry));
        if shown < entries.len() {
            let more = count(entries.len() - shown, &format!("more {noun}"));
            self.item(1, Tone::Faint, &format!("… and {more} (--all prints them)"));
        }
    }

    /// Columns under a header. A long table is cut short as [`Self::each`] does.
    pub(crate) fn table(&mut self, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let mut table = comfy_table::Table::new();
        table.load_preset(comfy_table::presets::NOTHING).set_header(header.iter().map(|cell| one_line(cell)));
        table.add_rows(rows.into_iter().map(|row| row.into_iter().map(|cell| one_line(&cell))));
        let lines: Vec<_> = table.lines().collect();
        let Some((header, rows)) = lines.split_first() else { return };
        self.text += &format!(" {}\n", painted(Tone::Faint.style(), header.trim_end()));
        self.each(rows, "row", |page, row| page.text += &format!(" {}\n", harmless(row.trim_end())));
    }

    /// A table that is bounded already, and no use in part.
    pub(crate) fn whole_table(&mut self, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let all = std::mem::replace(&mut self.all, true);
        self.table(header, rows);
        self.all = all;
    }

    /// A ranking with each line's text. Lines that tie share a rank.
    pub(crate) fn ranking(&mut self, source: &str, ranking: &[Ranked]) {
        let lines: Vec<_> = faultline_api::source_lines(source).collect();
        let rows = ranking.iter().map(|ranked| {
            let rank = ranking.partition_point(|other| other.score > ranked.score) + 1;
            let text = lines.get((ranked.line as usize).wrapping_sub(1)).copied().unwrap_or_default();
            vec![rank.to_string(), ranked.line.to_string(), ranked.score.rounded(3), text.to_owned()]
        });
        self.table(&["rank", "line", "score", "source"], rows);
    }

    fn paragraph(&mut self, depth: usize, tone: Tone, style: Style, text: &str) {
        let text = harmless(text);
        if text.is_empty() {
            return;
        }
        let (indent, sign) = ("  ".repeat(depth), tone.sign());
        let hanging = " ".repeat(sign.chars().count());
        let room = self.width.map_or(usize::MAX, |width| width - indent.len() - hanging.len());
        for (index, line) in textwrap::wrap(&text, room).iter().enumerate() {
            let start = if index == 0 { painted(tone.style().bold(), sign) } else { hanging.clone() };
            self.text += &format!("{indent}{start}{}\n", painted(style, line));
        }
    }
}

fn painted(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", harmless(text))
}
