//! Games or problems as a book.

// Each uses only those above it.
mod events;
mod plate;

mod cutting;
mod paragraph;

mod chapter;
mod layout;

pub(crate) use self::chapter::Chapter;
use self::layout::Layout;
use self::plate::{Extent, Passage};
use super::fonts::Metrics;
use super::image::Image;
use crate::judge::Answer;
use crate::judge::ask::Question;
use crate::report::pictures::error::PictureError;
use crate::report::pictures::options::PictureOptions;

/// Games to print on A4 pages, with their comments and variations, and a table of contents if
/// there are several. Under [`problems`](PictureOptions::problems) it is a sheet of problems,
/// with the answers at the back.
///
/// ```
/// use kifu::{Book, Judge, PictureOptions};
///
/// let mut book = Book::new(PictureOptions::new());
/// for text in ["(;SZ[9];B[ee]C[The centre.])", "(;SZ[9];B[cc](;W[gg])(;W[ee]))"] {
///     book.add(&Judge::default().replay(&kifu::read(text)?))?;
/// }
/// assert!(book.to_pdf()?.bytes.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    options: PictureOptions,
    chapters: Vec<Chapter>,
    extent: Extent,
}

impl Book {
    /// A book with no game yet.
    pub fn new(options: PictureOptions) -> Book {
        Book { options, chapters: Vec::new(), extent: Extent::default() }
    }

    /// Adds a game after those that are there.
    ///
    /// # Errors
    /// If the book would pass 5,000 figures, a million stones and marks or 5 MB of text, or the
    /// region is not on this game's board. The book is then as it was.
    pub fn add<Q: Question>(&mut self, game: &Answer<'_, Q>) -> Result<(), PictureError> {
        self.push(Chapter::of(&game.any(), &self.options)?)
    }

    pub(crate) fn push(&mut self, chapter: Chapter) -> Result<(), PictureError> {
        self.extent.grow(chapter.extent)?;
        self.chapters.push(chapter);
        Ok(())
    }

    /// The book as a file. Its text can be searched and copied.
    ///
    /// # Errors
    /// If the book has no game.
    pub fn to_pdf(&self) -> Result<Image, PictureError> {
        let metrics = Metrics::of(self.chapters.iter().flat_map(|chapter| {
            let plates = chapter.plates.iter();
            let passages = plates.flat_map(|plate| plate.passages.iter().chain([&plate.title]));
            let texts = passages.map(|passage| &passage.text).chain(&chapter.heading);
            texts.flat_map(|text| text.chars())
        }));
        let has_contents = self.chapters.len() > 1 && !self.options.problems;
        let mut layout = Layout::new(&metrics, if has_contents { self.chapters.len() } else { 0 });
        let (title, parts) = match &self.chapters[..] {
            [] => return Err(PictureError::Encoding("the book has no game".to_owned())),
            _ if self.options.problems => {
                ("Problems".to_owned(), self.lay_out_problems(&mut layout)?)
            }
            [only] => (only.name.clone(), self.lay_out_games(&mut layout)?),
            all => (format!("{} games of Go", all.len()), self.lay_out_games(&mut layout)?),
        };
        if has_contents {
            layout.contents(&parts)?;
        }
        Ok(layout.document.finish(&title, &parts))
    }

    /// Returns the name of each game, and the index of its first page.
    fn lay_out_games<'a>(
        &'a self,
        layout: &mut Layout<'a>,
    ) -> Result<Vec<(String, usize)>, PictureError> {
        let (mut parts, untitled) = (Vec::new(), Passage::default());
        for (chapter, number) in self.chapters.iter().zip(1..) {
            let name = match self.chapters.len() {
                1 => chapter.name.clone(),
                _ => format!("{number}. {}", chapter.name),
            };
            match self.options.captions {
                true => layout.begin(&name, chapter.heading.each_ref().map(String::as_str)),
                false => layout.begin("", ["", ""]),
            }
            parts.push((name, layout.index));
            for plate in &chapter.plates {
                let title = if self.options.captions { &plate.title } else { &untitled };
                layout.add(plate, title, &plate.passages, &chapter.style)?;
            }
            layout.end()?;
        }
        Ok(parts)
    }

    fn lay_out_problems<'a>(
        &'a self,
        layout: &mut Layout<'a>,
    ) -> Result<Vec<(String, usize)>, PictureError> {
        let mut parts = vec![("Problems".to_owned(), layout.index)];
        layout.begin("Problems", ["Problems", ""]);
        let mut numbers = 1..;
        for run in self.chapters.chunk_by(|a, b| preface(a).is_some() && preface(a) == preface(b)) {
            // A preface that several problems share is printed once, above them.
            let shared = usize::from(run.len() > 1);
            if shared > 0 {
                layout.add_text(&run[0].plates[0].passages[..shared])?;
            }
            for (Chapter { plates, style, .. }, number) in run.iter().zip(&mut numbers) {
                let title = Passage::new(format!("Problem {number}."), &plates[0].title.text);
                layout.add(&plates[0], &title, &plates[0].passages[shared..], style)?;
            }
        }
        layout.end()?;
        if self.chapters.iter().all(|chapter| chapter.plates.len() == 1) {
            return Ok(parts);
        }
        parts.push(("Answers".to_owned(), layout.index));
        layout.begin("Answers", ["Answers", ""]);
        for (Chapter { plates, style, .. }, number) in self.chapters.iter().zip(1..) {
            for plate in &plates[1..] {
                let name = match plates.len() {
                    2 => format!("Answer {number}."),
                    _ => format!("Answer {number}, {}", plate.title.bold.to_lowercase()),
                };
                layout.add(
                    plate,
                    &Passage::new(name, &plate.title.text),
                    &plate.passages,
                    style,
                )?;
            }
        }
        layout.end()?;
        Ok(parts)
    }
}

fn preface(problem: &Chapter) -> Option<&str> {
    let first = problem.plates[0].passages.first();
    first.filter(|_| problem.has_preface).map(|passage| passage.text.as_str())
}
