use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const GAME: &str = "fixtures/game.sgf";

/// With J1 dead, Black has 33 points and White 24.
pub const BOARD: &str = ". . . O X . . . .
                         . O . O X . X . .
                         . . . O X . . . .
                         . . . O X . . . .
                         . O . O X . . X .
                         . . . O X . . . .
                         . . . O X . X . .
                         . O . O X . . . X
                         . . . O X . . . O";

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Standard output as JSON Lines.
    pub fn objects(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("{line}")))
            .collect()
    }

    /// One field of every object.
    pub fn column(&self, pointer: &str) -> Vec<Value> {
        self.objects()
            .iter()
            .map(|object| object.pointer(pointer).cloned().unwrap_or_default())
            .collect()
    }
}

/// Runs `kifu` in a folder. The timeout only ends a hang.
pub fn run_in(folder: &Path, arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kifu"));
    command.current_dir(folder).args(shlex::split(arguments).unwrap()).write_stdin(input.as_ref());
    let output =
        command.env_remove("CLICOLOR_FORCE").timeout(Duration::from_secs(300)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run_in(ROOT.as_ref(), arguments, input)
}

/// The first object that a command gives for a record on standard input.
pub fn object(arguments: &str, input: impl AsRef<[u8]>) -> Value {
    let run = run(&format!("{arguments} - --format jsonl"), input);
    run.objects().into_iter().next().unwrap_or_else(|| panic!("no output: {}", run.err))
}

/// An object's diagnostics as `severity[code]`.
pub fn codes(object: &Value) -> Vec<String> {
    let label = |found: &Value| {
        format!("{}[{}]", found["severity"].as_str().unwrap(), found["code"].as_str().unwrap())
    };
    object["diagnostics"].as_array().unwrap().iter().map(label).collect()
}

pub fn fields(game: &Value, pointers: &[&str]) -> Value {
    pointers.iter().map(|pointer| game.pointer(pointer).cloned().unwrap_or_default()).collect()
}

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(ROOT).join("fixtures").join(name)).unwrap()
}

/// A scratch folder with these files in it.
pub fn folder_of(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

/// The files under a folder, sorted, with `/` between folders.
pub fn files_under(folder: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let relative =
        |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| relative(entry.path()))
        .collect()
}

/// A different short game for each number under 6,000.
pub fn numbered_game(number: usize) -> String {
    let letter = |index: usize| char::from(b'a' + index as u8);
    let (a, b, c) = (letter(number % 19), letter(number / 19 % 19), letter(number / 361));
    format!("(;GM[1]FF[4]SZ[19]PB[p{number}];B[ba];W[{a}e];B[{b}h];W[{c}m])\n")
}

/// A record that sets up a drawn board, with `X` for Black and `O` for White.
pub fn drawn(properties: &str, drawing: &str, moves: &str) -> String {
    let rows: Vec<Vec<_>> = drawing.lines().map(|row| row.split_whitespace().collect()).collect();
    let list = |name: &str, symbol: &str| {
        let points = rows
            .iter()
            .zip('a'..)
            .flat_map(|(row, y)| row.iter().zip('a'..).map(move |(cell, x)| (*cell, x, y)));
        let values: String =
            points.filter(|point| point.0 == symbol).map(|(_, x, y)| format!("[{x}{y}]")).collect();
        if values.is_empty() { values } else { format!("{name}{values}") }
    };
    format!(
        "(;SZ[{}:{}]{properties}{}{}{moves})",
        rows[0].len(),
        rows.len(),
        list("AB", "X"),
        list("AW", "O")
    )
}
