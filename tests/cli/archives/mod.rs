mod damage;
mod packers;
mod properties;
mod sources;
mod volumes;

use serde_json::{Value, json};

use self::packers::*;
use crate::common::{codes, files_under, fixture, folder_of, numbered_game, run, run_in};

/// The black players that `convert` finds, with its exit status.
fn players(folder: &std::path::Path, arguments: &str) -> (i32, Vec<Value>) {
    let run = run_in(folder, &format!("convert {arguments} --format jsonl"), "");
    (run.code, run.column("/info/black/name"))
}

/// What `players` gives for the first games of `members`.
fn all_of(count: usize) -> (i32, Vec<Value>) {
    (0, (0..count).map(|number| json!(format!("p{number}"))).collect())
}

fn players_in(packed: &[u8]) -> (i32, Vec<Value>) {
    players(folder_of(&[("download", packed)]).path(), "download")
}

#[test]
fn every_format_is_known_by_content_in_a_file_and_on_standard_input() {
    let members = members(5);
    let names = ["p0", "p1", "p2", "p3", "p4"];
    for packed in [zip(&members), seven_zip(&members, None), tar(&members)]
        .into_iter()
        .chain(compressed(&tar(&members)))
    {
        let folder = folder_of(&[("download", &packed)]);
        let read = run_in(folder.path(), "convert download --format jsonl", "");
        assert_eq!(
            (read.code, read.column("/info/black/name")),
            (0, names.map(Into::into).to_vec()),
            "{}",
            read.err
        );
        assert_eq!(read.column("/source")[1], "download/2019/0001.sgf");
        assert!(read.err.contains("2 other files"), "{}", read.err);
        assert_eq!(run("convert - --format jsonl", &packed).column("/info/black/name"), names);
    }
    for (first, second) in compressed(numbered_game(0).as_bytes())
        .into_iter()
        .zip(compressed(numbered_game(1).as_bytes()))
    {
        assert_eq!(
            run("convert - --format jsonl", [first, second].concat()).column("/info/black/name"),
            names[..2]
        );
    }
}

#[test]
fn archives_nest_four_deep_and_no_deeper() {
    let wrapped = |depth| {
        (1..depth)
            .fold(gzip(&tar(&members(1))), |inner, _| zip(&vec![("in.zip".to_owned(), inner)]))
    };
    assert_eq!(
        run("check - --format jsonl", wrapped(4)).column("/source"),
        ["-/in.zip/in.zip/in.zip/2019/0000.sgf"]
    );
    assert_eq!(
        codes(&run("check - --format jsonl", wrapped(5)).objects()[0]),
        ["error[bad-archive]"]
    );
}

#[test]
fn damage_is_reported_after_the_games_before_it() {
    let members = members(300);
    for packed in [tar(&members), gzip(&tar(&members))] {
        let read = run("check - --format jsonl", &packed[..packed.len() / 2 + 100]);
        let objects = read.objects();
        assert!(
            read.code == 1 && objects.len() > 50 && objects[40]["status"] == "ok",
            "{}",
            read.err
        );
        assert_eq!(codes(objects.last().unwrap()), ["error[bad-archive]"]);
    }
    let locked = run("check -", seven_zip(&members[..1].to_vec(), Some("secret")));
    assert!(locked.code == 1 && locked.out.contains("encrypted"), "{}", locked.out);
}

#[test]
fn member_names_are_decoded_and_cannot_leave_the_output_folder() {
    let game = || b"(;B[pd])".to_vec();
    let names = [
        encoding_rs::GBK.encode("围棋/名人战.sgf").0,
        encoding_rs::SHIFT_JIS.encode("棋譜/本因坊の表.sgf").0,
    ];
    assert_eq!(
        run("check - --format jsonl", tar(&names.map(|name| (name, game())))).column("/source"),
        ["-/围棋/名人战.sgf", "-/棋譜/本因坊の表.sgf"]
    );
    let folder = folder_of(&[(
        "deep/a.tar",
        &tar(&["../../up.sgf", "/abs/root.sgf", "C:\\..\\win.sgf", "x/../nul.sgf"]
            .map(|name| (name, game()))),
    )]);
    assert_eq!(
        run_in(folder.path(), "convert deep/a.tar --format sgf --out-dir deep/out", "").code,
        0
    );
    assert_eq!(
        files_under(folder.path()),
        [
            "deep/a.tar",
            "deep/out/C_/win.sgf",
            "deep/out/abs/root.sgf",
            "deep/out/up.sgf",
            "deep/out/x/_nul.sgf"
        ]
    );
}

