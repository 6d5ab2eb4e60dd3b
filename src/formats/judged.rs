//! An answer as SGF.

use super::reviewed;
use super::sgf::clean;
use super::sgf::meaning::Meaning;
use crate::judge::ask::Question;
use crate::judge::{Answer, AnyAnswer, Judge};
use crate::record::Record;
use crate::record::replay::Variation;

impl<Q: Question> Answer<'_, Q> {
    /// The record as clean FF\[4\], as `kifu convert` writes it under the same options. After
    /// [`Judge::score`], a finished game has its territory marked, and a result if it had none
    /// and the count rests on a known komi and a legal line. After [`Judge::review`], it is the
    /// record as it was written, with the review added.
    pub fn to_sgf(&self) -> String {
        let mut text = Vec::new();
        self.any().write_sgf(&mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl AnyAnswer<'_> {
    /// Where the check cannot settle a difference, the text is still the nearest there is.
    pub(crate) fn write_sgf(&self, out: &mut Vec<u8>) {
        let (record, start) = (self.record(), out.len());
        if let Some(review) = self.review() {
            let mut tree = reviewed::tree(record, self.replay(), review);
            // The record stays as it was written, whatever options it was reviewed under.
            if let Ok(own) = Record::from_tree(&record.tree()) {
                let _ = Meaning::of(&own, Variation::MAIN).settle(&mut tree);
            }
            return out.extend([tree.to_sgf().trim_end(), "\n"].into_iter().flat_map(str::bytes));
        }
        let is_one_line = self.options.variation.is_some() || self.options.line_only;
        let line = is_one_line.then(|| self.variation());
        let Some(score) = self.score().filter(|score| score.result().is_some()) else {
            let _ = clean::write(record, line, None, out);
            return;
        };
        for marks in score.ways_to_mark(record, self.replay()) {
            out.truncate(start);
            let written = clean::write(record, line, Some(&marks), out);
            if written.is_ok_and(|written| score.is_marked_in(&written)) {
                return;
            }
        }
    }
}

impl Record {
    /// The record on one line of JSON, as `kifu convert` writes it from standard input.
    pub fn to_json(&self) -> String {
        Judge::default().convert(self).to_json("-", 1)
    }
}
