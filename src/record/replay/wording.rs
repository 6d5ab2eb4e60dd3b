//! What a walk says about a move.

use super::Played;
use crate::go::{Board, Color, Fault, Game, Point};
use crate::record::Record;
use crate::record::diagnostic::{Code, Diagnostic, Diagnostics, Kind, Place, quoted};
use crate::record::dialect::Server;
use crate::record::value::point::{self, Spelling};
use crate::sgf::{NodeId, PropertyValue};

/// Reports on the move that `game` has just played.
pub(super) struct MoveReport<'a> {
    pub record: &'a Record,
    pub entry: &'a PropertyValue,
    pub played: Played,
    pub game: &'a Game,
    pub diagnostics: &'a mut Diagnostics,
}

impl MoveReport<'_> {
    fn say(
        &mut self,
        kind: impl Into<Kind>,
        cause: impl FnOnce() -> String,
    ) -> Option<&mut Diagnostic> {
        let (place, number) =
            (Place::of(&self.record.tree, self.played.node, self.entry), self.game.moves());
        let diagnostic =
            self.diagnostics.report(kind, place, || format!("move {number}: {}", cause()))?;
        diagnostic.move_number = Some(number);
        diagnostic.point = self.record.info.size.vertex_label(self.played.vertex);
        Some(diagnostic)
    }

    fn point_name(&self) -> &'static str {
        self.record.info.size.vertex_label(self.played.vertex).unwrap_or("no point")
    }

    pub fn spelling(&mut self, spelling: Spelling) {
        if spelling != Spelling::Standard {
            let (tree, entry, name) = (&self.record.tree, self.entry, self.point_name());
            let kind = Code::MoveNotation.warn_if(spelling != Spelling::Loose);
            self.say(kind, || format!("{} was read as {name}", quoted(tree, entry)));
        }
    }

    pub fn out_of_turn(&mut self) {
        let (color, is_first) = (self.played.color, self.game.moves() == 1);
        let may_hide_a_pass = self.record.server.is_some_and(Server::omits_passes) && !is_first;
        self.say(Code::OutOfTurn.warn_if(!may_hide_a_pass), || match may_hide_a_pass {
            true => format!("{color} moves twice in a row; Fox leaves passes out"),
            false => format!("{color} moves, but it is {}'s turn", !color),
        });
    }

    pub fn fault(&mut self, fault: Fault) {
        let (Played { color, vertex, .. }, name) = (self.played, self.point_name());
        let (record, entry, game) = (self.record, self.entry, self.game);
        let position = |earlier| match earlier {
            0 => "the starting position".to_owned(),
            _ => format!("the position after move {earlier}"),
        };
        let code = match fault {
            Fault::OffBoard => Code::OffBoard,
            Fault::Occupied { .. } => Code::Occupied,
            Fault::Suicide => Code::Suicide,
            Fault::Ko => Code::Ko,
            Fault::Superko { .. } => Code::Superko,
            Fault::Repetition { .. } => Code::Repetition,
        };
        let diagnostic = self.say(code, || match fault {
            Fault::OffBoard => {
                format!(
                    "{} is not a point on the {} board",
                    quoted(&record.tree, entry),
                    record.info.size
                )
            }
            Fault::Occupied { by } => format!("{color} plays at {name}, where {by} has a stone"),
            Fault::Suicide => match game.removed().len() {
                1 => format!("{color} plays at {name}, which has no liberty and captures nothing"),
                stones => format!(
                    "{color} plays at {name} and leaves a chain of {stones} stones with no liberty"
                ),
            },
            Fault::Ko => {
                format!(
                    "{color} retakes the ko at {name} at once; {} took it on move {}",
                    !color,
                    game.moves() - 1
                )
            }
            Fault::Superko { earlier } => {
                format!("{color} at {name} repeats {}, which superko forbids", position(earlier))
            }
            Fault::Repetition { earlier } => {
                format!("{color} at {name} repeats {}", position(earlier))
            }
        });
        if let Some((diagnostic, point)) = diagnostic.zip(vertex.point()) {
            diagnostic.scene = Some(Box::new((board_before(game, point, fault), point)));
        }
    }
}

fn board_before(game: &Game, point: Point, fault: Fault) -> Board {
    let mut changes: Vec<_> =
        game.removed().iter().map(|&(point, color)| (point, Some(color))).collect();
    changes.push((point, if let Fault::Occupied { by } = fault { Some(by) } else { None }));
    let mut board = game.board().clone();
    board.edit(&changes);
    board
}

/// Reports the first point that a node's setup names twice.
pub(super) fn contested_point(
    record: &Record,
    node: NodeId,
    changes: &[(Point, Option<Color>)],
    diagnostics: &mut Diagnostics,
) {
    let mut sorted = changes.to_vec();
    sorted.sort_unstable();
    let twice = |differs: bool| {
        sorted
            .windows(2)
            .find(move |pair| pair[0].0 == pair[1].0 && differs == (pair[0] != pair[1]))
    };
    let Some(pair) = twice(true).or_else(|| twice(false)) else { return };
    let tree = &record.tree;
    let entry = tree.entries(node).iter().find(|entry| point::setup_stone(entry.key).is_some());
    let (place, name) =
        (entry.and_then(|entry| Place::of(tree, node, entry)), record.info.size.label(pair[0].0));
    diagnostics.report(Code::BadValue.warn_if(pair[0] != pair[1]), place, || {
        let last = changes.iter().rfind(|(point, _)| *point == pair[0].0);
        let outcome = match last.and_then(|&(_, stone)| stone) {
            Some(color) => format!("{color}'s stone stands there"),
            None => "it is left empty".to_owned(),
        };
        format!("this node's setup names {name} twice; {outcome}")
    });
}