#[test]
fn a_member_past_the_limit_is_refused_and_the_rest_is_read() {
    let mut members = members(1);
    members.insert(0, ("big.sgf".to_owned(), [&b"(;C["[..], &vec![b'x'; 3 << 20], b"])"].concat()));
    let read = run("check - --max-size 1M --format jsonl", zip(&members));
    assert_eq!(
        json!([read.column("/status"), read.column("/diagnostics/0/code")]),
        json!([["unreadable", "ok"], ["too-large", null]])
    );
}

#[test]
fn a_path_may_lead_into_an_archive() {
    let inner = ("inner.tar.gz".to_owned(), gzip(&tar(&members(3))));
    let text = ("game.txt".to_owned(), numbered_game(7).into_bytes());
    let archive = zip(&[members(2), vec![inner, text]].concat());
    let packed = gzip(numbered_game(8).as_bytes());
    let folder = folder_of(&[("a.zip", &archive), ("b.gz", &packed), ("c.sgf", b"(;)")]);
    let convert = |path| run_in(folder.path(), &format!("convert {path} --format jsonl"), "");
    for (path, players) in [
        ("a.zip/2019/0001.sgf", json!(["p1"])),
        ("a.zip/2019", json!(["p0", "p1"])),
        ("a.zip/game.txt", json!(["p7"])),
        ("a.zip/inner.tar.gz/2019/0002.sgf", json!(["p2"])),
        ("a.zip/game.txt b.gz", json!(["p7", "p8"])),
    ] {
        let run = convert(path);
        assert_eq!((run.code, json!(run.column("/info/black/name"))), (0, players), "{path}");
    }
    for path in ["a.zip/2019/0002.sgf", "a.zip/201", "a.zip/2019/0001.sgf/x", "b.gz/x.sgf"] {
        let run = convert(path);
        let messages = run.column("/diagnostics/0/message");
        assert_eq!((run.code, messages), (1, vec![json!("the archive holds no such file")]));
    }
    assert_eq!(convert("c.sgf/x.sgf").code, 2);
    assert_eq!(convert("a.zip/2019 -o a.zip").code, 2);
    assert!(run_in(folder.path(), "show a.zip/2019/0001.sgf", "").out.contains("p1 (Black)"));
    let by_number = run_in(folder.path(), "show a.zip --game 2", "");
    assert!(by_number.err.contains("--game counts within each file"), "{}", by_number.err);
}

#[test]
fn a_zip_member_may_be_packed_by_any_usual_method() {
    for name in ["bzip2", "deflate64", "lzma", "ppmd", "xz", "zip64"] {
        let packed = fixture(&format!("archives/{name}.zip"));
        assert_eq!(players_in(&packed), all_of(3), "{name}");
        let twice = players_in(&packed.repeat(2));
        assert_eq!(twice, (0, [all_of(3).1, all_of(3).1].concat()), "{name}");
    }
    let zstd = |bytes: &[u8]| compressed(bytes)[3].clone();
    assert_eq!(players_in(&zip_by(&members(3), 93, zstd, Sizes::Before)), all_of(3));
    let unknown = run("check -", zip_by(&members(1), 6, deflate, Sizes::Before));
    assert!(unknown.code == 1 && unknown.out.contains("zip's method 6"), "{}", unknown.out);
}

#[test]
fn members_that_share_a_name_are_all_read() {
    let same: Members = members(3).drain(..3).map(|(_, game)| ("a.sgf".to_owned(), game)).collect();
    for packed in [stored_zip(&same), tar(&same), solid_stored_seven_zip(&same)] {
        assert_eq!(players_in(&packed), all_of(3));
    }
}

