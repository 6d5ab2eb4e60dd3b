use std::io::{Cursor, Write};

use serde_json::json;

use crate::common::{codes, files_under, folder_of, numbered_game, run, run_in};

type Members = Vec<(String, Vec<u8>)>;

fn members(count: usize) -> Members {
    let games = (0..count)
        .map(|number| (format!("2019/{number:04}.sgf"), numbered_game(number).into_bytes()));
    games
        .chain(
            ["photo.jpg", "__MACOSX/2019/0000.sgf"].map(|name| (name.to_owned(), b"junk".to_vec())),
        )
        .collect()
}

fn zip(members: &Members) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Names go in unchecked, as other programs may write them.
fn tar(members: &[(impl AsRef<[u8]>, Vec<u8>)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in members {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.as_ref().len()].copy_from_slice(name.as_ref());
        header.set_size(content.len() as u64);
        header.set_cksum();
        archive.append(&header, content.as_slice()).unwrap();
    }
    archive.into_inner().unwrap()
}

fn seven_zip(members: &Members, password: Option<&str>) -> Vec<u8> {
    let mut archive = sevenz_rust2::ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    if let Some(password) = password {
        archive.set_content_methods(vec![
            sevenz_rust2::encoder_options::AesEncoderOptions::new(password.into()).into(),
        ]);
    }
    for (name, content) in members {
        archive
            .push_archive_entry(
                sevenz_rust2::ArchiveEntry::new_file(name),
                Some(content.as_slice()),
            )
            .unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn compressed(bytes: &[u8]) -> [Vec<u8>; 4] {
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    let mut xz =
        lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0)).unwrap();
    bzip2.write_all(bytes).unwrap();
    xz.write_all(bytes).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest);
    [gzip(bytes), bzip2.finish().unwrap(), xz.finish().unwrap(), zstd]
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
    for packed in [zip(&members), tar(&members), gzip(&tar(&members))] {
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
