//! The path that the rod takes unless it is given another.

pub const TANGLE: &str = "\
    straight 66; bend 90 14; straight 12; roll 90; bend 90 14; straight 12; roll -90; \
    bend 90 14; straight 12; roll 90; bend 90 14; straight 12; roll 90; bend 90 14; \
    straight 12; roll 90; bend 90 14; straight 12; roll -90; bend 90 14; straight 52; \
    bend 90 14; straight 52; roll 90; bend 90 14; straight 52; bend 90 14; straight 12; \
    roll -90; bend 90 14; straight 12; bend -90 14; straight 12; bend -90 14; straight 12; \
    roll 90; bend 90 14; straight 12; roll 90; bend 90 14; straight 26";
