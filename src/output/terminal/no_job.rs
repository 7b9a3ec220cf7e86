//! Windows has no jobs to stop.

pub struct JobControl;

impl JobControl {
    pub fn catch() -> std::io::Result<Self> {
        Ok(Self)
    }

    pub fn note_control_z(&mut self) {}

    pub fn wants_to_stop(&self) -> bool {
        false
    }

    pub fn stop(&mut self) {}
}
