//! A ship patrols an alien planet with a flock in its wake.
//!
//! A sprite is a rectangle of pixels in which index 0 isn't drawn. Flipping gets more pictures out
//! of one for free: the ship is drawn facing right only, and a bird's wing beat is one picture and
//! its upside-down twin. The depth is parallax: each ridge is a wide sprite, and the farther ones
//! slide by more slowly.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{self, Blit, Sprite};
use mode13h::effect::option::{Count, PaletteOption, PictureOption, SIZE, X, Y};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::formats::{Artwork, Fit};
use mode13h::math::{Noise, lerp, phase, sin, smoothstep, wave};
use mode13h::vga::{CENTER, Color, HEIGHT, PIXEL_ASPECT, Page, Palette, Ramp, Screen, Shades};

use crate::effects::shared::options::{SCENERY, SPEED};
use crate::effects::shared::scenery::backdrop::Backdrop;
use crate::effects::shared::scenery::sky::{Sky, crags};
use crate::effects::shared::text::silhouette::doubled;

const FLOCK: Count = Count::new("flock", 14, 0..=500, "How many birds follow the ship");
const PALETTE: PaletteOption = PaletteOption::new("palette", "chrome", "The hull's colours");
const SPRITE: PictureOption = PictureOption::new("sprite", "A ship of your own, facing right");
const PICTURE: PictureOption = PictureOption::new("picture", "A background in place of the planet");

pub const EFFECT: Definition =
    Definition::new::<Sprites>("sprites", "A ship and a flock over an alien planet, in parallax")
        .with_options(&[
            &FLOCK,
            &SPRITE,
            &PICTURE,
            &SPEED,
            &PALETTE,
            &SCENERY.with_default("sunset"),
            &X,
            &Y,
            &SIZE,
        ]);

/// The characters of the art, in palette order: the mask, the hull, then [`TRIM`].
const LEGEND: &str = ".q123456WrRcCY";
const HULL: Shades = Shades::new(1, 8);
const TRIM: [Color; 5] = [
    Color::new(38, 5, 10),
    Color::new(60, 17, 14),
    Color::new(3, 26, 38),
    Color::new(16, 52, 58),
    Color::new(63, 54, 20),
];
const ART: Shades = Shades::new(1, HULL.count() + TRIM.len());
const LAND: Shades = ART.then(96);

const FLAMES: [&str; 2] = [
    "......rrRRY  ..rrRRYYWWW  rRRRYYYWWWW  .....rrRRYY",
    "........rRY  .....rRYYWW  ...rrRYYWWW  .......rRYY",
];
const BIRD: &str = "
    .CC..........  ..CCC........  ..cCCW.......  ...cCCC..qq..  qq.qcCCqqWWq.  .cCCCCCCCWqYY
    qq.qccccccqq.  .............  .............  .............  .............";

/// Seconds for a flight there and back.
const PATROL: f64 = 9.0;
/// The most pixels that a user's ship may measure, and its colours beside a user's background.
const SHIP_ROOM: Vec2 = vec2(150.0, 100.0);
const SHIP_COLORS: usize = 64;
/// Pixels after which a ridge repeats.
const RIDGE_WIDTH: usize = 512;

struct Sprites {
    /// The ship with each of its flames.
    ship: [Sprite; 2],
    bird: Sprite,
    flock: usize,
    noise: Noise,
    center: Vec2,
    size: f32,
    speed: f64,
    hull: Ramp,
    world: Option<World>,
    own_ship: Option<Artwork>,
    background: Option<Artwork>,
}

struct World {
    sky: Backdrop,
    planet: Sprite,
    behind_planet: Sprite,
    /// From far to near.
    ridges: [Sprite; 4],
}

