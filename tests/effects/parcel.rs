//! A show that is sent holds only what is seen and heard, and plays the same.

use std::path::PathBuf;

use anyhow::Result;
use base64::Engine;
use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder, RgbImage};
use mode13h::{Parcel, Session, Show};

use super::CATALOGUE;

const SECRET: &str = "Baker-Street";

/// Its EXIF says to turn it, and has the secret.
fn photo(width: u32, height: u32) -> Vec<u8> {
    let image = RgbImage::from_fn(width, height, |x, y| {
        [(255 * x / width) as u8, (255 * y / height) as u8, 90].into()
    });
    let orientation = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata([orientation, SECRET.as_bytes()].concat()).unwrap();
    encoder.write_image(&image, width, height, ExtendedColorType::Rgb8).unwrap();
    bytes
}

fn animation() -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), 2, 1, &[255, 0, 0, 0, 0, 255]).unwrap();
    encoder.write_raw_extension(gif::Extension::Comment.into(), &[SECRET.as_bytes()]).unwrap();
    for pixels in [[0, 1], [1, 0]] {
        let frame = gif::Frame::from_indexed_pixels(2, 1, pixels, None);
        encoder.write_frame(&gif::Frame { delay: 40, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

fn drawing() -> Vec<u8> {
    let embedded = base64::prelude::BASE64_STANDARD.encode(photo(8, 8));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor" e:folder="{SECRET}"
        viewBox="0 0 20 10"><!-- {SECRET} --><metadata>{SECRET}</metadata>
        <style>g > rect {{ fill: red }}</style><g><rect width="5" height="9"/></g>
        <image x="10" width="8" height="8" href="data:image/jpeg;base64,{embedded}"/></svg>"#
    )
    .into()
}

/// A textured triangle.
fn glb() -> Vec<u8> {
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0];
    let buffer = [corners.map(f32::to_le_bytes).concat(), photo(16, 16)].concat();
    let json = format!(
        r#"{{"asset": {{"version": "2.0", "extras": "{SECRET}"}}, "scenes": [{{"nodes": [0]}}],
        "nodes": [{{"mesh": 0, "name": "{SECRET}"}}], "buffers": [{{"byteLength": {}}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "material": 0}}]}}],
        "materials": [{{"doubleSided": true, "pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0}}}}}}],
        "textures": [{{"source": 0}}], "images": [{{"bufferView": 1, "mimeType": "image/jpeg"}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
          {{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 60}}, {{"buffer": 0, "byteOffset": 60, "byteLength": {}}}]}}"#,
        buffer.len(),
        buffer.len() - 60
    );
    let chunk =
        |kind: &[u8], body: &[u8]| [&(body.len() as u32).to_le_bytes(), kind, body].concat();
    let body = [chunk(b"JSON", json.as_bytes()), chunk(b"BIN\0", &buffer)].concat();
    [b"glTF\x02\0\0\0", &(12 + body.len() as u32).to_le_bytes()[..], &body].concat()
}

/// A WAV whose title is shown, and whose artist and comment aren't.
fn song() -> Vec<u8> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let tags = [(b"INAM", "Song"), (b"IART", SECRET), (b"ICMT", SECRET)];
    let tags = tags.map(|(name, text)| chunk(name, text.as_bytes())).concat();
    let format = [0x0001_0001, 8000, 8000, 0x0008_0001].map(u32::to_le_bytes).concat();
    let sound: Vec<u8> = (0..16_000_u32).map(|at| (at * at / 999) as u8).collect();
    let list = chunk(b"LIST", &[b"INFO", &*tags].concat());
    chunk(
        b"RIFF",
        &[b"WAVE".into(), chunk(b"fmt ", &format), list, chunk(b"data", &sound)].concat(),
    )
}

fn show() -> Result<Show> {
    let reel = format!(
        "# {SECRET}\nmusic = '{SECRET}.wav'\nseconds = 1\ntransition = 'cut'\nstill.picture = 'old.jpg'
        [[part]]\neffect = 'still+writer'\npicture = '{SECRET}.jpg'\ntext = '{{track}}'
        [[part]]\neffect = 'still'\npicture = 'a.gif'
        [[part]]\neffect = 'still'\npicture = 'a.svg'
        [[part]]\neffect = 'solid'\nmodel = 'a.glb'
        [[part]]\neffect = 'solid'\nmodel = 'm/a.obj'"
    );
    let obj = format!(
        "# {SECRET}\nmtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl a\nf 1/1 2/2 3/3"
    );
    let files = [
        (format!("{SECRET}.wav"), song()),
        (format!("{SECRET}.jpg"), photo(64, 32)),
        ("old.jpg".into(), photo(8, 8)),
        ("a.gif".into(), animation()),
        ("a.svg".into(), drawing()),
        ("a.glb".into(), glb()),
        ("m/a.obj".into(), obj.into()),
        ("m/a.mtl".into(), format!("newmtl a\nmap_Kd C:\\{SECRET}\\skin.jpg").into()),
        ("m/skin.jpg".into(), photo(16, 16)),
    ];
    let files = files.map(|(name, bytes)| (PathBuf::from(name), bytes));
    Show::new(&CATALOGUE).with_files(files).with_reel(&reel)
}

/// It looks inside `data:` URLs too.
fn tells(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let embedded = |rest: &str| {
        tells(&base64::prelude::BASE64_STANDARD.decode(rest.split('"').next().unwrap()).unwrap())
    };
    text.contains(SECRET) || text.split(";base64,").skip(1).any(embedded)
}

#[test]
fn a_parcel_tells_nothing_and_plays_the_same() -> Result<()> {
    let Parcel { reel, files } = show()?.parcel()?;
    assert!(!tells(reel.as_bytes()) && !reel.contains("old.jpg"), "{reel}");
    assert_eq!(files.len(), 8);
    for (name, bytes) in &files {
        assert!(!tells(name.as_os_str().as_encoded_bytes()) && !tells(bytes), "{name:?}");
    }
    let sent = Show::new(&CATALOGUE).with_files(files).with_reel(&reel)?;
    let [mut sent, mut made] = [Session::new(&sent)?, Session::new(&show()?)?];
    for seconds in [0.9, 1.1, 1.5, 2.5, 3.5, 4.5] {
        sent.seek(seconds);
        made.seek(seconds);
        assert!(sent.frame()? == made.frame()?, "at {seconds}");
    }
    let [heard, played] = [&mut sent, &mut made].map(|session| {
        let mut samples = vec![[0; 2]; 20_000];
        session.fill_sound(0, &mut samples);
        samples
    });
    assert!(heard == played && heard.iter().any(|sample| sample[0] > 1000));
    assert_eq!(sent.take_warnings(), made.take_warnings());
    Ok(())
}

#[test]
fn a_large_photo_is_not_sent_at_its_full_size() -> Result<()> {
    let show = Show::new(&CATALOGUE).with_files([("a.jpg".into(), photo(2400, 1000))]);
    let parcel = show.with_flag("effect", "still")?.with_flag("picture", "a.jpg")?.parcel()?;
    assert_eq!(image::load_from_memory(&parcel.files[0].1)?.into_rgb8().dimensions(), (500, 1200));
    Ok(())
}

#[test]
fn a_file_whose_setting_is_overridden_is_not_used() -> Result<()> {
    let used = show()?.files_used()?;
    assert!(used.contains(&PathBuf::from("m/skin.jpg")), "{used:?}");
    assert!(!used.contains(&PathBuf::from("old.jpg")), "{used:?}");
    Ok(())
}
