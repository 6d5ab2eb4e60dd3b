//! The SGF grammar. nom reads one token at a time and a stack of open variations gives them
//! their nesting, so that depth costs no recursion.

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_while, take_while1};
use nom::character::complete::char;
use nom::combinator::{recognize, rest, value, verify};
use nom::multi::many1_count;
use nom::sequence::terminated;
use nom::{IResult, Parser as _};

use super::scan::{self, BYTE_ORDER_MARK, ValueEnd, is_name_byte, is_space};
use super::tree::PLAIN_MOVE;
use super::{Key, NodeId, PropertyValue, Span, Tree};

/// A departure from the grammar that parsing got past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flaw {
    pub kind: FlawKind,
    pub span: Span,
    pub node: Option<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FlawKind {
    TextBefore,
    TextAfter,
    TextInside,
    LiteralLineEnd,
    NoOpeningParenthesis,
    NodeAfterVariation,
    EmptyVariation,
    NoRootSemicolon,
    NoSemicolon,
    NoClosingBracket,
    UnescapedBracket,
    PointsInOneValue,
    SpelledOutName,
    LowerCaseName,
    /// The text ends after a whole value.
    Unclosed,
    /// The text ends where a name or a value was being written.
    CutOff,
}

/// A place in the source that gives the tree its shape.
#[derive(Clone, Copy, Debug)]
pub(super) enum Landmark {
    Open(usize),
    Close(usize),
    Node { properties_at: usize },
}

#[derive(Clone, Copy, Debug)]
enum Token<'a> {
    Space,
    Node,
    Open,
    Close,
    Value(ValueEnd),
    UnfinishedValue,
    Name(&'a [u8]),
    LiteralLineEnd,
    Litter,
}

type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

/// One or more nodes such as `;B[xx]`: nearly all of a real file.
#[inline]
fn plain_moves(input: &[u8]) -> Parsed<'_, &[u8]> {
    const GROUP: usize = 8 * PLAIN_MOVE;
    let grouped = GROUP * input.as_chunks::<GROUP>().0.iter().take_while(|g| are_plain(g)).count();
    let single = input[grouped..].as_chunks::<PLAIN_MOVE>().0.iter().take_while(|n| are_plain(n));
    let length = grouped + PLAIN_MOVE * single.count();
    verify(take(length), |moves: &[u8]| !moves.is_empty()).parse(input)
}

/// With no branch, so that it compiles to vector code.
#[inline(always)]
fn are_plain<const BYTES: usize>(nodes: &[u8; BYTES]) -> bool {
    const fn repeated<const BYTES: usize>(node: [u8; PLAIN_MOVE]) -> [u8; BYTES] {
        let (mut bytes, mut at) = ([0; BYTES], 0);
        while at < BYTES {
            bytes[at] = node[at % PLAIN_MOVE];
            at += 1;
        }
        bytes
    }
    let (black, white) = const { (&repeated::<BYTES>(*b";B[aa]"), &repeated::<BYTES>(*b";W[aa]")) };
    let spread = const { &repeated::<BYTES>([0, 0, 0, b'z' - b'a', b'z' - b'a', 0]) };
    let excess = |at: usize| {
        nodes[at].wrapping_sub(black[at]).saturating_sub(spread[at]).min(nodes[at] ^ white[at])
    };
    (0..BYTES).fold(0, |any, at| any | excess(at)) == 0
}

#[inline]
fn bracketed(input: &[u8]) -> Parsed<'_, Token<'_>> {
    let (text, _) = char('[').parse(input)?;
    match scan::value_end(text) {
        Some(end) => value(Token::Value(end), take(end.length + 1)).parse(text),
        None => value(Token::UnfinishedValue, rest).parse(text),
    }
}

