//! The drawing as PNG, GIF and PDF.

pub(in crate::report) mod book;
mod fonts;
mod gif;
mod image;
mod pdf;
mod series;

use resvg::tiny_skia::{Pixmap, Transform};

use self::book::{Book, Chapter};
use self::fonts::Typesetter;
pub use self::image::Image;
use self::image::failed;
use crate::judge::ask::Question;
use crate::judge::{Answer, AnyAnswer};
use crate::report::pictures::error::PictureError;
use crate::report::pictures::options::PictureOptions;
use crate::report::pictures::svg::{Drawing, Theme};

/// 256 MB of memory, and an A2 poster at 400 dots an inch.
const MOST_PIXELS: u64 = 64 << 20;
/// Pixels to a unit of the drawing, unless a width is given. A 19x19 board is then 1,000 wide.
const PNG_SCALE: f32 = 2.0;

/// Pixels for a drawing.
#[derive(Clone)]
struct Canvas {
    pixmap: Pixmap,
    scale: f32,
}

impl Canvas {
    fn new(drawing: &Drawing<'_>, width: Option<u32>, scale: f32) -> Result<Canvas, PictureError> {
        let scale = width.map_or(scale, |width| width as f32 / drawing.width as f32);
        let [width, height] = [drawing.width, drawing.height]
            .map(|side| (side as f32 * scale).round().max(1.0) as u32);
        let fits = u64::from(width) * u64::from(height) <= MOST_PIXELS;
        let pixmap = fits.then(|| Pixmap::new(width, height)).flatten().ok_or_else(|| {
            PictureError::TooLarge(format!(
                "the picture would be {width} by {height} pixels; the limit is {MOST_PIXELS} in all"
            ))
        })?;
        Ok(Canvas { pixmap, scale })
    }

    fn paint(&mut self, svg: &str, typesetter: &Typesetter) -> Result<(), PictureError> {
        let tree = typesetter.parse(svg)?;
        // The height was rounded to whole pixels, and the last row must be covered too.
        let scale_y = self.scale.max(self.pixmap.height() as f32 / tree.size().height());
        resvg::render(&tree, Transform::from_scale(self.scale, scale_y), &mut self.pixmap.as_mut());
        Ok(())
    }

    /// The pixmap's own encoder compresses for speed, which gives a file too large to send.
    fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.pixmap.width(), self.pixmap.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Default);
        encoder.set_filter(png::FilterType::NoFilter);
        // A drawing is opaque all over.
        let pixels = self.pixmap.data().as_chunks::<4>().0.iter();
        let colors: Vec<_> = pixels.flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&colors)?;
        writer.finish()?;
        Ok(file)
    }
}

impl<Q: Question> Answer<'_, Q> {
    /// The picture of [`to_svg`](Answer::to_svg), as PNG.
    pub fn to_png(&self, options: &PictureOptions) -> Result<Image, PictureError> {
        self.any().to_png(options)
    }

    /// An animation of the line, or of [`moves`](PictureOptions::moves), one frame a move. After
    /// [`Judge::score`](crate::Judge::score), it ends with the count.
    pub fn to_gif(&self, options: &PictureOptions) -> Result<Image, PictureError> {
        self.any().to_gif(options)
    }

    /// The line, or [`moves`](PictureOptions::moves), as a [`Book`] of one game. After
    /// [`Judge::score`](crate::Judge::score), the last figure is the count.
    pub fn to_pdf(&self, options: &PictureOptions) -> Result<Image, PictureError> {
        self.any().to_pdf(options)
    }
}

impl AnyAnswer<'_> {
    pub(crate) fn to_png(&self, options: &PictureOptions) -> Result<Image, PictureError> {
        let (figure, style) = (self.captioned_figure(options)?, self.style(options, Theme::Wood));
        let (drawing, typesetter) = (Drawing::new(&figure, &style), Typesetter::default());
        let mut canvas = Canvas::new(&drawing, options.width, PNG_SCALE)?;
        canvas.paint(&drawing.svg(), &typesetter)?;
        Ok(typesetter.image(canvas.to_png().map_err(failed)?))
    }

    pub(crate) fn to_gif(&self, options: &PictureOptions) -> Result<Image, PictureError> {
        gif::animate(series::frames(self, options)?, &self.style(options, Theme::Wood), options)
    }

    pub(crate) fn to_pdf(&self, options: &PictureOptions) -> Result<Image, PictureError> {
        let mut book = Book::new(options.clone());
        book.push(Chapter::of(self, options)?)?;
        book.to_pdf()
    }
}
