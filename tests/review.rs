//! A review through the library, with a shell script in KataGo's place.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use kifu::{Color, Judge, KataGo, Options, Point, Points, Reviewer, Vertex};

#[test]
fn the_graph_of_a_page_follows_the_review_of_every_position() {
    let record = kifu::read(include_str!("../fixtures/game.sgf")).unwrap();
    let mut judge = Judge::new(Options::new().last_move(64));
    let leads = |review: Option<&kifu::Review>| {
        review.unwrap().positions().iter().map(|at| at.lead.unwrap()).collect::<Vec<_>>()
    };
    let graph = leads(judge.score_and_review(&record).review());
    let review = leads(judge.review(&record).review());
    assert_eq!((graph.len(), graph.last()), (65, review.last()));
    let apart: f64 = graph.iter().zip(&review).map(|(one, other)| (one - other).abs()).sum();
    assert!(apart < 1.5 * 65.0, "{graph:?} against {review:?}");
}

#[test]
fn the_library_runs_the_named_program_and_gives_its_review() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("review");
    let (program, config) = (folder.join("engine"), folder.join("own.cfg"));
    let script = include_str!("cli/review/katago.sh").replacen('\n', "\ncd \"${0%/*}\"\n", 1);
    fs::create_dir_all(&folder).unwrap();
    fs::write(&program, script).unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(&config, "numAnalysisThreads = 7\n").unwrap();
    fs::write(folder.join("leads"), "0\n-2\n3\n").unwrap();

    let katago = KataGo::new(folder.join("model")).program(program).config(config);
    let record = kifu::read("(;SZ[9]KM[7];B[cc];W[gg])").unwrap();
    let review = |least: f64| {
        let options = Options::new().katago(katago.clone()).min_loss(Points::new(least).unwrap());
        Judge::new(options).review(&record).review().unwrap().clone()
    };
    let numbers = |least| -> Vec<_> {
        review(least).mistakes().iter().map(|m| (m.number, m.repeats.clone())).collect()
    };
    assert_eq!((numbers(1.5), numbers(4.0)), (vec![(2, vec![1])], vec![(2, vec![])]));
    let review = review(3.0);
    assert_eq!(review.reviewer(), Reviewer::KataGo);
    assert_eq!(review.positions()[0].best(), Some(Vertex::At(Point::new(4, 4))));
    assert_eq!([Color::Black, Color::White].map(|c| review.mean_loss(c)), [Some(2.0), Some(5.0)]);
    assert_eq!(fs::read_to_string(folder.join("config-seen")).unwrap(), "numAnalysisThreads = 7\n");
}
