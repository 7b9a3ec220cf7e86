//! The files that go with a show when it is kept or sent.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use mode13h_formats::{FileKind, Source};

use super::Show;
use crate::effect::{Assets, Location, RawValue};
use crate::player::Plan;
use crate::reel::{Reel, Rules};

/// A show for sending to someone else, which holds only what is seen and heard.
pub struct Parcel {
    /// The text of its reel, with no comments and no settings that others override.
    pub reel: String,
    /// The files that it names, without their metadata, and with numbers in place of their names.
    /// Only the companions of a model or an SVG keep theirs.
    pub files: Vec<(PathBuf, Vec<u8>)>,
}

impl Show {
    /// Those of its files that it plays, with their companions, such as a model's textures.
    pub fn files_used(&self) -> Result<BTreeSet<PathBuf>> {
        let (reel, assets) = self.checked()?;
        let named = named_files(&reel, &assets);
        Ok(&named | &assets.companions_of(&named))
    }

    /// Makes it fit to send. It plays the same, except that a very large picture is shrunk first.
    pub fn parcel(&self) -> Result<Parcel> {
        let (reel, assets) = self.checked()?;
        let named = named_files(&reel, &assets);
        let companions = assets.companions_of(&named);
        let tune = reel.tune_name().map(RawValue::on_command_line);
        let viewer = self.catalogue.viewer(FileKind::Music);
        let mut effects = reel.parts().iter().flat_map(|part| part.definitions());
        let shows_title = reel.mentions("{track}") || effects.any(|it| Some(it.name()) == viewer);
        // A tune's name is shown if it has no title, and a companion is called by its name and folder.
        let is_shown = |path: &Path| {
            let tune = tune.as_ref().filter(|tune| shows_title && tune.path() == path);
            let title =
                tune.and_then(|tune| assets.tune(tune).ok()).filter(|it| it.score().is_some());
            title.is_some_and(|tune| path.file_stem() == Some(tune.title().as_ref()))
        };
        let mut numbers = (1..).map(|number: u32| number.to_string());
        let mut anonymous = |path: &Path| {
            let place = if companions.is_empty() {
                Path::new(path.file_name().unwrap_or_default())
            } else {
                path
            };
            let extension = path.extension().unwrap_or("dat".as_ref());
            let with = |number: String| place.with_file_name(number).with_extension(extension);
            let free = numbers.by_ref().map(with).find(|name| !companions.contains(name));
            free.filter(|_| !is_shown(path)).unwrap_or(place.into())
        };
        let mut names: BTreeMap<_, _> = named.iter().map(|it| (&**it, anonymous(it))).collect();
        names.extend(companions.iter().map(|path| (&**path, path.clone())));

        let mut files = Vec::new();
        for (&path, name) in &names {
            let bytes = match tune.as_ref().filter(|tune| tune.path() == path) {
                Some(tune) => {
                    let has_cover = reel.locations(&assets).any(|it| it == Location::Cover);
                    assets.tune(tune)?.stripped(
                        shows_title,
                        reel.mentions("{artist}"),
                        has_cover,
                    )?
                }
                None => None,
            };
            let strip = || mode13h_formats::stripped(&assets.source().open(path)?);
            files.push((name.clone(), bytes.map_or_else(strip, Ok)?));
        }
        // A stripped file may have taken its companions in, and then they don't go by themselves.
        let sent: BTreeSet<_> = named.iter().map(|path| names[&**path].clone()).collect();
        let needed = Assets::new(&[], Source::memory(files.clone())).companions_of(&sent);
        files.retain(|(name, _)| sent.contains(name) || needed.contains(name));
        let rename = |name: String| {
            names.get(Path::new(&name)).map_or(name, |new| new.to_string_lossy().into())
        };
        Ok(Parcel { reel: reel.to_toml(Rules::default(), &rename)?, files })
    }

    fn checked(&self) -> Result<(Reel, Assets)> {
        let plan = Plan { is_live: false, ..self.plan()? };
        Ok((plan.reel()?, plan.assets))
    }
}

fn named_files(reel: &Reel, assets: &Assets) -> BTreeSet<PathBuf> {
    let path = |location| if let Location::Disk(path) = location { Some(path) } else { None };
    reel.locations(assets).filter_map(path).filter(|path| assets.source().has(path)).collect()
}
