//! The library's runner, held against the command.

use std::ops::ControlFlow::Continue;

use kifu::ask::{self, Question};
use kifu::{Agreement, Index, Report, Runner, Sources, Status};
use serde_json::Value;

use crate::common::{folder_of, run, run_in};

const PATHS: [&str; 3] = ["fixtures/games.zip", "fixtures/copies.sgf", "fixtures/cases"];

fn runner(options: &[(&str, &str)]) -> Runner {
    let sources = PATHS.into_iter().try_fold(Sources::new(), Sources::path).unwrap();
    options
        .iter()
        .fold(Runner::new(sources), |runner, (name, value)| runner.set(name, value).unwrap())
}

#[test]
fn each_way_to_run_keeps_the_games_that_the_command_keeps() {
    let cases: [&[(&str, &str)]; 5] = [
        &[],
        &[("unique", "yes")],
        &[("unique", "yes"), ("shard", "2/3")],
        &[("shard", "1/4"), ("ko", "positional")],
        &[("limit", "7"), ("min_moves", "2"), ("jobs", "3")],
    ];
    let folder = folder_of(&[]);
    let file = folder.path().join("summary.json");
    for options in cases {
        let flag = |&(name, value): &(&str, &str)| match value {
            "yes" => format!(" --{name}"),
            _ => format!(" --{} {value}", name.replace('_', "-")),
        };
        let flags: String = options.iter().map(flag).collect();
        let words = format!("check {} --format jsonl --summary {file:?}{flags}", PATHS.join(" "));
        let is_game = |line: &String| !line.contains(r#""status":"unreadable""#);
        let expected: Vec<_> =
            run(&words, "").out.lines().map(String::from).filter(is_game).collect();

        let mut mapped = runner(options).map(ask::Check, |entry, answer| entry.to_json(answer));
        assert_eq!(mapped.by_ref().filter(is_game).collect::<Vec<_>>(), expected, "{flags}");
        let mut visited = Vec::new();
        let mut summary = runner(options).visit(ask::Check, |entry, answer| {
            visited.extend(answer.map(|_| entry.to_json(answer)));
            Continue(())
        });
        assert_eq!(visited, expected, "{flags}");
        // At a limit, threads have looked at a few more file names.
        summary.skipped = mapped.summary().skipped;
        assert_eq!(&summary, mapped.summary(), "{flags}");
        assert_eq!(runner(options).entries().count() as u64, summary.games(), "{flags}");

        let written: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        let totals = [summary.games(), summary.filtered, summary.repeated];
        assert_eq!(
            ["games", "filtered", "duplicates"].map(|key| &written[key]),
            totals.map(Value::from).each_ref()
        );
        assert_eq!(written["status"]["error"], summary.with_status(Status::Error));
    }
}

#[test]
fn an_audit_counts_only_the_games_that_it_could_list() {
    let runner = Runner::new(Sources::open("fixtures/games.zip").unwrap());
    let mut games = runner.map(ask::Outcome::Contradicted, |_, answer| {
        answer.map(|answer| (answer.found().is_some(), answer.is_listed()))
    });
    // The third was resigned, and the fourth has a wrong komi.
    let expected = [(true, false), (true, false), (false, false), (true, true)];
    assert_eq!(games.by_ref().flatten().collect::<Vec<_>>(), expected);
    assert_eq!(games.summary().with_agreement(Agreement::Differs), 1);
    let summary = run("score fixtures/games.zip --contradicted", "").err;
    assert!(summary.contains("not compared: 1 that no count could change"), "{summary}");
}

#[test]
fn the_index_and_the_report_are_the_commands() {
    fn compare(command: &str, question: impl Question, index: Index) {
        let folder = folder_of(&[]);
        let file = folder.path().join("report.html");
        let (mut rows, mut report) = (index.header(), Report::new());
        let runner = Runner::new(Sources::open("fixtures/games.zip").unwrap());
        let summary = runner.visit(question, |entry, answer| {
            rows += &index.row(entry, answer);
            report.add(entry, answer);
            Continue(())
        });
        let words = format!("{command} fixtures/games.zip --format csv --report {file:?}");
        assert_eq!(rows, run(&words, "").out);
        let page = report.to_html("games.zip", &summary);
        assert!(page.contains("1 other file"));
        assert_eq!(page, std::fs::read_to_string(file).unwrap());
    }
    compare("check", ask::Check, Index::new());
    compare("score", ask::Score, Index::with_scores());
}

#[test]
fn a_summary_leads_with_what_needs_a_look_and_keeps_notes_for_verbose() {
    let games = b"(;KM[6,5];B[aa])(;SZ[9];B[aa];W[aa])(;SZ[9];B[aa];B[bb])";
    let folder = folder_of(&[("games.sgf", games)]);
    let said = |flags| {
        let summary =
            run_in(folder.path(), &format!("check games.sgf --report r.html {flags}"), "").err;
        let report = std::fs::read_to_string(folder.path().join("r.html")).unwrap();
        (summary.split_once(" s: ").unwrap().1.to_owned(), report.contains("note[komi]"))
    };
    let plain = "1 error, 1 warning, 1 ok\n  errors: 1 occupied\n  warnings: 1 out-of-turn\n";
    assert_eq!(said(""), (plain.to_owned(), false));
    assert_eq!(said("--verbose"), (format!("{plain}  notes: 1 komi\n"), true));
}
