//! The library's `Sources`, held against the command.

use std::ops::ControlFlow;
use std::time::Duration;

use kifu::{Entry, Judge, Options, Sources, ask, bindings};

use super::packers::*;
use crate::common::{folder_of, numbered_game, run_in};

fn checked(entry: Entry) -> String {
    match entry.record() {
        Ok(record) => {
            Judge::new(Options::new()).check(record).to_json(entry.source(), entry.game().unwrap())
        }
        Err(_) => entry.to_json::<ask::Check>(None),
    }
}

fn titles(sources: &Sources) -> Vec<String> {
    sources.iter().map(|entry| entry.title()).collect()
}

#[test]
fn every_way_to_read_gives_what_the_command_gives() {
    let folder = folder_of(&[
        ("a.zip", &zip(&members(200))),
        ("b/cut.tgz", &gzip(&tar(&members(9)))[..300]),
        ("c.sgf", b"(;SZ[9];B[aa];W[aa])(;GM[2])"),
        ("d.json", b"{}"),
        ("e.sgf", b""),
    ]);
    let path = folder.path().display().to_string();
    let command = run_in(folder.path(), &format!("check {path:?} --format jsonl"), "").out;
    let (expected, sources) = (command.lines().collect::<Vec<_>>(), Sources::open(&path).unwrap());
    assert!(expected.len() > 204);
    for jobs in [0, 1, 3] {
        let mut results = sources.map_parallel(jobs, || checked);
        assert_eq!(results.by_ref().collect::<Vec<_>>(), expected);
        let skipped = results.summary().skipped;
        assert_eq!((skipped.files, skipped.json_files), (3, 1));
    }
    let mut visited = Vec::new();
    let summary = sources.visit(|entry| {
        visited.push(checked(entry));
        ControlFlow::Continue(())
    });
    assert_eq!(
        (visited, summary.skipped.files),
        (expected.iter().map(|&line| line.to_owned()).collect(), 3)
    );
}

#[test]
fn a_refusal_is_a_value_and_a_missing_path_an_error() {
    let entries: Vec<_> = Sources::new().bytes("a", "(;GM[2])(;)").bytes("b", "").iter().collect();
    assert_eq!(entries.iter().map(Entry::game).collect::<Vec<_>>(), [Some(1), Some(2), None]);
    assert_eq!(entries[0].refusal()[0].code(), "not-go");
    assert!(entries[1].refusal().is_empty() && bindings::refusal_json(&entries[1]).is_none());
    assert_eq!(entries[2].clone().into_record().unwrap_err().diagnostic().code(), "no-game");
    let missing = Sources::new().path("no/such.sgf").unwrap_err();
    assert_eq!(missing.io_error().kind(), std::io::ErrorKind::NotFound);
    assert_eq!(missing.path(), "no/such.sgf");
}

#[test]
fn the_options_of_reading_are_those_of_the_command() {
    let three = Sources::new().bytes("a", (0..3).map(numbered_game).collect::<String>());
    assert_eq!(titles(&three.clone().game(2)), ["a (game 2)"]);
    assert_eq!(titles(&three.clone().shard(1, 2).unwrap()), ["a (game 1)", "a (game 3)"]);
    assert!([(0, 2), (3, 2), (0, 0)].iter().all(|&(k, n)| three.clone().shard(k, n).is_err()));
    for (limited, code) in
        [(three.clone().max_size(9), "too-large"), (three.max_board(9), "board-size")]
    {
        let refusal = limited.iter().next().unwrap().into_record().unwrap_err();
        assert!(refusal.diagnostic().code() == code && !refusal.to_string().contains("--"));
    }
    let named = Sources::new().bytes("a", b"(;PB[\xE0])").encoding("koi8-r").unwrap();
    let record = named.iter().next().unwrap().into_record().unwrap();
    assert_eq!(record.info().players.black.name.as_deref(), Some("Ю"));
    assert!(Sources::new().encoding("klingon").is_err());
    let reads = |sources: Sources| {
        let runner = kifu::Runner::new(sources);
        ["a.SGF", "a.jsonl.gz", "a.png"].map(|name| bindings::would_read(&runner, name))
    };
    assert_eq!(reads(Sources::new()), [true, false, false]);
    assert_eq!(reads(Sources::new().include_json(true)), [true, true, false]);
}

#[test]
fn volumes_in_memory_are_joined_and_a_visit_can_stop() {
    let mut first = seven_zip(&members(5), None);
    let second = first.split_off(100);
    let (sources, mut seen) =
        (Sources::new().bytes("g.7z.002", second).bytes("g.7z.001", first), 0);
    assert_eq!(titles(&sources)[4], "g.7z.001/2019/0004.sgf");
    sources.visit(|_| {
        seen += 1;
        if seen == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(seen, 2);
}

#[test]
fn a_slow_worker_can_be_waited_for_and_its_panic_reaches_the_caller() {
    let gate = std::sync::Arc::new(std::sync::Barrier::new(2));
    let (sources, inner) = (Sources::new().bytes("a", "(;)"), gate.clone());
    let mut slow = sources.map_parallel(2, move || {
        let gate = inner.clone();
        move |_| gate.wait()
    });
    assert!(!slow.wait(Duration::from_millis(1)));
    gate.wait();
    assert_eq!(slow.count(), 1);
    for jobs in [1, 2] {
        let failing = sources.map_parallel(jobs, || |entry: Entry| assert_eq!(entry.source(), "b"));
        assert!(
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| failing.count())).is_err()
        );
    }
}

#[test]
fn an_entry_comes_whole_out_of_its_state() {
    let wide: Vec<u8> =
        "\n(;B[aa])\n(;KM[6,5])".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sources = Sources::open("fixtures").unwrap().bytes("wide", wide).max_board(19);
    for entry in sources.include_json(true) {
        let copy = bindings::from_state(&bindings::to_state(&entry)).unwrap();
        assert_eq!((copy.title(), checked(copy)), (entry.title(), checked(entry)));
    }
    assert!(bindings::from_state(b"{}\n(;)").is_err());
}
