//! A PDF as a book and as a sheet of problems, and `$$` diagrams.

use kifu::{Book, Judge, PictureError, PictureOptions};

use crate::common::{GAME, folder_of, run, run_in};

fn pdf(flags: &str, games: &str) -> Vec<u8> {
    let folder = folder_of(&[]);
    let run = run_in(folder.path(), &format!("show - --no-coordinates {flags} -o a.pdf"), games);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    std::fs::read(folder.path().join("a.pdf")).unwrap()
}

fn page_count(pdf: &[u8]) -> usize {
    String::from_utf8_lossy(pdf).matches("/Type /Page\n").count()
}

/// The words of each page, in the order in which they were set.
fn pages(flags: &str, games: &str) -> Vec<String> {
    let mut pdftotext = assert_cmd::Command::new("pdftotext");
    let text = pdftotext.args(["-raw", "-", "-"]).write_stdin(pdf(flags, games)).unwrap().stdout;
    let words = |page: &str| page.split_whitespace().collect::<Vec<_>>().join(" ");
    String::from_utf8(text).unwrap().split_terminator('\u{c}').map(words).collect()
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("{part} is not in its place in {text}")).1
    });
}

const COMMENTED: &str = "(;SZ[9]PB[Ada]PW[Ben]C[A lesson.];B[cc];W[gg]C[Calm.]\
    (;B[cg]TR[cc]LB[ee:a]C[Aims at a.];W[gc];B[ee]FG[0:The end];W[ef]BM[1])\
    (;B[gc];W[cg]C[Sideline.](;B[ee])(;B[dg]C[Deeper.])))";

#[test]
#[ignore = "needs pdftotext"]
fn figures_end_where_the_record_asks_and_variations_follow_their_figure() {
    assert_in_order(
        &pages("", COMMENTED).join(" "),
        &[
            "Ada (Black) vs Ben (White)",
            "Figure 1. Moves 1–3",
            "△ at 1 A lesson. White 2: Calm. Black 3: Aims at a.",
            "Diagram 1. Instead of Black 3",
            "White 2: Sideline.",
            "Diagram 2. Instead of Black 3 in diagram 1",
            "Black 1: Deeper.",
            "Figure 2. Move 4",
            "Figure 3. Moves 5–6 (The end)",
            "White 6: Bad move.",
        ],
    );
    let bare = pages("--no-comments --number-from 1", COMMENTED).join(" ");
    assert_in_order(&bare, &["Figure 1. Moves 1–4", "Figure 2. Moves 5–6, numbered from 1"]);
    assert!(!bare.contains("Calm") && !bare.contains("Diagram"), "{bare}");
}

#[test]
#[ignore = "needs pdftotext and a font with Chinese, Japanese and Korean"]
fn a_long_comment_flows_over_pages_and_loses_nothing() {
    let comment: String = (0..60).map(|n| format!("{n}黑先活。<b>&한글 Ωя\n")).collect();
    let comment = comment + &"围棋，".repeat(60) + &"x".repeat(300);
    let pages = pages("--no-captions", &format!("(;CA[UTF-8]SZ[2]C[{comment}])"));
    assert_eq!(pages.len(), 2);
    let without_its_number = |page: &String| page[..page.len() - 1].replace(' ', "");
    let printed: String = pages.iter().map(without_its_number).collect();
    assert_eq!(printed, comment.replace([' ', '\n'], ""));
}

#[test]
#[ignore = "needs pdftotext"]
fn the_contents_give_the_page_of_each_game() {
    let long = format!("(;SZ[2]PB[Ada]PW[Ben]C[{}])", "line\n".repeat(70));
    let pages = pages("", &format!("{long}(;SZ[2]PB[Cy]PW[Di];B[aa])"));
    assert_eq!(pages[0], "Contents 1. Ada vs Ben 2 2. Cy vs Di 4 1");
    assert!(pages[1].starts_with("Ada (Black)") && pages[3].starts_with("Cy (Black)"), "{pages:?}");
}

#[test]
#[ignore = "needs pdftotext"]
fn a_sheet_keeps_its_answers_at_the_back_with_the_right_one_first() {
    let problems = "(;AB[ab][bb]AW[ac]C[Kill.](;W[aa]C[Slow.])(;W[ba];B[aa];W[ca]C[RIGHT]))\
        (;AB[ss]PL[B])(;AB[ss]C[Whose turn?])";
    let pages = pages("--problems", problems);
    assert_eq!(
        pages[0],
        "Problems Problem 1. White to play Kill. Problem 2. Black to play Problem 3. Whose turn? Problems 1"
    );
    let answers = ["Answer 1, diagram 1.", "White 3: RIGHT", "Instead of White 1", "Slow."];
    assert_in_order(&pages[1], &answers);
}

