//! Fits the ordering network to examples, by stochastic gradient descent.

use super::Example;
use crate::Random;
use crate::rules::Size;
use crate::solver::row::board::{Board, Root};
use crate::solver::row::children::Children;
use crate::solver::row::features::{ANY_SIZE, Features, Network, PositionRows, STANDARD};
use crate::solver::row::ordering::WIDTH;
use crate::solver::row::shape::{LANES, Shape};
use crate::solver::row::words::{Mask, lanes};
use arrayvec::ArrayVec;
use fearless_simd::{Level as Instructions, Simd, dispatch};
use rand::{RngExt, seq::SliceRandom};

/// What 1.0 becomes in the stored 16-bit weights.
const SCALE: f32 = 512.0;
const LEARNING_RATE: f32 = 0.012;
/// How strongly the cheapest move is preferred to one that costs a little more.
const SHARPNESS: f32 = 2.5;

/// Four kinds of cell (each side's pieces and threats), for six rows of seven columns.
const CELL_ROWS: usize = 4 * 6 * 7;

type Row = [f32; WIDTH];

struct Choice {
    rows: ArrayVec<usize, 9>,
    /// The logarithm of this move's cost over the cheapest one's.
    regret: f32,
}

/// Returns the bytes of a file of weights. After each pass, `report` gets the mean regret
/// of the first choice, on examples that are kept out of the fit.
pub fn fit_ordering(
    is_standard: bool,
    examples: &mut [Example],
    passes: u32,
    random: &mut Random,
    mut report: impl FnMut(f32),
) -> Vec<u8> {
    let network = network(is_standard);
    let mut noise = |row| if row < network.target { 0.0 } else { random.random_range(-0.1..0.1) };
    let mut weights: Vec<Row> = (0..network.rows + CELL_ROWS).map(|row| std::array::from_fn(|_| noise(row))).collect();
    let (held_out, examples) = examples.split_at_mut(examples.len() / 25);
    for pass in 0..passes {
        examples.shuffle(random);
        let count = examples.len() as f32;
        dispatch!(Instructions::new(), simd => {
            for (index, example) in examples.iter().enumerate() {
                let remaining = 1.0 - (pass as f32 + index as f32 / count) / passes as f32;
                let example = if random.random() { mirrored(example) } else { *example };
                step(simd, &mut weights, &example, LEARNING_RATE * remaining * importance(&example));
            }
            let (mut regret, mut total) = (0.0, 0.0);
            for example in held_out.iter() {
                regret += importance(example) * step(simd, &mut weights, example, 0.0);
                total += importance(example);
            }
            report(regret / total);
        });
    }
    let folded =
        (0..network.rows).map(|row| sum(&weights, &cell_rows(is_standard, row).chain([row]).collect::<Vec<_>>()));
    folded.flatten().flat_map(|weight| ((weight * SCALE).round() as i16).to_le_bytes()).collect()
}

pub fn network(is_standard: bool) -> &'static Network {
    if is_standard { &STANDARD } else { &ANY_SIZE }
}

/// On the usual board a column's pattern is rare, but its cells are not. During the fit, the pattern's row is
/// joined by one for each cell; afterwards they are folded into it.
#[inline(always)]
fn cell_rows(is_standard: bool, row: usize) -> impl Iterator<Item = usize> {
    let (first_set, column, bits) = if !is_standard {
        (0, 0, 0)
    } else if row < STANDARD.threats {
        let (column, pattern) = (row / 128, row % 128);
        let filled = (1 << pattern.max(1).ilog2()) - 1;
        (0, column, (pattern & filled) | (!pattern & filled) << 6)
    } else if row < STANDARD.target {
        let (set, pattern) = ((row - STANDARD.threats) / 64, (row - STANDARD.threats) % 64);
        (12, set % 7, pattern << (set / 7 * 6))
    } else {
        (0, 0, 0)
    };
    set_bits(bits as u32).map(move |bit| STANDARD.rows + column * 24 + first_set + bit)
}

fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}

fn cheapest(example: &Example) -> f32 {
    example.costs.into_iter().filter(|&cost| cost > 0).min().unwrap_or(1) as f32
}

/// Large proofs are rare among the examples, and matter most.
fn importance(example: &Example) -> f32 {
    (cheapest(example) / 200.0).powf(0.3).min(3.0)
}

fn mirrored(example: &Example) -> Example {
    let (position, mut costs) = (example.position, example.costs);
    costs[..usize::from(position.game().size().columns())].reverse();
    Example { position: position.mirrored(), costs, ..*example }
}

