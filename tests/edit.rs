//! Editing through the public API, with seeded property tests.

use kifu::{
    Change, Color, Edit, EditError, EditWarning, NameTemplate, Record, Strip, Symmetry, Turn, read,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn edited(edit: Edit, text: &str) -> String {
    edit.apply(&read(text).unwrap()).unwrap().to_sgf()
}

fn turn(symmetry: Symmetry) -> Edit {
    Edit::new().turn(Turn::By(symmetry))
}

/// Black's lead, with no stone taken for dead.
fn lead(record: &Record) -> f64 {
    let options = kifu::Options::new().dead(kifu::DeadStones::Named(Vec::new()));
    let judgement = kifu::Judge::new(options).score(record);
    let tallies = judgement.score().unwrap().tallies().unwrap();
    tallies.black.total.to_f64() - tallies.white.total.to_f64()
}

prop_compose! {
    /// A game with every property that turning or swapping bears on.
    fn game()(
        (width, height) in (3..12u8, 3..12u8),
        rules in prop::sample::select(vec!["Japanese", "Chinese", "NZ", "GOE"]),
        komi in prop::sample::select(vec!["6.5", "0", "-3", "0.50"]),
        result in prop::sample::select(vec!["B+R", "W+2.5", "0", "White wins by 3", "黒中押し勝ち", "백 불계승"]),
        has_handicap: bool,
        points in prop::collection::vec((0..12u8, 0..12u8, 0..20u8), 2..60),
    ) -> String {
        let spell = |x: u8, y: u8| format!("{}{}", char::from(b'a' + x % width), char::from(b'a' + y % height));
        let handicap = if has_handicap { format!("HA[2]AB[aa]\n[{}]PL[W]", spell(2, 1)) } else { String::new() };
        let nodes = points.iter().zip(["B", "W"].into_iter().cycle().skip(has_handicap.into())).map(|(&(x, y, extra), color)| {
            let point = spell(x, y);
            match extra {
                0 => format!(";{color}[]"),
                1 => format!(";{color}[{point}] TR[{point}]LB[{point}:a\\:b]{color}L[12.5]O{color}[3]\n"),
                2 => format!(";{color}[{point}]AR[{point}:aa]VW[aa:bc]DD[]V[1.5]G{color}[1]C[{point}]"),
                _ => format!(";{color}[{point}]"),
            }
        });
        let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
        format!(
            "(;FF[4]CA[UTF-8]SZ[{size}]RU[{rules}]KM[{}]RE[{result}] PB[Ada]BR[2d]WT[Club]{handicap}\n(;C[main]{})(;W[ba]))",
            if has_handicap { komi.trim_end_matches("50").trim_end_matches('.') } else { komi },
            nodes.collect::<String>()
        )
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, max_shrink_iters: 200, rng_seed: RngSeed::Fixed(361), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn turning_keeps_the_count_and_is_undone_to_the_byte(text in game(), symmetry in prop::sample::select(Symmetry::all().to_vec())) {
        let (record, turned) = (read(&text).unwrap(), edited(turn(symmetry), &text));
        let after = read(&turned).unwrap();
        prop_assert_eq!(after.replay().board().to_string(), record.replay().board().turned(symmetry).to_string());
        prop_assert_eq!(lead(&after), lead(&record));
        prop_assert_eq!(edited(turn(symmetry.inverse()), &turned), text);
    }

    #[test]
    fn swapping_gives_the_count_to_the_other_side_and_is_undone_to_the_byte(text in game()) {
        let (record, swapped) = (read(&text).unwrap(), edited(Edit::new().swap_colors(), &text));
        let after = read(&swapped).unwrap();
        prop_assert_eq!(after.replay().board().to_string(), record.replay().board().with_colors_swapped().to_string());
        prop_assert_eq!(lead(&after), -lead(&record));
        let winner = |record: &Record| record.info().result.as_ref().unwrap().winner;
        prop_assert_eq!(winner(&after), winner(&record).map(|color| !color));
        prop_assert_eq!(edited(Edit::new().swap_colors(), &swapped), text);
    }

    #[test]
    fn all_turned_copies_have_the_same_normal_moves(text in game(), symmetry in prop::sample::select(Symmetry::all().to_vec())) {
        let moves = |text: &str| {
            let normal = Edit::new().turn(Turn::Normal).apply(&read(text).unwrap()).unwrap();
            normal.record().replay().moves().iter().map(|played| played.vertex).collect::<Vec<_>>()
        };
        prop_assert_eq!(moves(&edited(turn(symmetry), &text)), moves(&text));
    }
}

#[test]
fn turning_reaches_every_point() {
    assert_eq!(
        edited(
            turn(Symmetry::Clockwise),
            "(;SZ[5:3]VW[aa][cb]AB[aa:ba];B[B3]LB[ea:x]LN[ea:aa]TW[ec]M[aa];W[tt];B[fd];W[fa])"
        ),
        "(;SZ[3:5]VW[ba][cc]AB[ca:cb];B[C4]LB[ce:x]LN[ce:ca]TW[ae]M[ca];W[tt];B[df];W[cf])"
    );
    let implied = edited(Edit::new().turn("mirror".parse().unwrap()), "(;SZ[9]HA[2];W[ee])");
    assert_eq!(implied, "(;SZ[9]HA[2]AB[cc][gg];W[ee])");
}

#[test]
fn swapping_reaches_every_property_of_a_colour() {
    assert_eq!(
        edited(
            Edit::new().swap_colors(),
            "(;RU[Chinese]KM[0.5]HA[2]AB[dd][pp]PB[a]BR[1d]WT[t]RE[W+T]PL[W];W[aa]WL[5]OW[1]V[-2]GB[1]TB[bb])"
        ),
        "(;RU[Chinese]KM[-2.5]KIFUHA[2]AW[dd][pp]PW[a]WR[1d]BT[t]RE[B+T]PL[B];B[aa]BL[5]OB[1]V[2]GW[1]TW[bb])"
    );
}

#[test]
fn an_edit_never_changes_what_another_fact_means() {
    let fox = read("(;AP[foxwq]RU[Chinese]KM[375]RE[B+2.75]  PB[a];B[pd])").unwrap();
    let swapped = Edit::new().swap_colors().apply(&fox).unwrap();
    assert_eq!(
        swapped.to_sgf(),
        "(;AP[foxwq]RU[Chinese]KM[-375]RE[W+2.75]  PW[a]  KIFUKEPT[colors:swapped][added:PL]  PL[W];W[pd])"
    );
    assert!(matches!(swapped.changes(), [Change::ColorsSwapped, Change::Settled(_)]));
    assert_eq!(swapped.warnings(), []);

    for edit in
        [Edit::new().set("KM", "7.5"), Edit::new().unset("AP"), Edit::new().set("RE", "B+5.5")]
    {
        let edited = edit.unwrap().apply(&fox).unwrap();
        let again = read(edited.as_bytes()).unwrap();
        assert_eq!(
            (again.info().komi, &again.info().result),
            (fox.info().komi, &fox.info().result)
        );
    }
    let restated = Edit::new().set("RE", "B+5.5").unwrap().apply(&fox).unwrap();
    assert!(restated.to_sgf().contains("KM[7.5]RE[B+5.5]  PB[a]"), "{}", restated.to_sgf());
    assert_eq!(restated.warnings(), [EditWarning::FactsRestated]);
}

#[test]
fn each_kind_of_thing_is_stripped_and_nothing_else() {
    let text = "(;PB[Ada]PW[柯洁]GN[Ada vs 柯洁九段]TM[60];B[aa]BL[5]TR[aa]TB[bb]C[Ada: Adam?]\
        (;W[bb]LZ[x]C[0.5 0.5 0.0 1.2 v=600 weight=1])(;W[cc]C[Mine.\u{3164}\u{3164}\u{3164}\u{200b}Score: B+1]))";
    let without =
        |parts: &[&str]| parts.iter().fold(text.to_owned(), |text, part| text.replace(part, ""));
    let stripped = |word: &str| {
        let what: Strip = word.parse().unwrap();
        assert_eq!(what.to_string(), word);
        edited(Edit::new().strip(what), text)
    };
    assert_eq!(stripped("clocks"), without(&["BL[5]"]));
    assert_eq!(stripped("markup"), without(&["TR[aa]"]));
    assert_eq!(
        stripped("analysis"),
        without(&[
            "LZ[x]C[0.5 0.5 0.0 1.2 v=600 weight=1]",
            "\u{3164}\u{3164}\u{3164}\u{200b}Score: B+1"
        ])
    );
    assert!(stripped("comments").ends_with("TB[bb](;W[bb]LZ[x])(;W[cc]))"));
    assert!(
        stripped("variations")
            .ends_with("C[Ada: Adam?];W[bb]LZ[x]C[0.5 0.5 0.0 1.2 v=600 weight=1])")
    );
    assert!(
        stripped("names")
            .starts_with("(;GN[Black vs White九段]TM[60];B[aa]BL[5]TR[aa]TB[bb]C[Black: Adam?]")
    );
    let turned = Edit::new().swap_colors().apply(&read(text).unwrap()).unwrap();
    assert_eq!(turned.warnings(), [EditWarning::StaleAnalysis]);
}

#[test]
fn facts_are_set_wherever_they_stand_and_wrong_edits_are_refused() {
    let merged = "(;SZ[9];B[ee](;W[cc]PB[ada  L]EV[a])(;W[gg]PB[Ben]EV[b]C[x]))";
    let edit = Edit::new()
        .set("EV", "c")
        .and_then(|e| e.set("C", "y"))
        .and_then(|e| e.alias("Ada l", "Ada"));
    assert_eq!(
        edited(edit.unwrap().promote("2".parse().unwrap()), merged),
        "(;SZ[9]C[y];B[ee](;W[gg]PB[Ben]EV[c]C[x])(;W[cc]PB[Ada]EV[c]))"
    );
    let missing = Edit::new().promote("3".parse().unwrap()).apply(&read(merged).unwrap());
    assert!(matches!(missing, Err(EditError::NoSuchVariation(_))));
    assert!(matches!(Edit::new().unset("pb"), Err(EditError::Name(_))));
    assert!(matches!(Edit::new().set("KM", "lots"), Err(EditError::Value(_))));
    assert!(matches!(
        Edit::new().alias("a", "b").unwrap().alias("A", "c"),
        Err(EditError::Alias { .. })
    ));
    assert!(Edit::new().set("HA", "3").is_ok() && Edit::new().set("SZ", "60").is_err());
}

#[test]
fn a_name_has_every_field_and_no_path_from_the_record() {
    let template: NameTemplate =
        "{year}/{date} {event} {round} {black} {black-rank} {white} {white_rank} {result} {size} {komi} {handicap} {moves}".parse().unwrap();
    let record =
        read("(;SZ[9:5]DT[2021-03-04,05]EV[a/b]RO[..]PB[C:\\\\x]BR[2段]RE[B+R]KM[6.5];B[aa])")
            .unwrap();
    assert_eq!(
        template.fill(&record),
        "2021/2021-03-04 a_b unknown C__x 2d unknown unknown B+R 9x5 6.5 0 1"
    );
    assert_eq!("{fingerprint}".parse::<NameTemplate>().unwrap().fill(&record).len(), 17);
    assert!(["", "{date", "{colour}"].iter().all(|text| text.parse::<NameTemplate>().is_err()));
}

#[test]
fn swapping_keeps_the_turn_a_hidden_komi_and_a_range() {
    let swap = |text: &str| edited(Edit::new().swap_colors(), text);
    let hidden = "(;AP[foxwq]SZ[9]KM[0]HA[0];B[cc])";
    let swapped = read(swap(hidden)).unwrap();
    assert_eq!((swapped.info().komi, swapped.score().komi().to_f64()), (None, -6.5));
    assert_eq!(swapped.replay_to(0).to_play(), Color::White);
    assert_eq!(swap(&swap(hidden)), hidden);
    let tie = read(swap("(;SZ[2:1]RU[GOE]KM[0]RE[B+0];B[];W[])")).unwrap().info().result.clone();
    assert_eq!(tie.map(|tie| (tie.text, tie.reason)), Some(("W+0".into(), kifu::Reason::Points)));
    let counted = swap("(;B[aa]TB[bb]KIFUCOUNT[dead:estimate][below:2][above:1])");
    assert!(counted.contains("KIFUCOUNT[dead:estimate][above:2][below:1]"), "{counted}");
}

#[test]
fn swapping_spares_a_colour_within_a_name() {
    for (players, result, expected) in [
        ("", "Blackburn wins", "Blackburn wins"),
        ("", "Black (Blackburn) wins", "White (Blackburn) wins"),
        ("PW[백홍석]", "백홍석 백 불계승", "백홍석 흑 불계승"),
    ] {
        let swapped = edited(Edit::new().swap_colors(), &format!("(;{players}RE[{result}])"));
        assert!(swapped.contains(&format!("RE[{expected}]")), "{swapped}");
    }
}

#[test]
fn swapping_gives_an_engine_s_lead_to_the_other_side() {
    let swap = |text: &str| edited(Edit::new().swap_colors(), text);
    let text = "(;B[cc]SBKV[90.25]SBKS[12.5]OGSC[-0.50]KT[H4s]LZ[x 40.0 1k];W[gg]C[0.70 0.30 0.00 1.2 v=600]\
        ;B[cg]C[kifu review: Black leads by roughly 2 (W+1 to B+5). Black!])";
    assert!(swap(text).ends_with(
        ";B[gg]C[0.30 0.70 0.00 -1.2 v=600];W[cg]C[kifu review: White leads by roughly 2 (W+5 to B+1). Black!])"
    ));
    assert!(
        swap(text).starts_with("(;W[cc]SBKV[9.75]SBKS[-12.5]OGSC[0.50]KIFUKT[H4s]LZ[x 40.0 1k]")
    );
    assert_eq!(swap(&swap(text)), text);
}

#[test]
fn names_go_from_every_text_and_the_result_stays() {
    let anonymous = |text| edited(Edit::new().strip(Strip::Names), text);
    assert_eq!(
        anonymous(
            "From Benito\n(;PB[Ada Lane]PW[benito]GN[ada_lane vs Benito]RO[Ada  Lane - benito]CP[Ada Lane]\
             XY[benito3d];B[cc]LB[cc:Ada Lane]C[BENITO: hi, benitos])\n-- ADA LANE"
        ),
        "(;GN[Black vs White]RO[Black - White]CP[Black]XY[White3d];B[cc]LB[cc:Black]C[White: hi, benitos])"
    );
    assert_eq!(anonymous("(;PB[Éva & Юра]C[ÉVA, юра, Юрал])"), "(;C[Black, Black, Юрал])");
    assert_eq!(
        anonymous("(;PB[Time]PW[cc]RE[W+Time];B[cc]LB[cc:a])"),
        "(;RE[W+Time];B[cc]LB[cc:a])"
    );
    assert_eq!(anonymous("(;PB[White]PW[R]RE[White wins])"), "(;RE[White wins])");
    assert_eq!(anonymous("(;PB[Ada]RE[Ada wins])"), "(;RE[PB wins])");
    let merged: String = (0..200).map(|n| format!("(;PB[p{n}]C[by P{n}])")).collect();
    let expected = format!("(;{})", "(;C[by Black])".repeat(200));
    assert_eq!(edited(Edit::new().strip(Strip::Names), &format!("(;{merged})")), expected);
}

#[test]
fn analysis_goes_and_what_people_wrote_stays() {
    let bare = |text: &str| edited(Edit::new().strip(Strip::Analysis), text);
    assert_eq!(
        bare(
            "(;LZOP[a]LZOP2[b];B[cc]LZ[a]LZ2[b]C[Black's winrate: 60.0% (+10.0%)\n(net / 10 playouts)\n\nMine.]\
             ;W[gg]SBKV[55.0]OGSC[1.5]C[Hm.\n白棋 胜率: 45.2% (-0.3%)\n领先: 1.2 (+0.1) 不确定度: 15.1\n\
             (KataGo / 1.2k 计算量)\n贴目: 7.5];B[cg]C[Odds: 60%\n(a / b guess)])"
        ),
        "(;;B[cc]C[Mine.];W[gg]C[Hm.];B[cg]C[Odds: 60%\n(a / b guess)])"
    );
    let game = "(;SZ[9]KM[7];B[ee]C[Mine.];W[aa])";
    let reviewed = kifu::Judge::default().review(&read(game).unwrap()).to_sgf();
    assert!(reviewed.contains("kifu review"));
    assert_eq!(bare(&reviewed).trim_end(), game);
    let advised = "(;B[ee](;W[aa]C[kifu review: a mistake that loses 9.0. Better: C3.])\
        (;W[cg]C[kifu review: suggested]))";
    assert_eq!(bare(advised), "(;B[ee];W[aa])");
}
