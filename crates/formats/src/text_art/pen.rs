//! The colours that the next character gets, and the escape codes that choose them.

use mode13h_core::vga::{Color, Palette};

use super::art::TextCell;

const BRIGHT: u8 = 8;
/// ANSI counts red, green, blue from the lowest bit, and the PC from the highest.
const PC_COLORS: [u8; 8] = [0, 4, 2, 6, 1, 5, 3, 7];

/// The colour of the ink, or of the paper.
#[derive(Clone, Copy)]
struct Paint {
    pc: u8,
    exact: Option<Exact>,
}

/// A colour that a PC lacks.
#[derive(Clone, Copy)]
enum Exact {
    Xterm(Color),
    /// This refines the PC colour, so it ends when bold or blink brightens that.
    PabloDraw(Color),
}

impl Paint {
    const fn pc(pc: u8) -> Self {
        Self { pc, exact: None }
    }

    fn brighten(&mut self) {
        self.exact.take_if(|exact| matches!(exact, Exact::PabloDraw(_)));
    }

    fn color(self) -> Option<Color> {
        self.exact.map(|(Exact::Xterm(color) | Exact::PabloDraw(color))| color)
    }
}

#[derive(Clone, Copy)]
pub struct Pen {
    ink: Paint,
    paper: Paint,
    is_bold: bool,
    blinks: bool,
    is_reversed: bool,
}

impl Pen {
    pub const PLAIN: Self = Self {
        ink: Paint::pc(7),
        paper: Paint::pc(0),
        is_bold: false,
        blinks: false,
        is_reversed: false,
    };

    /// Obeys SGR, `ESC[...m`. Each parameter is a list of the numbers between its colons.
    pub fn select(&mut self, parameters: &[Vec<usize>]) {
        let mut parameters = parameters.iter();
        while let Some([code, within @ ..]) = parameters.next().map(Vec::as_slice) {
            match *code {
                0 => *self = Self::PLAIN,
                1 => {
                    self.is_bold = true;
                    self.ink.brighten();
                }
                5 | 6 => {
                    self.blinks = true;
                    self.paper.brighten();
                }
                22 => self.is_bold = false,
                25 => self.blinks = false,
                7 | 27 => self.is_reversed = *code == 7,
                30..=37 => self.ink = Paint::pc(PC_COLORS[code - 30]),
                39 => self.ink = Self::PLAIN.ink,
                40..=47 => self.paper = Paint::pc(PC_COLORS[code - 40]),
                49 => self.paper = Self::PLAIN.paper,
                90..=97 => self.ink = Paint::pc(PC_COLORS[code - 90] | BRIGHT),
                100..=107 => self.paper = Paint::pc(PC_COLORS[code - 100] | BRIGHT),
                // 58 is the colour of underlining, whose numbers mustn't be taken for codes.
                38 | 48 | 58 => {
                    let color = match *within {
                        [] => extended(parameters.by_ref().flatten().copied()),
                        // With colons, the number of a colour space may come before the red.
                        [2, _, red, green, blue, ..] => Some(rgb([red, green, blue])),
                        _ => extended(within.iter().copied()),
                    };
                    match (code, color.map(Exact::Xterm)) {
                        (38, exact @ Some(_)) => self.ink.exact = exact,
                        (48, exact @ Some(_)) => self.paper.exact = exact,
                        _ => {}
                    }
                }
                _ => {}
            }
        }
    }

    /// Obeys PabloDraw's `ESC[1;R;G;Bt` for the ink, and `ESC[0;R;G;Bt` for the paper.
    pub fn refine(&mut self, numbers: &[usize]) {
        if let [which @ (0 | 1), red, green, blue] = *numbers {
            let paint = if which == 1 { &mut self.ink } else { &mut self.paper };
            paint.exact = Some(Exact::PabloDraw(rgb([red, green, blue])));
        }
    }

    pub fn cell(self, character: char, has_ice_colors: bool) -> TextCell {
        let (ink, paper) =
            if self.is_reversed { (self.paper, self.ink) } else { (self.ink, self.paper) };
        TextCell {
            character,
            ink: ink.pc | (BRIGHT * u8::from(self.is_bold)),
            paper: paper.pc | (BRIGHT * u8::from(self.blinks && has_ice_colors)),
            blinks: self.blinks && !has_ice_colors,
            true_ink: ink.color(),
            true_paper: paper.color(),
        }
    }
}

/// Reads what follows 38 or 48: 5 and one of xterm's colours, or 2 and a true colour.
fn extended(mut numbers: impl Iterator<Item = usize>) -> Option<Color> {
    match numbers.next()? {
        5 => xterm(numbers.next()?),
        2 => Some(rgb([numbers.next()?, numbers.next()?, numbers.next()?])),
        _ => None,
    }
}

/// xterm's 256 colours are the terminal's own 16, a cube of 6 by 6 by 6, and 24 greys.
fn xterm(number: usize) -> Option<Color> {
    let level = |step: usize| if step == 0 { 0 } else { 55 + 40 * step };
    match number {
        0..16 => Some(Palette::bios()[PC_COLORS[number % 8] | (number as u8 & BRIGHT)]),
        16..232 => Some(rgb([36, 6, 1].map(|place| level((number - 16) / place % 6)))),
        232..256 => Some(rgb([8 + 10 * (number - 232); 3])),
        _ => None,
    }
}

fn rgb(channels: [usize; 3]) -> Color {
    Color::from_rgb(channels.map(|channel| channel.min(255) as u8))
}
