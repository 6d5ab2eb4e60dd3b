//! The way in for `training/probe.rs`, so that the network learns from the input that it runs on.

use super::features::Features;
use super::forward::Task;
use super::layout::Frame;
use super::playout::Playouts;
use super::weights::Weights;
use super::{Depth, kernel};
use crate::go::{Board, Color, Grid, Point, Size, Symmetry};
use crate::score::position::Turn;

/// Black is 1 and White -1. A point is its column and its row, from 0.
#[derive(Debug, serde::Deserialize)]
pub struct TrainingPosition {
    size: (u8, u8),
    /// A row at a time.
    stones: Vec<i8>,
    to_play: i8,
    ko: Option<(u8, u8)>,
    recent: [Option<(u8, u8)>; 3],
    ended: bool,
    has_many_playouts: bool,
}

impl TrainingPosition {
    /// For each point: its planes, chain, group and sphere.
    pub fn inputs(&self) -> Option<Vec<u8>> {
        let (features, mut bytes) = (self.features()?, Vec::new());
        for point in features.planes.size().points() {
            let parts = [&features.chains, &features.groups, &features.spheres];
            bytes.extend(features.planes[point].to_le_bytes());
            bytes.extend(parts.iter().flat_map(|parts| parts.ids()[point].to_le_bytes()));
        }
        Some(bytes)
    }

    /// For each point: the outputs of a glance and of a study, under these weights.
    pub fn outputs(&self, weights: &[u8]) -> Option<Vec<u8>> {
        let (features, weights) = (&self.features()?, &Weights::read(weights));
        let size = features.planes.size();
        let [glance, study] = [Depth::Glance, Depth::Study].map(|depth| {
            let frame = Frame::new(size, Symmetry::Identity);
            kernel::run_fastest(&Task { weights, features, frame, depth })
        });
        let both: Vec<_> = size.points().flat_map(|point| [glance[point], study[point]]).collect();
        Some(bytemuck::cast_slice::<_, f32>(&both).iter().flat_map(|x| x.to_le_bytes()).collect())
    }

    fn features(&self) -> Option<Features> {
        let size = Size::new(self.size.0, self.size.1)?;
        let color = |sign: &i8| Color::BOTH.into_iter().find(|color| color.sign() == *sign);
        let stones = (self.stones.len() == size.area())
            .then(|| Grid::from_values(size, self.stones.iter().map(color).collect()))?;
        let point = |point: Option<(u8, u8)>| point.map(|(x, y)| Point::new(x, y));
        let turn = Turn {
            to_play: color(&self.to_play)?,
            ko: point(self.ko),
            recent: self.recent.map(point),
            ended: self.ended,
        };
        let playouts = if self.has_many_playouts { Playouts::Many } else { Playouts::Few };
        Some(Features::of(&Board::from_stones(&stones), turn, playouts))
    }
}
