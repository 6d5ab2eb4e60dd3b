use super::date::Unclear;
use super::*;
use crate::go::{Points, RuleSet, Rules};

#[test]
fn komi_is_read_as_people_write_it() {
    let cases = [
        ("6,5", 6.5),
        (" 7.5 ", 7.5),
        (".5", 0.5),
        ("６．５", 6.5),
        ("−2.5", -2.5),
        ("6½", 6.5),
        ("5.5 points", 5.5),
        ("黒6目半", 6.5),
        ("込五目半", 5.5),
        ("逆コミ5目", -5.0),
        ("黑贴3又3/4子", 7.5),
        ("二又四分之三子", 5.5),
        ("덤 6집반", 6.5),
        ("반집", 0.5),
        ("none", 0.0),
        ("komi - 6.5", 6.5),
        ("komi-6.5", 6.5),
        ("komi -6.5", -6.5),
        ("- 6.5", -6.5),
    ];
    for (text, points) in cases {
        assert_eq!(amount::komi(text).map(|komi| komi.points.to_f64()), Some(points), "{text}");
    }
    for text in ["even", "5.5 or 6.5", "1e9", "NaN", "99999999999999999999"] {
        assert_eq!(amount::komi(text), None, "{text}");
    }
}

#[test]
fn results_are_read_in_four_languages() {
    let cases = [
        ("b+r", "B+R"),
        ("W + 3,5", "W+3.5"),
        ("B+Res", "B+R"),
        ("w+time over", "W+T"),
        ("B+Illegal", "B+F"),
        ("W+Offline", "W+F"),
        ("黑掉线", "W+F"),
        ("B++3", "B+3"),
        ("W+2 (moves beyond 150 not known)", "W+2"),
        ("B+, fell ill on his 9th move", "B+"),
        ("B+0.0", "B+"),
        ("White wins by 2.5 points", "W+2.5"),
        ("Black resigns.", "W+R"),
        ("White lost on time", "B+T"),
        ("black wins by resignation after 143 moves", "B+R"),
        ("Jigo", "0"),
        ("draw", "0"),
        ("Void {ko}", "Void"),
        ("黑中盘胜", "B+R"),
        ("白胜10.5目", "W+10.5"),
        ("黑胜1又1/4子", "B+2.5"),
        ("白胜四子半", "W+9"),
        ("黑胜3/4子", "B+1.5"),
        ("共256手，白胜半目", "W+0.5"),
        ("黑超时负", "W+T"),
        ("黑超时，白胜", "W+T"),
        ("黑胜", "B+"),
        ("和棋", "0"),
        ("257手完, 黒中押し勝ち", "B+R"),
        ("白3目半勝ち", "W+3.5"),
        ("黒半目勝ち", "B+0.5"),
        ("持碁", "0"),
        ("無勝負", "Void"),
        ("294수 흑0.5집승", "B+0.5"),
        ("226수 백불계승", "W+R"),
        ("흑 시간승", "B+T"),
        ("백 1집반승", "W+1.5"),
        ("흑 반집승", "B+0.5"),
        ("W", "W+"),
        ("Black wins by 34win", "B+34"),
        ("黑", "B+"),
        ("White wins by withdrawal", "W+F"),
        ("Game 3: White wins by 2.5", "W+2.5"),
        ("Game 3: White wins", "W+"),
        ("White (3 dan) wins by half a point", "W+0.5"),
        ("Black wins for the third time", "B+"),
        ("Black wins by 2 and a half points", "B+2.5"),
        ("Black loses by 2.5", "W+2.5"),
        ("Black beats White by 4.5", "B+4.5"),
        ("Won by White by 1.5", "W+1.5"),
        ("Winner: Black", "B+"),
        ("White by 2.5", "W+2.5"),
        ("White wins (resignation)", "W+R"),
        ("Black resigns. W 10.5 B 3.5", "W+R"),
        ("B+2.5 zi", "B+5"),
        ("让2子 白胜3目", "W+3"),
        ("第3局 柯洁执黑中盘胜", "B+R"),
        ("黑超时胜", "B+T"),
        ("黑1又3/4子胜", "B+3.5"),
        ("決勝 白中押し", "W+R"),
        ("백홍석 흑 불계승", "B+R"),
        ("백 3집반", "W+3.5"),
    ];
    for (text, standard) in cases {
        assert_eq!(
            result::in_words(text).map(|(result, _)| result.text).as_deref(),
            Some(standard),
            "{text}"
        );
    }
}

#[test]
fn a_result_that_could_mean_two_things_is_not_read() {
    for text in [
        "a fine game",
        "黑185子胜",
        "黑45子胜",
        "黑185子，胜3/4子",
        "B+185子",
        "B+3 or 4",
        "B+1.5 ? W+timeout",
        "B+3x",
        "White wins 3-1",
        "White wins 45 to 40",
        "Black wins 2 games",
        "White wins, 2.5 points",
        "Blackburn wins",
        "Whitehead lost",
        "白洪淅中盘胜",
        "李白胜",
        "백홍석 불계승",
        "Black did not win",
        "Black won't win",
        "Black wins, White wins",
        "White played well but Tom won",
        "Tom beats Black",
        "not a draw",
        "withdrawn",
        "unavoidable",
        "Black's window",
        "White closed the game",
    ] {
        assert_eq!(result::in_words(text), None, "{text}");
    }
}

