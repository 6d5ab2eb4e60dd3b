//! The one replay that every command goes through.

use std::hint::select_unpredictable;
use std::ops::{ControlFlow, Range};

use super::merged::MergedLines;
use super::{Observer, Played, Variation, cause, wording};
use crate::go::{Checkpoint, Color, Game, RuleChoice, Rules, Vertex};
use crate::record::diagnostic::{Code, Diagnostics, Place};
use crate::record::handicap::Handicap;
use crate::record::move_list::black_stones;
use crate::record::value::point::{self, Spelling};
use crate::record::{Record, validate};
use crate::sgf::{Key, NodeId, PropertyValue};

/// A few bytes of setup or of variations can move every stone on the board. This bounds that
/// work for a game of the default size limit, far above what real records need.
const MOST_STONES_MOVED: usize = 1 << 24;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Route<'a> {
    /// Every variation, the main line first.
    Tree,
    Line {
        variation: &'a Variation,
        last_move: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk<'a> {
    record: &'a Record,
    rules: Rules,
    /// What outranks the rules of the other games in a merged tree.
    choice: RuleChoice,
    route: Route<'a>,
    most_stones_moved: usize,
}

impl<'a> Walk<'a> {
    pub fn new(record: &'a Record, rules: Rules, route: Route<'a>) -> Walk<'a> {
        let choice = RuleChoice::default();
        Walk { record, rules, choice, route, most_stones_moved: MOST_STONES_MOVED }
    }

    /// Sets these axes on every line, whatever its rules.
    pub fn choosing(self, choice: RuleChoice) -> Walk<'a> {
        Walk { rules: choice.over(self.rules), choice, ..self }
    }

    /// Allows more work where the user has raised the size limit.
    pub fn times_the_limit(self, factor: usize) -> Walk<'a> {
        Walk { most_stones_moved: MOST_STONES_MOVED.saturating_mul(factor), ..self }
    }

    pub fn run(self, game: &mut Game, observer: &mut impl Observer, diagnostics: &mut Diagnostics) {
        let Walk { record, rules, route, .. } = self;
        game.restart(record.info.size, rules);
        let mut walker = Walker {
            walk: self,
            game,
            observer,
            diagnostics,
            line: LineState::default(),
            lines: MergedLines::new(record),
            last_move: u32::MAX,
            main_line: 0..record.tree.run_end(0),
            main_line_is_illegal: false,
        };
        walker.begin();
        match route {
            Route::Tree => walker.tree(),
            Route::Line { variation, last_move } => walker.one_line(variation, last_move),
        }
        if walker.main_line_is_illegal {
            cause::explain(record, rules, game, diagnostics);
        }
    }
}

/// What a line of play remembers, beside the board.
#[derive(Clone, Copy, Debug, Default)]
struct LineState {
    /// After setup that names no player, either may move.
    either_may_move: bool,
    /// The number of the last move that repeated a position.
    repeated_at: Option<u32>,
}

struct Walker<'a, O> {
    walk: Walk<'a>,
    game: &'a mut Game,
    observer: &'a mut O,
    diagnostics: &'a mut Diagnostics,
    line: LineState,
    lines: MergedLines<'a>,
    last_move: u32,
    main_line: Range<NodeId>,
    main_line_is_illegal: bool,
}

