//! `kifu show`: a position or a game, as a picture or a page.

use std::num::{NonZeroU32, NonZeroU64};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::ensure;

use crate::cli::args::{Batch, Counting, Format, Layout, Line};
use crate::cli::command::{Command, Entry};
use crate::cli::console::Console;
use crate::cli::job::{Job, Plan};
use crate::cli::output::Placement;
use crate::cli::sink::Sink;
use crate::cli::values::{self, Region, named};
use crate::cli::{Verdict, run, tell, warn_if_idle};
use crate::collection::Selection;
use crate::judge::{Hearing, Judgement, Task};
use crate::report::terminal::{Paint, safe};
use crate::report::{Image, PictureError, PictureOptions, Theme, diagram};

const FORMATS: &[Format] =
    &[Format::Text, Format::Svg, Format::Png, Format::Gif, Format::Pdf, Format::Html];

/// Draw a position or a game: text, SVG, PNG, GIF, PDF, or a page to step through
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu show game.sgf --move 50
  kifu show game.sgf --moves 1-50 -o figure.svg
  kifu show game.sgf --score --lead -o count.png
  kifu show game.sgf -o game.gif
  kifu show game.sgf --per-figure 100 -o game.pdf
  kifu show game.sgf -o game.html
  kifu show problems --move 0 --crop --format png --out-dir pictures")]
pub(super) struct Args {
    /// What to write [default: text, SVG with --out-dir, or by the extension of -o]
    #[arg(long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    /// Draw every game, each in a file of its own; without this, only the first is drawn
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// Draw the position after move N
    #[arg(long = "move", value_name = "N", conflicts_with = "moves")]
    last_move: Option<u32>,
    /// Number these moves on the stones, or animate them
    #[arg(long, value_name = "FROM-TO", value_parser = values::range, conflicts_with = "score")]
    moves: Option<RangeInclusive<u32>>,
    /// Shade the territories, and mark dead stones, seki and assumed moves
    #[arg(long)]
    score: bool,
    /// Add a graph of the lead through the game; a page always has one
    #[arg(long)]
    lead: bool,
    /// Draw only the part of the board that is in use
    #[arg(long)]
    crop: bool,
    /// Draw only the part between two corners, such as A1:K10
    #[arg(long, value_name = "CORNERS", value_parser = values::region, conflicts_with = "crop")]
    region: Option<Region>,
    /// The colours [default: paper for PDF, and otherwise wood]
    #[arg(long, value_parser = named([("wood", Theme::Wood), ("paper", Theme::Paper)]))]
    theme: Option<Theme>,
    /// Leave out the letters and numbers around the board
    #[arg(long)]
    no_coordinates: bool,
    /// Leave out the players and the caption
    #[arg(long)]
    no_captions: bool,
    /// The width of a PNG or a GIF [default on 19x19: 1000 and 750]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(16..=8000))]
    width: Option<u32>,
    /// How long a GIF shows each move [default: 0.6]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    delay: Option<Duration>,
    /// The moves in each figure of a PDF [default: 50]
    #[arg(long, value_name = "N")]
    per_figure: Option<NonZeroU32>,
    #[command(flatten)]
    line: Line,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    batch: Batch,
}

impl Args {
    fn picture_options(&self) -> PictureOptions {
        type Options = PictureOptions;
        let opening_move = self.last_move.unwrap_or(if self.score { u32::MAX } else { 0 });
        let mut options =
            Options::new().coordinates(!self.no_coordinates).captions(!self.no_captions);
        options = if self.crop { options.crop() } else { options }.open_at(opening_move);
        options = self.moves.clone().into_iter().fold(options, Options::moves);
        options = self.theme.into_iter().fold(options, Options::theme);
        options = self.width.into_iter().fold(options, Options::width);
        options = self.delay.into_iter().fold(options, Options::delay);
        self.per_figure.into_iter().fold(options, Options::per_figure)
    }

