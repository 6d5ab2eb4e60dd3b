//! Text is set in a font that is built in. The system's fonts are looked at only for what that
//! one lacks, such as Chinese, Japanese and Korean names.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use resvg::usvg::fontdb::{Database, FaceInfo, Source, Style, Weight};
use resvg::usvg::{FontFamily, FontResolver, Options, Tree};
use ttf_parser::Face;

use super::image::{Image, failed};
use crate::report::pictures::error::PictureError;

static BUILT_IN: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    for face in [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()] {
        fonts.load_font_source(Source::Binary(Arc::new(face)));
    }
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

/// The `font-family` that asks a [`Typesetter`] for the face at this index of `ALL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FaceName(usize);

impl FaceName {
    fn index_in(family: &str) -> Option<usize> {
        family.strip_prefix("face")?.parse().ok()
    }
}

impl std::fmt::Display for FaceName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "face{}", self.0)
    }
}

/// A character, and whether it is bold. Only those that kifu itself writes can be.
pub(super) type Letter = (char, bool);

/// Which face sets each character of a text, and how wide it is there.
#[derive(Default)]
pub(super) struct Metrics(HashMap<Letter, (FaceName, f32)>);

impl Metrics {
    /// For these characters, and those that kifu itself writes.
    pub fn of(text: impl Iterator<Item = char> + Clone) -> Metrics {
        let own = || (' '..='~').chain(['…', '–']);
        let mut wanted: BTreeSet<_> = own().map(|letter| (letter, false)).collect();
        wanted.extend(text.clone().filter(|it| !it.is_control()).map(|letter| (letter, false)));
        let (mut metrics, mut built_in) = (Metrics::default(), BUILT_IN.faces().enumerate());
        metrics.measure(&BUILT_IN, built_in.next().into_iter(), &mut wanted);
        metrics.measure(&BUILT_IN, built_in, &mut own().map(|letter| (letter, true)).collect());
        if !wanted.is_empty() {
            let (region, mut faces) = (region(text), ALL.faces().enumerate().collect::<Vec<_>>());
            faces.sort_by_key(|(_, face)| !face.post_script_name.contains(region));
            metrics.measure(&ALL, faces.into_iter(), &mut wanted);
        }
        metrics
    }

    /// Takes from `wanted` each character that one of the faces has.
    fn measure<'a>(
        &mut self,
        fonts: &Database,
        faces: impl Iterator<Item = (usize, &'a FaceInfo)>,
        wanted: &mut BTreeSet<Letter>,
    ) {
        for (index, info) in faces {
            if wanted.is_empty() {
                return;
            }
            fonts.with_face_data(info.id, |data, place| {
                let Ok(face) = Face::parse(data, place) else { return };
                wanted.retain(|&letter| {
                    let units =
                        face.glyph_index(letter.0).and_then(|it| face.glyph_hor_advance(it));
                    let advance = units.map(|it| f32::from(it) / f32::from(face.units_per_em()));
                    self.0.extend(advance.map(|advance| (letter, (FaceName(index), advance))));
                    advance.is_none()
                });
            });
        }
    }

    pub fn face(&self, letter: Letter) -> FaceName {
        self.0.get(&letter).map_or(FaceName(0), |known| known.0)
    }

    /// In units of the font's size.
    pub fn advance(&self, letter: Letter) -> f32 {
        self.0.get(&letter).map_or(1.0, |known| known.1)
    }
}

/// China, Japan and Korea draw some of the same characters in different ways, and Noto has a face
/// for each. A name or two in kana or hangul do not make a Chinese text Japanese or Korean.
fn region(text: impl Iterator<Item = char> + Clone) -> &'static str {
    let count = |range: std::ops::RangeInclusive<char>| {
        text.clone().filter(|letter| range.contains(letter)).count()
    };
    let (kana, hangul, han) = (count('ぁ'..='ヿ'), count('가'..='힣'), count('一'..='鿿'));
    match () {
        () if hangul > kana && hangul * 5 > han => "CJKkr",
        () if kana * 5 > han => "CJKjp",
        () => "CJKsc",
    }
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
            select_font: Box::new(|font, fonts| {
                let index = match font.families() {
                    [FontFamily::Named(name)] => FaceName::index_in(name).unwrap_or(0),
                    _ => 0,
                };
                if index >= BUILT_IN.len() {
                    *fonts = ALL.clone();
                }
                fonts.faces().nth(index).map(|face| face.id)
            }),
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
