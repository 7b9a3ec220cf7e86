//! The upper half of the screen: a room and what is in it, brought to life with light and mist.

use anyhow::{Result, bail};
use glam::{Vec2, vec2};
use mode13h::draw::{self, Blit};
use mode13h::effect::Setup;
use mode13h::math::{Noise, ease, phase, smoothstep, wave};
use mode13h::vga::{Color, Page, Palette, Ramp, Screen, WIDTH};

use super::art::{self, COLD, Engraver, HEIGHT, LIGHTS, Plate, WARM};
use super::game::Game;
use super::sections::sections;
use super::world::{Ending, RoomId, Whereabouts, World};

const MOTES: i32 = 28;

pub struct Illustration {
    rooms: Vec<(Plate, [Ramp; 2])>,
    /// Each picture comes with the room that it was painted for.
    objects: Vec<(RoomId, Plate)>,
    /// Each row is there twice, so that it can be read from any column.
    mist: Vec<[u8; 2 * WIDTH]>,
    noise: Noise,
}

impl Illustration {
    pub fn new(setup: &Setup, world: &World) -> Result<Self> {
        let (sections, mut painter, noise) =
            (sections(art::MANSION)?, Engraver::new(), setup.noise());
        let mut rooms = Vec::new();
        let mut objects: Vec<_> = world.objects.iter().map(|_| (0, Plate::default())).collect();
        for section in &sections {
            let picture = painter.paint(section)?;
            match section.kind {
                "object" if !rooms.is_empty() => {
                    objects[world.object(section.name)?] = (rooms.len() - 1, picture)
                }
                "room" if world.room(section.name)? == rooms.len() => {
                    let [cold, warm] = picture.palettes.map(|name| setup.palette(name));
                    rooms.push((picture, [cold?, warm?]));
                }
                _ => bail!("the picture `{}` is out of place", section.name),
            }
        }
        if let Some(room) = world.rooms.get(rooms.len()) {
            bail!("the room `{}` has no picture", room.name);
        }
        let mist = (0..HEIGHT).map(|y| {
            let cloud = |x| noise.fractal(vec2(x as f32 / 64.0, y as f32 / 11.0), 5, 3);
            let row: [u8; WIDTH] =
                std::array::from_fn(|x| (smoothstep(0.35, 0.8, cloud(x)) * 100.0) as u8);
            std::array::from_fn(|x| row[x % WIDTH])
        });
        Ok(Self { rooms, objects, mist: mist.collect(), noise })
    }

    /// `in_room` is the seconds since the player came in.
    pub fn draw(
        &self,
        Screen { page, palette }: &mut Screen,
        game: &Game,
        time: f64,
        in_room: f32,
    ) {
        let (room, ramps) = &self.rooms[game.room];
        light(palette, ramps, time, 0.25 + 0.75 * ease(in_room * 2.5));
        draw_picture(page, room, None, time);
        let mut dropped = 0.0;
        let objects = self.objects.iter().zip(&game.places);
        for ((home, picture), _) in objects.filter(|(_, at)| **at == Whereabouts::In(game.room)) {
            let foot = (*home != game.room).then(|| {
                dropped += 54.0;
                vec2(dropped, 98.0)
            });
            draw_picture(page, picture, foot, time);
        }
        self.add_mist(page, room.mist, time);
        self.add_motes(
            page,
            time,
            if game.ending == Some(Ending::Won) { 8 * MOTES } else { MOTES },
        );
    }