impl Effect for Sprites {
    fn new(setup: &Setup) -> Result<Self> {
        let noise = setup.noise();
        let sky = Sky::new(noise, 160.0, 0.86);
        let picture = setup.get(&PICTURE)?.filter(|_| setup.is_bottom());
        let sky = Backdrop::new(setup, LAND, |at| sky.light(at))?.filter(|_| picture.is_none());
        let taken = if sky.is_some() { LAND } else { ART };
        let shades = taken.then(if picture.is_some() { SHIP_COLORS } else { 256 });
        let own_ship = setup.get(&SPRITE)?.map(|ship| ship.in_box(SHIP_ROOM, Fit::Shrink, shades));
        let rest = Shades::new(own_ship.as_ref().map_or(taken.end(), Artwork::end) as u8, 256);
        let background = picture.map(|picture| picture.on_screen(Fit::Cover, rest));
        let world = sky.map(|sky| {
            let planet = planet(noise);
            World {
                sky,
                behind_planet: planet.clone(),
                planet,
                ridges: [0, 1, 2, 3].map(|near| ridge(noise, near)),
            }
        });
        Ok(Self {
            ship: FLAMES.map(|flame| {
                own_ship.as_ref().map_or_else(|| ship(flame), |own| own.sprite().clone())
            }),
            bird: Sprite::from_art(BIRD, LEGEND),
            flock: setup.get(&FLOCK)?,
            noise,
            center: setup.center()?,
            size: setup.size()?,
            speed: setup.get(&SPEED)?.into(),
            hull: setup.get(&PALETTE)?,
            world,
            own_ship,
            background,
        })
    }

    fn color_count(&self) -> usize {
        let own = if self.world.is_some() { LAND.end() } else { ART.end() };
        self.background.as_ref().or(self.own_ship.as_ref()).map_or(own, Artwork::end)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = clock.seconds() * self.speed;
        // The camera follows the ship, which is why the ridges turn back when it does.
        if let Some(world) = &mut self.world {
            world.draw(screen, 420.0 * wave(time, PATROL));
        }
        if let Some(background) = &self.background {
            background.draw(&mut screen.page, CENTER);
        }
        for art in self.own_ship.iter().chain(&self.background) {
            art.set_colors(&mut screen.palette, clock.seconds());
        }
        self.set_colors(&mut screen.palette);
        for bird in 0..self.flock as i32 {
            let [lag, across, down] = [0, 1, 2].map(|trait_| self.noise.cell(bird, trait_));
            let time = time - f64::from(0.75 + lag * 0.9);
            let wander = vec2(across - 0.5, down - 0.5) * vec2(50.0, 84.0)
                + 7.0 * wave(time + f64::from(down) * 9.0, 2.3);
            let (at, heading) = self.course(time);
            let blit = Blit::MASKED.flip_x(heading < 0.0).flip_y(phase(time, 0.36) < 0.5);
            self.put(&mut screen.page, &self.bird, at + wander * self.size, 1.0, blit);
        }
        // The ship narrows as it turns, and has flipped by the time it widens again.
        let (at, heading) = self.course(time);
        let frame = &self.ship[usize::from(phase(time, 0.14) < 0.5)];
        self.put(
            &mut screen.page,
            frame,
            at,
            (heading.abs() * 3.5).clamp(0.12, 1.0),
            Blit::MASKED.flip_x(heading < 0.0),
        );
    }
}

impl Sprites {
    /// Where the ship is, and its speed to the right, from -1 to 1.
    fn course(&self, time: f64) -> (Vec2, f32) {
        let height = 24.0 * wave(time, PATROL / 2.0) + 9.0 * wave(time, 3.1);
        let offset = vec2(92.0 * wave(time + 0.5, PATROL), -4.0 - height);
        (self.center + offset * self.size, wave(time + 0.25 + PATROL / 4.0, PATROL))
    }

    fn put(&self, page: &mut Page, sprite: &Sprite, center: Vec2, narrowing: f32, blit: Blit) {
        let size = sprite.size() * vec2(narrowing, 1.0) * self.size;
        draw::stretched_sprite(page, sprite, (center - size / 2.0).round(), size, blit);
    }

    fn set_colors(&self, palette: &mut Palette) {
        palette.ramp(HULL, &self.hull);
        palette.set(HULL.last() + 1, &TRIM);
    }
}

