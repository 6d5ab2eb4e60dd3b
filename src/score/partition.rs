use std::hint::select_unpredictable;

use crate::go::{Color, Grid, Point, Size};

/// The board cut into connected parts.
#[derive(Debug)]
pub(super) struct Partition {
    part: Grid<u16>,
    /// All points, each part's together.
    points: Vec<Point>,
    starts: Vec<usize>,
}

impl Partition {
    /// Neighbours are in one part where `joined` says so.
    pub fn new(size: Size, joined: impl Fn(Point, Point) -> bool) -> Partition {
        let before = |Point { x, y }| {
            [Point::new(x.saturating_sub(1), y), Point::new(x, y.saturating_sub(1))].into_iter()
        };
        Partition::linking(size, before, joined)
    }

    /// Chains of stones, and regions of empty points.
    pub fn of_chains(stones: &Grid<Option<Color>>) -> Partition {
        Partition::new(stones.size(), |a, b| stones[a] == stones[b])
    }

    /// Each point is linked to those `around` it that come earlier in reading order and that are
    /// `joined` to it. Parts are numbered, and hold their points, in reading order.
    pub fn linking<I: Iterator<Item = Point>>(
        size: Size,
        around: impl Fn(Point) -> I,
        joined: impl Fn(Point, Point) -> bool,
    ) -> Partition {
        let place =
            |point: Point| u16::from(point.y) * u16::from(size.width()) + u16::from(point.x);
        // Links lead to earlier points, and end at the first of a part.
        let mut links: Vec<_> = (0..size.area() as u16).collect();
        size.points().for_each(|point| {
            let mut first = place(point);
            around(point).filter(|&near| near < point).for_each(|near| {
                let start = select_unpredictable(joined(point, near), place(near), first);
                let mut other = links[usize::from(links[usize::from(start)])];
                while links[usize::from(other)] != other {
                    other = links[usize::from(other)];
                }
                links[usize::from(first.max(other))] = first.min(other);
                first = first.min(other);
            });
            links[usize::from(place(point))] = first;
        });
        Partition::numbered(size, links)
    }

    fn numbered(size: Size, mut ids: Vec<u16>) -> Partition {
        let (mut starts, mut count) = (vec![0; ids.len() + 2], 0);
        for place in 0..ids.len() {
            let link = usize::from(ids[place]);
            ids[place] = select_unpredictable(link == place, count, ids[link]);
            count += u16::from(link == place);
            starts[usize::from(ids[place]) + 2] += 1;
        }
        starts.truncate(usize::from(count) + 2);
        (2..starts.len()).for_each(|id| starts[id] += starts[id - 1]);
        // While the points are sorted in, each part's start moves on to become that of the next.
        let (part, mut points) =
            (Grid::from_values(size, ids), vec![Point::new(0, 0); size.area()]);
        size.points().for_each(|point| {
            let next = &mut starts[usize::from(part[point]) + 1];
            points[*next] = point;
            *next += 1;
        });
        starts.pop();
        Partition { part, points, starts }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn id(&self, point: Point) -> usize {
        self.part[point].into()
    }

    pub fn ids(&self) -> &Grid<u16> {
        &self.part
    }

    pub fn part_of(&self, point: Point) -> &[Point] {
        let id = self.id(point);
        &self.points[self.starts[id]..self.starts[id + 1]]
    }

    /// Every part, in the order of the ids.
    pub fn parts(&self) -> impl Iterator<Item = &[Point]> {
        self.starts.windows(2).map(|ends| &self.points[ends[0]..ends[1]])
    }
}

/// The empty regions that no one colour surrounds.
pub(super) fn neutral_regions(stones: &Grid<Option<Color>>) -> Vec<Vec<Point>> {
    let is_neutral =
        |part: &&[Point]| stones[part[0]].is_none() && surrounding_color(stones, part).is_none();
    Partition::of_chains(stones).parts().filter(is_neutral).map(<[_]>::to_vec).collect()
}

/// The points next to a part, some of them more than once, its own among them.
pub(super) fn border(size: Size, part: &[Point]) -> impl Iterator<Item = Point> {
    part.iter().flat_map(move |&point| size.neighbors(point))
}

/// The one colour of the stones around a region, if there is just one.
pub(super) fn surrounding_color(stones: &Grid<Option<Color>>, region: &[Point]) -> Option<Color> {
    let mut colors = border(stones.size(), region).filter_map(|near| stones[near]);
    colors.next().filter(|&first| colors.all(|color| color == first))
}