#[inline]
fn token(input: &[u8]) -> Parsed<'_, Token<'_>> {
    let line_end = alt((tag("\\r"), tag("\\n"), tag("\\t")));
    let is_litter = |byte: u8| !is_name_byte(byte) && !is_space(byte) && !b"();[\\".contains(&byte);
    match input.first() {
        Some(b'[') => bracketed(input),
        Some(b';') => value(Token::Node, char(';')).parse(input),
        Some(&byte) if is_name_byte(byte) => {
            terminated(take_while1(is_name_byte), take_while(is_space))
                .map(Token::Name)
                .parse(input)
        }
        _ => alt((
            value(Token::Space, take_while1(is_space)),
            value(Token::Open, char('(')),
            value(Token::Close, char(')')),
            value(Token::LiteralLineEnd, many1_count(line_end)),
            value(Token::Litter, alt((take_while1(is_litter), recognize(char('\\'))))),
        ))
        .parse(input),
    }
}

/// Reads the first game of `source` into `tree`, which stays empty if there is none.
pub(crate) fn parse(source: &[u8], tree: &mut Tree, report: &mut dyn FnMut(Flaw)) {
    parse_noting(source, tree, report, None);
}

/// Where `parse` finds the nodes and the parentheses of `source`, in order.
pub(super) fn landmarks(source: &[u8]) -> Vec<Landmark> {
    let mut landmarks = Vec::new();
    parse_noting(source, &mut Tree::default(), &mut |_| (), Some(&mut landmarks));
    landmarks
}

fn parse_noting(
    source: &[u8],
    tree: &mut Tree,
    report: &mut dyn FnMut(Flaw),
    landmarks: Option<&mut Vec<Landmark>>,
) {
    tree.begin(source);
    let Some(start) = scan::find_game(source, true) else { return };
    let mut builder = Builder {
        source,
        tree,
        report,
        landmarks,
        variations: Vec::new(),
        current: None,
        context: Context::AfterOpen,
        property: None,
        litter: None,
    };
    builder.outside(0..start, FlawKind::TextBefore);
    let body = match source[start] {
        b'(' => {
            builder.note(Landmark::Open(start));
            start + 1
        }
        _ => {
            builder.flaw(FlawKind::NoOpeningParenthesis, start..start + 1);
            start
        }
    };
    let end = builder.game(body);
    builder.outside(end..source.len(), FlawKind::TextAfter);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Context {
    AfterOpen,
    InNode,
    AfterClose,
}

type Bytes = std::ops::Range<usize>;

struct Builder<'a> {
    source: &'a [u8],
    tree: &'a mut Tree,
    report: &'a mut dyn FnMut(Flaw),
    landmarks: Option<&'a mut Vec<Landmark>>,
    /// The node from which each open variation branches.
    variations: Vec<Option<NodeId>>,
    current: Option<NodeId>,
    context: Context,
    /// The property that a value would belong to, and where its name begins.
    property: Option<(Key, usize)>,
    /// Text that fits nowhere, gathered so that one message covers a run of it.
    litter: Option<Bytes>,
}

