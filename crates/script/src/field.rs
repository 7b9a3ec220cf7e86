//! A formula for every pixel, worked out a row at a time.
//!
//! Walking the tree for each pixel would spend all its time on the walk. So the tree is flattened
//! into steps for a stack of rows: `sin(r / 9 - t)` becomes "push r, push 9, divide, push t,
//! subtract, sine". A branch that knows nothing of the pixel is worked out once a frame.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use anyhow::Result;
use mode13h_core::vga::{CENTER, HEIGHT, PIXEL_ASPECT, WIDTH};

use super::expression::{Coordinate, Motion, Operation};
use super::functions::{Work, atan2, floor};
use super::keyframes::{Arrival, Between};
use super::moment::{Moment, Signal};
use super::parser::{self, Subject};

/// A number for each pixel of a row.
pub type NumberRow = [f64; WIDTH];

const ZEROS: NumberRow = [0.0; WIDTH];

#[derive(Clone, Debug)]
pub struct Field {
    steps: Vec<Instruction>,
    stack: Vec<NumberRow>,
}

#[derive(Clone, Debug)]
enum Instruction {
    /// Pushes a row that is the same all over, with its value in this frame.
    Even(Motion, f64),
    Coordinate(Coordinate),
    /// Replaces the top row with a signal of each of its numbers.
    Signal(Signal),
    /// Replaces so many rows with one.
    Function(Work, usize),
    /// Replaces a row for each key with a blend of two.
    Keys(Vec<Arrival>, Between),
}

impl Field {
    pub fn parse(text: &str) -> Result<Self> {
        let mut steps = Vec::new();
        flatten(parser::parse(text, Subject::Pixel)?, &mut steps);
        Ok(Self { steps, stack: Vec::new() })
    }

    /// Hands over each row of the screen, with its number, from the top.
    pub fn at(&mut self, moment: &Moment, mut take: impl FnMut(usize, &NumberRow)) {
        for step in &mut self.steps {
            match step {
                Instruction::Even(motion, value) => *value = motion.at(moment),
                Instruction::Keys(arrivals, between) => *between = Between::of(arrivals, moment),
                _ => {}
            }
        }
        for y in 0..HEIGHT {
            let mut height = 0;
            for step in &self.steps {
                let result = height - step.rows_taken();
                if result == self.stack.len() {
                    self.stack.push(ZEROS);
                }
                height = height.max(result + 1);
                step.run(&mut self.stack[result..height], y, moment);
                height = result + 1;
            }
            take(y, self.stack.first().unwrap_or(&ZEROS));
        }
    }
}

/// Adds the steps that leave the formula's row on top of the stack.
fn flatten(motion: Motion, steps: &mut Vec<Instruction>) {
    if !varies(&motion) {
        return steps.push(Instruction::Even(motion, 0.0));
    }
    let count = motion.operands.len();
    motion.operands.into_iter().for_each(|operand| flatten(operand, steps));
    steps.push(match motion.operation {
        Operation::Number(number) => Instruction::Even(Motion::constant(number), 0.0),
        Operation::Coordinate(coordinate) => Instruction::Coordinate(coordinate),
        Operation::Signal(signal) => Instruction::Signal(signal),
        Operation::Function(work) => Instruction::Function(work, count),
        Operation::Keys(arrivals) => Instruction::Keys(arrivals, Between::default()),
    });
}

fn varies(motion: &Motion) -> bool {
    matches!(motion.operation, Operation::Coordinate(_)) || motion.operands.iter().rev().any(varies)
}

impl Instruction {
    fn rows_taken(&self) -> usize {
        match self {
            Self::Even(..) | Self::Coordinate(_) => 0,
            Self::Signal(_) => 1,
            Self::Function(_, count) => *count,
            Self::Keys(arrivals, _) => arrivals.len(),
        }
    }

    /// Leaves its result in the first of the rows that it takes.
    fn run(&self, rows: &mut [NumberRow], y: usize, moment: &Moment) {
        match (self, rows) {
            (Self::Even(_, value), [row]) => row.fill(*value),
            (Self::Coordinate(coordinate), [row]) => fill_with(*coordinate, y, row),
            (Self::Signal(signal), [row]) => {
                // Neighbours mostly ask for the same channel.
                for run in row.chunk_by_mut(|a, b| a == b) {
                    run.fill(moment.read(*signal, run[0]));
                }
            }
            (Self::Function(work, _), [row, others @ ..]) => {
                work(row, others.first().unwrap_or(&ZEROS), others.get(1).unwrap_or(&ZEROS));
            }
            (Self::Keys(_, between), rows) => {
                rows[0] = std::array::from_fn(|x| {
                    between.mix(rows[between.from][x], rows[between.to][x])
                });
            }
            _ => {}
        }
    }
}

fn fill_with(coordinate: Coordinate, y: usize, row: &mut NumberRow) {
    static DISTANCES: LazyLock<Vec<NumberRow>> =
        LazyLock::new(|| table(|x, y| (x * x + y * y).sqrt()));
    static TURNS: LazyLock<Vec<NumberRow>> = LazyLock::new(|| {
        table(|x, y| {
            let turns = atan2(y, x) / TAU;
            turns - floor(turns)
        })
    });
    match coordinate {
        Coordinate::Column => row.iter_mut().zip(0..).for_each(|(pixel, x)| *pixel = f64::from(x)),
        Coordinate::NumberRow => row.fill(y as f64),
        Coordinate::Distance => *row = DISTANCES[y],
        Coordinate::Turns => *row = TURNS[y],
    }
}

/// A function of each pixel's place from the centre, in units of a pixel's width.
fn table(of: impl Fn(f64, f64) -> f64) -> Vec<NumberRow> {
    let down = |y: usize| f64::from((y as f32 - CENTER.y) * PIXEL_ASPECT);
    let row = |y| std::array::from_fn(|x| of(x as f64 - f64::from(CENTER.x), down(y)));
    (0..HEIGHT).map(row).collect()
}
