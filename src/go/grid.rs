use std::ops::{Index, IndexMut};

use super::{Point, Size, Symmetry};

/// A value for every point of a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn filled(size: Size, value: T) -> Grid<T> {
        Grid { size, values: vec![value; size.area()] }
    }

    pub fn turned(&self, symmetry: Symmetry) -> Grid<T> {
        let (size, back) = (symmetry.size(self.size), symmetry.inverse());
        Grid::from_fn(size, |point| self[back.apply(size, point)].clone())
    }
}

impl Grid<bool> {
    pub fn marking(size: Size, points: &[Point]) -> Grid<bool> {
        let mut grid = Grid::filled(size, false);
        points.iter().for_each(|&point| grid[point] = true);
        grid
    }
}

impl<T> Grid<T> {
    pub fn from_fn(size: Size, mut value: impl FnMut(Point) -> T) -> Grid<T> {
        let mut values = Vec::with_capacity(size.area());
        for y in 0..size.height() {
            values.extend((0..size.width()).map(|x| value(Point::new(x, y))));
        }
        Grid { size, values }
    }

    /// `values` has one for each point, in reading order.
    pub fn from_values(size: Size, values: Vec<T>) -> Grid<T> {
        debug_assert_eq!(values.len(), size.area());
        Grid { size, values }
    }

    #[inline]
    pub fn map<U>(&self, value: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().map(value).collect() }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The values in reading order.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    #[inline]
    fn offset(&self, point: Point) -> usize {
        usize::from(point.y) * usize::from(self.size.width()) + usize::from(point.x)
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, point: Point) -> &T {
        &self.values[self.offset(point)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        let offset = self.offset(point);
        &mut self.values[offset]
    }
}
