//! The command line, as a user meets it.

mod documented;
mod files;
mod grade;
mod links;
mod locate;
mod supporting;
mod terminal;
mod verdicts;

use assert_cmd::Command;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A scratch folder that starts with a copy of the examples.
struct Desk(TempDir);

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).collect()
}

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        let examples = repository().join("examples");
        for path in [&examples, &examples.join("lessons")].into_iter().flat_map(|folder| files_in(folder)) {
            desk.write(path.strip_prefix(&examples).unwrap().to_str().unwrap(), fs::read(&path).unwrap());
        }
        desk
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// `arguments` are split as a shell would split them.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_faultline"));
        command.current_dir(&self.0).args(shlex::split(arguments).unwrap());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    #[track_caller]
    fn out(&self, arguments: &str, status: i32) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, status, "faultline {arguments}\n{}{}", outcome.out, outcome.err);
        outcome.out
    }

    /// Without the stages' times, which differ from run to run.
    #[track_caller]
    fn json(&self, arguments: &str, status: i32) -> Value {
        let mut report: Value = serde_json::from_str(&self.out(&format!("{arguments} --json"), status)).unwrap();
        report.as_object_mut().unwrap().remove("stages");
        report
    }

    /// Both people and scripts are told the cause.
    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        let outcome = self.run(arguments);
        assert_eq!((outcome.status, outcome.out.as_str()), (2, ""), "faultline {arguments}");
        assert_has(&outcome.err, cause);
        assert_has(self.json(arguments, 2)["errors"][0]["message"].as_str().unwrap(), cause);
    }
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
