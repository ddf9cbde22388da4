//! `faultline plant`.

use super::Command;
use super::exercise::print_advice;
use super::homework::Homework;
use crate::engine::Analysis;
use crate::files;
use crate::options::Shared;
use crate::print::{Page, Tone, count, one_line};
use faultline_api::{Ask, Field, Findings, PlantOptions, Problem, Question, Request, Technique};
use std::path::PathBuf;

/// Make faulty variants of a correct program, each as an exercise
#[derive(clap::Args)]
pub(super) struct Plant {
    /// How many variants to make
    #[arg(long, value_name = "N", default_value_t = PlantOptions::default().count)]
    count: u32,
    /// The address of the page, which each exercise's link starts with
    #[arg(long, value_name = "URL")]
    base: Option<String>,
    /// A class list as CSV. Each student gets a variant, and their links are printed as CSV
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    roster: Option<PathBuf>,
    /// A question: input, line, mend, tests or 'text QUESTION' [default: the first three]. It repeats
    #[arg(long, value_name = "QUESTION", value_parser = ask)]
    ask: Vec<Ask>,
    /// Give the variants of a class or of a sealed homework other names, but not other constants
    #[arg(long)]
    keep_constants: bool,
    #[command(flatten)]
    homework: Homework,
}

/// Each variant has its own faulty line.
fn ask(text: &str) -> Result<Ask, String> {
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["line"] => Ok(Ask::Line(Vec::new())),
        ["line", ..] => Err("Write only `line`: each variant has its own.".to_owned()),
        _ => text.parse(),
    }
}

impl Command for Plant {
    const NAME: &str = "plant";
    const EXAMPLES: &[&str] = &[
        "faultline plant Distance.java --count 10 --seed 1 --json > key.json",
        "faultline plant Distance.java --roster lessons/class.csv --sealed --key key.json > links.csv",
    ];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        let mut questions: Vec<_> = self.ask.into_iter().map(Question::from).collect();
        self.homework.weigh(&mut questions).map_err(|problem| match questions.is_empty() {
            true => Problem::error(Field::Options, "--weight needs the questions to be named with --ask"),
            false => problem,
        })?;
        shared.request(Technique::Plant(PlantOptions {
            count: self.count,
            base: self.base.unwrap_or_default(),
            title: self.homework.title.clone().unwrap_or_default(),
            students: self.roster.as_deref().map(files::roster).transpose()?.unwrap_or_default(),
            sealed: self.homework.sealed,
            keep_constants: self.keep_constants,
            tools: self.homework.tools(),
            questions,
        }))
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Plant(report) = &analysis.report.findings else { return };
        page.headline(Tone::Success, &format!("Made {}, each seen to fail.", count(report.variants.len(), "variant")));
        for (variant, number) in report.variants.iter().zip(1..) {
            page.heading(&format!("Variant {number}"));
            page.item(0, Tone::Plain, &format!("Line {}, {}: {}.", variant.line, variant.kind, variant.change));
            if !variant.input.0.is_empty() {
                page.item(0, Tone::Plain, &format!("It fails for {}.", one_line(&variant.input.to_string())));
            }
            page.verbatim(&variant.link);
        }
        let is_sealed = matches!(&analysis.request.technique, Technique::Plant(options) if options.sealed);
        print_advice(&report.advice, is_sealed, page);
        page.item(0, Tone::Faint, "--key saves the key that `faultline grade` marks by, and --json prints it.");
    }
}
