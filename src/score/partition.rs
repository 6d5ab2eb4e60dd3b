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
        Partition::linking(size, |point| size.neighbors(point), joined)
    }

    /// Chains of stones, and regions of empty points.
    pub fn of_chains(stones: &Grid<Option<Color>>) -> Partition {
        Partition::new(stones.size(), |a, b| stones[a] == stones[b])
    }

    pub fn linking<I: Iterator<Item = Point>>(
        size: Size,
        around: impl Fn(Point) -> I,
        joined: impl Fn(Point, Point) -> bool,
    ) -> Partition {
        let mut part = Grid::filled(size, None);
        let (mut points, mut starts) = (Vec::with_capacity(size.area()), vec![0]);
        for seed in size.points() {
            if part[seed].is_some() {
                continue;
            }
            let (id, mut done) = (Some(starts.len() as u16 - 1), points.len());
            part[seed] = id;
            points.push(seed);
            while let Some(&point) = points.get(done) {
                done += 1;
                around(point).for_each(|near| {
                    if part[near].is_none() && joined(point, near) {
                        part[near] = id;
                        points.push(near);
                    }
                });
            }
            starts.push(points.len());
        }
        Partition { part: Grid::from_fn(size, |point| part[point].unwrap_or(0)), points, starts }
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
