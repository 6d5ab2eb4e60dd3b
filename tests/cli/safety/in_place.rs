//! An input is replaced only by a file that holds all that it held.

use std::os::unix::fs::PermissionsExt;

use super::{GIB, Scene, game, games};

const BOTH_WAYS: [&str; 2] =
    ["kifu convert d/a.sgf -o d/a.sgf --force", "kifu convert d --format sgf --out-dir d --force"];

#[test]
fn a_file_is_cleaned_under_its_own_name_and_a_second_run_changes_nothing() {
    let scene = Scene::of(&[
        ("d/A.SGF", &games(0..3)),
        ("d/b.gib", GIB),
        ("d/e/c.sgf", &(game(4) + ")\u{1a}")),
    ]);
    scene.succeeds(BOTH_WAYS[1]);
    let once = scene.contents();
    scene.succeeds(BOTH_WAYS[1]);
    assert_eq!(scene.files("d"), ["A.SGF", "b.gib", "b.sgf", "e/c.sgf"]);
    assert_eq!(scene.read("d/A.SGF").matches("KM[6.5]").count(), 3);
    assert!(scene.read("d/e/c.sgf").contains("KM[6.5]") && scene.contents() == once);
}

#[test]
fn a_file_stays_if_any_of_it_could_not_be_read() {
    let cases = [
        (game(1) + "(;GM[1]SZ[60]C[<2>];B[aa])\n" + &game(3), "not all of it can be read"),
        (game(1) + "(;GM[2];B[aa])", "not all of it can be read"),
        ("(;SZ[9];B[cc]));W[dd]C[<tail>];B[ee])".to_owned(), "game 1 has text that was skipped"),
        (format!("From my teacher, 1998\n{}", game(1)), "game 1 has text that was skipped"),
        (game(1) + &game(2) + "See also the joseki.", "game 2 has text that was skipped"),
        ("(;SZ[9];B[cc]C[A long comm".to_owned(), "game 1 breaks off"),
    ];
    for (text, why) in cases {
        for command in BOTH_WAYS {
            let scene = Scene::of(&[("d/a.sgf", &text)]);
            scene.refuses(
                &format!("{command} --allow syntax"),
                &format!("a.sgf stays as it is: {why}"),
            );
        }
    }
    let scene = Scene::of(&[("d/a.sgf", "")]);
    scene.succeeds(r"printf '(;CA[UTF-8]SZ[9]PB[\345\220\264\346\270\205\377];B[cc])' > d/a.sgf");
    scene.refuses(&format!("{} --encoding utf-8", BOTH_WAYS[0]), "bytes that are no character");
}

#[test]
fn a_file_stays_if_a_game_or_a_variation_is_left_out() {
    let long = format!("(;SZ[13]C[{}];B[cc](;W[dd])(;W[ee]))", "x".repeat(3000));
    let scene = Scene::of(&[("d/a.sgf", &(game(1) + &game(1) + &long))]);
    for (flags, why) in [
        ("--size 9", "2 of its 3 games"),
        ("--game 1", "1 of its 3 games"),
        ("--shard 1/2", "2 of its 3 games"),
        ("--unique", "2 of its 3 games"),
        ("--limit 1", "1 of its 3 games"),
        ("--max-size 2K", "not all of it can be read"),
        ("--max-board 9", "not all of it can be read"),
        ("--main-line", "game 3 has variations"),
        ("--variation 1", "game 3 has variations"),
    ] {
        BOTH_WAYS.iter().for_each(|command| scene.refuses(&format!("{command} {flags}"), why));
    }
    scene.refuses(&format!("{} --size 19", BOTH_WAYS[0]), "0 of its 3 games");
}

#[test]
fn an_input_is_never_replaced_by_another_kind_of_file() {
    let scene = Scene::of(&[("a.sgf", &game(1)), ("b.gib", GIB)]);
    scene.succeeds("tar cf c.tar a.sgf && gzip -c a.sgf > d.sgf.gz");
    for command in [
        "convert a.sgf --format csv -o a.sgf",
        "check a.sgf --format text -o a.sgf",
        "check a.sgf --summary a.sgf",
        "score a.sgf --report a.sgf",
        "show a.sgf --format svg -o a.sgf",
    ] {
        scene.refuses(&format!("kifu {command} --force"), "what is no record");
    }
    for command in [
        "a.sgf --json -o a.sgf",
        "b.gib --format sgf -o b.gib",
        "c.tar --format sgf -o c.tar",
        "c.tar/a.sgf --format sgf -o c.tar",
        "d.sgf.gz --format sgf -o d.sgf.gz",
    ] {
        scene.refuses(&format!("kifu convert {command} --force"), "stays as it is");
    }
}

