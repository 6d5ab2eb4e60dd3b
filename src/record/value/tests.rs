use super::date::Unclear;
use super::*;
use crate::go::RuleSet;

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
    ];
    for (text, standard) in cases {
        assert_eq!(
            result::in_words(text).map(|(result, _)| result.text).as_deref(),
            Some(standard),
            "{text}"
        );
    }
    assert_eq!(result::in_words("a fine game"), None);
}

#[test]
fn ranks_are_translated() {
    let cases = [
        ("2段", "2d"),
        ("九段", "9d"),
        ("初段", "1d"),
        ("P9段", "9p"),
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
    ];
    for (text, rules) in cases {
        assert_eq!(rule_set::named(text, RuleSet::Chinese), Some(rules), "{text}");
    }
    assert_eq!(rule_set::named("Old Chinese", RuleSet::Chinese), None);
    for chinese in [RuleSet::Chinese, RuleSet::ChineseKgs, RuleSet::TrompTaylor] {
        for rules in RuleSet::ALL {
            assert_eq!(rule_set::named(rule_set::spelling(rules, chinese), chinese), Some(rules));
        }
    }
}
