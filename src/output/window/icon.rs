//! The window's icon: the name of the video mode, over a fire.

/// Each letter is a step of [`FIRE`], and a space is clear.
const ART: [&str; 16] = [
    " .............. ",
    "................",
    "..w..www..w.....",
    ".ww.....w.w.....",
    "..w.....w.w.....",
    "..w...ww..wwww..",
    "..y.....y.y...y.",
    "..y.....y.y...y.",
    ".yyy.yyy..y...y.",
    "................",
    "....d......d....",
    ".d.dr..d...rd..d",
    "drdrrd.rd.drrddr",
    "rrrorrdorrroorrr",
    "oroyoroyoroyyoro",
    " oyyyoyyyoyyyyo ",
];

const FIRE: [(u8, u32); 6] = [
    (b'.', 0xFF_140C24),
    (b'd', 0xFF_6D1414),
    (b'r', 0xFF_CB2C0C),
    (b'o', 0xFF_FF8210),
    (b'y', 0xFF_FFD745),
    (b'w', 0xFF_FFFBE7),
];

/// A square of `0xAARRGGBB`, row by row. It is sharpest when `side` is a multiple of 16.
pub fn pixels(side: usize) -> impl Iterator<Item = u32> {
    (0..side * side).map(move |place| {
        let [row, column] = [place / side, place % side].map(|at| at * ART.len() / side);
        let letter = ART[row].as_bytes()[column];
        FIRE.iter().find(|step| step.0 == letter).map_or(0, |step| step.1)
    })
}
