//! Reloads a reel when it or any of its files changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use crate::effect::{Assets, Catalogue};
use crate::formats::Source;
use crate::reel::Reel;

const INTERVAL: Duration = Duration::from_millis(150);

/// A file's time and size; nothing if it is missing.
type Stamp = Option<(SystemTime, u64)>;

/// Looks files up by name, so an editor that saves by renaming is noticed too.
pub struct Watch<'a> {
    catalogue: &'a Catalogue,
    load: &'a dyn Fn(&Assets) -> Result<Reel>,
    stamps: BTreeMap<PathBuf, Stamp>,
    looked_at: Instant,
    changed: bool,
}

impl<'a> Watch<'a> {
    /// Watches the files that `assets` has opened.
    pub fn new(
        catalogue: &'a Catalogue,
        assets: &Assets,
        load: &'a dyn Fn(&Assets) -> Result<Reel>,
    ) -> Self {
        let stamps = BTreeMap::new();
        let mut watch = Self { catalogue, load, stamps, looked_at: Instant::now(), changed: false };
        watch.add(assets);
        watch
    }

    /// The new reel, or what is wrong with it, once files have changed and come to rest.
    pub fn poll(&mut self) -> Option<Result<Reel>> {
        if self.looked_at.elapsed() < INTERVAL {
            return None;
        }
        self.looked_at = Instant::now();
        let mut changing = false;
        for (path, known) in &mut self.stamps {
            changing |= std::mem::replace(known, stamp(path)) != *known;
        }
        if !std::mem::replace(&mut self.changed, changing) || changing {
            return None;
        }
        let assets = Assets::new(self.catalogue, Source::disk());
        let reel = (self.load)(&assets);
        self.add(&assets);
        Some(reel)
    }

    fn add(&mut self, assets: &Assets) {
        for path in assets.source().named() {
            self.stamps.entry(path).or_insert_with_key(|path| stamp(path));
        }
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
