//! PNG, GIF and PDF, read back.

use std::num::NonZeroU32;
use std::time::Duration;

use kifu::{Judge, Options, PictureError, PictureOptions, Point, Theme};
use resvg::tiny_skia::Pixmap;

use crate::common::{GAME, Run, fixture, folder_of, run, run_in};

/// Black captures a stone with move 3.
const CAPTURE: &str = "(;SZ[3];B[ba];W[aa];B[ab];W[cc]TR[ba];B[cb])";
/// One pixel for each unit of the drawing.
const BARE: &str = "--no-captions --no-coordinates --width 84";

fn written(flags: &str, name: &str, record: impl AsRef<[u8]>) -> (Vec<u8>, Run) {
    let folder = folder_of(&[]);
    let run = run_in(folder.path(), &format!("show - {flags} -o {name}"), record);
    assert_eq!(run.code, 0, "{}", run.err);
    (std::fs::read(folder.path().join(name)).unwrap(), run)
}

fn png_pixels(flags: &str, record: &str) -> Vec<u8> {
    Pixmap::decode_png(&written(flags, "a.png", record).0).unwrap().take()
}

/// What a viewer shows after each frame, with the frame's time in hundredths of a second.
fn screens(gif: &[u8]) -> Vec<(Vec<u8>, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(gif).unwrap();
    let width = usize::from(decoder.width());
    let (mut screen, mut screens) =
        (vec![[0; 4]; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, columns] = [frame.left, frame.top, frame.width].map(usize::from);
        let pixels = frame.buffer.as_chunks::<4>().0.iter().enumerate();
        for (index, &pixel) in pixels.filter(|(_, pixel)| pixel[3] > 0) {
            screen[(top + index / columns) * width + left + index % columns] = pixel;
        }
        screens.push((screen.concat(), frame.delay));
    }
    screens
}

/// The 3x3 board that a bare picture shows, from a pixel beside each point.
fn board_in(pixels: &[u8]) -> String {
    let stone = |x: usize, y: usize| match pixels[4 * ((24 * y + 25) * 84 + 24 * x + 24)..] {
        [0..100, ..] => 'X',
        [_, _, 170..=255, ..] => 'O',
        _ => '.',
    };
    [0, 1, 2].map(|y| String::from_iter([0, 1, 2].map(|x| stone(x, y)))).join(" ")
}

#[test]
fn a_png_shows_the_position_at_the_width_asked_for() {
    assert_eq!(board_in(&png_pixels(&format!("{BARE} --move 2"), CAPTURE)), "OX. ... ...");
    let whole = Pixmap::decode_png(&written("", "a.png", "(;B[pd])").0).unwrap();
    assert_eq!(whole.width(), 1000);
    assert_eq!(png_pixels(&format!("{BARE} --theme paper"), CAPTURE)[..4], [255; 4]);
}

#[test]
fn each_frame_of_a_gif_looks_like_the_png_of_its_move() {
    let screens = screens(&written(&format!("{BARE} --delay 0.25"), "a.gif", CAPTURE).0);
    let boards: Vec<_> = screens.iter().map(|(screen, _)| board_in(screen)).collect();
    assert_eq!(boards[..4], ["... ... ...", ".X. ... ...", "OX. ... ...", ".X. X.. ..."]);
    assert_eq!(
        screens.iter().map(|screen| screen.1).collect::<Vec<_>>(),
        [25, 25, 25, 25, 25, 425]
    );
    for (moves, (screen, _)) in screens.iter().enumerate() {
        let png = png_pixels(&format!("{BARE} --move {moves}"), CAPTURE);
        let largest = png.iter().zip(screen).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(largest < 40, "move {moves} is off by {largest}");
    }
}

#[test]
fn a_gif_takes_a_range_of_moves_and_may_end_with_the_count() {
    let part = screens(&written(&format!("{BARE} --moves 3-4"), "a.gif", CAPTURE).0);
    assert_eq!((part.len(), board_in(&part[0].0).as_str()), (3, "OX. ... ..."));
    assert_eq!(screens(&written("--score --dead none --width 99", "a.gif", CAPTURE).0).len(), 7);
}

#[test]
fn a_gif_of_250_moves_is_under_2_mb() {
    let (gif, _) = written("--moves 1-250", "a.gif", fixture("game.sgf"));
    let mut decoder = gif::DecodeOptions::new().read_info(&gif[..]).unwrap();
    assert_eq!(decoder.width(), 750);
    assert_eq!(std::iter::from_fn(|| decoder.next_frame_info().unwrap().map(drop)).count(), 251);
    assert!(gif.len() < 2_000_000, "{} bytes", gif.len());
}