    /// Each flag that was given and serves only some formats, with those formats.
    fn particular_flags(&self) -> Vec<(&'static str, &'static [Format])> {
        use Format::{Gif, Pdf, Png, Svg, Text};
        let flags: [(bool, &str, &[Format]); _] = [
            (self.lead, "--lead", &[Svg, Png, Gif, Pdf]),
            (self.theme.is_some(), "--theme", &[Svg, Png, Gif, Pdf]),
            (self.no_coordinates, "--no-coordinates", &[Svg, Png, Gif, Pdf]),
            (self.no_captions, "--no-captions", &[Text, Svg, Png, Gif, Pdf]),
            (self.width.is_some(), "--width", &[Png, Gif]),
            (self.delay.is_some(), "--delay", &[Gif]),
            (self.per_figure.is_some(), "--per-figure", &[Pdf]),
        ];
        flags
            .into_iter()
            .filter_map(|(given, flag, formats)| given.then_some((flag, formats)))
            .collect()
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<Verdict> {
    ensure!(!args.batch.json, "this command draws; `kifu replay --json` gives a position as JSON");
    ensure!(
        args.out_dir.is_some() || args.batch.paths.len() == 1,
        "without --out-dir only one game is drawn, so give one path"
    );
    let (options, particular_flags) = (args.picture_options(), args.particular_flags());
    let asked = args.format.or(args.out_dir.as_ref().map(|_| Format::Svg));
    let format = Console::new(args.batch.common.writing.clone()).format(asked, FORMATS)?;
    let is_page = format == Format::Html;
    ensure!(
        !is_page || args.moves.is_none(),
        "--moves numbers the stones of a diagram; a page steps through them"
    );
    for (flag, formats) in particular_flags {
        warn_if_idle(!formats.contains(&format), flag, "on this format");
    }
    let uncounted = (!args.score && !args.lead && !is_page).then_some("without --score");
    let plan = Plan { task: Task::Replay, format: Some(format), formats: FORMATS, uncounted };
    let mut job = Job::new(args.batch, plan)?;
    job.options = args.counting.over(job.options, uncounted)?;
    job.options.variation = args.line.variation;
    if !is_page {
        job.options.last_move = args.last_move.or(args.moves.map(|numbers| *numbers.end()));
    }
    job.settings.only_counts_notes &= !is_page;
    // `play` does the counting.
    job.counts = false;
    (job.is_index, job.games_a_chunk) = (false, 1);
    job.folder = args.out_dir.map(|path| Placement::Folder { path, one_file_a_game: true });
    if job.folder.is_none() {
        let is_binary = matches!(format, Format::Png | Format::Gif | Format::Pdf);
        ensure!(
            !(is_binary && job.console.is_terminal()),
            "a terminal cannot show this format; name a file with -o"
        );
        (job.limit, job.jobs, job.console.quiet) = (Some(NonZeroU64::MIN), 1, true);
        job.console.layout.get_or_insert(Layout::Full);
    }
    let refusals = AtomicU64::new(0);
    let (counts, has_graph) = (args.score, args.lead && format != Format::Text);
    let show =
        Show { options, region: args.region, counts, has_graph, drawn: 0, refusals: &refusals };
    match run::batch(job, show) {
        Err(error) if error.is::<Refused>() => Ok(Verdict::Failed),
        Ok(_) if refusals.into_inner() > 0 => Ok(Verdict::Failed),
        outcome => outcome,
    }
}

/// The reason has been told. As an error, this keeps an empty file from taking the place of `-o`.
#[derive(Debug, thiserror::Error)]
#[error("a game was not drawn")]
struct Refused;

#[derive(Clone)]
struct Show<'a> {
    options: PictureOptions,
    region: Option<Region>,
    counts: bool,
    has_graph: bool,
    drawn: u64,
    /// The games that were not drawn.
    refusals: &'a AtomicU64,
}

impl Show<'_> {
    fn draw(&self, game: &Judgement<'_>, format: Format, paint: Paint) -> anyhow::Result<Image> {
        let (size, mut options) = (game.info().size, self.options.clone());
        if let Some(region) = &self.region {
            let (first, second) = region.corners(size)?;
            options = options.region(first, second);
        }
        let text =
            |text: String| Image { bytes: text.into_bytes(), missing_characters: Vec::new() };
        Ok(match format {
            Format::Svg => text(game.to_svg(&options)?),
            Format::Html => text(game.to_html(&options)?),
            Format::Png => game.to_png(&options)?,
            Format::Gif => game.to_gif(&options)?,
            Format::Pdf => game.to_pdf(&options)?,
            _ => text(diagram::full(&game.figure_in_words(&options)?, paint)),
        })
    }
}

impl Command for Show<'_> {
    /// Whether the game was drawn.
    type Finding = bool;

    fn play<'j, 'r>(&mut self, job: &Job, hearing: Hearing<'j, 'r>) -> Hearing<'j, 'r> {
        let mut hearing = hearing.replay();
        if job.format == Format::Html {
            hearing = hearing.count().review_if_a_game();
            hearing.so_far.diagnostics = hearing.so_far.judge_every_variation(&mut ());
            return hearing;
        }
        hearing = if self.counts { hearing.count() } else { hearing };
        if self.has_graph { hearing.review() } else { hearing }
    }

    fn game(
        &mut self,
        game: &Judgement<'_>,
        entry: &mut Entry<'_>,
    ) -> anyhow::Result<Option<bool>> {
        let (job, title) = (entry.job, entry.id.title());
        let mut remark = |text: String| entry.remarks.extend(format!("{}\n", safe(&text)).bytes());
        let image = match self.draw(game, job.format, job.console.paint) {
            Ok(image) => image,
            Err(error) => {
                match error.downcast_ref() {
                    Some(PictureError::TooLarge(_)) => {
                        remark(format!("{title}: error[too-large]: {error}"))
                    }
                    _ if job.folder.is_some() => {
                        remark(format!("kifu: {title} is not drawn: {error}"))
                    }
                    _ => return Err(error),
                }
                return Ok(Some(false));
            }
        };
        if let Some(&character) = image.missing_characters.first() {
            remark(format!(
                "kifu: warning: {title}: no installed font has {character} (U+{:04X}), so it is drawn as a box; \
                 install a font that has it, such as Noto Sans CJK, or write SVG",
                u32::from(character)
            ));
        }
        entry.output.extend(image.bytes);
        Ok(Some(true))
    }

    fn gather(&mut self, is_drawn: bool) -> anyhow::Result<()> {
        self.drawn += u64::from(is_drawn);
        self.refusals.fetch_add(u64::from(!is_drawn), Ordering::Relaxed);
        Ok(())
    }

    fn finish(self, job: &Job, _: &mut Sink<'_>) -> anyhow::Result<()> {
        ensure!(job.folder.is_some() || self.refusals.load(Ordering::Relaxed) == 0, Refused);
        if job.folder.is_none() && self.drawn == 0 && job.selection != Selection::default() {
            tell(b"kifu: no game passes the filters\n");
            return Err(Refused.into());
        }
        Ok(())
    }
}
