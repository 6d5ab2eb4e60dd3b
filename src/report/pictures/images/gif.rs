//! An animation. Each frame draws, and stores, only what differs from the frame before it.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::fonts::Typesetter;
use super::{Canvas, Image, failed};
use crate::go::{Grid, Point};
use crate::report::figure::Figure;
use crate::report::pictures::error::PictureError;
use crate::report::pictures::options::PictureOptions;
use crate::report::pictures::svg::shapes::STEP;
use crate::report::pictures::svg::{Drawing, Style, Theme};

/// Pixels to a unit of the drawing, unless a width is given. A 19x19 board is then 750 wide.
const SCALE: f32 = 1.5;
/// A stone with its shadow stays within this distance of its point.
const REACH: i32 = STEP / 2 + 3;
/// The last frame stays this much longer, before the animation begins again.
const REST: Duration = Duration::from_secs(4);
/// The index of a pixel that a frame leaves as it is.
const UNCHANGED: u8 = 255;

/// The theme's colours, and the blends of them that edges and shading make.
struct Palette {
    colors: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8>,
}

impl Palette {
    fn new(theme: Theme) -> Palette {
        let mut colors = theme.colors();
        let pure = colors.clone();
        for (index, from) in pure.iter().enumerate() {
            for to in &pure[..index] {
                // Far colours get more steps between them, and black to white the most: 28.
                let is_grey = |&[red, _, blue]: &[u8; 3]| red.abs_diff(blue) < 8;
                let gap = if is_grey(from) && is_grey(to) { 14 } else { 24 };
                let steps = distance(*from, *to).isqrt() / gap;
                let blend = |step: u32| {
                    [0, 1, 2].map(|channel| {
                        let (from, to) = (u32::from(from[channel]), u32::from(to[channel]));
                        ((from * step + to * (steps - step)) / steps) as u8
                    })
                };
                colors.extend((1..steps).map(blend));
            }
        }
        colors.truncate(UNCHANGED.into());
        Palette { colors, nearest: HashMap::new() }
    }

    fn index(&mut self, color: [u8; 3]) -> u8 {
        *self.nearest.entry(color).or_insert_with(|| {
            let indexed = (0..UNCHANGED).zip(&self.colors);
            indexed.min_by_key(|&(_, &other)| distance(color, other)).map_or(0, |(index, _)| index)
        })
    }

    /// All 256 entries, so that `UNCHANGED` is one of them.
    fn table(&self) -> Vec<u8> {
        let mut table = self.colors.concat();
        table.resize(3 * 256, 0);
        table
    }
}

fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// The points at which two figures differ, or `None` if all must be drawn anew.
fn changed_points(before: &Figure, after: &Figure) -> Option<Vec<Point>> {
    let is_alike = before.marks == after.marks
        && before.territory == after.territory
        && before.statuses == after.statuses;
    let changed = after.view.points().filter(|&point| before.stones[point] != after.stones[point]);
    is_alike.then(|| changed.chain(before.last_move).chain(after.last_move).collect())
}

/// Columns and rows of pixels.
type Patch = (Range<usize>, Range<usize>);

/// What a viewer of the animation sees so far.
struct Screen {
    background: Canvas,
    shown: Vec<[u8; 4]>,
    palette: Palette,
}

impl Screen {
    fn size(&self) -> (usize, usize) {
        (self.background.pixmap.width() as usize, self.background.pixmap.height() as usize)
    }

    /// The parts to draw for a frame, and the pixels that they may change.
    fn plan(
        &self,
        drawing: &Drawing<'_>,
        figure: &Figure,
        changed: Option<Vec<Point>>,
    ) -> (String, Vec<Patch>) {
        let (width, height) = self.size();
        // A long label or an arrow reaches points far from its own.
        let Some(changed) = changed.filter(|_| figure.marks.is_empty()) else {
            return (drawing.pieces(|_| true) + &drawing.footer(), vec![(0..width, 0..height)]);
        };
        let pixel =
            |units: i32, most: usize| ((units as f32 * self.background.scale) as usize).min(most);
        let around = |index: u8, start: i32, most| {
            let middle = i32::from(index) * STEP - start;
            pixel(middle - REACH, most)..pixel(middle + REACH, most)
        };
        let mut patches: Vec<_> = (changed.iter())
            .map(|point| {
                (around(point.x, drawing.left, width), around(point.y, drawing.top, height))
            })
            .collect();
        patches.push((0..width, pixel(drawing.board_bottom - drawing.top, height)..height));
        let size = figure.size();
        let mut near = Grid::marking(size, &changed);
        for &point in &changed {
            size.neighbors(point).chain(size.diagonals(point)).for_each(|other| near[other] = true);
        }
        (drawing.pieces(|point| near[point]) + &drawing.footer(), patches)
    }

