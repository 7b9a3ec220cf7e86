//! Reloads a reel when it or any of its files changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use mode13h_engine::player::Plan;
use mode13h_formats::Source;

const INTERVAL: Duration = Duration::from_millis(150);

/// A file's time and size; nothing if it is missing.
type Stamp = Option<(SystemTime, u64)>;

/// Looks files up by name, so an editor that saves by renaming is noticed too.
pub struct Watch<'a> {
    load: &'a dyn Fn(Source) -> Result<Plan>,
    /// Where the latest plan's files come from. Some are first asked for as it plays.
    source: Source,
    stamps: BTreeMap<PathBuf, Stamp>,
    looked_at: Instant,
    changed: bool,
}

impl<'a> Watch<'a> {
    /// Watches every file that `source` is asked for.
    pub fn new(source: Source, load: &'a dyn Fn(Source) -> Result<Plan>) -> Self {
        let stamps = BTreeMap::new();
        let mut watch = Self { load, source, stamps, looked_at: Instant::now(), changed: false };
        watch.add_named();
        watch
    }

    /// Once files have changed and come to rest, hands over the new plan, or what is wrong with it.
    pub fn poll<T>(&mut self, take: impl FnOnce(Result<Plan>) -> T) -> Option<T> {
        if self.looked_at.elapsed() < INTERVAL {
            return None;
        }
        self.looked_at = Instant::now();
        self.add_named();
        let mut changing = false;
        for (path, known) in &mut self.stamps {
            changing |= std::mem::replace(known, stamp(path)) != *known;
        }
        if !std::mem::replace(&mut self.changed, changing) || changing {
            return None;
        }
        self.source = Source::disk();
        let taken = take((self.load)(self.source.clone()));
        self.add_named();
        Some(taken)
    }

    fn add_named(&mut self) {
        for path in self.source.named() {
            self.stamps.entry(path).or_insert_with_key(|path| stamp(path));
        }
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
