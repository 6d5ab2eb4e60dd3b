//! A folder with a shell script in KataGo's place.

use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::common::{Run, files_under, folder_of};

pub const GAME: &str =
    "(;SZ[9]KM[6.5]PB[=Ada]PW[Ben]C[Round 1];B[cc];W[gg]C[Hm.];B[ee];W[gc];B[aa])";
/// White loses 8 with move 2, and Black 4 with move 5. Move 3 is the engine's own choice.
const LEADS: &str = "0.5\n0\n8\n2\n2\n-2\n";

/// A folder in which `katago` is the script.
pub struct Bench(pub tempfile::TempDir);

impl Bench {
    pub fn new() -> Bench {
        let bench =
            Bench(folder_of(&[("network", b""), ("leads", LEADS.as_bytes()), ("tmp/.keep", b"")]));
        // A link, since a file that was just written may still be open in another test's fork.
        let script = format!("{}/tests/cli/review/katago.sh", crate::common::ROOT);
        assert!(std::fs::metadata(&script).unwrap().permissions().mode() & 0o100 != 0);
        std::os::unix::fs::symlink(script, bench.0.path().join("katago")).unwrap();
        bench
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn run(&self, arguments: &str, input: &str) -> Run {
        self.run_alone(&format!("{arguments} --katago network"), input)
    }

    /// With no engine, unless the arguments name one.
    pub fn run_alone(&self, arguments: &str, input: &str) -> Run {
        let folder = self.0.path();
        let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_kifu"))
            .current_dir(folder)
            .env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()))
            .env("TMPDIR", folder.join("tmp"))
            .env_remove("CLICOLOR_FORCE")
            .args(arguments.split(' '))
            .write_stdin(input)
            .output()
            .unwrap();
        assert_eq!(files_under(&folder.join("tmp")), [".keep"], "the configuration is left behind");
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn object(&self, arguments: &str, input: &str) -> Value {
        self.run(&format!("{arguments} - --format jsonl"), input).objects().remove(0)
    }

    pub fn object_alone(&self, arguments: &str, input: &str) -> Value {
        self.run_alone(&format!("{arguments} - --format jsonl"), input).objects().remove(0)
    }

    pub fn files(&self, folder: &str) -> Vec<String> {
        files_under(&self.0.path().join(folder))
    }

    pub fn queries(&self) -> Vec<Value> {
        self.read("queries").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn leads(review: &Value) -> Value {
    review["positions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|position| position["lead"].clone())
        .collect()
}