#[test]
fn padding_and_joined_archives_lose_nothing() {
    let (mut first, zeros) = (members(4), vec![0; 100_000]);
    let second = first.split_off(2);
    for (a, b) in compressed(&tar(&first)).into_iter().zip(compressed(&tar(&second))) {
        assert_eq!(players_in(&[&a[..], &zeros].concat()), all_of(2));
        assert_eq!(players_in(&[&a[..], &zeros, &b, &[0]].concat()), all_of(4));
        let followed = run("check - --format jsonl", [&a[..], b"more"].concat());
        assert_eq!(followed.column("/status"), ["ok", "ok", "unreadable"]);
    }
    assert_eq!(players_in(&[zip(&first), zip(&second), zeros].concat()), all_of(4));
    assert_eq!(players_in(&[&tar(&first)[..], b"left in the buffer"].concat()), all_of(2));
}

#[test]
fn a_zstd_window_may_be_as_large_as_that_of_xz() {
    let frame = |window_bits: u8| {
        let game = numbered_game(0);
        let last_raw_block = (game.len() as u32 * 8 + 1).to_le_bytes();
        let header = [0x28, 0xB5, 0x2F, 0xFD, 0, (window_bits - 10) << 3];
        [&header, &last_raw_block[..3], game.as_bytes()].concat()
    };
    assert_eq!(players_in(&frame(30)), all_of(1));
    assert!(run("check -", frame(31)).out.contains("more than 1 GiB"));
}

#[test]
fn links_are_counted_among_the_skipped_files() {
    let mut tar = tar::Builder::new(Vec::new());
    for kind in [tar::EntryType::Symlink, tar::EntryType::Link] {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(kind);
        header.set_size(0);
        tar.append_link(&mut header, "link.sgf", "a.sgf").unwrap();
    }
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.add_symlink("link.sgf", "a.sgf", zip::write::SimpleFileOptions::default()).unwrap();
    let (tar, zip) = (tar.into_inner().unwrap(), zip.finish().unwrap().into_inner());
    let run = run_in(folder_of(&[("a.tar", &tar), ("b.zip", &zip)]).path(), "check .", "");
    assert!(run.out.is_empty() && run.err.contains("3 other files"), "{}", run.err);
}

#[test]
fn a_folder_gives_every_known_extension() {
    let names = ["a.SGFS", "b.ugf", "c.UGI", "d.sgfs.gz", "e.2019.gz", "f.txt.gz", "g.sgf.001"];
    let games: Vec<_> = (0..names.len()).map(numbered_game).collect();
    let files: Vec<_> = names.into_iter().zip(games.iter().map(String::as_bytes)).collect();
    assert_eq!(players(folder_of(&files).path(), "."), all_of(5));
}

#[test]
fn a_file_with_no_extension_is_taken_if_it_begins_as_sgf_does() {
    let files = [
        ("1995.07.01", format!("\u{feff}\r\n{}", numbered_game(0))),
        ("README", format!("A game looks like {}", numbered_game(7))),
        ("ada-ben-27-12-05", numbered_game(1)),
        ("empty", String::new()),
        ("init", "(;; Lisp\n)".to_owned()),
        ("notes.txt", numbered_game(8)),
    ];
    let members = files.map(|(name, text)| (name.to_owned(), text.into_bytes())).to_vec();
    let loose: Vec<_> = members.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect();
    let packed = [zip(&members), seven_zip(&members, None), gzip(&tar(&members))];
    let folders = packed.iter().map(|packed| folder_of(&[("a.zip", packed)]));
    for folder in folders.chain([folder_of(&loose)]) {
        assert_eq!(players(folder.path(), "."), all_of(2));
        assert!(run_in(folder.path(), "check .", "").err.contains("4 other files"));
    }
}

#[test]
fn json_files_are_read_on_request() {
    let json = |number| run("convert -", numbered_game(number)).out.into_bytes();
    let packed = zip(&vec![("c.ndjson".to_owned(), json(2))]);
    let folder =
        folder_of(&[("a.JSON", &json(0)), ("b.jsonl.gz", &gzip(&json(1))), ("c.zip", &packed)]);
    let unasked = run_in(folder.path(), "check .", "");
    let advice = "no game was found: --include-json reads the 3 skipped JSON files";
    assert!(unasked.code == 1 && unasked.err.contains(advice), "{}", unasked.err);
    assert_eq!(players(folder.path(), ". --include-json"), all_of(3));
}