    /// The smallest frame that brings these patches of the screen up to date.
    fn update(&mut self, canvas: &Canvas, patches: &[Patch]) -> Frame<'static> {
        let (width, pixels) = (self.size().0, canvas.pixmap.data().as_chunks::<4>().0);
        let mut changes = Vec::new();
        for (columns, rows) in patches {
            for y in rows.clone() {
                let run = y * width + columns.start..y * width + columns.end;
                if pixels[run.clone()] == self.shown[run.clone()] {
                    continue;
                }
                let mut previous = None;
                for at in run {
                    let pixel @ [red, green, blue, _] = pixels[at];
                    if pixel != std::mem::replace(&mut self.shown[at], pixel) {
                        let index = match previous {
                            Some((same, index)) if same == pixel => index,
                            _ => self.palette.index([red, green, blue]),
                        };
                        previous = Some((pixel, index));
                        changes.push(((at - y * width) as u16, y as u16, index));
                    }
                }
            }
        }
        let span = |of: fn(&(u16, u16, u8)) -> u16| {
            let first = changes.iter().map(of).min().unwrap_or(0);
            (first, changes.iter().map(of).max().unwrap_or(0) - first + 1)
        };
        let ((left, width), (top, height)) = (span(|change| change.0), span(|change| change.1));
        let mut buffer = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        for (x, y, index) in changes {
            buffer[usize::from(y - top) * usize::from(width) + usize::from(x - left)] = index;
        }
        Frame {
            left,
            top,
            width,
            height,
            buffer: buffer.into(),
            transparent: Some(UNCHANGED),
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        }
    }
}

/// The figures must all have one view, and captions of one height.
pub(super) fn animate(
    figures: impl Iterator<Item = Figure>,
    style: &Style,
    options: &PictureOptions,
) -> Result<Image, PictureError> {
    let (mut figures, typesetter) = (figures.peekable(), Typesetter::default());
    let first = Drawing::new(figures.peek().ok_or_else(|| failed("there is no frame"))?, style);
    let mut background = Canvas::new(&first, options.width, SCALE)?;
    let side = |pixels| {
        u16::try_from(pixels).map_err(|_| {
            PictureError::TooLarge(format!("a GIF cannot have a side of {pixels} pixels"))
        })
    };
    let (width, height) = (side(background.pixmap.width())?, side(background.pixmap.height())?);
    background.paint(&first.document(&first.background()), &typesetter)?;
    let palette = Palette::new(style.theme);
    let mut encoder = Encoder::new(Vec::new(), width, height, &palette.table()).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    let shown = vec![[0; 4]; usize::from(width) * usize::from(height)];
    let (mut canvas, mut before) = (background.clone(), None);
    let mut screen = Screen { background, shown, palette };
    while let Some(figure) = figures.next() {
        let drawing = Drawing::new(&figure, style);
        let changed = before.as_ref().and_then(|before| changed_points(before, &figure));
        let (parts, patches) = screen.plan(&drawing, &figure, changed);
        canvas.pixmap.data_mut().copy_from_slice(screen.background.pixmap.data());
        canvas.paint(&drawing.document(&parts), &typesetter)?;
        let stay = options.delay.saturating_add(figures.peek().map_or(REST, |_| Duration::ZERO));
        // Browsers take less than two hundredths of a second for ten.
        let delay = (stay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        encoder
            .write_frame(&Frame { delay, ..screen.update(&canvas, &patches) })
            .map_err(failed)?;
        before = Some(figure);
    }
    Ok(typesetter.image(encoder.into_inner().map_err(failed)?))
}
