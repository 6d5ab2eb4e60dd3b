use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::common::{Run, codes, drawn, files_under, folder_of};

const GAME: &str = "(;SZ[9]KM[6.5]PB[=Ada]PW[Ben]C[Round 1];B[cc];W[gg]C[Hm.];B[ee];W[gc];B[aa])";
/// White loses 8 with move 2, and Black 4 with move 5. Move 3 is the engine's own choice.
const LEADS: &str = "0.5\n0\n8\n2\n2\n-2\n";

/// A folder in which `katago` is the script.
struct Bench(tempfile::TempDir);

impl Bench {
    fn new() -> Bench {
        let bench =
            Bench(folder_of(&[("network", b""), ("leads", LEADS.as_bytes()), ("tmp/.keep", b"")]));
        // A link, since a file that was just written may still be open in another test's fork.
        let script = format!("{}/tests/cli/review/katago.sh", crate::common::ROOT);
        assert!(std::fs::metadata(&script).unwrap().permissions().mode() & 0o100 != 0);
        std::os::unix::fs::symlink(script, bench.0.path().join("katago")).unwrap();
        bench
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str, input: &str) -> Run {
        let folder = self.0.path();
        let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_kifu"))
            .current_dir(folder)
            .env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()))
            .env("TMPDIR", folder.join("tmp"))
            .env_remove("CLICOLOR_FORCE")
            .args(arguments.split(' ').chain(["--katago", "network"]))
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

    fn object(&self, arguments: &str, input: &str) -> Value {
        self.run(&format!("{arguments} - --format jsonl"), input).objects().remove(0)
    }

    fn queries(&self) -> Vec<Value> {
        self.read("queries").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn leads(review: &Value) -> Value {
    review["positions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|position| position["lead"].clone())
        .collect()
}

fn with_komi(komi: u32) -> String {
    format!("(;SZ[9]KM[{komi}];B[cc];W[gg])")
}

#[test]
fn leads_become_losses_and_mistakes() {
    let bench = Bench::new();
    let review = bench.object("review", GAME);
    assert_eq!(
        (&review["judge"], leads(&review)),
        (&json!("katago"), json!([0.5, 0.0, 8.0, 2.0, 2.0, -2.0]))
    );
    let mistakes = json!([
        {"move": 2, "color": "W", "point": "G3", "loss": 8.0, "best": "E5"},
        {"move": 5, "color": "B", "point": "A9", "loss": 4.0, "best": "E5"},
    ]);
    assert_eq!(
        (&review["mistakes"], &review["mean_loss"]),
        (&mistakes, &json!({"black": 1.5, "white": 4.0}))
    );
    assert_eq!(bench.object("review --min-loss 5", GAME)["mistakes"], json!([mistakes[0]]));
}

#[test]
fn the_text_has_a_graph_and_the_csv_a_row_a_position() {
    let bench = Bench::new();
    let expected = "   B+8 ┤  •\n   B+6 ┤  │\n   B+4 ┤  │\n   B+2 ┤  │••\n     0 ┤••────\n   W+2 ┤     •\n  \
        errs    W  B\n  move  0\nBy KataGo: after 5 moves, White leads by 2.0.\n2 mistakes:\n    \
        2  White  G3    loses   8.0  better: E5\n    5  Black  A9    loses   4.0  better: E5\n\
        Mean loss a move: Black 1.50, White 4.00\n";
    let text = bench.run("review -", GAME).out;
    assert!(text.ends_with(expected), "{text}");
    let csv = bench.run("review - --format csv", GAME).out;
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(
        rows[0],
        "\u{feff}source,game,judge,move,color,player,point,lead,low,high,best,loss,mistake,komi_assumed"
    );
    assert_eq!(rows[6..], ["-,1,katago,5,B,'=Ada,A9,-2,,,E5,4,true,false"]);
}

#[test]
fn a_batch_ends_with_each_players_mean_loss() {
    let games = [GAME, "(;SZ[9]KM[7]PB[Ben]PW[Cy];B[cc];W[ee])"].concat();
    let table = "    loss  games   moves  mistakes  player\n    0.00      1       1         0  Cy\n    \
        1.50      1       3         1  =Ada\n    2.83      2       3         1  Ben\n";
    assert!(Bench::new().run("review -", &games).out.ends_with(table));
    assert!(Bench::new().run("review - --json", &games).err.contains(table));
}

#[test]
fn the_rules_komi_handicap_and_visits_are_passed_on() {
    let bench = Bench::new();
    let review =
        bench.object("review --visits 7", "(;SZ[9:7]RU[AGA]KM[0.3]HA[2]AB[gc][ce];W[ed];B[])");
    let rules = json!({"ko": "SITUATIONAL", "scoring": "AREA", "tax": "NONE", "suicide": false,
        "hasButton": false, "whiteHandicapBonus": "0", "friendlyPassOk": true});
    let query = json!({"id": "1.0", "boardXSize": 9, "boardYSize": 7, "rules": rules, "komi": 1.5,
        "initialStones": [["B", "G5"], ["B", "C3"]], "initialPlayer": "W",
        "moves": [["W", "E4"], ["B", "pass"]], "analyzeTurns": [0, 1, 2], "maxVisits": 7});
    assert_eq!((bench.queries(), leads(&review)), (vec![query], json!([0.7, 0.2, 8.2])));
    assert!(bench.read("config-seen").contains("numAnalysisThreads"));
    bench.write("mine.cfg", "maxVisits = 3\n");
    bench.object("review --katago-config mine.cfg", GAME);
    let start = "analysis -config mine.cfg -model network -override-config reportAnalysisWinratesAs=BLACK\n";
    assert!(bench.read("starts").ends_with(start) && bench.queries()[1]["maxVisits"].is_null());
}

#[test]
fn a_line_is_asked_in_parts_around_setup_and_illegal_moves() {
    let bench = Bench::new();
    let review = bench.object("review", "(;SZ[9]KM[6];B[ba];W[aa];B[ab];AW[ii];W[cc];B[cc];W[dd])");
    let field =
        |name: &str| bench.queries().iter().map(|query| query[name].clone()).collect::<Value>();
    assert_eq!(field("moves")[2], json!([["W", "D6"]]));
    assert_eq!(field("initialStones")[1], json!([["B", "B9"], ["B", "A8"], ["W", "J1"]]));
    // KataGo cannot see the prisoner that Black took before a part.
    assert_eq!(
        (field("komi"), leads(&review)),
        (json!([6.0, 5.0, 5.0]), json!([0.5, 0.0, 8.0, 2.0, 0.0, 0.5, 0.0]))
    );
    let losses = [3, 4, 5, 6].map(|number| review["positions"][number]["loss"].clone());
    assert_eq!(json!(losses), json!([6.0, null, null, 0.0]));
}

#[test]
fn one_process_has_many_games_in_flight() {
    let bench = Bench::new();
    bench.write("gather", "8");
    let run = bench.run("review - --format jsonl", &with_komi(7).repeat(20));
    assert_eq!(
        (run.column("/status"), bench.read("starts").lines().count()),
        (vec![json!("ok"); 20], 1)
    );
}

/// The second of four games has this komi, which only it may pay for.
fn costs_one_game(komi: u32, flags: &str, message: &str) {
    let games = [7, komi, 7, 7].map(with_komi).concat();
    let run = Bench::new().run(&format!("review - --format jsonl {flags}"), &games);
    let (games, judged, is_warning) = (run.objects(), json!([0.5, 0.0, 8.0]), komi == 51);
    let status = if is_warning { "warning" } else { "error" };
    assert_eq!(run.column("/status"), ["ok", status, "ok", "ok"], "{}", run.out);
    assert!(games[1]["diagnostics"].to_string().contains(message), "{}", games[1]);
    assert!([0, 2, 3].iter().all(|&game| leads(&games[game]) == judged));
    assert_eq!((run.code, leads(&games[1]) == judged), (i32::from(!is_warning), is_warning));
}

#[test]
fn an_engine_that_misbehaves_costs_one_game() {
    for (komi, message) in [
        (51, "KataGo warns of rules: using other rules"),
        (52, "the engine refused the query: moves: Illegal move"),
        (53, "stopped before it answered the query; its last words were: out of memory"),
        (56, "makes no sense: missing field `rootInfo`"),
        (57, "the engine refused the query: could not parse"),
        (59, "it is about turn 99, which was not asked for"),
    ] {
        costs_one_game(komi, "--jobs 1", message);
        costs_one_game(komi, "--jobs 4", message);
    }
}

/// It stops altogether, drops one query, or repeats one answer for ever.
#[test]
fn an_engine_that_hangs_costs_one_game() {
    let message = "the engine did not answer the query within 10s";
    std::thread::scope(|scope| {
        for komi in [54, 55, 58] {
            scope.spawn(move || costs_one_game(komi, "--engine-timeout 10", message));
        }
    });
}

#[test]
fn an_engine_that_never_works_is_given_up() {
    let bench = Bench::new();
    let run = bench.run("review - --format jsonl", &with_komi(53).repeat(40));
    assert!(run.objects().iter().all(|game| codes(game) == ["error[engine-failed]"]));
    assert!(run.objects().len() == 40 && bench.read("starts").lines().count() <= 6);
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_what_people_wrote() {
    let bench = Bench::new();
    bench.write("a.sgf", GAME);
    let in_place = || {
        assert_eq!(bench.run("review a.sgf -o a.sgf --force", "").code, 0);
        kifu::read(bench.read("a.sgf")).unwrap().tree()
    };
    let comment = |tree: &kifu::GameTree, number| {
        tree.main_line().nth(number).unwrap().get("C").unwrap().into_owned()
    };
    let first = in_place();
    assert_eq!(
        comment(&first, 2),
        "Hm.\nkifu review: Black leads by 8.0.\nkifu review: a mistake that loses 8.0. Better: E5."
    );
    let better = first.main_line().nth(1).unwrap().children().nth(1).unwrap();
    let line: Vec<_> = better.descendants().map(|node| (node.get("W"), node.get("B"))).collect();
    assert_eq!(line, [(Some("ee".into()), None), (None, Some("df".into()))]);
    assert_eq!((first.variations().count(), in_place()), (3, first.clone()));

    let mut annotated = first.clone();
    annotated.node_mut(better.id()).unwrap().set("TR", "aa").unwrap();
    bench.write("a.sgf", &annotated.to_sgf());
    bench.write("leads", "");
    let second = in_place();
    assert_eq!(comment(&second, 2), "Hm.\nkifu review: the game is even.");
    assert_eq!((second.nodes().count(), second.to_sgf().matches("TR[aa]").count()), (7, 1));
    assert!(comment(&second, 0).starts_with("Round 1\n") && !second.to_sgf().contains("mistake"));
}

#[test]
fn a_score_takes_the_dead_stones_and_the_lead_from_katago() {
    let (bench, board) = (Bench::new(), ". X O . .\n. X O . .\n. X O . X\n. X O . .\n. X O . .");
    bench.write("ownership", &["1,1,-1,-1,-0.9"; 5].join(","));
    let score = bench.object("score", &drawn("KM[0.5]", board, ";B[];W[]"));
    assert_eq!(
        json!([score["dead"], score["dead_from"], score["result"]["text"]]),
        json!([["E3"], "engine", "W+6.5"])
    );
    bench.write("ownership", &["0"; 81].join(","));
    let score = bench.object("score", "(;SZ[9]KM[7];B[cc];W[gg])");
    assert_eq!(
        json!([score["finished"], score["estimate"], score["lead"]["points"]]),
        json!([false, 8, 8])
    );
    bench.write("ownership", "0");
    assert_eq!(codes(&bench.object("score", GAME)), ["error[engine-failed]"]);
}
