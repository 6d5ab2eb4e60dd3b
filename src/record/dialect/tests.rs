use super::Server;
use crate::go::{Points, RuleSet};
use crate::record::Record;

fn root(properties: &str) -> Record {
    crate::read(format!("(;{properties};B[pd])")).unwrap()
}

fn komi_and_result(properties: &str) -> (Option<f64>, String) {
    let info = root(properties).info;
    (info.komi.map(Points::to_f64), info.result.unwrap().text)
}

#[test]
fn fox_counts_in_hundredths_and_under_chinese_rules_in_stones() {
    let fox = |properties| komi_and_result(&format!("AP[foxwq]{properties}"));
    assert_eq!(fox("RU[Japanese]KM[50]RE[B+2.5]"), (Some(0.5), "B+2.5".into()));
    assert_eq!(fox("RU[Chinese]KM[325]RE[W+0.25]"), (Some(6.5), "W+0.5".into()));
    assert_eq!(fox("RU[Chinese]KM[375]RE[W+1.2]"), (Some(7.5), "W+2.5".into()));
    assert_eq!(fox("RU[Chinese]KM[0]HA[1]RE[B+3]"), (Some(0.0), "B+6".into()));
    assert_eq!(fox("RU[Chinese]KM[0]HA[0]RE[B+0.03]"), (None, "B+F".into()));
    assert_eq!(fox("RU[Chinese]KM[7.5]RE[B+2.5]"), (Some(7.5), "B+2.5".into()));
}

#[test]
fn stones_and_hundredths_are_known_in_any_file() {
    assert_eq!(komi_and_result("KM[650]RE[B+2.5]"), (Some(6.5), "B+2.5".into()));
    assert_eq!(komi_and_result("KM[375]RE[B+0.75]"), (Some(7.5), "B+1.5".into()));
    assert_eq!(komi_and_result("KM[3.75]RE[白胜2.5目]"), (Some(7.5), "W+2.5".into()));
    assert_eq!(komi_and_result("KM[6.25]RE[B+0.75]"), (Some(6.25), "B+0.75".into()));
    assert_eq!(komi_and_result("KM[200]RE[B+1]"), (Some(200.0), "B+1".into()));
}

#[test]
fn portals_have_their_own_names_only_in_the_root() {
    let info = root("TE[Cup]RD[2021-03-04]KO[6.5]HD[0]PB[ann:ann:3단]").info;
    assert_eq!((info.event.as_deref(), info.date.as_deref()), (Some("Cup"), Some("2021-03-04")));
    assert_eq!((info.komi, info.handicap), (Points::new(6.5), Some(0)));
    assert_eq!(
        (info.players.black.name.as_deref(), info.players.black.rank.as_deref()),
        (Some("ann"), Some("3d"))
    );
    let annotated = crate::read("(;SZ[9];B[cc]TE[1]KO[])").unwrap();
    assert_eq!((annotated.server, annotated.info.event), (None, None));
}

#[test]
fn chinese_rules_mean_what_the_server_means_by_them() {
    let cases = [
        ("AP[CGoban:3]", Some(Server::Kgs), RuleSet::ChineseKgs),
        ("PC[OGS: https://online-go.com/game/1]", Some(Server::Ogs), RuleSet::ChineseKgs),
        ("PC[(CGOS) 19x19 Computer Go Server]", Some(Server::Cgos), RuleSet::TrompTaylor),
        ("PC[IGS: igs.joyjoy.net 6969]", Some(Server::Igs), RuleSet::Chinese),
        ("PC[Beijing]", None, RuleSet::Chinese),
    ];
    for (signature, server, rules) in cases {
        let record = root(&format!("RU[Chinese]{signature}"));
        assert_eq!((record.server, record.info.rules), (server, Some(rules)));
    }
}

#[test]
fn a_server_is_known_by_its_signs_and_never_by_part_of_a_word() {
    let cases = [
        ("AP[YuanYu]TC[3]TT[15]", Some(Server::Fox)),
        ("AP[GNU Go:3.8]TC[3]TT[15]", Some(Server::Fox)),
        ("AP[GNU Go:3.8]", None),
        ("TC[a note]TT[another]", None),
        ("PC[IGS-PandaNet]", Some(Server::Igs)),
        ("PC[KGS围棋]", Some(Server::Kgs)),
        ("PC[LUDWIGSHAFEN]", None),
        ("PC[KÖNIGS WUSTERHAUSEN]", None),
        ("CP[CATALOGS: 1999]", None),
        ("AP[PKGS:1]", None),
        ("C[startTurnIdx=0,initTurnNum=0]", Some(Server::KataGo)),
        ("PB[Leela Zero 0.17]PW[Leela Zero 0.16]", Some(Server::LeelaZero)),
        ("PB[Leela Zero 0.17]PW[ann]", None),
    ];
    for (signs, server) in cases {
        assert_eq!(root(signs).server(), server, "{signs}");
    }
    for server in Server::ALL {
        assert_eq!(server.to_string().parse(), Ok(server));
    }
}
