//! A formula for every pixel, worked out a row at a time.
//!
//! Walking the tree for each pixel would spend all its time on the walk. So the tree is compiled
//! for a stack machine whose values are rows: `sin(r / 9 - t)` becomes "push r, push 9, divide,
//! push t, subtract, sine". A uniform branch, which knows nothing of the pixel, is worked out once
//! a frame.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use anyhow::Result;
use mode13h_core::vga::{CENTER, HEIGHT, PIXEL_ASPECT, WIDTH};

use super::expression::{Coordinate, Motion, Operation};
use super::functions::{Kernel, atan2, floor};
use super::keyframes::{Keyframe, Tween};
use super::moment::{Moment, Signal};
use super::parser::{self, Subject};

/// A number for each pixel of a row.
pub type Row = [f64; WIDTH];

const ZEROS: Row = [0.0; WIDTH];

/// A formula that has a number for each pixel.
#[derive(Clone, Debug)]
pub struct Field {
    steps: Vec<Instruction>,
    stack: Vec<Row>,
}

#[derive(Clone, Debug)]
enum Instruction {
    /// Pushes a row that is the same all over, with its value in this frame.
    Uniform(Motion, f64),
    Coordinate(Coordinate),
    /// Replaces the top row with a signal of each of its numbers.
    Signal(Signal),
    /// Replaces so many rows with one.
    Function(Kernel, usize),
    /// Replaces a row for each keyframe with a blend of two.
    Keyframes(Vec<Keyframe>, Tween),
}

impl Field {
    /// Compiles a formula, which may use `x`, `y`, `r` and `a`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut steps = Vec::new();
        compile(parser::parse(text, Subject::Pixel)?, &mut steps);
        Ok(Self { steps, stack: Vec::new() })
    }

    /// Hands over each row of the screen, with its number, from the top.
    pub fn at(&mut self, moment: &Moment, mut take: impl FnMut(usize, &Row)) {
        for step in &mut self.steps {
            match step {
                Instruction::Uniform(motion, value) => *value = motion.at(moment),
                Instruction::Keyframes(keyframes, tween) => *tween = Tween::of(keyframes, moment),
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
fn compile(motion: Motion, steps: &mut Vec<Instruction>) {
    if !varies(&motion) {
        return steps.push(Instruction::Uniform(motion, 0.0));
    }
    let count = motion.operands.len();
    motion.operands.into_iter().for_each(|operand| compile(operand, steps));
    steps.push(match motion.operation {
        Operation::Number(number) => Instruction::Uniform(Motion::constant(number), 0.0),
        Operation::Coordinate(coordinate) => Instruction::Coordinate(coordinate),
        Operation::Signal(signal) => Instruction::Signal(signal),
        Operation::Function(kernel) => Instruction::Function(kernel, count),
        Operation::Keyframes(keyframes) => Instruction::Keyframes(keyframes, Tween::default()),
    });
}

fn varies(motion: &Motion) -> bool {
    matches!(motion.operation, Operation::Coordinate(_)) || motion.operands.iter().rev().any(varies)
}

impl Instruction {
    #[inline]
    fn rows_taken(&self) -> usize {
        match self {
            Self::Uniform(..) | Self::Coordinate(_) => 0,
            Self::Signal(_) => 1,
            Self::Function(_, count) => *count,
            Self::Keyframes(keyframes, _) => keyframes.len(),
        }
    }

    /// Leaves its result in the first of the rows that it takes.
    fn run(&self, rows: &mut [Row], y: usize, moment: &Moment) {
        match (self, rows) {
            (Self::Uniform(_, value), [row]) => row.fill(*value),
            (Self::Coordinate(coordinate), [row]) => fill_with(*coordinate, y, row),
            (Self::Signal(signal), [row]) => {
                // Neighbours mostly ask for the same channel.
                for run in row.chunk_by_mut(|a, b| a == b) {
                    run.fill(moment.read(*signal, run[0]));
                }
            }
            (Self::Function(kernel, _), [row, others @ ..]) => {
                kernel(row, others.first().unwrap_or(&ZEROS), others.get(1).unwrap_or(&ZEROS));
            }
            (Self::Keyframes(_, tween), rows) => {
                rows[0] =
                    std::array::from_fn(|x| tween.mix(rows[tween.from][x], rows[tween.to][x]));
            }
            _ => {}
        }
    }
}

fn fill_with(coordinate: Coordinate, y: usize, row: &mut Row) {
    static DISTANCES: LazyLock<Vec<Row>> = LazyLock::new(|| table(|x, y| (x * x + y * y).sqrt()));
    static TURNS: LazyLock<Vec<Row>> = LazyLock::new(|| {
        table(|x, y| {
            let turns = atan2(y, x) / TAU;
            turns - floor(turns)
        })
    });
    match coordinate {
        Coordinate::Column => row.iter_mut().zip(0..).for_each(|(pixel, x)| *pixel = f64::from(x)),
        Coordinate::Row => row.fill(y as f64),
        Coordinate::Distance => *row = DISTANCES[y],
        Coordinate::Turns => *row = TURNS[y],
    }
}

/// A lookup table of a function of each pixel's place from the centre, in units of a pixel's width.
fn table(of: impl Fn(f64, f64) -> f64) -> Vec<Row> {
    let down = |y: usize| f64::from((y as f32 - CENTER.y) * PIXEL_ASPECT);
    let row = |y| std::array::from_fn(|x| of(x as f64 - f64::from(CENTER.x), down(y)));
    (0..HEIGHT).map(row).collect()
}
