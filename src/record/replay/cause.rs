//! Looks for one cause behind a main line's illegal moves. A cause is named only if undoing it
//! leaves no illegal move at all.

use crate::go::{Color, Game, Rules, Size, Vertex, handicap_points};
use crate::record::Record;
use crate::record::diagnostic::{Code, Diagnostics, Place};
use crate::record::handicap::LAYOUTS;
use crate::record::line::{Line, entries_along};
use crate::record::move_list::MoveList;
use crate::record::value::point;
use crate::sgf::Key;

struct IllegalLine<'a> {
    record: &'a Record,
    line: Line<'a>,
    rules: Rules,
    game: &'a mut Game,
}

pub(super) fn explain(
    record: &Record,
    rules: Rules,
    game: &mut Game,
    diagnostics: &mut Diagnostics,
) {
    // The trials below know of no ko at the start, and so would all seem to mend its retake.
    if record.info.kept.earlier.is_some_and(|earlier| earlier.ko.is_some()) {
        return;
    }
    let main_line = 0..record.tree.run_end(0);
    let line = std::slice::from_ref(&main_line);
    let mut illegal = IllegalLine { record, line, rules, game };
    let list = MoveList::of(&record.tree, line, record.info.size);
    let in_moves = list
        .and_then(|list| illegal.missing_handicap(&list).or_else(|| illegal.dropped_move(list)));
    if let Some((code, place, cause)) = in_moves.or_else(|| illegal.wrong_size()) {
        diagnostics.report(code, place, || format!("likely cause of the illegal moves: {cause}"));
    }
}

type Cause = Option<(Code, Option<Place>, String)>;

impl IllegalLine<'_> {
    fn first_illegal(&mut self, list: &MoveList) -> Option<usize> {
        list.first_illegal(self.game, self.rules, &self.record.handicap.implied)
    }

    fn place_of_move(&self, index: usize) -> Option<Place> {
        let tree = &self.record.tree;
        let mut moves = entries_along(tree, self.line).filter(|(_, entry)| entry.key.is_move());
        let (node, entry) = moves.nth(index)?;
        Place::of(tree, node, entry)
    }

    fn missing_handicap(&mut self, list: &MoveList) -> Cause {
        if !list.setup.is_empty() || list.moves.first()?.0 != Color::White {
            return None;
        }
        let guesses = (2..=9)
            .flat_map(|stones| LAYOUTS.map(|layout| handicap_points(list.size, stones, layout)));
        let stones = guesses
            .flatten()
            .find(|stones| list.first_illegal(self.game, self.rules, stones).is_none())?;
        let values: String =
            stones.iter().map(|&stone| format!("[{}]", point::spell(stone))).collect();
        let cause =
            format!("White begins, and with HA[{}]AB{values} every move is legal", stones.len());
        Some((Code::MissingHandicap, self.place_of_move(0), cause))
    }

    fn dropped_move(&mut self, mut list: MoveList) -> Cause {
        let first = self.first_illegal(&list)?;
        let gap =
            (1..=first).rev().find(|&index| list.moves[index].0 == list.moves[index - 1].0)?;
        let (color, size) = (!list.moves[gap].0, list.size);
        list.moves.insert(gap, (color, Vertex::Pass));
        let mut mends = size.points().filter(|&point| {
            list.moves[gap].1 = Vertex::At(point);
            self.first_illegal(&list).is_none()
        });
        let (name, others) = (size.label(mends.next()?), mends.next().map_or("", |_| ", for one,"));
        let cause = format!(
            "a move is missing after move {gap}, and with {color} at {name}{others} every move is legal"
        );
        Some((Code::DroppedMove, self.place_of_move(gap), cause))
    }

    fn wrong_size(&mut self) -> Cause {
        let (record, largest) = (self.record, Size::new(Size::MAX_SIDE, Size::MAX_SIDE)?);
        let points: Vec<_> = MoveList::of(&record.tree, self.line, largest)?
            .moves
            .iter()
            .filter_map(|m| m.1.point())
            .collect();
        let points: Vec<_> =
            points.into_iter().filter(|point| (point.x, point.y) != (19, 19)).collect();
        // One stray move is more likely a slip than a wrong board.
        if points.iter().filter(|&&point| !record.info.size.contains(point)).count() == 1 {
            return None;
        }
        let tightest = points.iter().map(|point| point.x.max(point.y) + 1).max()?;
        let sides = [9, 13, 19, tightest].into_iter().filter_map(|side| Size::new(side, side));
        let size = sides.filter(|&size| size != record.info.size).find(|&size| {
            let fits = |list: MoveList| list.first_illegal(self.game, self.rules, &[]).is_none();
            size.width() >= tightest
                && MoveList::of(&record.tree, self.line, size).is_some_and(fits)
        })?;
        let place = record.sources.place(&record.tree, Key::SZ).or_else(|| self.place_of_move(0));
        Some((
            Code::WrongSize,
            place,
            format!("the board is {}, and on {size} every move is legal", record.info.size),
        ))
    }
}
