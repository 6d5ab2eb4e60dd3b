//! Ordinary commands that must lose nothing and leave nothing behind. A shell runs them, since
//! links and redirections are much of what is tried.
#![cfg(unix)]

mod aliases;
mod dry_run;
mod folders;
mod in_place;
mod records;
mod reviews;
mod signals;
mod streams;

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{Run, files_under, folder_of};

const GIB: &str = "\\HS\n\\HE\n\\GS\n2 1 0\nINI 0 1 0 &4\nSTO 0 2 1 3 3\n\\GE\n";

/// A game that cleaning changes, with a mark to find it by.
fn game(mark: impl std::fmt::Display) -> String {
    format!("(;SZ[9]KM[6,5]C[<{mark}>];B[cc];W[gg])\n")
}

fn games(marks: std::ops::Range<usize>) -> String {
    marks.map(game).collect()
}

struct Scene(tempfile::TempDir);

impl Scene {
    fn of(files: &[(&str, &str)]) -> Scene {
        let files: Vec<_> = files.iter().map(|&(name, text)| (name, text.as_bytes())).collect();
        Scene(folder_of(&files))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn shell(&self, script: &str) -> Command {
        let tools = Path::new(env!("CARGO_BIN_EXE_kifu")).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell.current_dir(self.0.path()).args(["-c", script]).env_remove("CLICOLOR_FORCE");
        shell.env("PATH", format!("{tools}:{}", std::env::var("PATH").unwrap()));
        shell
    }

    fn run(&self, script: &str) -> Run {
        let output = self.shell(script).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let code = output.status.code().unwrap();
        Run { code, out: text(&output.stdout), err: text(&output.stderr) }
    }

    #[track_caller]
    fn succeeds(&self, script: &str) -> Run {
        let run = self.run(script);
        assert_eq!(run.code, 0, "{script}: {}", run.err);
        run
    }

    /// The command must fail with these words, and change, add and remove no file.
    #[track_caller]
    fn refuses(&self, script: &str, words: &str) {
        let (before, run) = (self.contents(), self.run(script));
        assert!(run.code == 2 && run.err.contains(words), "{script}: {} {}", run.code, run.err);
        assert!(self.contents() == before, "{script} changed a file");
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap()).into_owned()
    }

    fn files(&self, folder: &str) -> Vec<String> {
        files_under(&self.path(folder))
    }

    fn contents(&self) -> Vec<(String, Vec<u8>)> {
        let with_bytes = |name: String| (name.clone(), std::fs::read(self.path(&name)).unwrap());
        self.files("").into_iter().map(with_bytes).collect()
    }

    /// How often a mark stands in the files of a folder.
    fn copies(&self, folder: &str, mark: impl std::fmt::Display) -> usize {
        let count =
            |name| self.read(&format!("{folder}/{name}")).matches(&format!("<{mark}>")).count();
        self.files(folder).iter().map(count).sum()
    }
}
