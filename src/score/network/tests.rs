use serde::Deserialize;

use super::*;
use crate::go::{Color, Point, drawing};
use crate::score::network::playout::Playouts;
use crate::score::position::Turn;

/// A position, and the first outputs that PyTorch gives for each point.
#[derive(Deserialize)]
struct Example {
    board: Vec<String>,
    last_move: (u8, u8),
    glance: Vec<Vec<f32>>,
    study: Vec<Vec<f32>>,
}

/// `training/calibrate.py` writes them along with the weights.
fn examples() -> Vec<(Features, Example)> {
    let text = include_str!("../../../fixtures/scoring/pytorch-outputs.json");
    let with_features = |example: Example| {
        let ((x, y), board) = (example.last_move, drawing::board(&example.board.join("\n")));
        let recent = [Some(Point::new(x, y)), None, None];
        let turn = Turn { to_play: Color::Black, ko: None, recent, ended: false };
        (Features::of(&board, turn, Playouts::Many), example)
    };
    serde_json::from_str::<Vec<_>>(text).unwrap().into_iter().map(with_features).collect()
}

#[test]
fn the_outputs_are_those_of_pytorch() {
    for (features, example) in examples() {
        for (depth, stored) in [(Depth::Glance, example.glance), (Depth::Study, example.study)] {
            let outputs = evaluate(&features, depth, Symmetry::Identity);
            assert_eq!(outputs.values().len(), stored.len());
            let own = outputs.values().iter().map(|&point| bytemuck::cast::<_, [f32; 16]>(point));
            let pairs = own.zip(&stored).flat_map(|(own, stored)| own.into_iter().zip(stored));
            let errors: Vec<_> = pairs.map(|(own, stored)| (own - stored).abs()).collect();
            // PyTorch adds floats in another order, which rounds a few activations the other way.
            let mean = errors.iter().sum::<f32>() / errors.len() as f32;
            assert!(mean < 0.1 && errors.iter().all(|&error| error < 0.8), "{depth:?}: {mean}");
        }
    }
}

#[test]
fn every_kernel_gives_the_same_bits() {
    let bits = |run: Grid<Outputs>| bytemuck::cast_slice::<_, u32>(run.values()).to_vec();
    let turn = Turn { to_play: Color::Black, ko: None, recent: [None; 3], ended: false };
    let odd_shapes = ["X", ". O", "X . O\n. . X", "X . O .\n. . X O"]
        .map(|rows| Features::of(&drawing::board(rows), turn, Playouts::Few));
    for features in examples().iter().map(|(features, _)| features).chain(&odd_shapes) {
        let frame = Frame::new(features.planes.size(), Symmetry::Clockwise);
        let task = Task { weights: &WEIGHTS, features, frame, depth: Depth::Study };
        let portable = bits(kernel::run_portable(&task));
        assert!(
            kernel::SPECIAL.iter().filter_map(|run| run(&task)).all(|run| bits(run) == portable)
        );
    }
}
