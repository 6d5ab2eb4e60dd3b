//! The CPU time of `find` against that of `check`, and how `duplicates` and `tree` grow with
//! a collection.
//! It reads the CPU time from /proc, and so runs on Linux.
//!
//!     cargo bench --bench collection -- GAMES.sgf

mod common;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use kifu::{Color, Point, Position, Reader, RuleSet, Size, Symmetry};

use self::common::{cpu_of_children, kifu, peak_memory, run};

/// The runs take turns, so that a busy spell hits all alike.
const ROUNDS: u32 = 7;

/// Made-up games begin with so many moves of a real one, so that they share openings as those do.
const REAL_MOVES: usize = 40;
const MOVES: usize = 240;
/// One game in so many gets a copy.
const GAMES_A_COPY: usize = 10;

type Moves = Vec<(Color, Point)>;

fn main() -> Result<()> {
    let games = std::env::args().skip(1).find(|argument| argument != "--bench");
    let games = PathBuf::from(games.context("usage: cargo bench --bench collection -- GAMES.sgf")?);
    find(&games)?;
    growth(&games)
}

fn cpu_seconds(command: Command) -> Result<f64> {
    let before = cpu_of_children()?;
    run(command)?;
    Ok(cpu_of_children()? - before)
}

fn quiet(arguments: &str, input: &Path) -> Command {
    let mut command = kifu(&format!("{arguments} --jobs 1"), input);
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/patterns"));
    command.stderr(Stdio::null());
    command
}

fn find(games: &Path) -> Result<()> {
    let games = &games.canonicalize()?;
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/patterns"))?;
    let mut commands = vec!["check".to_owned()];
    for entry in folder {
        commands.push(format!("find {}", entry?.file_name().display()));
    }
    commands.sort();
    let mut seconds = vec![[0.0; 2]; commands.len()];
    for _ in 0..ROUNDS {
        for (command, seconds) in commands.iter().zip(&mut seconds) {
            for (format, seconds) in ["jsonl", "text"].iter().zip(seconds) {
                *seconds += cpu_seconds(quiet(&format!("{command} --format {format}"), games))?;
            }
        }
    }
    let check = seconds[0];
    let [as_json, as_text] = check.map(|seconds| seconds / f64::from(ROUNDS));
    println!("check takes {as_json:.2} s as JSON lines and {as_text:.2} s as text. Times that:");
    for (command, seconds) in commands.iter().zip(seconds).skip(1) {
        println!("{command:<32}{:>6.2}{:>6.2}", seconds[0] / check[0], seconds[1] / check[1]);
    }
    Ok(())
}

fn growth(games: &Path) -> Result<()> {
    let mut openings = Vec::new();
    for record in Reader::new(std::fs::File::open(games)?).flatten() {
        let replay = record.replay_to(REAL_MOVES as u32);
        let points = replay.moves().iter().map_while(|played| played.vertex.point());
        openings.extend((record.info().size == Size::STANDARD).then(|| points.collect::<Vec<_>>()));
    }
    ensure!(!openings.is_empty(), "the file holds no game on 19x19");
    let scratch = tempfile::tempdir()?;
    let (input, output) = (scratch.path().join("games.sgf"), scratch.path().join("output"));
    for count in [20_000, 200_000] {
        let copies = write_collection(&input, &openings, count)?;
        println!("{count} games, of which {copies} are copies:");
        // With the least number of games in step with the collection, the tree keeps its size.
        let usual = format!("--min-games {}", count / 1000);
        let trees =
            ["tree", "tree --corner"].map(|tree| [tree.to_owned(), format!("{tree} {usual}")]);
        for arguments in ["duplicates".to_owned()].into_iter().chain(trees.concat()) {
            let is_tree = arguments.starts_with("tree");
            let command = || {
                let format = if is_tree { "sgf" } else { "jsonl" };
                let mut command = quiet(&format!("{arguments} --format {format}"), &input);
                command.arg("-o").arg(&output);
                command
            };
            let (mut own, mut check) = (0.0, 0.0);
            for _ in 0..3 {
                own += cpu_seconds(command())? / 3.0;
                check += cpu_seconds(quiet("check", &input))? / 3.0;
            }
            let memory = peak_memory(command())?.unwrap_or(f64::NAN);
            let written = std::fs::read_to_string(&output)?;
            let found = match is_tree {
                true => format!("{} nodes", written.matches("]C[").count()),
                false => format!("{} groups", written.lines().count()),
            };
            println!(
                "  {arguments:<32}{own:.2} s, {:.1} times check, {memory:.0} MiB; {found}",
                own / check
            );
        }
    }
    Ok(())
}

/// Writes `count` games, and returns how many of them are copies: turned, cut or miscopied.
fn write_collection(path: &Path, openings: &[Vec<Point>], count: usize) -> Result<usize> {
    let (mut file, mut copies) = (BufWriter::new(std::fs::File::create(path)?), 0);
    let mut moves = Moves::new();
    for number in 0..count {
        if number % GAMES_A_COPY == 1 {
            let (symmetry, at) = (Symmetry::all()[copies % 8], copies % (MOVES - 2));
            moves.iter_mut().for_each(|(_, point)| *point = symmetry.apply(Size::STANDARD, *point));
            match copies % 3 {
                0 => moves.truncate(MOVES / 2),
                1 => moves.swap(at, at + 2),
                _ => {}
            }
            copies += 1;
        } else {
            moves = played_on(&openings[number % openings.len()], number as u64);
        }
        write!(file, "(;PB[Player {}]PW[Player {}]KM[6.5]RE[B+R]", number % 997, number % 991)?;
        for (color, point) in &moves {
            let [x, y] = [point.x, point.y].map(|at| char::from(b'a' + at));
            write!(file, ";{color:.1}[{x}{y}]")?;
        }
        writeln!(file, ")")?;
    }
    file.flush()?;
    Ok(copies)
}

/// An opening, and random legal moves after it.
fn played_on(opening: &[Point], mut seed: u64) -> Moves {
    let random = std::iter::repeat_with(|| {
        // Knuth's linear congruential generator, whose high bits are the good ones.
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        Point::new(((seed >> 48) % 19) as u8, ((seed >> 32) % 19) as u8)
    });
    let mut position = Position::new(Size::STANDARD, RuleSet::Japanese.rules());
    let play = |point| Some((position.to_play(), point)).filter(|_| position.play(point).is_ok());
    opening.iter().copied().chain(random).filter_map(play).take(MOVES).collect()
}
