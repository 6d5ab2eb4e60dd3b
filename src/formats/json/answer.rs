//! Each answer as the object that its command writes.

use serde_json::Result;

use super::output::{Checked, Converted, Heading, Replayed, Scored};
use super::review::Reviewed;
use crate::formats::sgf::clean;
use crate::judge::Answer;
use crate::judge::ask::{self, Question};

/// A question whose answer is an object of JSON.
pub trait HasJson: Question {
    #[doc(hidden)]
    fn write(game: &Answer<'_, Self>, heading: Heading<'_>, out: &mut Vec<u8>) -> Result<()>;
}

impl<Q: HasJson> Answer<'_, Q> {
    /// The object that the command writes for this game, on one line: that of `kifu check` for
    /// [`ask::Check`], and so on. `source` names the file, and `game` is the place in it, from 1.
    pub fn to_json(&self, source: &str, game: u64) -> String {
        Heading::of(source, Some(game), self).to_json(Some(self))
    }
}

impl Heading<'_> {
    /// `answer` is `None` for unreadable input.
    pub(crate) fn to_json<Q: HasJson>(self, answer: Option<&Answer<'_, Q>>) -> String {
        let mut text = Vec::new();
        // Writing to memory cannot fail, and every key is a string.
        let _ = match answer {
            Some(answer) => Q::write(answer, self, &mut text),
            None => self.write(Checked {}, &mut text),
        };
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl HasJson for ask::Check {
    fn write(_: &Answer<'_, Self>, heading: Heading<'_>, out: &mut Vec<u8>) -> Result<()> {
        heading.write(Checked {}, out)
    }
}

impl HasJson for ask::Replay {
    fn write(game: &Answer<'_, Self>, heading: Heading<'_>, out: &mut Vec<u8>) -> Result<()> {
        heading.write(Replayed::new(game.replay()), out)
    }
}

impl HasJson for ask::Convert {
    fn write(game: &Answer<'_, Self>, heading: Heading<'_>, out: &mut Vec<u8>) -> Result<()> {
        let (record, options) = (game.record(), &game.options);
        // The tree must say what `info` says, or the object could not be read back.
        let is_restated = !options.line_only && options.overrides() != Default::default();
        let restated = is_restated.then(|| clean::restated(record));
        let tree = (!options.line_only).then(|| restated.as_ref().unwrap_or(&record.tree));
        heading.write(Converted::new(record, game.replay(), tree), out)
    }
}

impl HasJson for ask::Score {
    fn write(game: &Answer<'_, Self>, heading: Heading<'_>, out: &mut Vec<u8>) -> Result<()> {
        heading.write(Scored::new(game.record(), game.found(), game.options.ownership), out)
    }
}

/// A game that was not counted has only the fields that every object has.
impl HasJson for ask::Outcome {
    fn write(game: &Answer<'_, Self>, heading: Heading<'_>, out: &mut Vec<u8>) -> Result<()> {
        let scored = |score| Scored::new(game.record(), score, game.options.ownership);
        heading.write(game.found().as_ref().map(scored), out)
    }
}

impl HasJson for ask::Review {
    fn write(game: &Answer<'_, Self>, heading: Heading<'_>, out: &mut Vec<u8>) -> Result<()> {
        heading.write(Reviewed::new(game.record(), game.found()), out)
    }
}
