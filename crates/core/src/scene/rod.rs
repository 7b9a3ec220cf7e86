//! Tubes that follow a path, such as `straight 40; bend 90 20; roll 90; straight 30`.
//!
//! A turtle walks the path and drops a ring of points at each step. The rings turn with it in
//! bends but not in rolls, so the tube never twists.

use anyhow::{Context, Result, bail, ensure};
use glam::{Quat, Vec3, vec2};

use super::shapes::circle;
use super::{Mesh, MeshBuilder};

/// A ring has this many points.
const SIDES: usize = 12;
/// The most that a bend turns between two rings.
const STEP_DEGREES: f32 = 15.0;

/// A bent rod with capped ends. It starts at the origin, along x, and first bends toward y.
///
/// ```
/// # use mode13h_core as mode13h;
/// use mode13h::scene::Rod;
///
/// let rod = Rod::new("straight 40; bend 90 20; roll 90; straight 30", 5.0)?;
/// assert_eq!(rod.length().round(), 101.0);
/// assert!(rod.mesh().is_closed());
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Rod {
    /// There are at least two.
    rings: Vec<Ring>,
    joints: Vec<f32>,
    radius: f32,
    mesh: Mesh,
}

#[derive(Clone, Copy, Debug)]
struct Ring {
    center: Vec3,
    turn: Quat,
    /// How far along the path it is.
    distance: f32,
}

impl Ring {
    fn point(&self, side: usize, radius: f32) -> Vec3 {
        let around = circle(side as f32 / SIDES as f32) * radius;
        self.center + self.turn * Vec3::new(0.0, around.x, around.y)
    }
}

impl Rod {
    /// Builds a rod of some `radius` from sections with `;` or a line end between them:
    /// `straight LENGTH`, `bend DEGREES RADIUS`, and `roll DEGREES`, which turns the plane of the
    /// bends that follow. An error names the bad section.
    pub fn new(path: &str, radius: f32) -> Result<Self> {
        let (rings, joints) = walk(&parse_path(path)?);
        ensure!(rings.len() > 1, "the path has no length; try `straight 40; bend 90 20`");
        ensure!(radius > 0.0 && radius.is_finite(), "a rod's radius must be above 0");
        Ok(Self { mesh: skin(&rings, radius), rings, joints, radius })
    }

    /// The rod's length along its middle, when it is fully grown.
    pub fn length(&self) -> f32 {
        self.joints.last().copied().unwrap_or(0.0)
    }

    /// How far along it each straight or bend ends.
    pub fn joints(&self) -> &[f32] {
        &self.joints
    }

    /// The rod's surface, as far as it has [grown](Self::grow_to). At first that is all of it.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// Makes it end `distance` along its path. This allocates nothing.
    pub fn grow_to(&mut self, distance: f32) {
        let tip = self.ring_at(distance);
        self.mesh.reshape(|point| {
            let ring = &self.rings[point / SIDES];
            if ring.distance < distance { ring } else { &tip }.point(point % SIDES, self.radius)
        });
    }

    fn ring_at(&self, distance: f32) -> Ring {
        let next = self.rings.partition_point(|ring| ring.distance < distance);
        let next = next.clamp(1, self.rings.len() - 1);
        let (from, to) = (self.rings[next - 1], self.rings[next]);
        let step = (to.distance - from.distance).max(f32::MIN_POSITIVE);
        let t = ((distance - from.distance) / step).clamp(0.0, 1.0);
        Ring { center: from.center.lerp(to.center, t), turn: from.turn.lerp(to.turn, t), distance }
    }
}

/// The rings, and the distance at which each section ends.
fn walk(sections: &[Section]) -> (Vec<Ring>, Vec<f32>) {
    let mut ring = Ring { center: Vec3::ZERO, turn: Quat::IDENTITY, distance: 0.0 };
    let (mut rings, mut joints, mut roll) = (vec![ring], Vec::new(), Quat::IDENTITY);
    for &section in sections {
        let start = ring;
        match section {
            Section::Roll { degrees } => roll *= Quat::from_rotation_x(degrees.to_radians()),
            Section::Straight { length } => {
                ring.center += ring.turn * Vec3::X * length;
                ring.distance += length;
                rings.push(ring);
            }
            Section::Bend { degrees, radius } => {
                let toward = start.turn * roll * Vec3::Y * degrees.signum();
                let axis = (start.turn * Vec3::X).cross(toward).normalize();
                let steps = (degrees.abs() / STEP_DEGREES).ceil();
                for step in 1..=steps as u32 {
                    let angle = degrees.abs().to_radians() * step as f32 / steps;
                    let bend = Quat::from_axis_angle(axis, angle);
                    ring = Ring {
                        center: start.center + (toward - bend * toward) * radius,
                        turn: (bend * start.turn).normalize(),
                        distance: start.distance + angle * radius,
                    };
                    rings.push(ring);
                }
            }
        }
        joints.extend((ring.distance > start.distance).then_some(ring.distance));
    }
    (rings, joints)
}

