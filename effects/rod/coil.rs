//! The path that the rod takes unless it is given another.

/// Each quarter of a circle is followed by a slight roll, which makes four turns of a spring.
pub const COIL: &str = "\
    bend 90 40; roll 16; bend 90 40; roll 16; bend 90 40; roll 16; bend 90 40; roll 16; \
    bend 90 40; roll 16; bend 90 40; roll 16; bend 90 40; roll 16; bend 90 40; roll 16; \
    bend 90 40; roll 16; bend 90 40; roll 16; bend 90 40; roll 16; bend 90 40; roll 16; \
    bend 90 40; roll 16; bend 90 40; roll 16; bend 90 40; roll 16; bend 90 40; roll 16";
