//! Figures and their words, placed on pages. All lengths are in points of 1/72 inch.

use super::paragraph::{Line, Paragraph};
use super::plate::{Passage, Plate, Role};
use crate::report::pictures::error::PictureError;
use crate::report::pictures::images::fonts::Metrics;
use crate::report::pictures::images::pdf::{Document, Link, PAGE_HEIGHT, PAGE_WIDTH};
use crate::report::pictures::svg::{Drawing, Style};

const MARGIN: f32 = 40.0;
const WIDTH: f32 = PAGE_WIDTH - 2.0 * MARGIN;
const BOTTOM: f32 = PAGE_HEIGHT - 44.0;
const GAP: f32 = 10.0;
const THIRD: f32 = (WIDTH - 2.0 * GAP) / 3.0;
const HALF: f32 = (WIDTH - GAP) / 2.0;

const HEADING_SIZE: f32 = 15.0;
const TEXT_SIZE: f32 = 9.5;
const LINE_HEIGHT: f32 = 13.0;
const BETWEEN_PASSAGES: f32 = 4.0;
/// A small diagram with more text than this has it at its side, not beneath it.
const MOST_LINES_BENEATH: usize = 6;
const CONTENTS_LINE_HEIGHT: f32 = 17.0;
const CONTENTS_LINES: usize = 42;

/// A figure at its size.
#[derive(Default)]
struct Picture {
    svg: String,
    width: f32,
    height: f32,
}

impl Picture {
    fn of(plate: &Plate, style: &Style) -> Picture {
        let small;
        let style = if matches!(plate.role, Role::Variation | Role::Problem) {
            small = Style {
                theme: style.theme,
                hides_coordinates: style.hides_coordinates,
                ..Style::default()
            };
            &small
        } else {
            style
        };
        let drawing = Drawing::new(&plate.figure, style);
        let (width, height) = (drawing.width as f32, drawing.height as f32);
        // A 19x19 board is 500 units wide. A page takes two figures, or six problems.
        let (scale, most_width, most_height) = match plate.role {
            Role::Whole if plate.passages.is_empty() => (1.25, WIDTH, 640.0),
            Role::Whole => (0.9, WIDTH, 640.0),
            Role::Bare => (0.62, WIDTH, 640.0),
            Role::Commented => (0.52, WIDTH, 640.0),
            Role::Variation => (0.44, WIDTH, 640.0),
            Role::Problem if width * 0.48 <= THIRD => (0.66, THIRD, 185.0),
            Role::Problem => (0.6, HALF, 185.0),
        };
        let scale = (most_width / width).min(most_height / height).min(scale);
        let svg = format!(r#"<g transform="scale({scale})">{}</g>"#, drawing.svg());
        Picture { svg, width: width * scale, height: height * scale }
    }
}

/// A figure between its title and a few lines of text, to stand in a row with others.
struct Cell<'a> {
    picture: Picture,
    width: f32,
    title: Vec<Line<'a>>,
    text: Vec<Line<'a>>,
    role: Role,
    passages: &'a [Passage],
}

/// Fills page after page, and hands each to the document as soon as it is full.
pub(super) struct Layout<'a> {
    pub document: Document,
    metrics: &'a Metrics,
    /// What stands at the foot of each page, beside its number.
    footer: String,
    page: String,
    links: Vec<Link>,
    /// The index of this page in the document.
    pub index: usize,
    y: f32,
    row: Vec<Cell<'a>>,
}

