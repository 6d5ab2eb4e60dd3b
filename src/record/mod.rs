//! What a tree means as a game of Go: its facts, each server's habits, its moves and what is
//! wrong with them. Knows nothing of output.

pub(crate) mod diagnostic;
pub(crate) mod dialect;
pub(crate) mod earlier;
mod fact_reader;
mod facts;
mod handicap;
pub(crate) mod info;
pub(crate) mod kept;
mod line;
pub(crate) mod markup;
mod move_list;
pub(crate) mod overrides;
pub(crate) mod properties;
pub(crate) mod replay;
mod strict;
mod validate;
pub(crate) mod value;
mod variation;

pub use info::{Info, Player};

use self::diagnostic::{Code, Diagnostics, Location};
use self::dialect::{Author, Server};
use self::facts::Facts;
use self::handicap::Handicap;
use self::info::Sources;
use self::overrides::Overrides;
use self::variation::Variation;
use crate::go::{RuleSet, Rules};
use crate::sgf::Tree;

/// One game as it was read: the whole tree, with the facts understood from it.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) tree: Tree,
    pub(crate) info: Info,
    pub(crate) server: Option<Server>,
    /// What reading found. Replaying adds to a copy of it.
    pub(crate) diagnostics: Diagnostics,
    /// Where the game's text begins in its file.
    pub(crate) origin: Location,
    pub(crate) sources: Sources,
    pub(crate) handicap: Handicap,
    /// Whether kifu wrote the file, so that the server's habits are gone from its values.
    is_repaired: bool,
    /// The line that the facts were read along, and the user's facts that outrank them.
    line: Variation,
    overrides: Overrides,
}

/// Why a stretch of input gave no record.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    pub diagnostics: Diagnostics,
    /// The text that the diagnostics point into.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the command quotes the text")
    )]
    pub source: Vec<u8>,
    /// Whether there was a game at all, even if not one that can be read.
    #[cfg_attr(
        not(feature = "archives"),
        expect(dead_code, reason = "only a batch numbers its games")
    )]
    pub is_game: bool,
}

impl Refusal {
    pub fn new(code: Code, message: String, is_game: bool) -> Refusal {
        let mut diagnostics = Diagnostics::default();
        diagnostics.report(code, None, || message);
        Refusal { diagnostics, source: Vec::new(), is_game }
    }

    /// Of a game whose diagnostics point into this text.
    pub fn of_game(mut diagnostics: Diagnostics, source: &[u8], origin: Location) -> Refusal {
        diagnostics.locate(source, origin);
        Refusal { diagnostics, source: source.to_vec(), is_game: true }
    }
}

impl Record {
    /// Understands a tree. `diagnostics` holds what building the tree turned up.
    pub(crate) fn new(
        tree: Tree,
        mut diagnostics: Diagnostics,
        origin: Location,
    ) -> Result<Record, Refusal> {
        let author @ Author { server, is_repaired } = dialect::identify(&tree);
        let Some(Facts { info, sources, handicap }) =
            Facts::of_main_line(&tree, author, &mut diagnostics)
        else {
            return Err(Refusal::of_game(diagnostics, tree.source(), origin));
        };
        let (line, overrides) = Default::default();
        Ok(Record {
            tree,
            info,
            server,
            diagnostics,
            origin,
            sources,
            handicap,
            is_repaired,
            line,
            overrides,
        })
    }

    /// The board, rules, komi, players and result, as they were understood.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// Where the game was played, if the file shows it.
    pub fn server(&self) -> Option<Server> {
        self.server
    }

    /// The rules that the record names, as its server applies them. If it names none they are
    /// Japanese, or Chinese with a komi of 7.5 or 8.
    pub fn rules(&self) -> Rules {
        self.info.rules_in_force()
    }

    pub(crate) fn is_repaired(&self) -> bool {
        self.is_repaired
    }

    /// The line that the facts were read along.
    pub(crate) fn line(&self) -> &Variation {
        &self.line
    }

    pub(crate) fn rule_set(&self) -> RuleSet {
        self.info.rule_set()
    }

    /// The stones that Black really got, whatever HA says; 1 for `HA[1]`, which places none.
    pub(crate) fn handicap_stones(&self) -> u32 {
        self.handicap.stones.max((self.info.handicap == Some(1)).into())
    }
}
