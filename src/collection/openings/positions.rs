//! Playing the counted tree on a board. That puts its branches in order, ends each line before an
//! illegal move, and shows which nodes have the same position.

use std::cmp::Reverse;

use super::question::Scope;
use super::tree::NodeData;
use super::{OpeningStep, OpeningTally, OpeningTree};
use crate::go::{
    Checkpoint, Color, Fault, Game, Grid, Point, Rectangle, RuleSet, Size, Symmetry, Vertex,
};

/// A node in a list that has each after its descendants, and so the root last.
pub(super) struct Counted {
    pub step: Option<OpeningStep>,
    pub tally: OpeningTally,
    pub descendants: usize,
}

/// A hash of a position as each symmetry turns it.
type Hashes = [u64; 8];

/// What a node hands on to its children.
#[derive(Clone, Copy)]
struct Above {
    parent: usize,
    hashes: Hashes,
    side: Option<Color>,
    /// Where the board is taken back to, for all but an only child.
    fork: Option<Checkpoint>,
}

pub(super) fn play(mut counted: Vec<Counted>, scope: &Scope, size: Size) -> OpeningTree {
    let region = scope.region(size);
    let stones = match scope {
        Scope::Pattern(search) => search.pattern().stones_on(size),
        _ => Vec::new(),
    };
    // A record that names no rules is read under these.
    let mut game = Game::new(size, RuleSet::Japanese.rules());
    let keys = StoneKeys::new(&game, scope, region);
    let mut start = Above { parent: 0, hashes: Hashes::default(), side: None, fork: None };
    keys.set_up(&stones, &mut game, &mut start.hashes);

    let (mut nodes, mut positions) = (Vec::with_capacity(counted.len()), Vec::new());
    let mut pending = vec![(counted.len() - 1, start)];
    while let Some((at, mut above)) = pending.pop() {
        above.fork.into_iter().for_each(|fork| game.rewind(fork));
        let (index, step, tally) = (nodes.len(), counted[at].step.take(), counted[at].tally);
        match step {
            None => {}
            Some(OpeningStep::Side(color)) => above.side = Some(color),
            Some(OpeningStep::Setup(ref stones)) => {
                keys.set_up(stones, &mut game, &mut above.hashes)
            }
            Some(OpeningStep::Move(color, vertex)) => {
                if game.play(color, vertex).is_some_and(Fault::is_illegal) {
                    continue;
                }
                let changed = vertex.point().map(|point| (point, color)).into_iter();
                keys.toggle(changed.chain(game.removed().iter().copied()), &mut above.hashes);
                let least = above.hashes.into_iter().min().unwrap_or_default();
                positions
                    .extend((vertex != Vertex::Pass).then_some((least, color, above.side, index)));
            }
        }
        nodes.push(NodeData {
            step,
            tally,
            parent: above.parent,
            end: index + 1,
            same_position: index,
        });

        let (first, siblings) = (at - counted[at].descendants, pending.len());
        let before = |next: usize| next.checked_sub(1).filter(|&child| child >= first);
        let children =
            std::iter::successors(before(at), |&it| before(it - counted[it].descendants));
        let fork = children.clone().nth(1).map(|_| game.checkpoint());
        pending.extend(children.map(|child| (child, Above { parent: index, fork, ..above })));
        pending[siblings..].sort_by_key(|&(child, _)| counted[child].tally.games);
    }
    for index in (1..nodes.len()).rev() {
        let NodeData { parent, end, .. } = nodes[index];
        nodes[parent].end = nodes[parent].end.max(end);
    }
    join_same_positions(&mut nodes, positions);
    let (unit, examples) = (scope.unit(), Vec::new());
    OpeningTree { size, unit, region, stones, nodes, examples, games_on_other_boards: 0 }
}

fn join_same_positions(
    nodes: &mut [NodeData],
    mut positions: Vec<(u64, Color, Option<Color>, usize)>,
) {
    positions.sort_unstable();
    for same in positions.chunk_by_mut(|a, b| (a.0, a.1, a.2) == (b.0, b.1, b.2)) {
        same.sort_by_key(|&(.., index)| Reverse(nodes[index].tally.games));
        for (&(.., index), &(.., next)) in same.iter().zip(same.iter().cycle().skip(1)) {
            nodes[index].same_position = next;
        }
    }
}

/// What each stone adds to the hashes of a position.
struct StoneKeys(Grid<[Hashes; 2]>);

impl StoneKeys {
    /// `empty` has no stones. A symmetry that would change the start is left out.
    fn new(empty: &Game, scope: &Scope, region: Rectangle) -> StoneKeys {
        let (board, size) = (empty.board(), empty.board().size());
        let (area, corner, symmetries): (_, _, Vec<_>) = match scope {
            Scope::Pattern(search) => {
                let own = search.own_symmetries().iter().filter(|&&(_, swaps)| !swaps);
                (search.pattern().size(), region.first, own.map(|&(it, _)| it).collect())
            }
            _ => {
                let fits = |symmetry: &Symmetry| symmetry.size(size) == size;
                (size, Point::new(0, 0), Symmetry::all().into_iter().filter(fits).collect())
            }
        };
        let key = |point: Point, color, nth: usize| {
            let inside = Point::new(point.x - corner.x, point.y - corner.y);
            let Point { x, y } = symmetries[nth % symmetries.len()].apply(area, inside);
            board.stones_hash_with(Point::new(corner.x + x, corner.y + y), color)
        };
        StoneKeys(Grid::from_fn(size, |point| match region.contains(point) {
            true => Color::BOTH.map(|color| std::array::from_fn(|nth| key(point, color, nth))),
            false => Default::default(),
        }))
    }

    fn toggle(&self, stones: impl Iterator<Item = (Point, Color)>, hashes: &mut Hashes) {
        for (point, color) in stones {
            hashes.iter_mut().zip(self.0[point][color as usize]).for_each(|(it, key)| *it ^= key);
        }
    }

    fn set_up(&self, stones: &[(Point, Color)], game: &mut Game, hashes: &mut Hashes) {
        game.set_up(&stones.iter().map(|&(at, color)| (at, Some(color))).collect::<Vec<_>>());
        self.toggle(stones.iter().copied(), hashes);
    }
}