#[test]
#[ignore = "needs pdftotext"]
fn the_preface_of_a_book_of_problems_is_printed_once() {
    let book = "(;C[Easy ones.](;AB[aa]C[First.];W[ba])(;AB[ss]C[Second.];B[rs]))";
    assert_eq!(
        pages("--problems --branches", book)[0],
        "Problems Easy ones. Problem 1. White to play First. Problem 2. Black to play Second. Problems 1"
    );
}

#[test]
fn a_page_takes_six_whole_boards_or_more_corners() {
    let sheet = |problem: &str, times| page_count(&pdf("--problems", &problem.repeat(times)));
    let whole = "(;AB[aa][ss]C[Black to live.])";
    assert_eq!([sheet(whole, 6), sheet(whole, 7), sheet("(;AB[ee])", 12)], [1, 2, 1]);
}

#[test]
fn the_library_makes_the_book_that_the_command_makes() {
    let games = [COMMENTED, "(;SZ[3];B[bb])"];
    let mut book = Book::new(PictureOptions::new().coordinates(false));
    assert!(book.to_pdf().is_err());
    for game in games {
        book.add(&Judge::default().replay(&kifu::read(game).unwrap())).unwrap();
    }
    let flood = kifu::read(format!("(;SZ[2]{})", "(;B[aa])".repeat(6000))).unwrap();
    assert!(matches!(book.add(&Judge::default().replay(&flood)), Err(PictureError::TooLarge(_))));
    let (own, commands) = (book.to_pdf().unwrap().bytes, pdf("", &games.concat()));
    assert_eq!((page_count(&own), page_count(&commands)), (3, 3));
}

#[test]
fn a_book_past_its_limit_is_refused_and_leaves_its_file_alone() {
    let long_comment = format!("(;SZ[2]C[{}])", "a\n".repeat(260_000));
    for games in ["(;SZ[2];B[aa])".repeat(5001), long_comment] {
        let folder = folder_of(&[("a.pdf", b"old")]);
        let run = run_in(folder.path(), "show - -o a.pdf", games);
        assert!(run.code == 1 && run.err.contains("error[too-large]: a PDF holds"), "{}", run.err);
        assert_eq!(std::fs::read(folder.path().join("a.pdf")).unwrap(), b"old");
    }
}

#[test]
fn one_output_says_what_it_left_out_and_what_it_guessed() {
    let told = |flags: &str, games: &[u8]| run(&format!("show - {flags}"), games).err;
    let (one, two) = (b"(;SZ[2])", b"(;SZ[2])(;SZ[3])");
    assert!(told("--format svg", two).contains("this format draws one game"));
    assert_eq!([told("", one), told("--game 2", two), told("--quiet", two)], ["", "", ""]);
    let latin = b"(;SZ[2]PB[J\xfcrgen M\xfcller])";
    assert!(told("", latin).contains("the character set of 1 game is a guess"));
    assert_eq!(told("--encoding latin1", latin), "");
}

#[test]
fn the_numbers_of_a_figure_can_begin_at_one() {
    let svg =
        run("show - --moves 3-4 --number-from 1 --no-coordinates --format svg", COMMENTED).out;
    assert_in_order(&svg, &[">2</text>", ">1</text>", ">Moves 3–4, numbered from 1</text>"]);
}

#[test]
fn a_diagram_ends_before_a_move_that_it_cannot_show() {
    let record = "(;SZ[3];B[ba];W[aa];B[ab];W[];B[aa]LB[cc:A]TR[ba])";
    let expected = "\
$$Wc3m2 Moves 2–4; 4 passes
$$ +-------+
$$ | 1 X . |
$$ | 2 . . |
$$ | . . . |
$$ +-------+

$$Bc3m5 Move 5
$$ +-------+
$$ | 1 Y . |
$$ | X . . |
$$ | . . a |
$$ +-------+
";
    assert_eq!(run("show - --moves 2-5 --format sensei", record).out, expected);
}

#[test]
fn find_reads_each_diagram_back() {
    let game = std::fs::read(GAME).unwrap();
    let found = |diagram: &str| {
        let folder = folder_of(&[("diagram.txt", diagram.as_bytes())]);
        let run = run_in(folder.path(), "find diagram.txt - --format jsonl", &game);
        let found: serde_json::Value = serde_json::from_str(&run.out).expect(diagram);
        found["matches"][0]["move"].as_u64().unwrap()
    };
    assert_eq!(found(&run("show - --move 77 --format sensei", &game).out), 77);
    assert!(found(&run("show - --move 77 --region A1:K10 --format sensei", &game).out) <= 77);
    let diagrams = run("show - --moves 101-180 --format sensei", &game).out;
    let lasts: Vec<_> = diagrams.split("\n\n").map(found).collect();
    assert!(lasts.len() >= 8 && lasts.is_sorted() && lasts.ends_with(&[180]), "{lasts:?}");
}
