//! `kifu edit`.

use encoding_rs::{GBK, SHIFT_JIS};
use serde_json::json;

use crate::common::{files_under, fixture, folder_of, run, run_in};

fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

#[test]
fn what_is_not_edited_keeps_its_bytes() {
    let game =
        "Mail\r\n(;GM[1]  PB[old]XY[kept]\n;B[pd]C[a \\] b]\n(;W[dp])(;W[dd]))\n--\n(;PB[old] ;B[";
    let edited = run("edit - --set PB=new", game);
    assert_eq!(edited.out, game.replace("old", "new"));
}

#[test]
fn in_place_a_file_keeps_its_character_set_unless_that_cannot_spell_the_edit() {
    let text =
        |black| format!("(;CA[GBK]PB[{black}]PW[能表]\r\n;B[pd])\r\n(;CA[GBK]PB[{black}])\r\n");
    let japanese = |black| SHIFT_JIS.encode(&text(black).replace("GBK", "SJIS")).0.into_owned();
    let folder = folder_of(&[
        ("A.SGF", &GBK.encode(&text("古力")).0),
        ("b.sgf", &japanese("井山")),
        ("c.sgf", &utf16(&text("古力"))),
    ]);
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    let edit = |flags: &str| run_in(folder.path(), &format!("edit . --in-place {flags}"), "");

    let spelled = edit("--set PB=常昊");
    assert_eq!((spelled.code, spelled.err.contains("UTF-8")), (0, false), "{}", spelled.err);
    assert_eq!(files_under(folder.path()), ["A.SGF", "b.sgf", "c.sgf"]);
    let expected =
        [GBK.encode(&text("常昊")).0.into_owned(), japanese("常昊"), utf16(&text("常昊"))];
    assert_eq!(["A.SGF", "b.sgf", "c.sgf"].map(read), expected);

    let unspelled = edit("--set PB=聂卫平");
    assert!(unspelled.err.contains("Shift_JIS cannot spell a new value"), "{}", unspelled.err);
    assert_eq!(read("b.sgf"), text("聂卫平").replace("GBK", "UTF-8").as_bytes());
    assert_eq!(edit("--set CA=UTF-8").code, 0);
    assert_eq!([read("A.SGF"), read("c.sgf")], [read("b.sgf"), read("b.sgf")]);
}

#[test]
fn in_place_never_loses_a_game() {
    let (both, gib) = (b"(;PB[a];B[aa])(;PB[b];B[bb])", fixture("handicap.gib"));
    let folder = folder_of(&[("both.sgf", both), ("other.gib", &gib)]);
    for (name, flags, content) in [("both.sgf", "--player a", &both[..]), ("other.gib", "", &gib)] {
        let refused =
            run_in(folder.path(), &format!("edit {name} {flags} --set EV=x --in-place"), "");
        assert_eq!(refused.code, 2, "{}", refused.err);
        assert_eq!(std::fs::read(folder.path().join(name)).unwrap(), content);
    }
    let unmoved = run("edit - --promote 2 --set EV=x", both);
    assert_eq!((unmoved.code, unmoved.out.as_bytes()), (1, &both[..]));
}

#[test]
fn games_of_several_files_can_be_read_back_from_one_output() {
    let folder = folder_of(&[
        ("a.sgf", b"(;B[aa];W[bb]"),
        ("b.sgf", &utf16("(;B[cc]C[é])")),
        ("c.gib", &fixture("handicap.gib")),
    ]);
    let joined = run_in(folder.path(), "edit . --set EV=Cup", "").out;
    let read = run("convert - --format jsonl", joined);
    assert_eq!(read.column("/info/event"), ["Cup"; 3]);
    assert_eq!(read.column("/status"), ["ok"; 3]);
}

#[test]
fn a_dry_run_lists_each_change_and_writes_nothing() {
    let game = b"(;SZ[9]PB[old]AP[x];B[cg]C[a](;W[aa])(;W[bb]AP[y]))";
    let folder = folder_of(&[("a.sgf", game)]);
    let flags = "edit a.sgf --dry-run --set PB=é --unset AP --strip comments --turn normal --swap-colors --promote 2";
    for place in ["--in-place", "-o b.sgf", "--out-dir out"] {
        let listed = run_in(folder.path(), &format!("{flags} {place}"), "");
        let lines: Vec<_> =
            listed.out.lines().map(|line| line.trim_start_matches("a.sgf: ")).collect();
        assert!(
            lines.ends_with(&[
                "swap the colours",
                "remove AP[x]",
                "remove AP[y] in node 3",
                "add PB[é]",
                "add PL[W], to keep what the record means",
                "warning: ASCII cannot spell a new value, so the game is now in UTF-8",
            ]),
            "{lines:?}"
        );
    }
    let planned = run_in(
        folder.path(),
        "edit a.sgf -n --promote 2 --name {black} --out-dir out --format jsonl",
        "",
    );
    assert_eq!(planned.column("/changes"), [json!(["make variation 2 the main line"])]);
    assert_eq!(planned.column("/name"), ["old.sgf"]);
    assert_eq!(files_under(folder.path()), ["a.sgf"]);
    assert_eq!(std::fs::read(folder.path().join("a.sgf")).unwrap(), game);
}

