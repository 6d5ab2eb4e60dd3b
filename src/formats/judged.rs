//! A judgement as the commands write it.

use std::io;

use super::json::output::{Checked, Converted, Heading, Replayed, Scored};
use super::json::review::Reviewed;
use super::reviewed;
use super::sgf::clean;
use super::sgf::meaning::Meaning;
use crate::judge::{Judge, Judgement, Task};
use crate::record::Record;
use crate::record::replay::Variation;

impl Judgement<'_> {
    /// The object that the command writes for this game, on one line: that of `kifu check` for
    /// [`Judge::check`], and so on. `source` names the file, and `game` is the place in it, from 1.
    pub fn to_json(&self, source: &str, game: u64) -> String {
        let heading = Heading {
            source,
            game: Some(game),
            status: self.status(),
            diagnostics: self.diagnostics(),
            fingerprint: Some(self.fingerprint()),
        };
        let mut text = Vec::new();
        // Writing to memory cannot fail, and every key is a string.
        let _ = self.write_json(heading, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// The record as clean FF\[4\], as `kifu convert` writes it under the same options. After
    /// [`Judge::score`], a finished game has its territory marked, and a result if it had none
    /// and the count rests on a known komi and a legal line. After [`Judge::review`], it is the
    /// record as it was written, with the review added.
    pub fn to_sgf(&self) -> String {
        let mut text = Vec::new();
        self.write_sgf(&mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    pub(crate) fn write_json(&self, heading: Heading<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        let record = self.record();
        let converted = |tree| Converted::new(record, self.replay(), tree);
        Ok(match (self.score(), self.task) {
            _ if let Some(review) = self.review() => {
                heading.write(Reviewed::new(record, review), out)
            }
            (Some(score), _) => {
                heading.write(Scored::new(record, score, self.options.ownership), out)
            }
            (None, Task::Check) => heading.write(Checked {}, out),
            (None, Task::Replay | Task::Score | Task::Review) => {
                heading.write(Replayed::new(self.replay()), out)
            }
            (None, Task::Convert) if self.options.line_only => heading.write(converted(None), out),
            (None, Task::Convert) if self.options.overrides == Default::default() => {
                heading.write(converted(Some(&record.tree)), out)
            }
            // The tree must say what `info` says, or the object could not be read back.
            (None, Task::Convert) => {
                let tree = clean::restated(record);
                heading.write(Converted::new(record, self.replay(), Some(&tree)), out)
            }
        }?)
    }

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
