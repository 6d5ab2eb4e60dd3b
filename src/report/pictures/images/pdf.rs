//! Figures laid out on A4 pages. The lines stay sharp, and the text can be searched.

use std::collections::HashMap;

use pdf_writer::{Chunk, Content, Finish, Name, Pdf, Rect, Ref, TextStr};
use svg2pdf::ConversionOptions;

use super::fonts::Typesetter;
use super::{Image, failed};
use crate::report::figure::Figure;
use crate::report::figure::title::Title;
use crate::report::pictures::error::PictureError;
use crate::report::pictures::svg::text::{escape, shortened};
use crate::report::pictures::svg::{Drawing, Style};

/// All lengths are in points of 1/72 inch.
const PAGE_WIDTH: f32 = 595.0;
const PAGE_HEIGHT: f32 = 842.0;
const MARGIN: f32 = 36.0;
const GAP: f32 = 10.0;
/// The figures lie between the heading and the page number.
const TOP: f32 = 74.0;
const ROOM: (f32, f32) = (PAGE_WIDTH - 2.0 * MARGIN, PAGE_HEIGHT - TOP - MARGIN);
/// A full 19x19 figure with two lines of footnotes is this high, so that a page takes two.
const USUAL_HEIGHT: f32 = 570.0;

/// A figure with its size on the page.
struct Plate {
    svg: String,
    scale: f32,
    width: f32,
    height: f32,
}

impl Plate {
    fn new(drawing: &Drawing<'_>, is_alone: bool) -> Plate {
        let (width, height) = (drawing.width as f32, drawing.height as f32);
        let half_page = (ROOM.1 - GAP) / 2.0;
        // A few more footnotes shrink a figure a little; many more give it a page of its own.
        let is_usual = height < 1.15 * USUAL_HEIGHT;
        let wanted = match (is_alone, is_usual) {
            (true, _) => 1.25,
            (false, true) => half_page / height.max(USUAL_HEIGHT),
            (false, false) => 1.0,
        };
        let scale = wanted.min(ROOM.0 / width).min(ROOM.1 / height);
        Plate { svg: drawing.svg(), scale, width: width * scale, height: height * scale }
    }
}

/// Puts items in groups that are no longer than `room`, with gaps between the items.
fn pack<T>(items: Vec<T>, room: f32, length: impl Fn(&T) -> f32) -> Vec<Vec<T>> {
    let (mut groups, mut used): (Vec<Vec<T>>, f32) = (Vec::new(), 0.0);
    for item in items {
        used += GAP + length(&item);
        match groups.last_mut() {
            // Half a point is allowed for rounding.
            Some(group) if used <= room + 0.5 => group.push(item),
            _ => {
                used = length(&item);
                groups.push(vec![item]);
            }
        }
    }
    groups
}

fn row_height(row: &[Plate]) -> f32 {
    row.iter().map(|plate| plate.height).fold(0.0, f32::max)
}

fn page_svg(rows: &[Vec<Plate>], heading: &[String; 2], number: &str) -> String {
    let line = |y: f32, size: usize, text: &str| {
        // A character is a little over half as wide as the font is high.
        let text = escape(&shortened(text, ROOM.0 as usize * 2 / (size + 1)));
        let x = PAGE_WIDTH / 2.0;
        format!(r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="middle">{text}</text>"#)
    };
    let mut parts = line(MARGIN + 10.0, 15, &heading[0])
        + &line(MARGIN + 27.0, 10, &heading[1])
        + &line(PAGE_HEIGHT - MARGIN + 12.0, 9, number);
    let mut y = TOP;
    for row in rows {
        let width = row.iter().map(|plate| plate.width + GAP).sum::<f32>() - GAP;
        let mut x = (PAGE_WIDTH - width) / 2.0;
        for Plate { svg, scale, width, .. } in row {
            parts += &format!(r#"<g transform="translate({x} {y}) scale({scale})">{svg}</g>"#);
            x += width + GAP;
        }
        y += row_height(row) + GAP;
    }
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{PAGE_WIDTH}" height="{PAGE_HEIGHT}">{parts}</svg>"#
    )
}

fn convert(svg: &str, typesetter: &Typesetter) -> Result<(Chunk, Ref), PictureError> {
    let (tree, options) = (typesetter.parse(svg)?, ConversionOptions::default());
    // Some of a system's fonts cannot be embedded. Their letters can still be drawn as shapes.
    svg2pdf::to_chunk(&tree, options)
        .or_else(|_| svg2pdf::to_chunk(&tree, ConversionOptions { embed_text: false, ..options }))
        .map_err(failed)
}

/// `heading` is a large and a small line for the top of every page.
pub(super) fn lay_out(
    figures: &[Figure],
    style: &Style,
    heading: &[String; 2],
) -> Result<Image, PictureError> {
    let untitled = Style { title: Title::default(), ..style.clone() };
    let plate = |figure| Plate::new(&Drawing::new(figure, &untitled), figures.len() == 1);
    let rows = pack(figures.iter().map(plate).collect(), ROOM.0, |plate| plate.width);
    let pages = pack(rows, ROOM.1, |row| row_height(row));

    let (mut pdf, mut ids, typesetter) = (Pdf::new(), Ref::new(1), Typesetter::default());
    let (catalog, page_tree, mut page_ids) = (ids.bump(), ids.bump(), Vec::new());
    for (rows, number) in pages.iter().zip(1..) {
        let svg = page_svg(rows, heading, &format!("{number} / {}", pages.len()));
        let ((chunk, picture), mut new_ids) = (convert(&svg, &typesetter)?, HashMap::new());
        pdf.extend(&chunk.renumber(|old| *new_ids.entry(old).or_insert_with(|| ids.bump())));
        let (page_id, content_id, name) = (ids.bump(), ids.bump(), Name(b"Figures"));
        let mut page = pdf.page(page_id);
        page.media_box(Rect::new(0.0, 0.0, PAGE_WIDTH, PAGE_HEIGHT));
        page.parent(page_tree).contents(content_id);
        page.resources().x_objects().pair(name, new_ids[&picture]);
        page.finish();
        let mut content = Content::new();
        content.transform([PAGE_WIDTH, 0.0, 0.0, PAGE_HEIGHT, 0.0, 0.0]).x_object(name);
        pdf.stream(content_id, &content.finish());
        page_ids.push(page_id);
    }
    pdf.catalog(catalog).pages(page_tree);
    pdf.pages(page_tree).count(page_ids.len() as i32).kids(page_ids);
    pdf.document_info(ids.bump()).title(TextStr(&style.title.text())).creator(TextStr("kifu"));
    Ok(typesetter.image(pdf.finish()))
}
