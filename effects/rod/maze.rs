//! The path that the rod takes unless it is given another.

/// It passes once through each of the 27 cells of a cube, which are 32 units wide.
pub const MAZE: &str = "\
    straight 16; roll 90; bend 90 16; bend 90 16; roll -90; bend 90 16; roll 90; bend 90 16; \
    roll -90; bend 90 16; straight 32; roll -90; bend 90 16; bend 90 16; straight 32; \
    roll 90; bend 90 16; straight 32; roll -90; bend 90 16; straight 32; roll 90; bend 90 16; \
    straight 32; bend 90 16; straight 32; roll -90; bend 90 16; roll 90; bend 90 16; \
    bend 90 16; roll -90; bend 90 16; bend 90 16; roll 90; bend 90 16; roll 90; bend 90 16; \
    roll 90; bend 90 16; straight 16";
