//! In an output folder, a name that is taken is left to whoever has it.

use super::{GIB, Scene, game, games};

#[test]
fn an_output_never_takes_the_name_of_another_input() {
    let scene = Scene::of(&[]);
    for number in 0..300 {
        std::fs::write(scene.path(&format!("g{number}.gib")), GIB).unwrap();
        std::fs::write(scene.path(&format!("g{number}.sgf")), game(number)).unwrap();
    }
    for _ in 0..2 {
        scene.succeeds("kifu convert *.gib *.sgf --format sgf --out-dir . --force");
        assert_eq!(scene.files("").len(), 900);
        assert!((0..300).all(|n| scene.read(&format!("g{n}.sgf")).contains(&format!("<{n}>"))));
    }
}

#[test]
fn an_input_that_is_filtered_out_or_left_out_of_the_walk_keeps_its_place() {
    let scene = Scene::of(&[("d/a.gib", GIB), ("d/a.sgf", &game(1)), ("d/sub/a.sgf", &game(2))]);
    scene.succeeds("kifu convert d --format sgf --out-dir d --force --size 19");
    scene.succeeds("kifu convert d --format sgf --out-dir d/sub");
    scene.succeeds("kifu convert d --format sgf --out-dir d/sub --force");
    assert_eq!([scene.read("d/a.sgf"), scene.read("d/sub/a.sgf")], [game(1), game(2)]);
}

#[test]
fn a_neighbour_is_replaced_only_by_force() {
    let scene = Scene::of(&[("d/a.gib", GIB), ("d/a.sgf", &game("notes"))]);
    for _ in 0..2 {
        let run = scene.succeeds("kifu convert d/a.gib --format sgf --out-dir d");
        assert!(run.err.contains("1 file was numbered, as in d/a~2.sgf"));
        assert_eq!((scene.files("d").len(), scene.read("d/a.sgf")), (3, game("notes")));
    }
    scene.succeeds("kifu convert d/a.gib --format sgf --out-dir d --force");
    assert_eq!(scene.read("d/a.sgf"), scene.read("d/a~2.sgf"));
}

#[test]
fn a_second_download_under_the_same_name_is_kept_once() {
    let scene = Scene::of(&[]);
    let download = |name: &str, mark| {
        std::fs::write(scene.path(name), game(mark)).unwrap();
        scene.succeeds("kifu edit *.sgf --name {black}-{white} --out-dir kept")
    };
    download("download.sgf", 1);
    download("download.sgf", 2);
    // This one comes first, and must not push the known game on to a new name.
    download("another.sgf", 3);
    assert_eq!([1, 2, 3].map(|mark| scene.copies("kept", mark)), [1; 3]);
}

#[test]
fn a_folder_inside_the_input_is_not_read_and_only_its_records_are_kept() {
    let scene = Scene::of(&[("in/a.sgf", &game("first"))]);
    let convert =
        "kifu convert in --out-dir in/out && kifu convert in --format sgf --out-dir in/out";
    assert!(!scene.succeeds(convert).err.contains("not read"));
    std::fs::write(scene.path("in/a.sgf"), game("second")).unwrap();
    assert!(scene.succeeds(convert).err.contains("in/out is the output folder, so it is not read"));
    assert_eq!(scene.files("in/out"), ["a.json", "a.sgf", "a~2.sgf"]);
    assert_eq!(["first", "second"].map(|mark| scene.copies("in/out", mark)), [1, 2]);
}

#[test]
fn name_clashes_get_one_count() {
    let scene = Scene::of(&[("a.sgf", &games(0..40))]);
    let run = scene.succeeds("kifu edit a.sgf --name {black} --out-dir o --quiet");
    let count = "kifu: 39 files were numbered, as in o/unknown~2.sgf, since the name was taken\n";
    assert_eq!((run.err.as_str(), scene.files("o").len()), (count, 40));
}

