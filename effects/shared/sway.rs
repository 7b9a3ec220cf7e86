//! A slow swing to and fro, which is what most of an effect's tuning comes to.

use mode13h::math::wave;

#[derive(Clone, Copy)]
pub struct Sway {
    /// It goes this far to each side of 0.
    pub reach: f32,
    /// It takes this long to go there and back.
    pub period: f64,
    /// It is this far into its swing at the start, which composes the first frame.
    pub lead: f64,
}

impl Sway {
    #[inline]
    pub fn at(self, time: f64) -> f32 {
        self.reach * wave(time + self.lead, self.period)
    }
}
