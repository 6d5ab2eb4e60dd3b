//! No writer of SGF changes what a record means, whoever wrote the record.

use kifu::{
    Color, DeadStones, Edit, EditError, Judge, Options, Record, Severity, Strip, Symmetry, Turn,
    read,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// A root for each server, with the values that it is known by and those that it spells its own way.
const ROOTS: [&str; 22] = [
    "PB[Ada]PW[Ben]RU[Japanese]KM[6.5]RE[B+3.5]",
    "PB[Ada]PW[Ben]KM[7.5]RE[W+0.5]",
    "PB[Ada]PW[Ben]KM[0.5]RU[Chinese]",
    "PB[Ada]PW[Ben]RU[Chinese]RE[B+3.5]",
    "PB[Ada]PW[Ben]RU[AGA]KM[0.5]RE[White wins by 2.5]",
    "PB[Ada]PW[Ben]RU[GOE]KM[7]RE[B+R]",
    "PB[Ada]PW[Ben]RU[Chinese]KM[3.75]RE[B+0.75]",
    "AP[foxwq]RU[Chinese]KM[375]RE[B+2.75]PB[甲]BR[2段]",
    "AP[GNU Go:3.8]TC[3]TT[30]RU[Japanese]KM[0]RE[W+1.5]",
    "AP[YuanYu]TC[3]TT[30]RU[Chinese]KM[0]RE[B+0.02]",
    "AP[foxwq]RU[Japanese]KM[650]RE[draw]",
    "AP[CGoban:3]PC[The KGS Go Server]RU[Chinese]KM[0.50]RE[W+1.50]",
    "PC[OGS: https://online-go.com]DT[2014-05-01]RU[Japanese]KM[6.5]",
    "PC[OGS: https://online-go.com]DT[2014-05-01]RU[AGA]",
    "PC[OGS: https://online-go.com]DT[2020-05-01]RU[GOE]KM[0.5]",
    "PC[OGS: https://online-go.com]RU[Chinese]KM[0.5]OGS[score_handicap=false]",
    "PC[(CGOS) 9x9 Computer Go Server]RU[Chinese]KM[7]",
    "TE[Cup]RD[2009-03-04]KO[6.5]PB[ada:ada:3d]PW[ben:ben:4d]RE[흑 3.5집승]",
    "RU[koSIMPLEscoreTERRITORYtaxSEKIsui0]KM[6.5]C[startTurnIdx=0]",
    "RU[Chinese]KM[7.5]PB[Leela Zero 0.17]PW[Leela Zero 0.17]C[Leela Zero options: -v 1]",
    "AP[Minigo_sgfgenerator]RU[Chinese]KM[7.5]",
    "RE[B+1.5]KM[7]RU[Chinese]PB[ada (2100)]PW[ben (2050)]",
];

/// Each way to give a handicap, or none, up to White's first stone.
const OPENINGS: [&str; 8] = [
    ";B[bb]",
    "HA[1];B[bb]",
    "HA[2]AB[bb][bh]",
    "AB[bb][bh]",
    "HA[2]",
    "HA[2];B[bb];B[bh]",
    ";B[bb];W[];B[bh]",
    ";B[bb];W[];B[bh];W[];B[be]",
];

prop_compose! {
    /// Two walls, perhaps with a dead stone behind one, or the beginning of such a game.
    fn game()(
        root in select(&ROOTS[..]),
        opening in select(&OPENINGS[..]),
        rows in select(vec![1, 9, 9, 9]),
        end in select(vec!["", ";W[];B[]", ";W[ac];B[];W[]", ";W[];B[tt]C[Ada: thanks]BL[9]TR[aa]"]),
    ) -> String {
        let walls: String = ('a'..='i').take(rows).map(|y| format!(";W[i{y}];B[e{y}];W[f{y}];B[d{y}]")).collect();
        let walls = walls.replace("W[ib]", "W[hb]").replace("W[ih]", "W[hh]");
        format!("(;GM[1]SZ[9]{root}{opening}{walls}{end})")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Strip(Strip),
    Turn(Symmetry),
    Swap,
    Unset(&'static str),
    Set(&'static str, &'static str),
    Alias,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    use Strip::{Analysis, Clocks, Comments, Markup, Names, Variations};
    let strips = [Analysis, Clocks, Comments, Markup, Names, Variations].map(Step::Strip);
    let unsets = ["AP", "PC", "TC", "DT", "C", "OGS", "PB", "RE"].map(Step::Unset);
    let sets = [
        ("PC", "Club"),
        ("PC", "KGS"),
        ("AP", "foxwq"),
        ("DT", "2013"),
        ("DT", "2025-01-02"),
        ("KM", "7.5"),
        ("KM", "0"),
        ("RE", "B+5.5"),
        ("EV", "Open"),
        ("PW", "Cho"),
    ];
    let others = [Step::Turn(Symmetry::Clockwise), Step::Alias, Step::Swap, Step::Swap, Step::Swap];
    let all = [&strips[..], &unsets, &sets.map(|(key, value)| Step::Set(key, value)), &others];
    prop::collection::vec(select(all.concat()), 1..4)
}

impl Step {
    fn edit(self) -> Result<Edit, EditError> {
        let edit = Edit::new();
        match self {
            Step::Strip(what) => Ok(edit.strip(what)),
            Step::Turn(symmetry) => Ok(edit.turn(Turn::By(symmetry))),
            Step::Swap => Ok(edit.swap_colors()),
            Step::Unset(name) => edit.unset(name),
            Step::Set(name, value) => edit.set(name, value),
            Step::Alias => edit.alias("ada", "Ada Lane"),
        }
    }

    fn asks_for(self, property: &str) -> bool {
        match self {
            Step::Unset(name) | Step::Set(name, _) => name == property,
            Step::Strip(Strip::Names) | Step::Alias => ["PB", "PW"].contains(&property),
            _ => false,
        }
    }
}

/// What a user can see of a record, from one player's side. Each part is named by the property
/// that an edit must ask for to change it.
fn seen(record: &Record, side: Color, dead: DeadStones) -> Vec<(&'static str, String)> {
    let judgement = Judge::new(Options::new().dead(dead)).score(record);
    let (info, score, replay) = (record.info(), judgement.score().unwrap(), record.replay());
    let sign = if side == Color::Black { 1.0 } else { -1.0 };
    let own = |points: kifu::Points| sign * points.to_f64() + 0.0;
    let count = score.lead().filter(|_| score.result().is_some()).map(|lead| {
        let ends = [own(lead.low), own(lead.high)];
        (own(lead.points), ends[0].min(ends[1]), ends[0].max(ends[1]))
    });
    let komi = own(score.komi()) + sign * f64::from(score.compensation());
    let board = count.map(|(points, ..)| points + komi);
    let result = info
        .result
        .as_ref()
        .map(|result| (result.winner.map(|winner| winner == side), result.margin, result.reason));
    let doubts = record.check().into_iter().filter(|found| found.severity() > Severity::Note);
    let doubts = doubts.map(|found| found.code());
    let moves = replay.moves().iter().map(|played| (played.color == side, played.legal));
    vec![
        ("", format!("{:?} {:?} {:?}", record.server(), info.rules, score.rules())),
        ("", format!("{board:?} {} {}", score.is_problem(), score.dead().len())),
        ("", format!("{:?}", (replay.setup()[side].len(), moves.collect::<Vec<_>>()))),
        ("", format!("{:?}", doubts.filter(|&code| code == "out-of-turn").count())),
        ("", format!("{:?}", [side, !side].map(|color| &info.players[color].rank))),
        ("KM", format!("{} {komi} {count:?}", info.komi.is_some())),
        ("RE", format!("{result:?}")),
        ("DT", format!("{:?}", info.date)),
        ("EV", format!("{:?}", info.event)),
        ("PB", format!("{:?}", info.players[side].name)),
        ("PW", format!("{:?}", info.players[!side].name)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edit_changes_only_what_it_is_asked_to(text in game(), steps in steps()) {
        let mut record = read(&text).unwrap();
        // With no stone taken for dead, a count is quick, and still shows all its terms.
        let seen = |record: &Record, side| seen(record, side, DeadStones::Named(Vec::new()));
        let mut before = seen(&record, Color::Black);
        for step in steps {
            let edited = step.edit().unwrap().apply(&record).unwrap();
            let after = read(edited.as_bytes()).unwrap();
            let side = if step == Step::Swap { Color::White } else { Color::Black };
            let now = seen(&after, side);
            for (now, before) in now.iter().zip(&before).filter(|(part, _)| !step.asks_for(part.0)) {
                prop_assert_eq!(now, before, "{:?} gave {}", step, edited.to_sgf());
            }
            before = if step == Step::Swap { seen(&after, Color::Black) } else { now };
            match step {
                Step::Set("KM", komi) => prop_assert_eq!(after.info().komi.unwrap().to_string(), komi),
                Step::Set("RE", result) => prop_assert_eq!(&after.info().result.as_ref().unwrap().text, result),
                _ => {}
            }
            record = after;
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn clean_marked_and_reviewed_sgf_mean_what_the_record_did(text in game(), is_swapped: bool) {
        let edit = if is_swapped { Edit::new().swap_colors() } else { Edit::new() };
        let record = edit.apply(&read(&text).unwrap()).unwrap().record().clone();
        let marked = Judge::default().score(&record).to_sgf();
        let reviewed = Judge::new(Options::new().last_move(2)).review(&record).to_sgf();
        for written in [record.to_sgf(), marked, reviewed] {
            let mut parts = [&read(&written).unwrap(), &record].map(|record| seen(record, Color::Black, DeadStones::Auto));
            // Marking may add a result.
            let is_added = |part: &(&str, String)| part.0 == "RE" && record.info().result.is_none();
            parts.iter_mut().for_each(|parts| parts.retain(|part| !is_added(part)));
            prop_assert_eq!(&parts[0], &parts[1], "{}", written);
        }
    }
}

fn edited(edit: Result<Edit, EditError>, text: &str) -> String {
    edit.unwrap().apply(&read(text).unwrap()).unwrap().to_sgf()
}

#[test]
fn a_record_gains_only_the_property_that_it_needs() {
    let set = |name, value| Edit::new().set(name, value);
    for (edit, text, expected) in [
        (set("PC", "Club"), "(;PC[KGS]AP[CGoban:3])", "(;PC[Club]AP[CGoban:3])"),
        (set("PC", "Club"), "(;PC[OGS: 5]KM[6.5])", "(;PC[Club]KM[6.5]KIFUWAS[server:ogs])"),
        (set("KM", "5.5"), "(;KM[6.5])", "(;KM[5.5])"),
        (set("KM", "5.5"), "(;KM[7.5])", "(;KM[5.5]KIFUKEPT[rules:chinese])"),
        (set("DT", "2019"), "(;PC[OGS: 5]DT[2018])", "(;PC[OGS: 5]DT[2019])"),
        (Edit::new().unset("DT"), "(;PC[OGS: 5]DT[2014-03])", "(;PC[OGS: 5]KIFUKEPT[year:2014])"),
        (
            Ok(Edit::new().strip(Strip::Names)),
            "(;RU[Chinese]PB[ada (2100)]PW[ben (2050)])",
            "(;RU[Chinese]KIFUWAS[server:goquest]BR[2100]WR[2050])",
        ),
        (Edit::new().unset("KIFUWAS"), "(;KIFUWAS[server:ogs])", "(;)"),
    ] {
        assert_eq!(edited(edit, text), expected);
    }
}

#[test]
fn a_new_size_keeps_each_move_or_is_refused() {
    let resized = |size| Edit::new().set("SZ", size);
    assert_eq!(edited(resized("9"), "(;;B[cc];W[tt])"), "(;SZ[9];B[cc];W[tt])");
    assert_eq!(edited(resized("21"), "(;;B[cc];W[tt])"), "(;SZ[21];B[cc];W[])");
    assert_eq!(edited(resized("13"), "(;SZ[9];B[kk];W[jj])"), "(;SZ[13];B[kk];W[jj])");
    for text in ["(;B[cc];W[jj])", "(;B[cc](;W[dd])(;W[pp]))", "(;AB[aa:pp])"] {
        let refusal = resized("9").unwrap().apply(&read(text).unwrap()).unwrap_err();
        assert!(refusal.to_string().ends_with("would be off the 9x9 board"), "{refusal}");
    }
}

/// A9 is dead, in the eye of a seki.
const SEKI: &str = "(;SZ[9]RU[Japanese]KM[6.5]AB[ca][ab][bb][cb][db][ha][hb][hc][gc][fc][ec:ei]\
    AW[aa][ea][ga][eb][fb][gb][ac][bc][cc][dc:di];B[];W[])";

#[test]
fn marks_keep_a_dead_stone_that_lies_in_a_seki() {
    let record = read(SEKI).unwrap();
    let (score, marked) = (record.score(), Judge::default().score(&record).to_sgf());
    assert!(marked.contains("KIFUDEAD[aa]"), "{marked}");
    let turned = edited(Ok(Edit::new().turn(Turn::By(Symmetry::HalfTurn))), &marked);
    for text in [&marked, &turned] {
        let again = read(text).unwrap().score();
        assert_eq!((again.lead(), again.dead().len()), (score.lead(), score.dead().len()));
    }
    assert_eq!(Judge::default().score(&read(&marked).unwrap()).to_sgf(), marked);
}

#[test]
fn comments_that_come_or_go_make_no_problem_and_end_none() {
    let position = "(;SZ[7]KM[0.5]AB[da:dg][bb][bf]AW[ea:eg][gb][gf]";
    let (last, posed) =
        (read(format!("{position})")).unwrap(), format!("{position}C[Black to play])"));
    assert!(last.score().result().is_some() && read(&posed).unwrap().score().is_problem());
    let reviewed = Judge::default().review(&last).to_sgf();
    assert_eq!(read(reviewed).unwrap().score().result(), last.score().result());
    let bare = edited(Ok(Edit::new().strip(Strip::Comments)), &posed);
    assert!(read(bare).unwrap().score().is_problem());
}

#[test]
fn a_komi_that_is_written_in_leaves_the_rules_as_they_were() {
    let record = read("(;SZ[9]KM[7.5];B[ee])").unwrap();
    let mut judge = Judge::new(Options::new().komi("6.5".parse().unwrap()));
    let written = read(judge.convert(&record).to_sgf()).unwrap();
    assert_eq!((written.rules(), written.info().rules), (record.rules(), None));
}

#[test]
fn a_result_that_a_usual_komi_explains_is_not_contradicted_after_a_swap() {
    let game = "(;SZ[7]RE[B+0.5]AB[da:dg][bb][bf]AW[ea:eg][gb][gf];B[];W[])";
    let swapped = edited(Ok(Edit::new().swap_colors()), game);
    for text in [game, &swapped] {
        assert_eq!(read(text).unwrap().score().contradicts(), Some(false), "{text}");
    }
}
