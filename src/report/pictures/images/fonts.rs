//! Text is set in a font that is built in. The system's fonts are looked at only for what that
//! one lacks, such as Chinese, Japanese and Korean names.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use resvg::usvg::fontdb::{Database, FaceInfo, Source, Style, Weight};
use resvg::usvg::{FontResolver, Options, Tree};

use super::{Image, failed};
use crate::report::pictures::error::PictureError;

static BUILT_IN: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(dejavu::sans_condensed::regular())));
    Arc::new(fonts)
});

/// The built-in font, then the system's, with those first that look most like it.
static ALL: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut system = Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().cloned().collect();
    faces.sort_by_cached_key(unlikeness);
    let mut fonts = Database::clone(&BUILT_IN);
    for face in faces {
        fonts.push_face_info(face);
    }
    Arc::new(fonts)
});

fn unlikeness(face: &FaceInfo) -> (bool, u16, bool, bool, String) {
    let name = &face.post_script_name;
    (
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        face.monospaced || name.contains("Mono"),
        !(name.contains("Sans") || name.contains("Gothic")),
        name.clone(),
    )
}

/// Reads drawings, and remembers the characters that no font has.
#[derive(Default)]
pub(super) struct Typesetter {
    missing: Mutex<BTreeSet<char>>,
}

impl Typesetter {
    pub fn parse(&self, svg: &str) -> Result<Tree, PictureError> {
        let first_that_has = FontResolver::default_fallback_selector();
        let font_resolver = FontResolver {
            select_font: Box::new(|_, fonts| fonts.faces().next().map(|face| face.id)),
            select_fallback: Box::new(move |character, tried, fonts| {
                *fonts = ALL.clone();
                let font = first_that_has(character, tried, fonts);
                if font.is_none() {
                    self.missing.lock().unwrap_or_else(PoisonError::into_inner).insert(character);
                }
                font
            }),
        };
        let options = Options { fontdb: BUILT_IN.clone(), font_resolver, ..Options::default() };
        Tree::from_str(svg, &options).map_err(failed)
    }

    pub fn image(self, bytes: Vec<u8>) -> Image {
        let missing = self.missing.into_inner().unwrap_or_else(PoisonError::into_inner);
        Image { bytes, missing_characters: missing.into_iter().collect() }
    }
}