#[test]
fn names_that_differ_in_letter_case_or_by_a_link_are_one_name() {
    let scene = Scene::of(&[("d/A.sgf", &game(1)), ("d/a.sgf", &game(2)), ("d/b.sgf", &game(3))]);
    scene.succeeds("mkdir o && ln -s A.sgf o/b.sgf");
    for _ in 0..2 {
        scene.succeeds("kifu convert d --format sgf --out-dir o --force");
        assert_eq!(scene.files("o"), ["A.sgf", "a~2.sgf", "b~2.sgf"]);
        assert_eq!([1, 2, 3].map(|mark| scene.copies("o", mark)), [1; 3]);
    }
}

#[test]
fn shards_share_a_folder_in_turn_or_at_once() {
    let all_flags = ["--format sgf", "--format sgf --force", "--json", "--json --force", "--split"];
    for (then, flags) in all_flags.into_iter().flat_map(|flags| [(";", flags), ("&", flags)]) {
        let scene = Scene::of(&[("d/a.sgf", &games(0..8)), ("d/b.sgf", &games(8..11))]);
        let shard = format!("kifu convert d --out-dir o {flags} --shard $k/4");
        for _ in 0..2 {
            let run = scene.succeeds(&format!(
                "for k in 1 2 3 4; do ({shard} || echo failed) {then} done; wait"
            ));
            assert_eq!(run.out, "", "{}", run.err);
            assert!((0..11).all(|mark| scene.copies("o", mark) == 1), "{then} {flags}");
        }
    }
}

#[test]
fn split_files_leave_their_neighbours_alone() {
    let scene = Scene::of(&[("d/a.sgf", &games(0..2)), ("d/a-0002.sgf", &game("notes"))]);
    for _ in 0..2 {
        scene.succeeds("kifu convert d --format sgf --out-dir d --split --force");
        assert_eq!(scene.files("d"), ["a-0001.sgf", "a-0002.sgf", "a-0002~2.sgf", "a.sgf"]);
        assert_eq!((scene.copies("d", "notes"), scene.read("d/a.sgf")), (1, games(0..2)));
    }
}

#[test]
fn one_name_that_cannot_be_written_does_not_stop_the_batch() {
    let scene = Scene::of(&[("d/a.sgf", &game(1)), ("d/m/b.sgf", &game(2)), ("d/z.sgf", &game(3))]);
    scene.succeeds("mkdir -p o/a.sgf && touch o/m && ln -s nowhere o/z.sgf");
    let run = scene.run("kifu convert d --format sgf --out-dir o --force --summary s.json");
    assert!(
        run.code == 2 && run.err.contains("cannot make the folder for o/m/b.sgf"),
        "{}",
        run.err
    );
    assert!(run.err.contains("1 file was left unwritten") && scene.path("s.json").exists());
    assert_eq!(scene.files("o"), ["a~2.sgf", "m", "z~2.sgf"]);
}

#[test]
fn what_is_written_to_a_later_input_folder_is_not_read() {
    let scene = Scene::of(&[("b/z.gib", GIB), ("a/many.sgf", &games(0..100))]);
    scene.succeeds("kifu convert a b --format sgf --out-dir b --split --jobs 1");
    assert_eq!((scene.files("b").len(), scene.copies("b", 0)), (102, 1));
}

#[test]
fn two_outputs_never_share_a_file() {
    let scene = Scene::of(&[("a.sgf", &game(1)), ("o/old", "old")]);
    scene.succeeds("ln -s o p && ln o/old hard");
    scene.refuses("kifu check a.sgf -o o/new --summary p/new", "must name different files");
    scene.refuses("kifu check a.sgf --summary hard --report o/old", "must name different files");
    scene.succeeds("kifu convert a.sgf --out-dir o --summary p/a.json");
    assert!(scene.read("o/a~2.json").contains("<1>") && scene.read("o/a.json").contains("games"));
}
