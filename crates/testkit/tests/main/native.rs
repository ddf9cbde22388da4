//! Builds many C programs with one call of gcc, and runs each in a process of its own, where it may crash.

use crate::compilers::{Trial, renamed};
use std::fs::File;
use std::process::{Command, Output};
use tempfile::TempDir;

pub(crate) struct Executable {
    folder: TempDir,
}

impl Executable {
    /// The error is what gcc said. Every call of the library reaches glibc, as gcc may not compute its result.
    pub(crate) fn build(prelude: &str, trials: &[Trial], flags: &[&str]) -> Result<Self, String> {
        let folder = tempfile::tempdir().unwrap();
        let (mut source, mut mains) = (format!("#include <stdio.h>\n#include <stdlib.h>\n{prelude}\n"), String::new());
        for (index, trial) in trials.iter().enumerate() {
            source += &renamed(index, trial).replace("main(", &format!("main{index}("));
            mains += &format!("main{index}, ");
            std::fs::write(folder.path().join(index.to_string()), &trial.stdin).unwrap();
        }
        // A crash would lose what waits in a buffer.
        source += &format!(
            "int (*mains[])(void) = {{{mains}}};
            int main(int argc, char **argv) {{ setbuf(stdout, NULL); return mains[atoi(argv[1])](); }}\n"
        );
        std::fs::write(folder.path().join("all.c"), source).unwrap();
        let mut gcc = Command::new("gcc");
        gcc.args(["-std=gnu17", "-O0", "-fwrapv", "-fno-builtin", "-w", "all.c", "-o", "all", "-lm"]).args(flags);
        let built = gcc.current_dir(&folder).output().unwrap();
        if built.status.success() { Ok(Self { folder }) } else { Err(String::from_utf8_lossy(&built.stderr).into()) }
    }

    pub(crate) fn run(&self, index: usize, environment: &[(&str, &str)]) -> Output {
        let stdin = File::open(self.folder.path().join(index.to_string())).unwrap();
        let mut command = Command::new(self.folder.path().join("all"));
        command.arg(index.to_string()).envs(environment.iter().copied()).stdin(stdin).output().unwrap()
    }
}