impl World {
    fn draw(&mut self, screen: &mut Screen, camera: f32) {
        // The sky is painted only once, so what the planet covers is saved and then put back.
        let at = vec2(128.0 - camera * 0.025, 6.0);
        self.behind_planet.grab(&self.sky.page, at);
        draw::sprite(&mut self.sky.page, &self.planet, at, Blit::MASKED);
        self.sky.draw(screen);
        draw::sprite(&mut self.sky.page, &self.behind_planet, at, Blit::OPAQUE);

        for (ridge, parallax) in self.ridges.iter().zip([0.1, 0.24, 0.5, 1.0]) {
            let left = -(camera * parallax).round().rem_euclid(RIDGE_WIDTH as f32);
            for x in [left, left + RIDGE_WIDTH as f32] {
                draw::sprite(
                    &mut screen.page,
                    ridge,
                    vec2(x, (HEIGHT - ridge.height()) as f32),
                    Blit::MASKED,
                );
            }
        }
    }
}

/// The art with a flame behind it, at twice the size.
fn ship(flame: &str) -> Sprite {
    let (hull, flame) =
        (Sprite::from_art(include_str!("ship.txt"), LEGEND), Sprite::from_art(flame, LEGEND));
    let art = |x: i32, y: i32| hull.get(x - flame.width() as i32, y).max(flame.get(x, y - 8));
    let width = hull.width() + flame.width();
    doubled(&Sprite::from_fn(width, hull.height(), |x, y| art(x as i32, y as i32)))
}

/// Nearer ridges are lower and darker. Their left slopes catch the light, and mist lies below.
fn ridge(noise: Noise, near: usize) -> Sprite {
    let (height, peaks) = ([92, 72, 54, 34][near], [8, 7, 5, 4][near]);
    let crest = |x: f32| {
        44.0 * (1.0
            - crags(noise, vec2(x / RIDGE_WIDTH as f32 * peaks as f32, near as f32 * 1.5), peaks))
    };
    let crests: Vec<f32> = (0..RIDGE_WIDTH).map(|x| crest(x as f32)).collect();
    Sprite::from_fn(RIDGE_WIDTH, height, |x, y| {
        let depth = y as f32 - crests[x];
        let gully = x + (depth * 0.7) as usize;
        let slope =
            (crests[gully % RIDGE_WIDTH] - crests[(gully + 4) % RIDGE_WIDTH]).clamp(-1.5, 1.5);
        let light = [0.5, 0.33, 0.17, 0.03][near]
            + 0.03 * slope * smoothstep(30.0, 0.0, depth)
            + 0.1 * smoothstep(14.0, 54.0, y as f32);
        if depth < 0.0 {
            0
        } else {
            LAND.dithered(light + if depth < 1.0 { 0.07 } else { 0.0 }, x, y)
        }
    })
}

/// A banded ball lit from below, inside a tilted ring.
fn planet(noise: Noise) -> Sprite {
    Sprite::from_fn(190, 84, |x, y| {
        let at = vec2(x as f32 - 95.0, (y as f32 - 42.0) * PIXEL_ASPECT) / 44.0;
        let tilted = vec2(0.96, 0.28).rotate(at);
        let (ball, ring) = (at.length(), (tilted * vec2(1.0, 4.6)).length());
        let light = if (1.35..2.05).contains(&ring)
            && !(1.72..1.79).contains(&ring)
            && (ball > 1.0 || tilted.y > 0.0)
        {
            0.6 + 0.1 * sin(ring * 17.0) - 0.1 * at.x
        } else if ball < 1.0 {
            let lit = at.extend((1.0 - ball * ball).sqrt()).dot(glam::vec3(-0.75, 0.35, 0.55));
            let bands = noise.fractal(vec2(tilted.x * 0.7, tilted.y * 6.0) + 20.0, 64, 3);
            lerp(0.1, 0.5 + 0.6 * bands, smoothstep(-0.25, 1.0, lit))
        } else {
            return 0;
        };
        LAND.dithered(light, x, y)
    })
}