impl<'a> Layout<'a> {
    /// Leaves room at the start for a table of contents with this many entries.
    pub fn new(metrics: &'a Metrics, entries: usize) -> Layout<'a> {
        Layout {
            document: Document::new(),
            metrics,
            footer: String::new(),
            page: String::new(),
            links: Vec::new(),
            index: entries.div_ceil(CONTENTS_LINES),
            y: MARGIN,
            row: Vec::new(),
        }
    }

    /// Begins a part of the book. The page before it must have been ended.
    pub fn begin(&mut self, footer: &str, [large, small]: [&str; 2]) {
        footer.clone_into(&mut self.footer);
        for (text, size) in [(large, HEADING_SIZE), (small, TEXT_SIZE)] {
            let mut paragraph = Paragraph::new("", text, size, self.metrics);
            while let Some(line) = paragraph.next_line(WIDTH).filter(|_| !text.is_empty()) {
                self.page += &line.svg((PAGE_WIDTH - line.width()) / 2.0, self.y + size);
                self.y += 1.4 * size;
            }
        }
        if self.y > MARGIN {
            let y = self.y + 3.0;
            self.page +=
                &format!(r#"<path d="M{MARGIN} {y}h{WIDTH}" stroke="black" stroke-width=".5"/>"#);
            self.y += GAP + 3.0;
        }
    }

    /// Ends a part of the book, and its last page.
    pub fn end(&mut self) -> Result<(), PictureError> {
        self.place_row()?;
        self.turn_page()
    }

    fn turn_page(&mut self) -> Result<(), PictureError> {
        let small =
            |text: &str| Paragraph::new("", text, 8.0, self.metrics).shortened(WIDTH - 40.0);
        let (number, baseline) = (small(&(self.index + 1).to_string()), BOTTOM + 18.0);
        self.page += &small(&self.footer).svg(MARGIN, baseline);
        self.page += &number.svg(MARGIN + WIDTH - number.width(), baseline);
        let (page, links) = (std::mem::take(&mut self.page), std::mem::take(&mut self.links));
        self.document.add_page(self.index, &page, &links)?;
        (self.index, self.y) = (self.index + 1, MARGIN);
        Ok(())
    }

    fn make_room(&mut self, height: f32) -> Result<(), PictureError> {
        if self.y + height > BOTTOM && self.y > MARGIN { self.turn_page() } else { Ok(()) }
    }

    fn write(&mut self, line: &Line<'_>, x: f32, top: f32) {
        self.page += &line.svg(x, top + TEXT_SIZE);
    }

    fn draw(&mut self, picture: &Picture, x: f32, top: f32) {
        self.page += &format!(r#"<g transform="translate({x} {top})">{}</g>"#, picture.svg);
    }

    fn lines(&self, passage: &'a Passage, width: f32) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let paragraphs = Paragraph::all(passage, TEXT_SIZE, self.metrics);
        paragraphs.flat_map(move |mut text| std::iter::from_fn(move || text.next_line(width)))
    }

    fn title(&self, title: &Passage, width: f32) -> Vec<Line<'a>> {
        let lines = |bold: &str, text: &str| {
            let mut paragraph = Paragraph::new(bold, text, TEXT_SIZE, self.metrics);
            std::iter::from_fn(move || paragraph.next_line(width)).filter(|line| line.width() > 0.0)
        };
        match lines(&title.bold, &title.text).count() {
            1 => lines(&title.bold, &title.text).collect(),
            _ => lines(&title.bold, "").chain(lines("", &title.text)).collect(),
        }
    }

    /// Text across the page.
    pub fn add_text(&mut self, passages: &'a [Passage]) -> Result<(), PictureError> {
        self.place_row()?;
        self.place_with_text_around(&Picture::default(), &[], passages)
    }

    /// A plate's figure, under this title and with these of its passages.
    pub fn add(
        &mut self,
        plate: &Plate,
        title: &Passage,
        passages: &'a [Passage],
        style: &Style,
    ) -> Result<(), PictureError> {
        let picture = Picture::of(plate, style);
        let is_centered = plate.role.is_centered();
        let columns = [THIRD, HALF].into_iter().filter(|&width| width + 0.5 >= picture.width);
        let column = columns.take(usize::from(!is_centered)).next();
        let width = column.unwrap_or(picture.width.max(THIRD));
        let text = passages.iter().flat_map(|passage| self.lines(passage, width));
        let text: Vec<_> = text.take(MOST_LINES_BENEATH + 1).collect();
        if plate.role == Role::Commented || text.len() > MOST_LINES_BENEATH {
            self.place_row()?;
            return self.place_with_text_around(&picture, &self.title(title, WIDTH), passages);
        }
        if self.row.iter().map(|cell| cell.width + GAP).sum::<f32>() + width > WIDTH + 0.5 {
            self.place_row()?;
        }
        let (title, role) = (self.title(title, width), plate.role);
        self.row.push(Cell { picture, width, title, text, role, passages });
        Ok(())
    }

    fn place_row(&mut self) -> Result<(), PictureError> {
        let row = std::mem::take(&mut self.row);
        let Some(first) = row.first() else { return Ok(()) };
        if let [Cell { picture, title, passages, role: Role::Variation, .. }] = &row[..] {
            return self.place_with_text_around(picture, title, passages);
        }
        let high = |lines: &[Line<'_>]| lines.len() as f32 * LINE_HEIGHT;
        let above = row.iter().map(|cell| high(&cell.title)).fold(0.0, f32::max);
        let rest =
            row.iter().map(|cell| cell.picture.height + high(&cell.text)).fold(0.0, f32::max);
        self.make_room(above + rest)?;
        let spare = WIDTH + GAP - row.iter().map(|cell| cell.width + GAP).sum::<f32>();
        let mut x = MARGIN + if first.role.is_centered() { spare / 2.0 } else { 0.0 };
        for Cell { picture, width, title, text, role, .. } in &row {
            let indent = if role.is_centered() { (width - picture.width) / 2.0 } else { 0.0 };
            self.draw(picture, x + indent, self.y + above);
            for (lines, top) in [(title, self.y), (text, self.y + above + picture.height)] {
                for (index, line) in lines.iter().enumerate() {
                    self.write(line, x, top + index as f32 * LINE_HEIGHT);
                }
            }
            x += width + GAP;
        }
        self.y += above + rest + GAP;
        Ok(())
    }

    /// The text begins at the figure's side, and goes on beneath it and over the next pages.
    fn place_with_text_around(
        &mut self,
        picture: &Picture,
        title: &[Line<'_>],
        passages: &'a [Passage],
    ) -> Result<(), PictureError> {
        self.make_room(title.len() as f32 * LINE_HEIGHT + picture.height)?;
        for line in title {
            self.write(line, MARGIN, self.y);
            self.y += LINE_HEIGHT;
        }
        self.draw(picture, MARGIN, self.y);
        let (page, bottom, beside) = (self.index, self.y + picture.height, picture.width + GAP);
        self.y = if WIDTH - beside < THIRD { bottom } else { self.y } + BETWEEN_PASSAGES;
        for passage in passages {
            for mut paragraph in Paragraph::all(passage, TEXT_SIZE, self.metrics) {
                while !paragraph.is_empty() {
                    self.make_room(LINE_HEIGHT)?;
                    let indent = if self.index == page && self.y < bottom { beside } else { 0.0 };
                    if let Some(line) = paragraph.next_line(WIDTH - indent) {
                        self.write(&line, MARGIN + indent, self.y);
                    }
                    self.y += LINE_HEIGHT;
                }
            }
            self.y += BETWEEN_PASSAGES;
        }
        self.y = if self.index == page { self.y.max(bottom) } else { self.y } + GAP;
        Ok(())
    }

    /// Fills the pages that were left at the start. Each entry has a name and a page's index.
    pub fn contents(&mut self, entries: &[(String, usize)]) -> Result<(), PictureError> {
        self.index = 0;
        for entries in entries.chunks(CONTENTS_LINES) {
            self.begin("", ["Contents", ""]);
            for (name, page) in entries {
                let line = |text: &str| Paragraph::new("", text, TEXT_SIZE, self.metrics);
                let name = line(name).shortened(WIDTH - 40.0);
                let number = line(&(page + 1).to_string()).shortened(WIDTH);
                let (from, to) = (MARGIN + name.width() + 4.0, MARGIN + WIDTH - number.width());
                self.write(&name, MARGIN, self.y);
                self.write(&number, to, self.y);
                self.page += &format!(
                    r#"<path d="M{} {}H{from}" stroke="black" stroke-width=".6" stroke-dasharray=".6 3"/>"#,
                    to - 4.0,
                    self.y + TEXT_SIZE
                );
                self.links.push(Link { top: self.y, height: LINE_HEIGHT, page: *page });
                self.y += CONTENTS_LINE_HEIGHT;
            }
            self.turn_page()?;
        }
        Ok(())
    }
}
