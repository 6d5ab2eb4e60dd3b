//! `kifu show`: a position or a game, as a picture or a page.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::ensure;

use crate::cli::args::{Batch, Format, Layout};
use crate::cli::command::Command;
use crate::cli::console::Console;
use crate::cli::flags::{COUNTING, Takes};
use crate::cli::game_output::GameOutput;
use crate::cli::job::{Job, Plan};
use crate::cli::output::Placement;
use crate::cli::sink::Sink;
use crate::cli::{Verdict, run, tell};
use crate::collection::Selection;
use crate::judge::ask::{self, Question};
use crate::judge::{Answer, AnyAnswer};
use crate::option::Topic;
use crate::report::terminal::Paint;
use crate::report::text::diagram;
use crate::report::{Image, PictureError, PictureOptions, PictureRequest};

const FORMATS: &[Format] =
    &[Format::Text, Format::Svg, Format::Png, Format::Gif, Format::Pdf, Format::Html];

pub(super) const TAKES: Takes = Takes {
    own: &["move", "variation"],
    own_topics: &[Topic::Picture, Topic::Images],
    topics: COUNTING,
};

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
    #[command(flatten)]
    batch: Batch,
}

/// The flags that serve only some formats.
const PARTICULAR_FLAGS: [(&str, &[Format]); 7] = {
    use Format::{Gif, Pdf, Png, Svg, Text};
    [
        ("lead", &[Svg, Png, Gif, Pdf]),
        ("theme", &[Svg, Png, Gif, Pdf]),
        ("coordinates", &[Svg, Png, Gif, Pdf]),
        ("captions", &[Text, Svg, Png, Gif, Pdf]),
        ("width", &[Png, Gif]),
        ("delay", &[Gif]),
        ("per_figure", &[Pdf]),
    ]
};

pub(super) fn run(args: Args) -> anyhow::Result<Verdict> {
    ensure!(!args.batch.json, "this command draws; `kifu replay --json` gives a position as JSON");
    ensure!(
        args.out_dir.is_some() || args.batch.paths.len() == 1,
        "without --out-dir only one game is drawn, so give one path"
    );
    let request: PictureRequest = args.batch.flags.parse()?;
    let asked = args.format.or(args.out_dir.as_ref().map(|_| Format::Svg));
    let format = Console::new(args.batch.writing.clone()).format(asked, FORMATS)?;
    let is_page = format == Format::Html;
    ensure!(
        !is_page || request.picture.moves.is_none(),
        "--moves numbers the stones of a diagram; a page steps through them"
    );
    for (flag, formats) in PARTICULAR_FLAGS {
        args.batch.flags.warn_if_idle(!formats.contains(&format), flag, "on this format");
    }
    let PictureRequest { options, mut question, picture } =
        if is_page { request.for_a_page() } else { request };
    let uncounted = (!question.score && !question.lead && !is_page).then_some("without --score");
    let plan = Plan { format: Some(format), formats: FORMATS, uncounted };
    let mut job = Job::new(args.batch, plan)?;
    job.runner.options.last_move = options.last_move;
    job.runner.sources.only_counts_notes &= !is_page;
    job.is_index = false;
    job.folder = args.out_dir.map(|path| Placement::Folder { path, one_file_a_game: true });
    if job.folder.is_none() {
        let is_binary = matches!(format, Format::Png | Format::Gif | Format::Pdf);
        ensure!(
            !(is_binary && job.console.is_terminal()),
            "a terminal cannot show this format; name a file with -o"
        );
        (job.runner.limit, job.runner.jobs) = (Some(NonZeroU64::MIN), Some(1));
        job.console.quiet = true;
        job.console.layout.get_or_insert(Layout::Full);
    }
    question.lead &= format != Format::Text;
    let show = Show { options: picture, drawn: 0, refused: 0 };
    match if is_page { run::batch(job, ask::Page, show) } else { run::batch(job, question, show) } {
        Err(error) if error.is::<Refused>() => Ok(Verdict::Failed),
        outcome => outcome,
    }
}

/// The reason has been told. As an error, this keeps an empty file from taking the place of `-o`.
#[derive(Debug, thiserror::Error)]
#[error("a game was not drawn")]
struct Refused;

#[derive(Clone)]
struct Show {
    options: PictureOptions,
    drawn: u64,
    refused: u64,
}

impl Show {
    fn draw(
        &self,
        game: AnyAnswer<'_>,
        format: Format,
        paint: Paint,
    ) -> Result<Image, PictureError> {
        let options = &self.options;
        let text =
            |text: String| Image { bytes: text.into_bytes(), missing_characters: Vec::new() };
        Ok(match format {
            Format::Svg => text(game.to_svg(options)?),
            Format::Html => text(game.to_html(options)?),
            Format::Png => game.to_png(options)?,
            Format::Gif => game.to_gif(options)?,
            Format::Pdf => game.to_pdf(options)?,
            _ => text(diagram::full(&game.figure_in_words(options)?, paint)),
        })
    }
}

impl<Q: Question> Command<Q> for Show {
    /// Whether the game was drawn.
    type Finding = bool;

    fn game(&self, game: &Answer<'_, Q>, out: &mut GameOutput<'_>) -> anyhow::Result<bool> {
        let (job, title) = (out.job, out.entry.title());
        let image = match self.draw(game.any(), job.format, job.console.paint) {
            Ok(image) => image,
            Err(error) => {
                match error {
                    PictureError::TooLarge(_) => {
                        out.remark(&format!("{title}: error[too-large]: {error}"))
                    }
                    _ if job.folder.is_some() => {
                        out.remark(&format!("kifu: {title} is not drawn: {error}"))
                    }
                    _ => return Err(error.into()),
                }
                out.has_failed = true;
                return Ok(false);
            }
        };
        if let Some(&character) = image.missing_characters.first() {
            out.remark(&format!(
                "kifu: warning: {title}: no installed font has {character} (U+{:04X}), so it is drawn as a box; \
                 install a font that has it, such as Noto Sans CJK, or write SVG",
                u32::from(character)
            ));
        }
        out.bytes.extend(image.bytes);
        Ok(true)
    }

    fn gather(&mut self, is_drawn: bool) {
        self.drawn += u64::from(is_drawn);
        self.refused += u64::from(!is_drawn);
    }

    fn finish(self, job: &Job, _: &mut Sink<'_>) -> anyhow::Result<()> {
        ensure!(job.folder.is_some() || self.refused == 0, Refused);
        if job.folder.is_none() && self.drawn == 0 && job.runner.selection != Selection::default() {
            tell(b"kifu: no game passes the filters\n");
            return Err(Refused.into());
        }
        Ok(())
    }
}