/// Joins each ring to the next by quads, and caps the ends. A texture goes once round.
fn skin(rings: &[Ring], radius: f32) -> Mesh {
    let mut shape = MeshBuilder::default();
    let number = |ring: usize, side: usize| (ring * SIDES + side % SIDES) as u32;
    let girth = std::f32::consts::TAU * radius;
    let uv =
        |ring: usize, side: usize| vec2(rings[ring].distance / girth, side as f32 / SIDES as f32);
    for ring in rings {
        for side in 0..SIDES {
            shape.point(ring.point(side, radius));
        }
    }
    for ring in 1..rings.len() {
        for side in 0..SIDES {
            let quad = [(ring - 1, side), (ring - 1, side + 1), (ring, side + 1), (ring, side)];
            shape.textured_face(&quad.map(|(r, s)| number(r, s)), &quad.map(|(r, s)| uv(r, s)));
        }
    }
    for end in [0, rings.len() - 1] {
        shape.face(&std::array::from_fn::<_, SIDES, _>(|side| number(end, side)));
    }
    shape.build()
}

const MAX_SECTIONS: usize = 1000;
const MAX_DEGREES: f32 = 720.0;
const LENGTHS: std::ops::RangeInclusive<f32> = 0.001..=100_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Section {
    Straight { length: f32 },
    Bend { degrees: f32, radius: f32 },
    Roll { degrees: f32 },
}

fn parse_path(path: &str) -> Result<Vec<Section>> {
    let path = path.trim_start_matches('\u{FEFF}');
    let lines = path.split(['\n', '\r']).filter_map(|line| line.split('#').next());
    let texts = lines.flat_map(|line| line.split(';')).map(str::trim).filter(|t| !t.is_empty());
    let mut sections = Vec::new();
    for (number, text) in (1..).zip(texts) {
        ensure!(number <= MAX_SECTIONS, "the path is over the limit of {MAX_SECTIONS} sections");
        let named = || format!("section {number}, `{:.40}`", text.escape_debug().to_string());
        sections.push(section(text).with_context(named)?);
    }
    Ok(sections)
}

fn section(text: &str) -> Result<Section> {
    let text = text.to_lowercase();
    Ok(match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["straight", length] => Section::Straight { length: distance(length, "length")? },
        ["bend", degrees, radius] => {
            Section::Bend { degrees: angle(degrees)?, radius: distance(radius, "radius")? }
        }
        ["roll", degrees] => Section::Roll { degrees: angle(degrees)? },
        _ => bail!("expected `straight LENGTH`, `bend DEGREES RADIUS` or `roll DEGREES`, then `;`"),
    })
}

fn distance(word: &str, what: &str) -> Result<f32> {
    let (low, high) = LENGTHS.into_inner();
    let number = word.parse().ok().filter(|number| LENGTHS.contains(number));
    number.with_context(|| format!("the {what} must be a number from {low} to {high}"))
}

fn angle(word: &str) -> Result<f32> {
    let number = word.parse().ok().filter(|number: &f32| number.abs() <= MAX_DEGREES);
    number.with_context(|| format!("degrees must be a number from -{MAX_DEGREES} to {MAX_DEGREES}"))
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    const PATH: &str = "straight 40; bend 90 20; roll 90; bend -90 10; straight 30";

    /// Measures a rod by dividing its volume by its cross-section.
    fn measured_length(rod: &Rod) -> f32 {
        let corners = |t: &[u32; 3]| t.map(|point| rod.mesh().points()[point as usize]);
        let cones = rod.mesh().triangles().iter().map(corners).map(|[a, b, c]| a.dot(b.cross(c)));
        // A dodecagon's area is three times its radius squared.
        cones.sum::<f32>() / 6.0 / (3.0 * rod.radius * rod.radius)
    }

    #[test]
    fn a_rod_is_watertight_and_as_long_as_its_path() {
        let mut rod = Rod::new(PATH, 4.0).unwrap();
        let length = 70.0 + 15.0 * std::f32::consts::PI;
        assert!(rod.mesh().is_closed() && (rod.length() - length).abs() < 1e-3);
        assert!(rod.ring_at(999.0).center.abs_diff_eq(vec3(60.0, 30.0, -40.0), 1e-3));
        assert_eq!(rod.joints().len(), 4);
        assert!((measured_length(&rod) - length).abs() < 0.6);
        for grown in [0.0, 25.0, 53.0, length] {
            rod.grow_to(grown);
            assert!((measured_length(&rod) - grown).abs() < 0.6, "{grown}");
        }
    }

    #[test]
    fn rolling_twists_nothing() {
        let rod = |path| Rod::new(path, 4.0).unwrap().mesh;
        assert_eq!(rod("straight 5; roll 45; straight 5"), rod("straight 5; straight 5"));
        assert_eq!(
            rod("\u{FEFF}STRAIGHT\t5 # a; b\r\n\r\n Bend 9 9;"),
            rod("straight 5; bend 9 9")
        );
    }

    #[test]
    fn an_error_names_the_bad_section() {
        let error = |path: &str| format!("{:#}", Rod::new(path, 4.0).unwrap_err());
        for bad in ["bend 90", "straight -1", "roll nan", "bend 90 0", "twist 3", "bend 1e9 5"] {
            let error = error(&format!("straight 5; {bad}; roll 9"));
            assert!(error.starts_with(&format!("section 2, `{bad}`: ")), "{error}");
        }
        assert!(error("roll 90; bend 0 5").contains("no length"));
        assert!(error(&"straight 1;".repeat(1001)).contains("1000 sections"));
    }
}