#[test]
fn a_pdf_has_two_whole_boards_on_a_page() {
    let pages = |flags| {
        let (pdf, _) = written(flags, "a.pdf", "(;B[pd];W[dp];B[pp];W[dd];B[jj])");
        String::from_utf8_lossy(&pdf).matches("/Type /Page\n").count()
    };
    assert_eq!(
        ["", "--per-figure 1", "--per-figure 2", "--moves 2-3 --per-figure 1"].map(pages),
        [1, 3, 2, 1]
    );
}

#[test]
#[ignore = "needs pdftotext and a font with Chinese, Japanese and Korean"]
fn a_pdf_has_its_names_captions_and_footnotes_as_text() {
    let record =
        "(;SZ[5]PB[柯洁]PW[이세돌]EV[ほんいんぼう];B[ba];W[aa];B[ab];W[ee];B[aa];W[];B[cc])";
    let (pdf, run) = written("--per-figure 6", "a.pdf", record);
    assert_eq!(run.err, "");
    let text = assert_cmd::Command::new("pdftotext").args(["-", "-"]).write_stdin(pdf).unwrap();
    let text = String::from_utf8(text.stdout).unwrap();
    for words in [
        "柯洁",
        "이세돌",
        "ほんいんぼう",
        "Figure 1. Moves 1–6",
        "5 at 2, 6 passes",
        "Figure 2. Move 7",
    ] {
        assert!(text.contains(words), "{words} is not in {text}");
    }
}

#[test]
fn a_character_that_no_font_has_is_named() {
    for name in ["a.png", "a.gif", "a.pdf"] {
        let (_, run) = written("", name, "(;CA[UTF-8]SZ[2]PB[Zoë Ωя]PW[A\u{10FFF0}])");
        assert!(run.err.contains("no installed font has \u{10FFF0} (U+10FFF0)"), "{}", run.err);
    }
    assert_eq!(written("", "a.png", "(;CA[UTF-8]SZ[2]PB[Zoë Ωя])").1.err, "");
}

#[test]
fn the_library_draws_what_the_command_draws() {
    let record = kifu::read(CAPTURE).unwrap();
    let (game, plain) = (Judge::default().replay(&record), PictureOptions::new());
    let options = plain.clone().moves(2..=5).theme(Theme::Paper).coordinates(false).captions(false);
    let flags = "--moves 2-5 --theme paper --no-coordinates --no-captions";
    let same = |bytes: Vec<u8>, more: &str, name| {
        assert!(bytes == written(&format!("{flags} {more}"), name, CAPTURE).0, "{name}");
    };
    same(game.to_svg(&options.clone().crop()).unwrap().into(), "--crop", "a.svg");
    same(game.to_png(&options.clone().width(50)).unwrap().bytes, "--width 50", "a.png");
    let second = Duration::from_secs(1);
    same(game.to_gif(&options.clone().delay(second)).unwrap().bytes, "--delay 1", "a.gif");
    let pdf = game.to_pdf(&options.per_figure(NonZeroU32::MIN)).unwrap();
    assert!(pdf.bytes.starts_with(b"%PDF") && pdf.missing_characters.is_empty());

    assert_eq!(record.to_svg().unwrap(), run("show - --format svg", CAPTURE).out);
    assert_eq!(record.to_html().unwrap(), run("show - --format html", CAPTURE).out);
    let page =
        Judge::default().score_and_review(&record).to_html(&plain.clone().open_at(2)).unwrap();
    assert_eq!(page, run("show - --format html --move 2", CAPTURE).out);
    let early = Judge::new(Options::new().last_move(2)).replay(&record);
    assert_eq!(early.to_svg(&plain).unwrap(), run("show - --format svg --move 2", CAPTURE).out);
    let outside = plain.region(Point::new(0, 0), Point::new(3, 3));
    let refusal = format!("the region is not on the {} board", record.info().size);
    assert_eq!(game.to_svg(&outside), Err(PictureError::OffTheBoard(refusal)));
}

#[test]
fn a_board_and_a_score_draw_themselves() {
    let record = kifu::read(CAPTURE).unwrap();
    assert_eq!(record.replay().board().to_svg().matches(r#"r="11.4""#).count(), 4);
    let finished = kifu::read(std::fs::read(GAME).unwrap()).unwrap();
    assert!(finished.score().to_svg().contains("6.5 komi ="));
}
