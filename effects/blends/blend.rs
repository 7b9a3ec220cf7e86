//! The ways to draw the pane, and their names.

#[derive(Clone, Copy)]
pub enum Blend {
    Translucent,
    LightMap,
    Masked,
    Opaque,
}

impl Blend {
    pub const TOUR: [Self; 4] = [Self::Translucent, Self::LightMap, Self::Masked, Self::Opaque];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Translucent => "translucent",
            Self::LightMap => "light-map",
            Self::Masked => "masked",
            Self::Opaque => "opaque",
        }
    }

    const fn choice(self) -> (&'static str, Option<Self>) {
        (self.name(), Some(self))
    }

    pub fn next(self) -> Self {
        match self {
            Self::Translucent => Self::LightMap,
            Self::LightMap => Self::Masked,
            Self::Masked => Self::Opaque,
            Self::Opaque => Self::Translucent,
        }
    }
}

pub const BLENDS: &[(&str, Option<Blend>)] = &[
    ("auto", None),
    Blend::Translucent.choice(),
    Blend::LightMap.choice(),
    Blend::Masked.choice(),
    Blend::Opaque.choice(),
];
