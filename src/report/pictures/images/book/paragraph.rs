//! Text broken into lines, in any script.

use std::collections::VecDeque;

use super::plate::Passage;
use crate::report::pictures::images::fonts::{Letter, Metrics};
use crate::report::pictures::svg::text::escape;

/// In units of the font's size. The narrowest column is wider.
const WIDEST_WORD: f32 = 15.0;
/// Some characters take no room, and the time to set a line grows faster than its length.
const MOST_LETTERS: usize = 250;

/// A passage's line of source text, which is given out a printed line at a time, since the room
/// for it changes below a figure.
pub(super) struct Paragraph<'a> {
    metrics: &'a Metrics,
    size: f32,
    /// A line may end after each of these.
    words: VecDeque<Vec<Letter>>,
}

pub(super) struct Line<'a> {
    metrics: &'a Metrics,
    size: f32,
    letters: Vec<Letter>,
}

impl<'a> Paragraph<'a> {
    /// The paragraphs of a passage, without the empty ones.
    pub fn all(
        passage: &'a Passage,
        size: f32,
        metrics: &'a Metrics,
    ) -> impl Iterator<Item = Paragraph<'a>> {
        let mut texts = passage.text.lines().map(str::trim).filter(|line| !line.is_empty());
        let first = (passage.bold.as_str(), texts.next().unwrap_or_default());
        let all = [first].into_iter().chain(texts.map(|text| ("", text)));
        all.map(move |(bold, text)| Paragraph::new(bold, text, size, metrics))
    }

    pub fn new(bold: &str, text: &str, size: f32, metrics: &'a Metrics) -> Paragraph<'a> {
        let gap = if bold.is_empty() || text.is_empty() { "" } else { " " };
        let (whole, mut start) = (format!("{bold}{gap}{text}").replace('\t', " "), 0);
        let word = |(end, _)| {
            let start = std::mem::replace(&mut start, end);
            let letters = whole[start..end].char_indices();
            letters.map(|(at, letter)| (letter, start + at < bold.len())).collect()
        };
        let words = unicode_linebreak::linebreaks(&whole).map(word);
        let mut paragraph = Paragraph { metrics, size, words: VecDeque::new() };
        words.for_each(|word| paragraph.push(word));
        paragraph
    }

    /// A word that may not fit in any line, such as an address, can be broken anywhere.
    fn push(&mut self, word: Vec<Letter>) {
        if width(&word, self.metrics) > WIDEST_WORD || word.len() > MOST_LETTERS {
            let with_its_accents = |_: &_, next: &Letter| self.metrics.advance(*next) == 0.0;
            let letters = word.chunk_by(with_its_accents).flat_map(|it| it.chunks(MOST_LETTERS));
            self.words.extend(letters.map(<[_]>::to_vec));
        } else {
            self.words.push_back(word);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// As much as fits in this width, and one word at least.
    pub fn next_line(&mut self, room: f32) -> Option<Line<'a>> {
        let (metrics, size) = (self.metrics, self.size);
        let mut letters = self.words.pop_front()?;
        let mut used = width(&letters, metrics);
        while let Some(word) = self.words.front()
            && letters.len() < MOST_LETTERS
            && (used + width(without_end_spaces(word), metrics)) * size <= room
        {
            used += width(word, metrics);
            letters.extend(self.words.pop_front().unwrap_or_default());
        }
        letters.truncate(without_end_spaces(&letters).len());
        Some(Line { metrics, size, letters })
    }

    /// The first line, with an ellipsis if there is more.
    pub fn shortened(mut self, room: f32) -> Line<'a> {
        let empty = Line { metrics: self.metrics, size: self.size, letters: Vec::new() };
        let mut line = self.next_line(room - self.size).unwrap_or(empty);
        line.letters.extend(self.words.front().map(|_| ('…', false)));
        line
    }
}

/// In units of the font's size.
fn width(letters: &[Letter], metrics: &Metrics) -> f32 {
    letters.iter().map(|&letter| metrics.advance(letter)).sum()
}

fn without_end_spaces(letters: &[Letter]) -> &[Letter] {
    &letters[..letters.iter().rposition(|&(letter, _)| letter != ' ').map_or(0, |last| last + 1)]
}

impl Line<'_> {
    pub fn width(&self) -> f32 {
        width(&self.letters, self.metrics) * self.size
    }

    /// Each run of one font is placed by itself, so that it is as wide as it was measured.
    pub fn svg(&self, mut x: f32, baseline: f32) -> String {
        let (Line { metrics, size, .. }, mut drawn) = (self, String::new());
        for run in self.letters.chunk_by(|&a, &b| metrics.face(a) == metrics.face(b)) {
            let face = metrics.face(run[0]);
            let text: String = run.iter().map(|&(letter, _)| letter).collect();
            // A search for words should not depend on where a line was allowed to break.
            let text = escape(&text.replace('\u{A0}', " "));
            drawn += &format!(
                r#"<text x="{x:.2}" y="{baseline:.2}" font-size="{size}" font-family="{face}" xml:space="preserve">{text}</text>"#
            );
            x += width(run, metrics) * size;
        }
        drawn
    }
}
