//! Findings as Markdown, for a handout or a comment on a student's work.

use crate::{CheckReport, Findings, Language, Likeliest, LocateReport, Mcs, Path, Report, Request, Technique, when};

/// How many lines of the combined ranking are given with their reasons.
const LIKELIEST: usize = 3;

/// `None` for a technique that has no such form.
pub fn findings(request: &Request, report: &Report) -> Option<String> {
    let Findings::Locate(located) = &report.findings else { return None };
    let title = if request.file_name.is_empty() { &report.entry } else { &request.file_name };
    let mut blocks = vec![format!("# Faultline: {}", escaped(title)), listing(&request.source, report.language)];
    blocks.extend(supporting(request));
    blocks.extend(verdict(&located.check));
    if !report.complete {
        let why = report.cut.as_deref().unwrap_or("Stopped before the end. These are only the findings until then.");
        blocks.push(format!("**Incomplete.** {}", escaped(why)));
    }
    blocks.extend(trusted(request));
    blocks.extend(located.likeliest.iter().flat_map(likeliest));
    blocks.extend(located.steered.iter().flat_map(|steered| path("Your own choice: deviating", &steered.path)));
    blocks.extend(located.paths.iter().flat_map(|found| path("Deviating", found)));
    blocks.extend(located.stopped.iter().map(|stopped| escaped(&stopped.summary)));
    blocks.extend(suspects(located));
    blocks.extend(report.notes.iter().map(|note| escaped(note)));
    Some(blocks.join("\n\n") + "\n")
}

fn verdict(check: &CheckReport) -> Vec<String> {
    let mut blocks = vec![format!("**{}.** {}", check.heading().text, escaped(&check.summary))];
    if check.verdicts.len() > 1 {
        let rows = check
            .verdicts
            .iter()
            .map(|it| format!("- {}, line {}: {}", escaped(&it.name), it.line, escaped(&it.in_brief(check))));
        blocks.push(rows.collect::<Vec<_>>().join("\n"));
    }
    blocks
}

fn supporting(request: &Request) -> Option<String> {
    let names: Vec<_> = request.supporting.iter().map(|file| escaped(&file.name)).collect();
    (!names.is_empty()).then(|| format!("**Supporting files**, which are never blamed: {}.", names.join(", ")))
}

fn trusted(request: &Request) -> Option<String> {
    let Technique::Locate(options) = &request.technique else { return None };
    let lines: Vec<_> = options.trust.iter().map(u32::to_string).collect();
    (!lines.is_empty()).then(|| format!("**Trusted lines**, which are never blamed: {}.", lines.join(", ")))
}

fn likeliest(likeliest: &Likeliest) -> Vec<String> {
    let first = likeliest.suspects.iter().take(LIKELIEST);
    let rows = first.map(|suspect| format!("- Line {}. {}", suspect.line, escaped(&suspect.reasons.join(" "))));
    let mut blocks = vec!["## Where to look first".to_owned(), rows.collect::<Vec<_>>().join("\n")];
    if let Some(repair) = likeliest.repairs.first() {
        blocks.push(format!("The smallest repair: {} {}", escaped(&repair.summary), escaped(&repair.checked)));
    }
    blocks.extend(likeliest.cut.iter().map(|cut| escaped(cut)));
    blocks
}

fn path(verb: &str, path: &Path) -> Vec<String> {
    let deviated: Vec<_> = path.deviations.iter().map(|deviation| deviation.at.to_string()).collect();
    let heading = match deviated.as_slice() {
        [] => "## On the failing path".to_owned(),
        _ => format!("## {verb} {{{}}}", deviated.join(", ")),
    };
    let mut blocks = vec![heading, escaped(&path.summary)];
    blocks.extend(when(path.deviations.iter().map(|deviation| &deviation.at)).map(|text| escaped(&text)));
    if !path.mcs.is_empty() {
        let head =
            "| Correction set | Statements | What would fix it | The run then passes |\n|---|---|---|---|".to_owned();
        blocks.push([head].into_iter().chain(path.mcs.iter().map(row)).collect::<Vec<_>>().join("\n"));
    }
    blocks
}

fn row(mcs: &Mcs) -> String {
    let places: Vec<_> = mcs.members.iter().map(|member| member.at.to_string()).collect();
    let statements: Vec<_> = mcs.members.iter().map(|member| escaped(&member.text)).collect();
    let confirmed = if mcs.confirmed {
        "yes"
    } else if mcs.by_dependence {
        "by dependence alone"
    } else {
        "not shown"
    };
    format!("| {{{}}} | {} | {} | {confirmed} |", places.join(", "), statements.join("; "), escaped(&mcs.summary))
}

fn suspects(located: &LocateReport) -> Option<String> {
    let lines: Vec<_> = located.ranking.iter().map(|ranked| ranked.line.to_string()).collect();
    (!lines.is_empty())
        .then(|| format!("## The lines that LocFaults names\n\nSmallest findings first: {}.", lines.join(", ")))
}

/// With line numbers, which the findings refer to.
fn listing(source: &str, language: Language) -> String {
    let longest_run = source.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let language = match language {
        Language::Java => "java",
        Language::C => "c",
    };
    let width = crate::source_lines(source).count().to_string().len();
    let printable = |line: &str| line.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
    let lines: String = crate::source_lines(source)
        .zip(1..)
        .map(|(line, number)| format!("{number:>width$}  {}\n", printable(line)))
        .collect();
    format!("{fence}{language}\n{lines}{fence}")
}

/// On one line, and never markup.
fn escaped(text: &str) -> String {
    let mut plain = String::new();
    for c in text.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        match c {
            '<' => plain.push_str("&lt;"),
            '&' => plain.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => plain.extend(['\\', c]),
            '>' | '-' | '+' if plain.is_empty() => plain.extend(['\\', c]),
            _ if c.is_control() => plain.push('\u{fffd}'),
            _ => plain.push(c),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(escaped("a[i] * b ||\n  <img> & `c`"), r"a\[i\] \* b \|\| &lt;img> &amp; \`c\`");
        assert_eq!(escaped("> -1\u{1b}"), "\\> -1\u{fffd}");
    }

    #[test]
    fn a_program_cannot_close_its_fence() {
        assert_eq!(listing("/*\n```\n*/", Language::C), "````c\n1  /*\n2  ```\n3  */\n````");
    }
}
