//! The stem and a residual block, as `network.py` defines them. A gradient off the board is zero.

use crate::convolution::{Filter, Rounded, Workspace};
use crate::normalisation::{Affine, Boards, Moments, Normalisation};
use crate::score::network::layout::{CHANNELS, POOLED, STEPS_A_UNIT};
use crate::score::network::steps::{Pool, Values, add_times, unpacked};
use crate::{BATCH, Batch, POINTS};

const STEP: f32 = 1.0 / STEPS_A_UNIT;

/// What a block learns, or the gradient of it.
#[repr(C)]
pub struct Block {
    before: Affine,
    first: Filter,
    between: Affine,
    second: Filter,
    spread: [Values; POOLED],
}

#[unsafe(no_mangle)]
pub extern "C" fn stem_forward(
    filter: &Filter,
    boards: &Boards,
    planes: &Batch<u64>,
    outputs: &mut Batch<Values>,
) {
    let (filter, mut work) = (Rounded::of(filter), Workspace::new());
    for sample in 0..BATCH {
        work.set_inputs(&boards.on_board[sample], |point| unpacked(planes[sample][point]));
        store(&mut outputs[sample], work.forward(&filter, 1.0));
    }
}

/// `total` starts as zeros.
#[unsafe(no_mangle)]
pub extern "C" fn stem_backward(
    boards: &Boards,
    planes: &Batch<u64>,
    gradient: &Batch<Values>,
    total: &mut Filter,
) {
    let mut work = Workspace::new();
    for sample in 0..BATCH {
        work.set_inputs(&boards.on_board[sample], |point| unpacked(planes[sample][point]));
        work.set_gradient(&gradient[sample]);
        work.add_filter_gradient(1.0, total);
    }
}

/// `inner` is set, and `moments` too unless they are frozen, for the way back.
#[unsafe(no_mangle)]
pub extern "C" fn block_forward(
    block: &Block,
    boards: &Boards,
    parts: &Batch<u16>,
    inputs: &Batch<Values>,
    inner: &mut Batch<Values>,
    moments: &mut [Moments; 2],
    outputs: &mut Batch<Values>,
) {
    let (filter, mut work) = (Rounded::of(&block.first), Workspace::new());
    moments[0].measure(inputs, boards);
    let before = Normalisation::new(&block.before, &moments[0], boards).activation;
    for sample in 0..BATCH {
        work.set_inputs(&boards.on_board[sample], |point| before.steps(&inputs[sample][point]));
        store(&mut inner[sample], work.forward(&filter, STEP));
    }
    let filter = Rounded::of(&block.second);
    moments[1].measure(inner, boards);
    let between = Normalisation::new(&block.between, &moments[1], boards).activation;
    for sample in 0..BATCH {
        work.set_inputs(&boards.on_board[sample], |point| between.steps(&inner[sample][point]));
        let pools = pools(&work, &boards.on_board[sample], &parts[sample]);
        let messages: Vec<_> = pools.iter().map(|pool| pool.message(&block.spread)).collect();
        for (point, mut values) in work.forward(&filter, STEP).enumerate() {
            add_times(&mut values, &inputs[sample][point], 1.0);
            add_times(&mut values, &messages[usize::from(parts[sample][point])], 1.0);
            outputs[sample][point] = values;
        }
    }
}

/// Takes the gradient of the outputs to `earlier`, that of the inputs. `total` starts as zeros.
#[unsafe(no_mangle)]
pub extern "C" fn block_backward(
    block: &Block,
    boards: &Boards,
    parts: &Batch<u16>,
    inputs: &Batch<Values>,
    inner: &Batch<Values>,
    moments: &[Moments; 2],
    gradient: &Batch<Values>,
    earlier: &mut Batch<Values>,
    total: &mut Block,
) {
    let (filter, mut work) = (Rounded::backwards(&block.second), Workspace::new());
    let mut between = Normalisation::new(&block.between, &moments[1], boards);
    for (sample, earlier) in earlier.iter_mut().enumerate() {
        let (on_board, parts, inner) = (&boards.on_board[sample], &parts[sample], &inner[sample]);
        work.set_inputs(on_board, |point| between.activation.steps(&inner[point]));
        work.set_gradient(&gradient[sample]);
        work.add_filter_gradient(STEP, &mut total.second);
        store(earlier, work.backward(&filter));
        let pools = pools(&work, on_board, parts);
        through_pools(&pools, parts, &block.spread, &gradient[sample], earlier, &mut total.spread);
        between.through_clipping(inner, on_board, earlier);
    }
    let filter = Rounded::backwards(&block.first);
    let mut before = Normalisation::new(&block.before, &moments[0], boards);
    for (sample, earlier) in earlier.iter_mut().enumerate() {
        let (on_board, inputs) = (&boards.on_board[sample], &inputs[sample]);
        between.through_moments(&inner[sample], on_board, earlier);
        work.set_inputs(on_board, |point| before.activation.steps(&inputs[point]));
        work.set_gradient(earlier);
        work.add_filter_gradient(STEP, &mut total.first);
        store(earlier, work.backward(&filter));
        before.through_clipping(inputs, on_board, earlier);
    }
    for (sample, earlier) in earlier.iter_mut().enumerate() {
        before.through_moments(&inputs[sample], &boards.on_board[sample], earlier);
        let pairs = earlier.as_flattened_mut().iter_mut().zip(gradient[sample].as_flattened());
        pairs.for_each(|(earlier, gradient)| *earlier += gradient);
    }
    (total.before, total.between) = (before.gradient, between.gradient);
}

fn store(points: &mut [Values; POINTS], values: impl Iterator<Item = Values>) {
    points.iter_mut().zip(values).for_each(|(point, values)| *point = values);
}

fn pools(work: &Workspace, on_board: &[bool; POINTS], parts: &[u16; POINTS]) -> Vec<Pool> {
    let last = parts.iter().copied().max().unwrap_or(0);
    let mut pools = vec![Pool::default(); usize::from(last) + 1];
    for point in (0..POINTS).filter(|&point| on_board[point]) {
        pools[usize::from(parts[point])].add(work.input(point));
    }
    pools
}

fn through_pools(
    pools: &[Pool],
    parts: &[u16; POINTS],
    spread: &[Values; POOLED],
    gradient: &[Values; POINTS],
    earlier: &mut [Values; POINTS],
    total: &mut [Values; POOLED],
) {
    let mut messages = vec![[0.0; _]; pools.len()];
    for (gradient, &part) in gradient.iter().zip(parts) {
        add_times(&mut messages[usize::from(part)], gradient, 1.0);
    }
    let gather: [_; CHANNELS] = std::array::from_fn(|to| spread.map(|weights| weights[to]));
    let for_each_point = |(pool, message): (&Pool, &Values)| {
        let (values, mut back) = (pool.values(), [0.0; POOLED]);
        let pairs = gather.iter().zip(message);
        pairs.for_each(|(weights, &gradient)| add_times(&mut back, weights, gradient));
        for (channel, value) in values.into_iter().enumerate() {
            add_times(&mut total[channel], message, value);
            let is_mean = channel < POOLED / 2;
            back[channel] *=
                if is_mean { 1.0 / f32::from(pool.points) } else { (1.0 - value).powi(2) / 2.0 };
        }
        back
    };
    let backs: Vec<_> = pools.iter().zip(&messages).map(for_each_point).collect();
    for (earlier, &part) in earlier.iter_mut().zip(parts) {
        earlier.iter_mut().zip(&backs[usize::from(part)]).for_each(|(sum, back)| *sum += back);
    }
}
