//! A dry run changes nothing, and ends as the real run would.

use super::{GIB, Scene, game, games};

#[test]
fn a_dry_run_ends_as_the_real_one_would() {
    for (flags, code, words) in [
        ("a.sgf --in-place", 0, ""),
        ("a.sgf --in-place --game 1", 2, "1 of its 2 games"),
        ("a.sgf b.gib --in-place", 2, "b.gib stays as it is"),
        ("- --in-place < a.sgf", 2, "not a file of its own"),
        ("a.sgf", 0, ""),
        ("a.sgf -o new.sgf", 0, ""),
        ("a.sgf -o old.sgf", 2, "--force"),
        ("a.sgf -o old.sgf --force", 0, ""),
        ("a.sgf old.sgf -o old.sgf --force", 2, "among the inputs"),
        ("a.sgf -o missing/new.sgf", 2, "cannot write"),
        ("a.sgf -o new.png", 2, "cannot write .png"),
        ("a.sgf --name {black}", 2, "needs --out-dir"),
        ("a.sgf --name {year}/{black} --out-dir new/er", 0, "new/er/unknown/unknown~2.sgf"),
        ("a.sgf --out-dir old.sgf", 2, "old.sgf"),
    ] {
        let scene = Scene::of(&[("a.sgf", &games(0..2)), ("b.gib", GIB), ("old.sgf", &game(2))]);
        let (command, before) = (format!("kifu edit --set EV=x {flags}"), scene.contents());
        let dry = scene.run(&format!("{command} --dry-run"));
        assert!(scene.contents() == before && !scene.path("new").exists(), "{flags}");
        assert!(!dry.out.contains("(;"), "{flags}: {}", dry.out);
        for run in [dry, scene.run(&command)] {
            assert!(run.code == code && run.err.contains(words), "{flags}: {}", run.err);
        }
    }
}
