//! The board cut into connected parts, and what lies around them.

use std::hint::select_unpredictable;

use crate::go::{Color, Grid, Point, Size};

/// Parts are numbered, and hold their points, in reading order.
#[derive(Debug)]
pub(super) struct Partition {
    part: Grid<u16>,
    /// All points, each part's together.
    points: Vec<Point>,
    starts: Vec<u16>,
}

impl Partition {
    /// Neighbours with equal values are in one part. Of stones, that gives chains and empty regions.
    pub fn of<T: PartialEq>(values: &Grid<T>) -> Partition {
        Runs::of(values).partition()
    }

    /// As `of`, and stones with equal values are also joined where they touch diagonally.
    pub fn with_diagonals<T: PartialEq>(
        values: &Grid<T>,
        stones: &Grid<Option<Color>>,
    ) -> Partition {
        let (mut runs, width) = (Runs::of(values), usize::from(values.size().width()));
        let (values, stones) = (values.values(), stones.values());
        for row in (width..values.len()).step_by(width) {
            for right in row + 1..row + width {
                for (low, high) in [(right, right - width - 1), (right - 1, right - width)] {
                    let are_stones = stones[low].is_some() & stones[high].is_some();
                    // Otherwise they are joined by way of the point above.
                    let is_apart = values[low] != values[low - width];
                    runs.link_if(are_stones & is_apart & (values[low] == values[high]), low, high);
                }
            }
        }
        runs.partition()
    }

    /// The two points of each pair are in one part.
    pub fn linking(size: Size, pairs: impl Iterator<Item = (Point, Point)>) -> Partition {
        let run = Grid::from_values(size, (0..size.area() as u16).collect());
        let links: Vec<_> = pairs.map(|(a, b)| (run[a], run[b])).collect();
        Runs { size, run: run.values().to_vec(), linked: links.len(), links }.partition()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn id(&self, point: Point) -> usize {
        self.part[point].into()
    }

    #[inline]
    pub fn ids(&self) -> &Grid<u16> {
        &self.part
    }

    #[inline]
    pub fn part(&self, id: usize) -> &[Point] {
        &self.points[self.starts[id].into()..self.starts[id + 1].into()]
    }

    pub fn part_of(&self, point: Point) -> &[Point] {
        self.part(self.id(point))
    }

    /// Every part, in the order of the ids.
    pub fn parts(&self) -> impl Iterator<Item = &[Point]> {
        (0..self.len()).map(|id| self.part(id))
    }
}

/// Stretches of a row that belong together, and the links between them. A board is too irregular
/// for a processor to guess, so these are found without a branch.
struct Runs {
    size: Size,
    /// The number of each point's run.
    run: Vec<u16>,
    /// Only the first `linked` count.
    links: Vec<(u16, u16)>,
    linked: usize,
}

impl Runs {
    fn of<T: PartialEq>(values: &Grid<T>) -> Runs {
        let (size, values) = (values.size(), values.values());
        let (width, area) = (usize::from(size.width()), values.len());
        let mut runs = Runs { size, run: vec![0; area], links: vec![(0, 0); 3 * area], linked: 0 };
        let mut last = u16::MAX;
        for row in (0..area).step_by(width) {
            let mut was_linked = false;
            for at in row..row + width {
                let is_new = at == row || values[at] != values[at - 1];
                last = last.wrapping_add(is_new.into());
                runs.run[at] = last;
                if row > 0 {
                    let is_linked = values[at] == values[at - width];
                    runs.link_if(is_linked & (is_new | !was_linked), at, at - width);
                    was_linked = is_linked;
                }
            }
        }
        runs
    }

    #[inline(always)]
    fn link_if(&mut self, is_linked: bool, a: usize, b: usize) {
        self.links[self.linked] = (self.run[a], self.run[b]);
        self.linked += usize::from(is_linked);
    }