    /// Adds two banks of mist that drift apart, and are thickest at the floor.
    fn add_mist(&self, page: &mut Page, thickness: f32, time: f64) {
        let [near, far] =
            [phase(time, 17.0), 1.0 - phase(time, 29.0)].map(|at| (at * WIDTH as f32) as usize);
        for (y, row) in page.rows_mut()[..HEIGHT].iter_mut().enumerate() {
            let density =
                (thickness * 130.0 * smoothstep(90.0 - 130.0 * thickness, 105.0, y as f32)) as u16;
            let banks = self.mist[y][near..].iter().zip(&self.mist[HEIGHT - 1 - y][far..]);
            let dither = [[512, 2560], [3584, 1536]][y % 2];
            let dither: [u16; WIDTH] = std::array::from_fn(|x| dither[x % 2]);
            for ((pixel, (&near, &far)), dither) in row.iter_mut().zip(banks).zip(dither) {
                let more =
                    u16::from(near.wrapping_add(far)).wrapping_mul(density).wrapping_add(dither)
                        >> 12;
                *pixel = pixel.wrapping_add((more as u8).min(!*pixel & COLD.last()));
            }
        }
    }

    /// Specks that rise through the warm light.
    fn add_motes(&self, page: &mut Page, time: f64, count: i32) {
        for mote in 0..count {
            let luck = |salt| f64::from(self.noise.cell(mote, salt));
            let life = phase(time + 20.0 * luck(0), 5.0 + 6.0 * luck(1));
            let x = WIDTH as f32 * luck(2) as f32
                + 9.0 * wave(time + 9.0 * luck(3), 3.0 + 4.0 * luck(4));
            if let Some(pixel) = page.get_mut(x as i32, (98.0 - 80.0 * life) as i32) {
                let rise = (36.0 * life * (1.0 - life)) as u8;
                let room = (LIGHTS.last() - *pixel) / COLD.count() as u8;
                *pixel += rise.min(room) * COLD.count() as u8;
            }
        }
    }
}

/// The two lights add up as on a screen: neither can make the other darker.
fn light(palette: &mut Palette, [cold, warm]: &[Ramp; 2], time: f64, gain: f32) {
    let flicker = 0.93 + 0.03 * (wave(time, 0.41) + wave(time, 0.67)) + 0.03 * wave(time, 2.3);
    let colds: [_; COLD.count()] =
        std::array::from_fn(|level| cold.at(gain * level as f32 / f32::from(COLD.last())).levels());
    for level in WARM.indices() {
        let warm = warm.at(gain * flicker * f32::from(level) / f32::from(WARM.last())).levels();
        let colors = colds.map(|cold| {
            let [red, green, blue] = [0, 1, 2].map(|channel| {
                63 - (u16::from(63 - cold[channel]) * u16::from(63 - warm[channel]) / 63) as u8
            });
            Color::new(red, green, blue)
        });
        palette.set(LIGHTS.first() + level * COLD.count() as u8, &colors);
    }
}

/// Where it was painted, unless it stands on a `foot`.
fn draw_picture(page: &mut Page, picture: &Plate, foot: Option<Vec2>, time: f64) {
    if let Some((sprite, home)) = &picture.sprite {
        let corner = foot.map_or(*home, |foot| foot - sprite.size() * vec2(0.5, 1.0));
        draw::sprite(page, sprite, corner + Vec2::Y * picture.bob * wave(time, 1.7), Blit::MASKED);
    }
    for &(foot, size) in &picture.flames {
        let time = time + f64::from(foot.x);
        let tip =
            vec2(0.4 * wave(time, 0.53), -2.7 - 0.35 * wave(time, 0.31) - 0.3 * wave(time, 0.73));
        let tongue = [
            vec2(0.4, 0.1),
            vec2(0.8, -0.6),
            tip * 0.6 + Vec2::X * 0.35,
            tip,
            tip * 0.5 - Vec2::X * 0.55,
            vec2(-0.8, -0.6),
            vec2(-0.4, 0.1),
        ];
        for (scale, light) in
            [(1.0, vec2(0.0, 0.6)), (0.72, vec2(0.0, 0.85)), (0.42, vec2(0.5, 1.0))]
        {
            draw::fill_polygon(
                page,
                &tongue.map(|at| foot + at * size * scale),
                art::index(light, 0, 0),
            );
        }
    }
}