#[test]
fn a_name_from_a_record_stays_inside_its_folder_and_replaces_nothing() {
    let folder = folder_of(&[(
        "all.sgf",
        b"(;PB[../../x]DT[2020-01-02];B[aa])(;PB[/x];B[bb])(;PB[/x];B[cc])",
    )]);
    let named = run_in(folder.path(), "edit all.sgf --name {year}/{black}.sgf --out-dir out", "");
    assert_eq!(named.code, 0, "{}", named.err);
    assert_eq!(
        files_under(folder.path()),
        ["all.sgf", "out/2020/_.._x.sgf", "out/unknown/_x.sgf", "out/unknown/_x~2.sgf"]
    );
}

#[test]
fn aliases_are_read_as_spreadsheets_save_them() {
    let renamed = |table: &[u8]| {
        let folder = folder_of(&[("names.csv", table)]);
        let edited = run_in(folder.path(), "edit - --aliases names.csv", "(;PB[Gu, Li]PW[古力])");
        if edited.code == 0 { edited.out } else { edited.err }
    };
    for table in [
        "\"Gu, Li\",Gu Li\n古力,Gu Li".as_bytes(),
        "\u{feff}Players of 2024\r\n\r\nName;Alias;Alias\r\n Gu Li ;gu, li;古力\r\n;;\r\n"
            .as_bytes(),
        &utf16("Gu, Li\t古力\tGu Li\r\n"),
        &GBK.encode(
            "old,new\n\"Gu, Li\",Gu Li\n古力,Gu Li\n聂卫平,Nie Weiping\n马晓春,Ma Xiaochun\n",
        )
        .0,
    ] {
        assert_eq!(renamed(table), "(;PB[Gu Li]PW[Gu Li])");
    }
    assert!(renamed(b"a,b\nc\n").contains("names.csv: line 2 needs an alias and the name"));
    assert!(renamed(b"a,b\nA,c\n").contains("line 2: `A` is given for both `b` and `c`"));
    assert!(renamed(b"").contains("no row has"));
}

#[test]
fn wrong_flags_are_refused_with_the_right_one() {
    for (flags, advice) in [
        ("", "nothing to change"),
        ("--set PB", "give KEY=VALUE"),
        ("--set black=Ada", "capital letters, such as PB"),
        ("--set KM=much", "is not a number"),
        ("--set CA=GBK", "only be set to UTF-8"),
        ("--turn 45", "90, 180 or 270"),
        ("--strip all", "comments, variations"),
        ("--name {black}", "needs --out-dir"),
        ("--name {who} --out-dir x", "the fields are"),
        ("--swap-colors --komi 5", "--set KM=6.5"),
        ("--swap-colors --json", "only --dry-run"),
    ] {
        let refused = run(&format!("edit - {flags}"), "(;B[aa])");
        assert!(refused.code == 2 && refused.err.contains(advice), "{flags}: {}", refused.err);
    }
}

#[test]
fn a_game_that_cannot_take_the_edit_is_left_as_it_is() {
    let edited = run("edit - --set SZ=9", "(;;B[cc])(;B[pd])");
    assert_eq!((edited.code, edited.out.as_str()), (1, "(;SZ[9];B[cc])(;B[pd])"));
    assert!(
        edited.err.contains("left as it is: B[pd] would be off the 9x9 board"),
        "{}",
        edited.err
    );
}

#[test]
fn names_are_stripped_wherever_they_stand() {
    let game = "(;SZ[9]PB[Ada Lane]PW[benito]GN[ada lane vs Benito]RO[Ada Lane - benito]CP[Ada Lane]\
        ;B[cc]LB[cc:Ada Lane]C[BENITO: hi])";
    let folder = folder_of(&[("a.sgf", game.as_bytes())]);
    assert_eq!(run_in(folder.path(), "edit a.sgf --strip names --in-place", "").code, 0);
    let left = std::fs::read_to_string(folder.path().join("a.sgf")).unwrap().to_lowercase();
    assert!(!left.contains("ada") && !left.contains("benito") && left.contains("b[cc]"), "{left}");
}

#[test]
fn other_programs_analysis_is_swapped_or_stripped() {
    let swapped = run("edit fixtures/faults/swap-sabaki.sgf --swap-colors", "").out;
    assert!(swapped.contains(";W[cc]SBKV[10.0]SBKS[-12.5]V[-12.5]"), "{swapped}");
    let stripped = run("edit fixtures/faults/two-engines.sgf --strip analysis", "").out;
    assert_eq!(stripped, "(;GM[1]FF[4]SZ[9]KM[7]AP[Lizzie: 2.5];B[cc];W[gg];DD[true])\n");
}