    fn partition(self) -> Partition {
        let Runs { size, run: mut ids, links, linked } = self;
        // Each run leads to an earlier one, and so on to the first of its part.
        let mut earlier: Vec<u16> = (0..ids[ids.len() - 1] + 1).collect();
        for &(a, b) in &links[..linked] {
            let [a, b] = [first_run(&mut earlier, a), first_run(&mut earlier, b)];
            earlier[usize::from(a.max(b))] = a.min(b);
        }
        let mut count = 0;
        for run in 0..earlier.len() {
            let link = usize::from(earlier[run]);
            earlier[run] = select_unpredictable(link == run, count, earlier[link]);
            count += u16::from(link == run);
        }
        let mut starts = vec![0; usize::from(count) + 2];
        for id in &mut ids {
            *id = earlier[usize::from(*id)];
            starts[usize::from(*id) + 2] += 1;
        }
        (2..starts.len()).for_each(|id| starts[id] += starts[id - 1]);
        // While the points are sorted in, each part's start moves on to become that of the next.
        let mut points = vec![Point::new(0, 0); ids.len()];
        for (y, row) in ids.chunks(size.width().into()).enumerate() {
            for (x, &id) in row.iter().enumerate() {
                let next: &mut u16 = &mut starts[usize::from(id) + 1];
                points[usize::from(*next)] = Point::new(x as u8, y as u8);
                *next += 1;
            }
        }
        starts.pop();
        Partition { part: Grid::from_values(size, ids), points, starts }
    }
}

#[inline(always)]
fn first_run(earlier: &mut [u16], run: u16) -> u16 {
    let mut first = earlier[usize::from(earlier[usize::from(run)])];
    while earlier[usize::from(first)] != first {
        first = earlier[usize::from(first)];
    }
    earlier[usize::from(run)] = first;
    first
}

/// A set of colours.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Colors(u8);

impl Colors {
    /// Those beside each point.
    pub fn beside(stones: &Grid<Option<Color>>) -> Grid<Colors> {
        let (size, width) = (stones.size(), usize::from(stones.size().width()));
        let own = stones.map(|stone| stone.map_or(0, |color| 1 + color as u8));
        let (own, mut beside) = (own.values(), vec![Colors(0); size.area()]);
        let mut add = |to: usize, from: usize, count: usize| {
            let (to, from) = (&mut beside[to..][..count], &own[from..][..count]);
            (0..count).for_each(|at| to[at].0 |= from[at]);
        };
        add(0, width, own.len() - width);
        add(width, 0, own.len() - width);
        for row in (0..own.len()).step_by(width) {
            add(row, row + 1, width - 1);
            add(row + 1, row, width - 1);
        }
        Grid::from_values(size, beside)
    }

    #[inline]
    pub fn has(self, color: Color) -> bool {
        self.0 & (1 + color as u8) != 0
    }

    /// The colour, if there is just one.
    #[inline]
    pub fn only(self) -> Option<Color> {
        [None, Some(Color::Black), Some(Color::White), None][usize::from(self.0 & 3)]
    }
}

/// The colour of each stone, and of the stones around each empty region that has just one.
pub(super) fn owners(stones: &Grid<Option<Color>>, chains: &Partition) -> Grid<Option<Color>> {
    let (beside, mut around) = (Colors::beside(stones), vec![Colors(0); chains.len()]);
    for (&id, colors) in chains.ids().values().iter().zip(beside.values()) {
        around[usize::from(id)].0 |= colors.0;
    }
    let owner = |(part, colors): (&[Point], Colors)| stones[part[0]].or(colors.only());
    let owners: Vec<_> = chains.parts().zip(around).map(owner).collect();
    chains.ids().map(|&id| owners[usize::from(id)])
}

/// The empty regions that no one colour surrounds.
pub(super) fn neutral_regions(stones: &Grid<Option<Color>>) -> Vec<Vec<Point>> {
    let chains = Partition::of(stones);
    let owners = owners(stones, &chains);
    chains.parts().filter(|part| owners[part[0]].is_none()).map(<[_]>::to_vec).collect()
}

/// The points next to a part, some of them more than once, its own among them.
pub(super) fn border(size: Size, part: &[Point]) -> impl Iterator<Item = Point> {
    part.iter().flat_map(move |&point| size.neighbors(point))
}
