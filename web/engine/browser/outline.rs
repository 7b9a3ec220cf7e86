//! A session, described for the page that shows it.

use mode13h_audio::{BEATS_PER_BAR, Soundtrack};
use mode13h_core::math::Time;
use mode13h_script::Moment;
use serde_json::{Value, json};

use crate::effect::option::layer::{FROM, TimeOption, UNTIL};
use crate::player::embed::Session;
use crate::reel::{Part, Reel};

/// A timeline has no room for more marks than this.
const MAX_BARS: u32 = 2000;

/// What stays the same until the next reload.
pub fn outline(session: &Session) -> Value {
    let reel = session.inner.reel();
    let (corner, size, extent) = (reel.view().corner(), reel.view().size(), reel.view().extent());
    let tune = reel.soundtrack().tune();
    let bars = (0..MAX_BARS)
        .map(|bar| reel.soundtrack().time_of_beat(f64::from(bar) * BEATS_PER_BAR))
        .take_while(|&start| start < reel.length());
    let parts = reel.parts().iter().scan(Time::ZERO, |start, it| {
        Some(part(it, std::mem::replace(start, *start + it.length), reel.soundtrack()))
    });
    json!({
        "seconds": reel.length().seconds(),
        "hasMusic": tune.is_some(),
        "tune": tune.map(|tune| format!("{} {}", tune.title(), tune.length().seconds())),
        "view": { "x": corner.x, "y": corner.y, "width": size.x, "height": size.y },
        "aspect": extent.x / extent.y,
        "isTransparent": reel.is_transparent(),
        "bars": bars.map(Time::seconds).collect::<Value>(),
        "takes": takes(reel),
        "parts": parts.collect::<Value>(),
    })
}

/// What may change with any frame.
pub fn status(session: &mut Session) -> Value {
    let warnings = session.take_warnings();
    let session = &mut session.inner;
    json!({
        "position": session.playhead().position().seconds(),
        "part": session.playhead().current().part,
        "name": session.playhead().part().name(),
        "paused": session.is_paused(),
        "muted": session.is_muted(),
        "audible": session.is_audible(),
        "timeToRehearse": session.time_to_precalculate().map(Time::seconds),
        "warnings": warnings,
    })
}

pub(super) fn takes(reel: &Reel) -> Value {
    reel.takes().routes().map(|(flag, keys)| json!({ "flag": flag.name(), "keys": keys })).collect()
}

fn part(part: &Part, start: Time, soundtrack: &Soundtrack) -> Value {
    let opening = Moment { soundtrack, began: start, stay: part.length, now: start };
    let layers = part.named_layers().map(|layer| {
        let time = |option: &TimeOption| {
            Some(layer.direction(option).ok()???.after(&opening).min(part.length))
        };
        json!({
            "effect": layer.definition.name(),
            "scope": layer.scope(),
            "from": time(&FROM).unwrap_or_default().seconds(),
            "until": time(&UNTIL).unwrap_or(part.length).seconds(),
        })
    });
    json!({
        "name": part.name(),
        "start": start.seconds(),
        "seconds": part.length.seconds(),
        "layers": layers.collect::<Value>(),
    })
}