impl<O: Observer> Walker<'_, O> {
    fn begin(&mut self) {
        self.replace_handicap(&Handicap::default(), &self.walk.record.handicap);
    }

    fn replace_handicap(&mut self, old: &Handicap, new: &Handicap) {
        if old.white_begins != new.white_begins {
            self.game.set_to_play(if new.white_begins { Color::White } else { Color::Black });
        }
        if old.implied != new.implied {
            let lifted = old.implied.iter().map(|&point| (point, None));
            let changes: Vec<_> = lifted.chain(black_stones(&new.implied)).collect();
            self.game.set_up(&changes);
            self.observer.set_up(self.game, &changes);
        }
    }

    /// Goes on under the rules and the handicap of the line that this run ends. `at_fork` is the
    /// handicap that the board stands under.
    #[inline(never)]
    fn branch_off(&mut self, fork: NodeId, run: Range<NodeId>, at_fork: &Handicap) {
        self.lines.enter(fork, run, self.diagnostics);
        let Some(rules) = self.lines.other_rules() else { return };
        self.game.set_rules(self.walk.choice.over(rules));
        if self.game.moves() == 0 {
            self.replace_handicap(at_fork, &self.lines.handicap().clone());
        }
    }

    fn one_line(&mut self, variation: &Variation, last_move: u32) {
        let (runs, missing) = variation.runs(&self.walk.record.tree);
        if let Some(message) = missing {
            self.diagnostics.report(Code::NoSuchLine, None, || message);
        }
        self.last_move = last_move;
        let _ = runs.into_iter().try_for_each(|run| self.nodes(run));
        self.observer.line_done(self.game);
    }

    /// The nodes are in file order, so the tree is a series of runs, each from an earlier fork.
    fn tree(&mut self) {
        let tree = &self.walk.record.tree;
        let mut forks = tree.forks().into_iter().peekable();
        let mut open: Vec<(NodeId, Checkpoint, LineState, Handicap)> = Vec::new();
        let mut next = 0;
        while next < tree.len() {
            let (end, mut flow) = (tree.run_end(next), ControlFlow::Continue(()));
            if let Some(parent) = tree.parent(next) {
                while open.pop_if(|(fork, ..)| *fork != parent).is_some() {}
                if let Some((_, checkpoint, line, handicap)) = open.last() {
                    self.game.rewind(*checkpoint);
                    self.line = *line;
                    self.branch_off(parent, next..end, handicap);
                }
            }
            let is_first = next == 0;
            while next < end && flow.is_continue() {
                let fork = forks.next_if(|&fork| fork < end);
                let stop = fork.map_or(end, |fork| fork + 1);
                flow = self.nodes(next..stop);
                if let Some(fork) = fork {
                    let handicap = self.lines.handicap().clone();
                    open.push((fork, self.game.checkpoint(), self.line, handicap));
                }
                next = stop;
            }
            if is_first {
                self.observer.line_done(self.game);
            }
            if flow.is_break() {
                return;
            }
        }
    }

    fn nodes(&mut self, mut nodes: Range<NodeId>) -> ControlFlow<()> {
        let tree = &self.walk.record.tree;
        while let Some(node) = nodes.next() {
            self.any_node(node)?;
            let plain = nodes.start..tree.after_plain_moves(nodes.start).min(nodes.end);
            nodes.start = plain.end;
            self.plain_moves(plain)?;
        }
        ControlFlow::Continue(())
    }

    /// Nearly every node holds just a move, in turn and on the board. The quiet ones among those
    /// are played without a look at each.
    fn plain_moves(&mut self, mut nodes: Range<NodeId>) -> ControlFlow<()> {
        while !nodes.is_empty() {
            let room = (self.last_move - self.game.moves()).saturating_sub(1) as usize;
            nodes.start += self.moves_in_turn(nodes.start..nodes.start + room.min(nodes.len()));
            nodes.next().map_or(ControlFlow::Continue(()), |node| self.any_node(node))?;
        }
        ControlFlow::Continue(())
    }

    /// Returns how many of the nodes it went through.
    fn moves_in_turn(&mut self, nodes: Range<NodeId>) -> usize {
        let (tree, size) = (&self.walk.record.tree, self.walk.record.info.size);
        let (mut moves, mut done) = (tree.plain_moves(nodes.clone()), 0);
        loop {
            let (before, mover) = (self.game.moves(), self.game.to_play());
            let points = || {
                let mut in_turn = point::move_key(!mover);
                moves.clone().map_while(move |(key, letters)| {
                    in_turn = in_turn.opposite_move();
                    point::small(letters, size).filter(|_| key == in_turn)
                })
            };
            let (quiet, stop) = match O::SEES_EVERY_BOARD {
                true => (0, points().next()),
                false => self.game.play_quietly(points()),
            };
            self.line.either_may_move &= quiet == 0;
            for (index, point) in points().take(quiet).enumerate() {
                let (node, number) = (nodes.start + done + index, before + 1 + index as u32);
                let (color, vertex) = ([mover, !mover][index % 2], Vertex::At(point));
                self.observer.played_quietly(Played { node, number, color, vertex, fault: None });
            }
            done += quiet;
            let Some(point) = stop.filter(|_| !self.is_past_the_limit()) else { return done };
            let (node, color) = (nodes.start + done, self.game.to_play());
            self.make_move(node, color, Vertex::At(point), Spelling::Standard);
            self.observer.node_done(self.game, node);
            moves.nth(quiet);
            done += 1;
        }
    }

    fn is_past_the_limit(&self) -> bool {
        self.game.stones_moved() + self.lines.work() > self.walk.most_stones_moved
    }

    #[inline(always)]
    fn any_node(&mut self, node: NodeId) -> ControlFlow<()> {
        if self.is_past_the_limit() {
            return self.refuse(node);
        }
        match self.walk.record.tree.entries(node) {
            [entry] if entry.key.is_move() => self.play(node, entry)?,
            _ => self.full_node(node)?,
        }
        self.observer.node_done(self.game, node);
        let has_arrived = self.game.moves() == self.last_move && self.last_move > 0;
        if has_arrived { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    #[cold]
    fn refuse(&mut self, node: NodeId) -> ControlFlow<()> {
        let (tree, most) = (&self.walk.record.tree, self.walk.most_stones_moved);
        let place = tree.entries(node).first().and_then(|entry| Place::of(tree, node, entry));
        self.diagnostics.report(Code::TooLarge, place, || {
            format!("setup and variations move more than {most} stones, so replay stopped here")
        });
        ControlFlow::Break(())
    }

    #[inline(never)]
    fn full_node(&mut self, node: NodeId) -> ControlFlow<()> {
        let record = self.walk.record;
        validate::node(record, node, self.lines.sources(), self.diagnostics);
        self.set_up(node)?;
        if let Some(earlier) = record.info.kept.earlier.as_ref().filter(|_| node == 0) {
            self.game.resume(earlier.prisoners, earlier.ko);
        }
        record.tree.moves(node).try_for_each(|entry| self.play(node, entry))
    }

    fn set_up(&mut self, node: NodeId) -> ControlFlow<()> {
        let record = self.walk.record;
        let (tree, size) = (&record.tree, record.info.size);
        let (mut changes, mut order, mut player) = (Vec::new(), Vec::new(), None);
        for entry in tree.entries(node) {
            if let Some(stone) = point::setup_stone(entry.key) {
                if !order.contains(&stone) {
                    order.push(stone);
                }
                let area = point::rectangle(tree.raw(entry), size);
                changes
                    .extend(area.iter().flat_map(|area| area.points()).map(|point| (point, stone)));
                if changes.len() > self.walk.most_stones_moved / 16 {
                    return self.refuse(node);
                }
            } else if entry.key == Key::PL {
                player = player.or(point::player(tree.raw(entry)));
            }
        }
        if let Some(color) = player {
            self.game.set_to_play(color);
            self.line.either_may_move = false;
        }
        if !changes.is_empty() {
            let is_handicap = self.game.moves() == 0 && self.lines.handicap().white_begins;
            self.line.either_may_move = player.is_none() && !is_handicap;
            // A repeated property joins its first mention, as it does when the record is written.
            changes.sort_by_key(|(_, stone)| order.iter().position(|other| other == stone));
            wording::contested_point(record, node, &changes, self.diagnostics);
            self.game.set_up(&changes);
            self.observer.set_up(self.game, &changes);
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn play(&mut self, node: NodeId, entry: &PropertyValue) -> ControlFlow<()> {
        if self.game.moves() == self.last_move {
            return ControlFlow::Break(());
        }
        let record = self.walk.record;
        let color = select_unpredictable(entry.key == Key::B, Color::Black, Color::White);
        let (vertex, spelling) = point::vertex(record.tree.raw(entry), record.info.size);
        self.make_move(node, color, vertex, spelling);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn make_move(&mut self, node: NodeId, color: Color, vertex: Vertex, spelling: Spelling) {
        let in_turn = color == self.game.to_play();
        let fault = self.game.play(color, vertex);
        let played = Played { node, number: self.game.moves(), color, vertex, fault };
        if played.fault.is_some() || !in_turn || spelling != Spelling::Standard {
            self.judge(played, in_turn, spelling);
        }
        self.line.either_may_move = false;
        self.observer.played(self.game, played);
    }

    #[cold]
    fn judge(&mut self, played: Played, in_turn: bool, spelling: Spelling) {
        let (record, number) = (self.walk.record, self.game.moves());
        let is_played = |entry: &&PropertyValue| entry.key == point::move_key(played.color);
        let Some(entry) = record.tree.moves(played.node).find(is_played) else { return };
        let mut report = wording::MoveReport {
            record,
            entry,
            played,
            game: self.game,
            diagnostics: self.diagnostics,
        };
        report.spelling(spelling);
        let handicap = self.lines.handicap();
        let places_handicap = handicap.is_announced && number <= handicap.moves;
        if !in_turn && !self.line.either_may_move && !places_handicap {
            report.out_of_turn();
        }
        let Some(fault) = played.fault else { return };
        if fault.is_illegal() {
            self.main_line_is_illegal |= self.main_line.contains(&played.node);
        } else if self.line.repeated_at.replace(number) == Some(number - 1) {
            return;
        }
        report.fault(fault);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct StoneCounts(Vec<usize>);

    impl Observer for StoneCounts {
        fn played(&mut self, game: &Game, _: Played) {
            self.0.push(game.board().stones().values().iter().flatten().count());
        }
    }

    #[test]
    fn an_observer_sees_the_board_of_each_move() {
        let record = crate::read("(;SZ[9];B[aa];W[cc];B[ee];W[gg];B[ac];W[ce];B[eg])").unwrap();
        let (rules, mut counts) = (record.rules(), StoneCounts(Vec::new()));
        let mut game = Game::new(record.info.size, rules);
        let walk = Walk::new(&record, rules, Route::Tree);
        walk.run(&mut game, &mut counts, &mut Diagnostics::default());
        assert_eq!(counts.0, [1, 2, 3, 4, 5, 6, 7]);
    }
}
