//! How the time to mark a class grows with its size: from the key and Moodle's zip to the sheet of marks, on one thread.

use crate::native::{ask, median};
use anyhow::{Context, Result, anyhow, bail, ensure};
use faultline_api::{Answer, Ask, Findings, PlantOptions, Query, Report, Request, Student, Technique, Variant, link};
use faultline_class::{Advice, Class, Decisions, Gradebook, Key, sheets, unzip};
use std::io::{Cursor, Write};
use std::time::Instant;
use zip::{ZipWriter, write::SimpleFileOptions};

pub(crate) const NAME: &str = "Marking";
pub(crate) const SIZES: [usize; 2] = [30, 300];
const REPEATS: usize = 3;

/// The seconds for each size.
pub(crate) fn measure() -> Result<[f64; 2]> {
    let [small, large] = SIZES.map(|size| {
        let (key, zip) = homework(size)?;
        let seconds = median((0..REPEATS).map(|_| mark(&key, &zip, size)).collect::<Result<_>>()?);
        eprintln!("{NAME} {size} hand-ins: {}", crate::table::duration(seconds));
        anyhow::Ok(seconds)
    });
    Ok([small?, large?])
}

fn report(request: &Request) -> Result<Report> {
    let Answer::Report(report) = ask(request, &Query::Report)? else { bail!("there is no report") };
    Ok(*report)
}

/// A sealed homework's key, and its hand-ins. Every other student has mended their variant.
fn homework(size: usize) -> Result<(String, Vec<u8>)> {
    let students = (0..size).map(|index| Student { name: format!("Student {index}"), ..Student::default() }).collect();
    let technique = Technique::Plant(PlantOptions { students, sealed: true, ..PlantOptions::default() });
    let source = std::fs::read_to_string("examples/Distance.java")?;
    let key = report(&Request { source: source.clone(), technique, timeout: 600.0, ..Request::default() })?;
    let Findings::Plant(planted) = &key.findings else { bail!("nothing was planted") };
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (index, variant) in planted.variants.iter().enumerate() {
        zip.start_file(format!("Student {index}_{index}_assignsubmission_file/a.json"), SimpleFileOptions::default())?;
        zip.write_all(hand_in(variant, (index % 2 == 0).then_some(&source))?.as_bytes())?;
    }
    Ok((serde_json::to_string(&key)?, zip.finish()?.into_inner()))
}

fn hand_in(variant: &Variant, original: Option<&str>) -> Result<String> {
    let mut request = link::decode(&variant.link)?;
    let exercise = request.exercise_mut().context("a variant is an exercise")?;
    let name = format!(" {}(", exercise.names.first().context("the function has a name of its own")?);
    for question in &mut exercise.questions {
        question.answer = match question.ask {
            Ask::Input => variant.input.to_string(),
            Ask::Line(_) => variant.line.to_string(),
            _ => original.map_or(variant.source.clone(), |source| source.replace(" distance(", &name)),
        };
    }
    Ok(link::to_file(&request)?)
}

fn mark(key: &str, zip: &[u8], size: usize) -> Result<f64> {
    let start = Instant::now();
    let files = unzip("all.zip", zip, |bytes| String::from_utf8(bytes.to_vec()).ok()).map_err(|why| anyhow!(why))?;
    let class = Class::new(Key::read("key.json", key, "").map_err(|why| anyhow!(why))?, &files);
    let (mut outcomes, mut advice) = (Vec::new(), Vec::new());
    for work in &class.works {
        let request = work.request.as_ref().map_err(|why| anyhow!("{why}"))?;
        let Findings::Exercise(marks) = report(request)?.findings else { bail!("there are no marks") };
        advice.push(Advice::of(request, &marks, "", |diagnosis| report(diagnosis).ok()));
        outcomes.push(Ok(marks));
    }
    let book = Gradebook::new(&class, &outcomes, &Decisions::default());
    std::hint::black_box(sheets::marks(&book, &advice));
    ensure!(
        book.counted().filter(|entry| entry.share() == 1.0).count() == size / 2,
        "half of the class has full marks"
    );
    Ok(start.elapsed().as_secs_f64())
}
