//! The reel key `first-beat`.
//!
//! It is newer than the format, so an effect may already have an option of that name, or a layer
//! that label. It is therefore read as a setting, and becomes the music's if no effect takes it.

use std::borrow::Cow;

use anyhow::{Context, Result};

use super::music::{FIRST_BEAT, first_beat};
use super::{Layer, Script, Setting};
use crate::effect::{Assets, Catalogue};
use crate::typed::names;

/// The script, with that setting moved to its music unless an effect takes it.
pub fn settled<'a>(
    script: &'a Script,
    catalogue: &Catalogue,
    assets: &Assets,
) -> Result<Cow<'a, Script>> {
    let is_key =
        |setting: &Setting| setting.scope.is_none() && names::same(&setting.key, FIRST_BEAT);
    let Some(Setting { value, .. }) = script.settings.iter().rfind(|setting| is_key(setting))
    else {
        return Ok(Cow::Borrowed(script));
    };
    // An effect that doesn't exist is reported when its part is built.
    let stacks =
        script.parts.iter().flat_map(|it| Layer::stacks(&it.effect.text, catalogue, assets));
    if stacks.flatten().flatten().any(|layer| is_taken_by(&layer)) {
        return Ok(Cow::Borrowed(script));
    }
    let time = first_beat(&value.text).context(FIRST_BEAT);
    let mut script = script.clone();
    script.music.first_beat = Some(time.map_err(|error| value.origin.blame(error))?);
    script.settings.retain(|setting| !is_key(setting));
    Ok(Cow::Owned(script))
}

pub fn is_taken_by(layer: &Layer) -> bool {
    layer.values.names().any(|name| names::same(name, FIRST_BEAT))
}