#[test]
fn time_limits_are_read_in_any_unit() {
    let seconds = |text| time::limit(text).map(|limit| limit.main.as_secs());
    for text in
        ["5400", "1.5h", "1h30m", "1h 30 min", "90m each", "各1時間半", "1시간 30분", "1:30:00"]
    {
        assert_eq!(seconds(text), Some(5400), "{text}");
    }
    let with_overtime = time::limit("30:00(5x0:30)").unwrap();
    assert_eq!(
        (with_overtime.main.as_secs(), with_overtime.overtime),
        (1800, Some("5x0:30".into()))
    );
    for text in ["3:00", "-", "-5", "1 hr/30 moves", "B 5h, W 6h", "30m1h", "3 moves", "one hour"] {
        assert_eq!(seconds(text), None, "{text}");
    }
}

#[test]
fn rules_are_read_axis_by_axis_in_both_spellings() {
    let compact = "koSITUATIONALscoreAREAtaxALLsui0button1whbN-1";
    let json = r#"{"ko":"SITUATIONAL","scoring":"AREA","tax":"ALL","suicide":false,"hasButton":true,
        "whiteHandicapBonus":"N-1","friendlyPassOk":true,"komi":7.0}"#;
    let taxed = RuleSet::AgaButton.rules();
    let wanted = Rules { seki_tax: true, group_tax: true, pass_stones: false, ..taxed };
    assert_eq!((compact.parse(), json.parse()), (Ok(wanted), Ok(wanted)));
    assert_eq!(rule_axes::parse(json).unwrap().komi, Points::new(7.0));
    assert_eq!(rule_axes::spelling(wanted), compact);
    let named = |text| rule_set::named(text, RuleSet::Chinese);
    assert_eq!(named("koSIMPLEscoreTERRITORYtaxSEKIsui0"), Some(RuleSet::Japanese));
    assert_eq!(named("koPOSITIONALscoreAREAtaxNONEsui1fpok1"), Some(RuleSet::Custom));
    for text in ["koSIMPLEscoreSTONES", "koSIMPLE and more", "{}", r#"{"ko":3}"#, "komi7"] {
        assert_eq!(named(text), None, "{text}");
    }
}

#[test]
fn ranks_are_translated() {
    let cases = [
        ("2段", "2d"),
        ("九段", "9d"),
        ("初段", "1d"),
        ("P9段", "9p"),
        ("P9", "9p"),
        ("十五级", "15k"),
        ("3단", "3d"),
        ("1급", "1k"),
        ("7D*", "7d*"),
        ("5 kyu", "5k"),
    ];
    for (text, rank) in cases {
        assert_eq!(rank::in_words(text).as_deref(), Some(rank), "{text}");
    }
    assert_eq!(rank::in_words("Meijin"), None);
    assert!(["5k+", "3d?", "NR", "9p"].into_iter().all(rank::is_standard));
}

#[test]
fn dates_are_read_unless_they_could_be_two() {
    let read = |text| date::in_words(text).map(|date| date.to_string());
    for text in [
        "2021.3.4",
        "2021/03/04 19:20:21",
        "20210304",
        "4 March 2021",
        "March 4th, 2021",
        "2021年3月4日",
        "令和3年3月4日",
        "2021년 3월 4일",
    ] {
        assert_eq!(read(text).as_deref(), Ok("2021-03-04"), "{text}");
    }
    assert_eq!(read("25/12/2021").as_deref(), Ok("2021-12-25"));
    assert_eq!(read("1846年").as_deref(), Ok("1846"));
    assert_eq!(read("03/04/2021"), Err(Unclear::DayOrMonthFirst));
    for text in ["2021-02-30", "about 1600", "yesterday"] {
        assert_eq!(read(text), Err(Unclear::NoDate), "{text}");
    }
    for text in [
        "1996",
        "1996-05,06",
        "1996-05-06,07,08",
        "1996-12-27,28,1997-01-03,04",
        "1996-10-18,11-19",
    ] {
        assert!(date::standard(text).is_some(), "{text}");
    }
}

#[test]
fn rule_sets_go_by_many_names_and_each_spelling_reads_back() {
    let cases = [
        ("jp", RuleSet::Japanese),
        ("Ing Goe", RuleSet::Ing),
        ("New Zealand", RuleSet::NewZealand),
        ("Tromp/Taylor", RuleSet::TrompTaylor),
        ("中国规则", RuleSet::Chinese),
        ("BGA", RuleSet::Aga),
        ("ko", RuleSet::Korean),
        ("Super ko Chinese", RuleSet::Chinese),
        ("aga_button", RuleSet::AgaButton),
        ("stone-scoring", RuleSet::StoneScoring),
        ("Old Chinese", RuleSet::StoneScoring),
        ("Tang (Japanese + group tax)", RuleSet::AncientTerritory),
    ];
    for (text, rules) in cases {
        assert_eq!(rule_set::named(text, RuleSet::Chinese), Some(rules), "{text}");
    }
    for text in ["Old Japanese", "simple ko", "between us"] {
        assert_eq!(rule_set::named(text, RuleSet::Chinese), None, "{text}");
    }
    for rules in RuleSet::ALL {
        assert_eq!(rules.name().parse(), Ok(rules));
    }
    for chinese in [RuleSet::Chinese, RuleSet::ChineseKgs, RuleSet::TrompTaylor] {
        for rules in RuleSet::ALL {
            assert_eq!(rule_set::named(rule_set::spelling(rules, chinese), chinese), Some(rules));
        }
    }
}