#[inline(always)]
fn features<S: Simd>(simd: S, example: &Example) -> (PositionRows, ArrayVec<Choice, LANES>) {
    match Root::from(&example.position) {
        Root::Standard(board) => features_on(simd, Shape::STANDARD, &board, example),
        Root::Narrow(shape, board) => features_on(simd, shape, &board, example),
        Root::Wide(shape, board) => features_on(simd, shape, &board, example),
    }
}

#[inline(always)]
fn features_on<S: Simd, const N: usize>(
    simd: S,
    shape: &Shape<N>,
    board: &Board<N>,
    example: &Example,
) -> (PositionRows, ArrayVec<Choice, LANES>) {
    let moves = shape.batches(board.safe_moves(shape)).next().expect("an example has moves");
    let children = Children::new(simd, shape, board, moves);
    let pairings = children.pairings(shape, board);
    let features = Features::new(shape, board, shape.size == Size::STANDARD, &children, &pairings);
    let mut choices = ArrayVec::new();
    for lane in lanes(children.lanes) {
        let (column, _) = Mask::<N>::place_of(children.cells.lane(lane).first_bit());
        let ratio = example.costs[column] as f32 / cheapest(example);
        // After a failure, another move must still be searched.
        let regret = if ratio > 0.0 { ratio.ln() } else { (2.0 - ratio).ln() };
        let rows = features
            .of_move(&children, &pairings, lane)
            .into_iter()
            .take(network(shape.size == Size::STANDARD).move_rows);
        choices.push(Choice { rows: rows.collect(), regret });
    }
    (features.of_position(example.target), choices)
}

/// Nudges the priorities towards the cheap moves, and returns the regret of the first choice.
#[inline(always)]
fn step<S: Simd>(simd: S, weights: &mut [Row], example: &Example, rate: f32) -> f32 {
    let (own_rows, choices) = features(simd, example);
    let mut position_rows = ArrayVec::<usize, 160>::new();
    // The row for a column that is not there stays at zero.
    for row in own_rows.into_iter().filter(|&row| row != 0) {
        position_rows.push(row);
        position_rows.extend(cell_rows(example.position.game().has_standard_board(), row));
    }
    let description = sum(weights, &position_rows).map(|value| value.max(0.0));
    let mut sums = ArrayVec::<Row, LANES>::new();
    let mut priorities = ArrayVec::<f32, LANES>::new();
    for choice in &choices {
        sums.push(sum(weights, &choice.rows));
        priorities.push(dot(&sums[sums.len() - 1], &description));
    }
    let chances = softmax(priorities.iter().copied());
    let wanted = softmax(choices.iter().map(|choice| -SHARPNESS * choice.regret));

    let mut slope = [0.0; WIDTH];
    for (index, choice) in choices.iter().enumerate() {
        let push = rate * (wanted[index] - chances[index]);
        add(&mut slope, &sums[index], push);
        for &row in &choice.rows {
            add(&mut weights[row], &description, push * 0.25);
        }
    }
    for (slope, value) in slope.iter_mut().zip(description) {
        *slope = if value > 0.0 { *slope } else { 0.0 };
    }
    for row in position_rows {
        add(&mut weights[row], &slope, 0.25);
    }
    let first = (0..choices.len()).max_by(|&a, &b| priorities[a].total_cmp(&priorities[b]));
    first.map_or(0.0, |index| choices[index].regret)
}

#[inline(always)]
fn add(row: &mut Row, other: &Row, factor: f32) {
    for (value, other) in row.iter_mut().zip(other) {
        *value += factor * other;
    }
}

#[inline(always)]
fn sum(weights: &[Row], rows: &[usize]) -> Row {
    let mut total = [0.0; WIDTH];
    for &row in rows {
        add(&mut total, &weights[row], 1.0);
    }
    total
}

#[inline(always)]
fn dot(a: &Row, b: &Row) -> f32 {
    // Eight running sums, since the compiler may not reorder one.
    let mut sums = [0.0; 8];
    for index in 0..WIDTH {
        sums[index % 8] += a[index] * b[index];
    }
    sums.iter().sum()
}

fn softmax(values: impl Iterator<Item = f32> + Clone) -> ArrayVec<f32, LANES> {
    let most = values.clone().fold(f32::MIN, f32::max);
    let powers: ArrayVec<f32, LANES> = values.map(|value| (value - most).exp()).collect();
    let total: f32 = powers.iter().sum();
    powers.iter().map(|power| power / total).collect()
}
