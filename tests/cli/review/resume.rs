//! A batch into a folder goes on where it was stopped.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::bench::{Bench, GAME};

const INTO_A_FOLDER: &str = "review a.sgf b.sgf --format sgf --out-dir o";
const OTHER: &str = "(;SZ[9]KM[7];B[cc];W[gg])";

#[test]
fn a_game_whose_output_has_a_review_is_skipped_unless_forced() {
    let bench = Bench::new();
    bench.write("a.sgf", GAME);
    bench.write("b.sgf", OTHER);
    bench.run("review a.sgf --format sgf --out-dir o", "");
    let annotated = bench.read("o/a.sgf").replace("Hm.", "See me.");
    bench.write("o/a.sgf", &annotated);
    let second = bench.run(INTO_A_FOLDER, "");
    assert!(second.code == 0 && second.err.contains("1 game kept the review"), "{}", second.err);
    assert!(second.err.contains("=Ada"), "the closing table lacks the skipped game");
    bench.run_alone(INTO_A_FOLDER, "");
    assert_eq!((bench.queries().len(), bench.read("o/a.sgf")), (2, annotated));
    assert_eq!(bench.files("o"), ["a.sgf", "b.sgf"]);

    bench.write("b.sgf", &OTHER.replace("gg", "gf"));
    bench.run(INTO_A_FOLDER, "");
    assert_eq!((bench.queries().len(), bench.files("o").len()), (3, 3));
    bench.run(INTO_A_FOLDER, "");
    assert_eq!((bench.queries().len(), bench.files("o").len()), (3, 3));
    bench.run(&format!("{INTO_A_FOLDER} --force"), "");
    assert!(bench.queries().len() == 5 && !bench.read("o/a.sgf").contains("See me."));
}

#[test]
fn a_failed_review_leaves_the_name_free() {
    let bench = Bench::new();
    bench.write("a.sgf", GAME);
    bench.write("b.sgf", &OTHER.replace("KM[7]", "KM[52]"));
    assert_eq!(bench.run(INTO_A_FOLDER, "").code, 1);
    assert_eq!(bench.files("o"), ["a.sgf"]);
}

/// The script never answers for a komi of 55.
#[test]
fn a_run_that_is_stopped_inside_a_file_keeps_the_games_that_it_finished() {
    let bench = Bench::new();
    let folder = bench.0.path();
    bench.write("a.sgf", GAME);
    bench.write("b.sgf", &[OTHER, &OTHER.replace("KM[7]", "KM[55]")].concat());
    let mut stopped = Command::new(env!("CARGO_BIN_EXE_kifu"))
        .args(format!("{INTO_A_FOLDER} --katago network --jobs 1").split(' '))
        .current_dir(folder)
        .env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let asked =
        || std::fs::read_to_string(folder.join("queries")).unwrap_or_default().lines().count();
    let deadline = Instant::now() + Duration::from_secs(50);
    while asked() < 3 && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(20));
    }
    kill_process(Pid::from_child(&stopped), Signal::TERM).unwrap();
    stopped.wait().unwrap();
    assert!(folder.join("o/a.sgf").exists() && !folder.join("o/b.sgf").exists());

    bench.write("b.sgf", &[OTHER, &OTHER.replace("KM[7]", "KM[8]")].concat());
    assert_eq!(bench.run(INTO_A_FOLDER, "").code, 0);
    assert_eq!((asked(), bench.files("o")), (4, vec!["a.sgf".to_owned(), "b.sgf".to_owned()]));
    assert_eq!(bench.read("o/b.sgf"), bench.run("review b.sgf --format sgf", "").out);
}
