//! A formula as a syntax tree, and its value at a moment.

use super::functions::Kernel;
use super::keyframes::{Keyframe, Tween};
use super::moment::{Moment, Signal};

/// What a formula may know of a pixel.
#[derive(Clone, Copy, Debug)]
pub enum Coordinate {
    Column,
    Row,
    Distance,
    Turns,
}

impl Coordinate {
    pub const NAMES: [(&str, Self); 4] =
        [("x", Self::Column), ("y", Self::Row), ("r", Self::Distance), ("a", Self::Turns)];
}

/// A number that may change with time: what to do, and the operands to do it to.
#[derive(Clone, Debug)]
pub struct Motion {
    pub(super) operation: Operation,
    pub(super) operands: Vec<Motion>,
}

#[derive(Clone, Debug)]
pub enum Operation {
    Number(f64),
    Coordinate(Coordinate),
    Signal(Signal),
    Function(Kernel),
    /// The operands are the keyframes' values.
    Keyframes(Vec<Keyframe>),
}

impl Motion {
    /// A number that never changes.
    pub fn constant(number: f64) -> Self {
        Self::of(Operation::Number(number), Vec::new())
    }

    pub(super) fn of(operation: Operation, operands: Vec<Self>) -> Self {
        Self { operation, operands }
    }

    /// Its value, if it is a plain number.
    pub fn as_constant(&self) -> Option<f64> {
        match self.operation {
            Operation::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Whether any part of it reads a signal that `is_meant` picks.
    pub(super) fn reads(&self, is_meant: fn(Signal) -> bool) -> bool {
        matches!(self.operation, Operation::Signal(signal) if is_meant(signal))
            || self.operands.iter().any(|operand| operand.reads(is_meant))
    }

    /// The plain numbers that any part of it gives to a signal.
    pub(super) fn numbers_given(&self, signal: Signal) -> Vec<f64> {
        let is_given = matches!(self.operation, Operation::Signal(own) if own == signal);
        let own = self.operands.iter().filter(|_| is_given).filter_map(Self::as_constant);
        own.chain(self.operands.iter().flat_map(|operand| operand.numbers_given(signal))).collect()
    }

    /// Its value at a moment, which may be infinite, or not a number.
    pub fn at(&self, moment: &Moment) -> f64 {
        let operand = |place: usize| self.operands.get(place).map_or(0.0, |o| o.at(moment));
        match &self.operation {
            Operation::Number(number) => *number,
            Operation::Coordinate(_) => f64::NAN,
            Operation::Signal(signal) => moment.read(*signal, operand(0)),
            Operation::Function(kernel) => {
                let mut result = [operand(0)];
                kernel(&mut result, &[operand(1)], &[operand(2)]);
                result[0]
            }
            Operation::Keyframes(keyframes) => {
                let tween = Tween::of(keyframes, moment);
                let from = operand(tween.from);
                if tween.blend == 0.0 { from } else { tween.mix(from, operand(tween.to)) }
            }
        }
    }
}