#[test]
fn json_is_replaced_only_with_all_its_fields() {
    let scene = Scene::of(&[("a.sgf", &games(0..2))]);
    scene.succeeds(
        r#"kifu convert a.sgf -o a.json && sed 's/"setup"/"my_tag":1,&/' a.json > b.json"#,
    );
    scene.refuses("kifu convert a.json -o a.json --force --main-line", "game 1 has fields");
    scene.refuses("kifu convert b.json -o b.json --force", "game 1 has fields");
    scene.refuses("kifu convert a.json -o a.json --force --game 1", "1 of its 2 games");
    scene.succeeds("kifu convert a.json -o a.json --force");
    assert!(
        scene.read("a.json").contains(r#""source":"a.json""#)
            && scene.read("a.json").contains("<1>")
    );
}

#[test]
fn an_input_is_known_however_it_is_reached() {
    let scene = Scene::of(&[("a.sgf", &game(1)), ("d/b.sgf", &game(2))]);
    scene.succeeds(
        "ln -s ../a.sgf d/link.sgf && ln a.sgf hard.txt && ln -s d e && ln -s a.sgf soft.txt",
    );
    for command in [
        "d --format csv -o a.sgf",
        "d --format sgf -o hard.txt",
        "d --format sgf -o soft.txt",
        "d --size 19 -o e/../e/b.sgf",
        "a.sgf d/b.sgf -o a.sgf",
        "- d/b.sgf -o a.sgf < a.sgf",
    ] {
        scene.refuses(&format!("kifu convert {command} --force"), "is among the inputs");
    }
    scene.refuses("kifu convert - -o a.sgf < a.sgf", "--force allows");
    scene.refuses("kifu convert /dev/stdin --format csv -o a.sgf --force < a.sgf", "no record");
}

#[test]
fn links_and_permissions_outlast_a_replacement() {
    let scene = Scene::of(&[("real/a.sgf", &game(1)), ("d/b.sgf", &game(2))]);
    scene.succeeds("chmod 600 real/a.sgf && chmod 444 d/b.sgf && ln -s ../real/a.sgf d/a.sgf && ln -s b.sgf d/c.sgf");
    scene.succeeds(BOTH_WAYS[1]);
    let mode = |name| scene.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("real/a.sgf"), mode("d/b.sgf")), (0o600, 0o444));
    assert_eq!(scene.files(""), ["d/b.sgf", "real/a.sgf"]);
    assert!(["d/a.sgf", "d/c.sgf"].iter().all(|link| scene.read(link).contains("KM[6.5]")));
}

#[test]
fn a_file_that_is_saved_during_the_run_stays() {
    let engine = "while read -r line; do case $line in final*) sleep 0.1; cp new a.sgf;; esac; printf '=\\n\\n'; done";
    let scene = Scene::of(&[("a.sgf", &game("old")), ("new", &game("new")), ("engine", engine)]);
    let run = scene.run("kifu convert a.sgf -o a.sgf --force --mark --engine 'sh engine'");
    assert!(run.err.contains("it was changed while kifu ran"), "{}", run.err);
    assert_eq!(scene.read("a.sgf"), game("new"));
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let scene = Scene::of(&[("d/a.sgf", &games(0..500)), ("out.json", "old")]);
    for command in BOTH_WAYS.into_iter().chain(["kifu convert d -o out.json"]) {
        scene.refuses(&format!("ulimit -f 8; {command}"), "cannot write");
    }
}

#[test]
fn a_run_that_read_no_game_leaves_its_outputs_alone() {
    let scene =
        Scene::of(&[("out.sgf", &game("old")), ("junk.txt", "junk"), ("old", "old"), ("d/x", "")]);
    let before = scene.contents();
    for command in [
        "convert junk.txt -o out.sgf",
        "convert d -o old",
        "check junk.txt --report old",
        "show junk.txt -o old",
    ] {
        assert_eq!(scene.run(&format!("kifu {command} --force")).code, 1, "{command}");
        assert!(scene.contents() == before, "{command}");
    }
    assert!(
        scene
            .run("kifu check d --summary old")
            .err
            .contains("old stays as it is: no game was read")
    );
}

#[test]
fn an_edit_may_replace_or_remove_a_damaged_value_and_keeps_the_others() {
    let (scene, damaged) = (Scene::of(&[]), b"PB[\xe6\x9d\x8e\xe4\xb8?]");
    let text =
        [&b"(;AP[foxwq]SZ[9]"[..], damaged, "PW[白方]C[\u{fffd}];B[cc])".as_bytes()].concat();
    for (flags, is_kept) in [
        ("--set PB=Ada", false),
        ("--unset PB", false),
        ("--strip names", false),
        ("--set EV=Cup", true),
    ] {
        std::fs::write(scene.path("a.sgf"), &text).unwrap();
        scene.succeeds(&format!("kifu edit a.sgf --in-place {flags}"));
        let edited = std::fs::read(scene.path("a.sgf")).unwrap();
        assert_eq!(edited.windows(damaged.len()).any(|bytes| bytes == damaged), is_kept, "{flags}");
        assert_ne!(edited, text);
    }
    let strip_names = "kifu edit a.sgf --in-place --encoding utf-8 --strip names";
    std::fs::write(scene.path("a.sgf"), b"(;PB[Ada]C[Ada: \xe4\xb8? \xe6?\xaf])").unwrap();
    scene.succeeds(strip_names);
    std::fs::write(scene.path("a.sgf"), b"(;PB[Ada]C[Ada: \xb9\xc5])").unwrap();
    scene.refuses(strip_names, "bytes that are no character");
    std::fs::write(scene.path("a.sgf"), b"(;SZ[9]PB[\xb9\xc5\xff ]PW[\xb9\xc5];B[cc])").unwrap();
    let recode = "kifu edit a.sgf --in-place --encoding gbk --set CA=UTF-8";
    scene.refuses(recode, "bytes that are no character");
    scene.succeeds(&format!("{recode} --set PB=Ada"));
    assert!(scene.read("a.sgf").contains("PB[Ada]PW[古]"));
}
