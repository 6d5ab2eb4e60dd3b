//! A review costs neither an earlier one nor what people have added to it.

use super::{Scene, game};

#[test]
fn a_failed_review_replaces_no_record() {
    let scene = Scene::of(&[
        ("g.sgf", &game(1)),
        ("o/g.sgf", &game("reviewed")),
        ("net.bin.gz", ""),
        ("bin/katago", "#!/bin/sh\nexit 1\n"),
    ]);
    scene.succeeds("chmod +x bin/katago");
    let review = "PATH=$PWD/bin:$PATH kifu review g.sgf --katago net.bin.gz --force";
    scene.refuses(&format!("{review} -o o/g.sgf"), "o/g.sgf stays as it is: a review failed");
    scene.refuses(&format!("{review} -o o/g.sgf --only ok"), "no game was reviewed");
    assert_eq!(scene.run(&format!("{review} --format sgf --out-dir o")).code, 1);
    assert_eq!(scene.read("o/g.sgf"), game("reviewed"));
}

#[test]
fn a_second_review_keeps_what_was_typed_on_a_line_of_the_first() {
    let scene = Scene::of(&[("g.sgf", "(;SZ[9]KM[6.5];B[cc]C[Good.];W[gg])")]);
    scene.succeeds("kifu review g.sgf -o r.sgf");
    let first = scene.read("r.sgf");
    scene.succeeds("kifu review r.sgf -o r.sgf --force");
    assert_eq!(scene.read("r.sgf"), first);
    for (line, kept) in [
        ("Black leads by 3.2. Too slow.", "Too slow."),
        ("White leads by roughly 4.5 (W+14 to B+6).Why?", "Why?"),
        ("by KataGo. the game is even. Lesson 3", "Lesson 3"),
        ("a mistake that loses 8.0. Better: E5. Or D4.", "Or D4."),
        ("a mistake that loses 8.0. Better: E5 or D4.", "Better: E5 or D4."),
        ("suggested by my teacher too", "by my teacher too"),
        ("Black hardly leads by 3.2.", "kifu review: Black hardly leads by 3.2."),
    ] {
        let typed = first.replace("Good.", &format!("Good.\nkifu review: {line}"));
        std::fs::write(scene.path("r.sgf"), typed).unwrap();
        for _ in 0..2 {
            scene.succeeds("kifu review r.sgf -o r.sgf --force");
            assert_eq!(scene.read("r.sgf"), first.replace("Good.", &format!("Good.\n{kept}")));
        }
    }
}
