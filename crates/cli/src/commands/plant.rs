//! `faultline plant`.

use super::Command;
use super::exercise::print_advice;
use crate::engine::Analysis;
use crate::options::Shared;
use crate::print::{Page, Tone, count, one_line};
use faultline_api::{Findings, PlantOptions, Problem, Request, Technique};

/// Make faulty variants of a correct program, each as an exercise
#[derive(clap::Args)]
pub(super) struct Plant {
    /// How many variants to make
    #[arg(long, value_name = "N", default_value_t = PlantOptions::default().count)]
    count: u32,
    /// The address of the page, which each exercise's link starts with
    #[arg(long, value_name = "URL")]
    base: Option<String>,
}

impl Command for Plant {
    const NAME: &str = "plant";
    const EXAMPLES: &[&str] = &["faultline plant Distance.java --count 10 --seed 1 --json > key.json"];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        shared.request(Technique::Plant(PlantOptions { count: self.count, base: self.base.unwrap_or_default() }))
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
        print_advice(&report.advice, page);
        page.item(0, Tone::Faint, "With --json this is the key that `faultline grade` marks by.");
    }
}
