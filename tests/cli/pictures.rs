use crate::common::{GAME, folder_of, numbered_game, run, run_in};

const KO: &str = "(;SZ[5]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[ee];B[de];W[bb];B[];W[cb])";
const PROBLEM: &str =
    "(;AB[bb][cb]AW[ac]LB[aa:a][cb:<&>]TR[bb]C[Black <b>lives</b>](;B[ab])(;B[ea]))";

#[test]
fn moves_are_numbered_with_footnotes_as_in_a_book() {
    let expected = "\
\x20    A  B  C  D  E
  5  .  X  O  .  . 5
  4  X  O X1  O  . 4
  3  .  X  O  .  . 3
  2  .  .  .  .  . 2
  1  .  .  . X3 O2 1
     A  B  C  D  E
4 at B4, 5 passes, 6 at 1
";
    let text = run("show - --moves 1-6", KO).out;
    assert!(text.starts_with(expected), "{text}");
    assert!(
        run("show - --moves 1-6 --format svg", KO)
            .out
            .contains(">4 at B4, 5 passes, 6 at 1</text>")
    );
}

#[test]
fn a_problem_is_cropped_to_its_corner_with_its_markup() {
    let expected = "\
\x20   A B C D E F
 19 a . . . . . 19
 18 . X X . . . 18
 17 O . . . . . 17
 16 . . . + . . 16
    A B C D E F
Labels: a at A19, <&> at C18
Triangles: B18
";
    let text = run("show - --move 0 --crop", PROBLEM).out;
    assert!(text.starts_with(expected) && text.ends_with("Black <b>lives</b>\n"), "{text}");
    assert!(run("show - --variation 2 --region A19:E18", PROBLEM).out.contains(" 19 . . . .(X)19"));
}

#[test]
fn colour_is_for_terminals_unless_asked_for() {
    let has_color = |flags: &str| run(&format!("show - {flags}"), KO).out.contains('\x1b');
    assert_eq!(["", "--color always", "--color never"].map(has_color), [false, true, false]);
}

#[test]
fn text_from_a_record_stays_text_in_pictures_and_pages() {
    let record = "(;PB[<script>x</script>]RU[\"><img>]LB[aa:<&>]C[</script><!--])";
    let picture = run("show - --format svg", record).out;
    assert!(picture.contains("&#60;&#38;&#62;") && !picture.contains("<script"));
    let page = run("show - --format html", record).out;
    assert_eq!(
        (page.matches("</script>").count(), page.contains("<img>"), page.contains("<!--")),
        (2, false, false)
    );
}

#[test]
fn the_extension_picks_the_format_and_a_scored_picture_has_the_sums() {
    let folder = folder_of(&[("game.sgf", &std::fs::read(GAME).unwrap())]);
    assert_eq!(run_in(folder.path(), "show game.sgf --score -o count.svg", "").code, 0);
    let picture = std::fs::read_to_string(folder.path().join("count.svg")).unwrap();
    assert!(
        picture.starts_with("<svg ")
            && picture.contains("6.5 komi =")
            && picture.contains("which agrees")
    );
}

#[test]
fn a_report_says_what_it_left_out() {
    let games: String =
        (0..700).map(|number| numbered_game(number).replace(";B[ba]", ";B[ba];W[ba]")).collect();
    let folder = folder_of(&[]);
    run_in(folder.path(), "check - --report r.html", games);
    let page = std::fs::read_to_string(folder.path().join("r.html")).unwrap();
    assert_eq!(page.matches("<img ").count(), 500);
    assert!(page.contains("Games that need a look: 700") && page.contains("200 more are left out"));
}
