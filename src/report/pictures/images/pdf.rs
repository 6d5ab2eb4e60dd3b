//! A PDF file of A4 pages that are drawn as SVG. The lines stay sharp, and the text stays text.

use std::collections::{BTreeMap, HashMap};

use pdf_writer::types::{ActionType, AnnotationType};
use pdf_writer::{Chunk, Content, Finish, Name, Pdf, Rect, Ref, TextStr};
use svg2pdf::ConversionOptions;

use super::fonts::Typesetter;
use super::image::{Image, failed};
use crate::report::pictures::error::PictureError;

/// In points of 1/72 inch.
pub(super) const PAGE_WIDTH: f32 = 595.0;
pub(super) const PAGE_HEIGHT: f32 = 842.0;

/// A band across a page that leads to the page with this index.
pub(super) struct Link {
    pub top: f32,
    pub height: f32,
    pub page: usize,
}

pub(super) struct Document {
    pdf: Pdf,
    ids: Ref,
    page_tree: Ref,
    /// By index, for pages need not come in order.
    pages: BTreeMap<usize, Ref>,
    typesetter: Typesetter,
}

impl Document {
    pub fn new() -> Document {
        let (mut ids, typesetter) = (Ref::new(1), Typesetter::default());
        Document { pdf: Pdf::new(), page_tree: ids.bump(), ids, pages: BTreeMap::new(), typesetter }
    }

    fn convert(&self, parts: &str) -> Result<(Chunk, Ref), PictureError> {
        let tree = self.typesetter.parse(&format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{PAGE_WIDTH}" height="{PAGE_HEIGHT}">{parts}</svg>"#
        ))?;
        let options = ConversionOptions::default();
        // Some of a system's fonts cannot be embedded. Their letters can still be drawn as shapes.
        svg2pdf::to_chunk(&tree, options)
            .or_else(|_| {
                svg2pdf::to_chunk(&tree, ConversionOptions { embed_text: false, ..options })
            })
            .map_err(failed)
    }

    /// `parts` are SVG elements. The links lead to pages that have been added.
    pub fn add_page(
        &mut self,
        index: usize,
        parts: &str,
        links: &[Link],
    ) -> Result<(), PictureError> {
        let ((chunk, picture), mut new_ids) = (self.convert(parts)?, HashMap::new());
        let Document { pdf, ids, page_tree, pages, .. } = self;
        pdf.extend(&chunk.renumber(|old| *new_ids.entry(old).or_insert_with(|| ids.bump())));
        let mut link = |&Link { top, height, page }: &Link| {
            let (id, top) = (ids.bump(), PAGE_HEIGHT - top);
            let mut link = pdf.annotation(id);
            link.subtype(AnnotationType::Link).border(0.0, 0.0, 0.0, None);
            link.rect(Rect::new(0.0, top - height, PAGE_WIDTH, top));
            link.action().action_type(ActionType::GoTo).destination().page(pages[&page]).fit();
            id
        };
        let links: Vec<_> = links.iter().map(&mut link).collect();
        let (page_id, content_id, name) = (ids.bump(), ids.bump(), Name(b"Page"));
        let mut page = pdf.page(page_id);
        page.media_box(Rect::new(0.0, 0.0, PAGE_WIDTH, PAGE_HEIGHT));
        page.parent(*page_tree).contents(content_id).annotations(links);
        page.resources().x_objects().pair(name, new_ids[&picture]);
        page.finish();
        let mut content = Content::new();
        content.transform([PAGE_WIDTH, 0.0, 0.0, PAGE_HEIGHT, 0.0, 0.0]).x_object(name);
        pdf.stream(content_id, &content.finish());
        pages.insert(index, page_id);
        Ok(())
    }

    /// Each of the bookmarks, of which there is one at least, has a name and a page's index.
    pub fn finish(self, title: &str, bookmarks: &[(String, usize)]) -> Image {
        let Document { mut pdf, mut ids, page_tree, pages, typesetter } = self;
        let (outline, items): (_, Vec<_>) =
            (ids.bump(), bookmarks.iter().map(|_| ids.bump()).collect());
        for (index, (name, page)) in bookmarks.iter().enumerate() {
            let mut item = pdf.outline_item(items[index]);
            item.title(TextStr(name)).parent(outline).dest().page(pages[page]).fit();
            if index > 0 {
                item.prev(items[index - 1]);
            }
            if let Some(&next) = items.get(index + 1) {
                item.next(next);
            }
        }
        pdf.outline(outline).first(items[0]).last(items[items.len() - 1]).count(items.len() as i32);
        pdf.catalog(ids.bump()).pages(page_tree).outlines(outline);
        pdf.pages(page_tree).count(pages.len() as i32).kids(pages.into_values());
        pdf.document_info(ids.bump()).title(TextStr(title)).creator(TextStr("kifu"));
        typesetter.image(pdf.finish())
    }
}
