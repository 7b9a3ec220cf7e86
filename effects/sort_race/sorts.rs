//! Three ways to sort. Each can reach the values only through a [`Sorter`], which notes every move.

use std::cmp::Ordering;

pub type Algorithm = fn(&mut Sorter);

/// The numbers in a move are places in the row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The sort looks at one value, and compares it with another or with a pivot.
    Compare(usize),
    Exchange(usize, usize),
}

#[derive(Default)]
pub struct Sorter {
    values: Vec<u16>,
    moves: Vec<Move>,
}

impl Sorter {
    /// Forgets the last run, but keeps its memory.
    pub fn run(&mut self, values: &[u16], algorithm: Algorithm) {
        values.clone_into(&mut self.values);
        self.moves.clear();
        algorithm(self);
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn compare(&mut self, place: usize, with: u16) -> Ordering {
        self.moves.push(Move::Compare(place));
        self.values[place].cmp(&with)
    }

    fn exchange(&mut self, a: usize, b: usize) {
        self.moves.push(Move::Exchange(a, b));
        self.values.swap(a, b);
    }

    /// Puts two values in order, and says whether they weren't.
    fn order(&mut self, low: usize, high: usize) -> bool {
        let wrong = self.compare(low, self.values[high]).is_gt();
        if wrong {
            self.exchange(low, high);
        }
        wrong
    }
}

/// Bubble sort: each pass carries the largest value that is left to the end.
pub fn bubble(sorter: &mut Sorter) {
    for end in (1..sorter.values.len()).rev() {
        if !bubble_pass(sorter, end) {
            break;
        }
    }
}

fn bubble_pass(sorter: &mut Sorter, end: usize) -> bool {
    (0..end).fold(false, |moved, place| sorter.order(place, place + 1) | moved)
}

/// Shell sort: long strides come first, so that little is left for the short ones.
pub fn shell(sorter: &mut Sorter) {
    for gap in [4, 2, 1] {
        shell_pass(sorter, gap);
    }
}

fn shell_pass(sorter: &mut Sorter, gap: usize) {
    for mut place in gap..sorter.values.len() {
        while place >= gap && sorter.order(place - gap, place) {
            place -= gap;
        }
    }
}

/// Quicksort: parts the small values from the large around the middle one, then does the same to
/// each side.
pub fn quick(sorter: &mut Sorter) {
    quick_between(sorter, 0, sorter.values.len());
}

fn quick_between(sorter: &mut Sorter, start: usize, end: usize) {
    if end - start > 1 {
        let pivot = sorter.values[(start + end - 1) / 2];
        let (small_end, large_start) = partition(sorter, start, end, pivot);
        quick_between(sorter, start, small_end);
        quick_between(sorter, large_start, end);
    }
}

/// Hoare partition: closes in from both ends. Gives the end of the small values and the start of
/// the large.
fn partition(sorter: &mut Sorter, mut start: usize, mut end: usize, pivot: u16) -> (usize, usize) {
    while start < end {
        while sorter.compare(start, pivot).is_lt() {
            start += 1;
        }
        while sorter.compare(end - 1, pivot).is_gt() {
            end -= 1;
        }
        if start + 1 < end {
            sorter.exchange(start, end - 1);
        }
        if start < end {
            (start, end) = (start + 1, end - 1);
        }
    }
    (end, start)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(values: &[u16], algorithm: Algorithm) -> Sorter {
        let mut sorter = Sorter::default();
        sorter.run(values, algorithm);
        sorter
    }

    #[test]
    fn single_passes_give_the_textbook_rows() {
        let row = [7, 4, 2, 3, 5, 1, 6];
        assert_eq!(after(&row, |s| _ = bubble_pass(s, 6)).values, [4, 2, 3, 5, 1, 6, 7]);
        let strided = after(&row, |s| shell_pass(s, 4)).values;
        assert_eq!(strided, [5, 1, 2, 3, 7, 4, 6]);
        assert_eq!(after(&strided, |s| shell_pass(s, 2)).values, [2, 1, 5, 3, 6, 4, 7]);
        let parted = after(&[44, 55, 12, 42, 94, 18, 6, 67], |s| _ = partition(s, 0, 8, 26));
        assert_eq!(parted.values, [6, 18, 12, 42, 94, 55, 44, 67]);
    }

    #[test]
    fn replaying_the_exchanges_sorts_every_short_row() {
        for length in 0..=6 {
            for number in 0..5_u16.pow(length) {
                let row: Vec<_> = (0..length).map(|digit| number / 5_u16.pow(digit) % 5).collect();
                for algorithm in [bubble, shell, quick] {
                    let mut replayed = row.clone();
                    for &step in after(&row, algorithm).moves() {
                        if let Move::Exchange(a, b) = step {
                            replayed.swap(a, b);
                        }
                    }
                    assert!(replayed.is_sorted(), "{row:?} became {replayed:?}");
                }
            }
        }
    }

    #[test]
    fn bubble_sort_meets_every_pair_at_worst_and_stops_early_at_best() {
        let mut row: Vec<u16> = (0..40).collect();
        assert_eq!(after(&row, bubble).moves().len(), 39);
        row.reverse();
        assert_eq!(after(&row, bubble).moves().len(), 2 * (40 * 39 / 2));
    }
}
