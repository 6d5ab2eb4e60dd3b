//! Points as SGF spells them: `pd`, and `aa:cc` for a rectangle.

use crate::go::{Color, Point, Rectangle, Size, Vertex};
use crate::sgf::Key;
use crate::sgf::text::unescape;

const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// How a move was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    Standard,
    /// With spaces, or a pass in words or backticks.
    Loose,
    Korschelt,
    /// A pass written as the point just beyond the corner.
    PastTheCorner,
}

/// The player of a move property.
#[inline]
pub(crate) fn mover(key: Key) -> Option<Color> {
    key.is_move().then_some(if key == Key::B { Color::Black } else { Color::White })
}

pub(crate) fn move_key(color: Color) -> Key {
    if color == Color::Black { Key::B } else { Key::W }
}

/// The player that PL names. Old files number them.
pub(crate) fn player(raw: &[u8]) -> Option<Color> {
    match unescape(raw).as_bytes().trim_ascii() {
        b"B" | b"b" | b"1" => Some(Color::Black),
        b"W" | b"w" | b"2" => Some(Color::White),
        _ => None,
    }
}

/// A point on a board of any size.
#[inline]
pub(crate) fn coordinates(raw: &[u8]) -> Option<Point> {
    let index = |letter: u8| match letter {
        b'a'..=b'z' => Some(letter - b'a'),
        b'A'..=b'Z' => Some(letter - b'A' + 26),
        _ => None,
    };
    let &[x, y] = raw else { return None };
    Some(Point::new(index(x)?, index(y)?))
}

/// The point for two small letters, if it is on the board.
#[inline(always)]
pub(crate) fn small([x, y]: [u8; 2], size: Size) -> Option<Point> {
    let point = Point::new(x.wrapping_sub(b'a'), y.wrapping_sub(b'a'));
    size.contains(point).then_some(point)
}

pub(crate) fn letters(point: Point) -> [u8; 2] {
    [point.x, point.y].map(|index| LETTERS[usize::from(index)])
}

pub(crate) fn spell(point: Point) -> String {
    letters(point).map(char::from).iter().collect()
}

#[inline]
pub(crate) fn vertex(raw: &[u8], size: Size) -> (Vertex, Spelling) {
    match coordinates(raw) {
        Some(point) if size.contains(point) => (Vertex::At(point), Spelling::Standard),
        _ => unusual_vertex(raw, size),
    }
}

#[cold]
fn unusual_vertex(raw: &[u8], size: Size) -> (Vertex, Spelling) {
    let text = unescape(raw);
    let bare = text.as_bytes().trim_ascii();
    let spelling = if bare.len() == raw.len() { Spelling::Standard } else { Spelling::Loose };
    match coordinates(bare) {
        Some(point) if size.contains(point) => (Vertex::At(point), spelling),
        _ if bare.is_empty() || bare == b"tt" && size.width().max(size.height()) <= 19 => {
            (Vertex::Pass, spelling)
        }
        Some(point) if point == Point::new(size.width(), size.height()) => {
            (Vertex::Pass, Spelling::PastTheCorner)
        }
        _ if bare == b"``" || bare.eq_ignore_ascii_case(b"pass") => (Vertex::Pass, Spelling::Loose),
        _ => match str::from_utf8(bare).ok().and_then(|name| size.point(name)) {
            Some(point) => (Vertex::At(point), Spelling::Korschelt),
            None => (Vertex::OffBoard, Spelling::Standard),
        },
    }
}

/// One value of a list of points, if all of it is on the board.
pub(crate) fn rectangle(raw: &[u8], size: Size) -> Option<Rectangle> {
    let corner = |raw: &[u8]| coordinates(raw).filter(|&point| size.contains(point));
    let text = raw.contains(&b'\\').then(|| unescape(raw));
    match text.as_deref().map_or(raw, str::as_bytes).trim_ascii() {
        [a, b, b':', c, d] => Some(Rectangle::spanning(corner(&[*a, *b])?, corner(&[*c, *d])?)),
        point => Rectangle::around(corner(point)),
    }
}

/// What a setup property puts on its points.
pub(crate) fn setup_stone(key: Key) -> Option<Option<Color>> {
    match key {
        Key::AB => Some(Some(Color::Black)),
        Key::AW => Some(Some(Color::White)),
        Key::AE => Some(None),
        _ => None,
    }
}

/// A move's value. What is not on any board is `?`, which is read back as off the board.
pub(crate) fn spell_vertex(vertex: Vertex) -> String {
    match vertex {
        Vertex::At(point) if point.x.max(point.y) < Size::MAX_SIDE => spell(point),
        Vertex::Pass => String::new(),
        Vertex::At(_) | Vertex::OffBoard => "?".to_owned(),
    }
}

/// One value of a list of points.
pub(crate) fn spell_rectangle(Rectangle { first, last }: Rectangle) -> String {
    if first == last { spell(first) } else { format!("{}:{}", spell(first), spell(last)) }
}

/// The value of SZ.
pub(crate) fn spell_size(size: Size) -> String {
    let (width, height) = (size.width(), size.height());
    if width == height { width.to_string() } else { format!("{width}:{height}") }
}