impl Builder<'_> {
    /// Returns where the game ends.
    fn game(&mut self, start: usize) -> usize {
        let (source, mut input) = (self.source, &self.source[start..]);
        let offset = |input: &[u8]| source.len() - input.len();
        let mut last = (Token::Open, start.saturating_sub(1)..start);
        loop {
            if self.context == Context::InNode
                && input.first() == Some(&b';')
                && let Ok((after, moves)) = plain_moves(input)
            {
                self.moves(moves, offset(input));
                input = after;
                last = (Token::Close, offset(input) - PLAIN_MOVE..offset(input));
            }
            let Ok((after, token)) = token(input) else { break };
            let bytes = offset(input)..offset(after);
            input = after;
            match token {
                Token::Space => continue,
                Token::LiteralLineEnd => self.flaw(FlawKind::LiteralLineEnd, bytes.clone()),
                Token::Node => self.node(bytes.clone()),
                Token::Open => self.open(bytes.clone()),
                Token::Close if !self.close(bytes.clone()) => return bytes.end,
                Token::Name(name) if after.first() == Some(&b'[') => self.name(name, bytes.start),
                Token::Value(end) => input = &source[self.value(bytes.clone(), end)..],
                Token::Name(_) if after.is_empty() => {}
                Token::Name(_) | Token::Litter => self.add_litter(bytes.clone()),
                Token::Close | Token::UnfinishedValue => {}
            }
            last = (token, bytes);
        }
        self.flush_litter();
        let whole =
            !matches!(last.0, Token::UnfinishedValue | Token::Name(_) | Token::Node | Token::Open);
        self.flaw(if whole { FlawKind::Unclosed } else { FlawKind::CutOff }, last.1);
        source.len()
    }

    /// Adds a run of plain moves, which begins at byte `start`, after the newest node.
    fn moves(&mut self, moves: &[u8], start: usize) {
        self.flush_litter();
        let entry = |(index, text): (usize, &[u8; PLAIN_MOVE])| {
            let at = start + index * PLAIN_MOVE + 1;
            PropertyValue {
                key: Key::pack(&[text[1]]),
                at: at as u32,
                value: Span::new(at + 2..at + 4),
            }
        };
        self.tree.push_moves(moves.as_chunks().0.iter().enumerate().map(entry));
        if let Some(landmarks) = &mut self.landmarks {
            let places = (start + 1..start + moves.len()).step_by(PLAIN_MOVE);
            landmarks.extend(places.map(|properties_at| Landmark::Node { properties_at }));
        }
        let newest = self.tree.len() - 1;
        self.current = Some(newest);
        self.property =
            self.tree.entries(newest).first().map(|entry| (entry.key, entry.at as usize));
    }

    fn node(&mut self, bytes: Bytes) {
        if self.context == Context::AfterClose {
            self.flaw(FlawKind::NodeAfterVariation, bytes.clone());
        }
        self.begin_node(bytes.end);
    }

    #[inline]
    fn note(&mut self, landmark: Landmark) {
        if let Some(landmarks) = &mut self.landmarks {
            landmarks.push(landmark);
        }
    }

    fn begin_node(&mut self, properties_at: usize) {
        self.note(Landmark::Node { properties_at });
        self.enter(Context::InNode);
        self.current = Some(self.tree.push_node(self.current));
    }

    fn enter(&mut self, context: Context) {
        self.flush_litter();
        (self.context, self.property) = (context, None);
    }

    fn open(&mut self, bytes: Bytes) {
        if self.current.is_none() {
            self.flaw(FlawKind::NoRootSemicolon, bytes.clone());
            self.begin_node(bytes.start);
        }
        self.note(Landmark::Open(bytes.start));
        self.variations.push(self.current);
        self.enter(Context::AfterOpen);
    }

    /// Returns whether the game goes on.
    fn close(&mut self, bytes: Bytes) -> bool {
        self.note(Landmark::Close(bytes.start));
        if self.context == Context::AfterOpen {
            self.flaw(FlawKind::EmptyVariation, bytes);
        }
        self.enter(Context::AfterClose);
        self.variations.pop().map(|fork| self.current = fork).is_some()
    }

    #[inline]
    fn name(&mut self, name: &[u8], at: usize) {
        let bytes = at..at + name.len();
        if !name.iter().any(u8::is_ascii_alphabetic) {
            return self.add_litter(bytes);
        }
        self.flush_litter();
        if self.context != Context::InNode {
            let is_root = self.current.is_none();
            self.begin_node(at);
            let kind = if is_root { FlawKind::NoRootSemicolon } else { FlawKind::NoSemicolon };
            self.flaw(kind, bytes.clone());
        }
        let key = if name.iter().all(u8::is_ascii_uppercase) {
            self.tree.intern(name)
        } else {
            // `Km` is a slip of the hand; `KoMi` is FF[3], where only capitals count.
            let typed = name.len() == 2 || !name.iter().any(u8::is_ascii_uppercase);
            self.flaw(
                if typed { FlawKind::LowerCaseName } else { FlawKind::SpelledOutName },
                bytes,
            );
            let mut letters = if typed { name.to_ascii_uppercase() } else { name.to_vec() };
            letters.retain(u8::is_ascii_uppercase);
            if letters.len() > 1 {
                letters.extend(last_digits_in_words(name));
            }
            self.tree.intern(&letters)
        };
        self.property = Some((key, at));
    }

    /// Returns where reading goes on.
    fn value(&mut self, bytes: Bytes, end: ValueEnd) -> usize {
        let Some((key, at)) = self.property else {
            self.add_litter(bytes.clone());
            return bytes.end;
        };
        let (mut text, mut next) = (bytes.start + 1..bytes.end - 1, bytes.end);
        let raw = &self.source[text.clone()];
        if matches!(key, Key::AB | Key::AW | Key::AE) && is_point_list(raw) {
            self.flaw(FlawKind::PointsInOneValue, at..next);
            for start in text.step_by(3) {
                self.tree.push_entry(PropertyValue {
                    key,
                    at: at as u32,
                    value: Span::new(start..start + 2),
                });
            }
            return next;
        }
        let after_point = raw.get(2..).unwrap_or_default().trim_ascii_start();
        if key.is_move() && matches!(after_point, [b';', b'B' | b'W', b'[', ..]) {
            (text.end, next) = (text.start + 2, text.start + 2);
            self.flaw(FlawKind::NoClosingBracket, at..next);
        } else if let Some(offset) = end.unescaped {
            self.flaw(FlawKind::UnescapedBracket, text.start + offset..text.start + offset + 1);
        }
        let entry = PropertyValue { key, at: at as u32, value: Span::new(text) };
        if key.is_move() && self.is_another_move(&entry) {
            self.begin_node(at);
            self.property = Some((key, at));
            self.flaw(FlawKind::NoSemicolon, at..next);
        }
        self.tree.push_entry(entry);
        next
    }

    /// Whether the node has a different move by this player already.
    fn is_another_move(&self, entry: &PropertyValue) -> bool {
        let earlier = self.current.map_or(&[][..], |node| self.tree.entries(node));
        let same_player = earlier.iter().rev().find(|other| other.key == entry.key);
        same_player.is_some_and(|e| e.at != entry.at && self.tree.raw(e) != self.tree.raw(entry))
    }

    fn add_litter(&mut self, bytes: Bytes) {
        self.property = None;
        self.litter = Some(self.litter.take().map_or(bytes.start, |run| run.start)..bytes.end);
    }

    #[inline]
    fn flush_litter(&mut self) {
        if let Some(run) = self.litter.take() {
            self.flaw(FlawKind::TextInside, run);
        }
    }

    fn outside(&mut self, bytes: Bytes, kind: FlawKind) {
        let mut text = self.source[bytes.clone()].trim_ascii_start();
        while let Some(after) = text.strip_prefix(BYTE_ORDER_MARK) {
            text = after.trim_ascii_start();
        }
        let start = bytes.end - text.len();
        if !text.is_empty() {
            let span = Span::new(start..start + text.trim_ascii_end().len());
            (self.report)(Flaw { kind, span, node: None });
        }
    }

    #[cold]
    fn flaw(&mut self, kind: FlawKind, bytes: Bytes) {
        (self.report)(Flaw { kind, span: Span::new(bytes), node: self.current });
    }
}

/// `LZ2` is another property than `LZ`. FF[4] has no digits in names, so it becomes `LZTWO`.
fn last_digits_in_words(name: &[u8]) -> impl Iterator<Item = u8> {
    const WORDS: [&str; 10] =
        ["ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE"];
    let digits = name.rsplit(|byte| !byte.is_ascii_digit()).next().unwrap_or_default();
    digits.iter().flat_map(|digit| WORDS[usize::from(digit - b'0')].bytes())
}

/// `aa,bb,cc`, with commas or spaces where brackets belong.
fn is_point_list(raw: &[u8]) -> bool {
    let is_item = |item: &[u8]| {
        matches!(item, [b'a'..=b'z', b'a'..=b'z'] | [b'a'..=b'z', b'a'..=b'z', b',' | b' '])
    };
    raw.len() > 2 && raw.len() % 3 == 2 && raw.chunks(3).all(is_item)
}
