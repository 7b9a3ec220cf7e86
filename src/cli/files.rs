//! `mode13h FILE...`: a reel, one file in the effect that shows its kind, or a slide show.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use mode13h_engine::effect::{Assets, Catalogue, RawValue};
use mode13h_engine::reel::{Length, MAX_PARTS, PartScript, Script, Setting, Slide, Timing};
use mode13h_formats::FileKind;
use mode13h_formats::error::UsageError;

use super::{Flags, save};

pub fn script(flags: &Flags, catalogue: &Catalogue, assets: &Assets) -> Result<Script> {
    match flags.files.as_slice() {
        [path]
            if !path.exists()
                && let Some(flags) = flags_meant(&path.to_string_lossy(), catalogue) =>
        {
            bail!("there is no file called {}; did you mean `{flags}`?", path.display())
        }
        [path] if !path.is_dir() => {
            // A pipe can be read only once.
            let kind =
                if path.is_file() { FileKind::at(path, assets.source())? } else { FileKind::Reel };
            match as_meant(kind, flags) {
                FileKind::Reel => Script::read(&assets.source().open(path)?, catalogue),
                FileKind::Music => tune(path, catalogue),
                kind => {
                    Ok(Script { parts: vec![part(path, kind, catalogue)?], ..Script::default() })
                }
            }
        }
        paths => slide_show(paths, flags, catalogue, assets),
    }
}

/// What a newcomer may have meant by a bare word.
fn flags_meant(word: &str, catalogue: &Catalogue) -> Option<String> {
    if word.split([',', '+']).all(|name| catalogue.lookup(name).is_some()) {
        Some(format!("--effect {word}"))
    } else if catalogue.template(word).is_ok() {
        Some(format!("--template {word}"))
    } else {
        ["help", "list", "version"].contains(&word).then(|| format!("--{word}"))
    }
}

/// A picture is a font sheet when the options say how to cut it.
pub fn as_meant(kind: FileKind, flags: &Flags) -> FileKind {
    let is_sheet = flags.setting("font-cell").or(flags.setting("font-chars")).is_some();
    if kind == FileKind::Picture && is_sheet { FileKind::Font } else { kind }
}

fn slide_show(
    paths: &[PathBuf],
    flags: &Flags,
    catalogue: &Catalogue,
    assets: &Assets,
) -> Result<Script> {
    let mut script = Script::default();
    let (files, mut tunes) = (in_natural_order(paths, &save::earlier_exports(flags))?, Vec::new());
    files.iter().for_each(|path| assets.source().depend_on(path));
    for path in files {
        if script.parts.len() == MAX_PARTS {
            script.warnings.push(format!("showing only the first {MAX_PARTS} files"));
            break;
        }
        let kind = FileKind::at(&path, assets.source()).map(|kind| as_meant(kind, flags));
        if matches!(kind, Ok(FileKind::Reel)) && paths.contains(&path) {
            let message = format!(
                "{} is a reel, and a reel plays alone; --music changes its tune",
                path.display()
            );
            return Err(UsageError::error(message));
        }
        if matches!(kind, Ok(FileKind::Music)) {
            tunes.push(path);
            continue;
        }
        match kind.and_then(|kind| part(&path, kind, catalogue)) {
            Ok(part) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let slide = Slide { caption: (!flags.no_hints).then(|| name.into()) };
                script.parts.push(PartScript { slide: Some(slide), ..part });
            }
            Err(error) => script.warnings.push(Slide::skipped(&error)),
        }
    }
    let mut plays = |path: &PathBuf| {
        let tune = name_of(path).and_then(|name| assets.tune(&RawValue::on_command_line(&name)));
        tune.inspect_err(|error| script.warnings.push(Slide::skipped(error))).is_ok()
    };
    let tunes: Vec<_> = tunes.into_iter().skip_while(|path| !plays(path)).collect();
    if let [first, others @ ..] = tunes.as_slice() {
        if !others.is_empty() {
            script.warnings.push(format!("a show has one tune, so {} plays", first.display()));
        }
        if script.parts.is_empty() {
            return Ok(Script { warnings: script.warnings, ..tune(first, catalogue)? });
        }
        script.music.tune = Some(RawValue::on_command_line(&name_of(first)?));
    }
    let why = script.warnings.first().map_or("the folder has no files", String::as_str);
    ensure!(!script.parts.is_empty(), "nothing to show in {}\n{why}", paths[0].display());
    Ok(script)
}

/// Replaces each folder by its files, but for hidden ones and those `left_out`. `2` comes before `10`.
fn in_natural_order(paths: &[PathBuf], left_out: &BTreeSet<PathBuf>) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let entries = path.read_dir().with_context(|| format!("can't read {}", path.display()))?;
        let shown =
            entries.flatten().filter(|e| !e.file_name().as_encoded_bytes().starts_with(b"."));
        let is_left_out = |path: &Path| path.canonicalize().is_ok_and(|it| left_out.contains(&it));
        files.extend(shown.map(|it| it.path()).filter(|path| path.is_file() && !is_left_out(path)));
    }
    files.sort_by(|a, b| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
    });
    Ok(files)
}

/// A show that lasts as long as the tune.
fn tune(path: &Path, catalogue: &Catalogue) -> Result<Script> {
    let name = RawValue::on_command_line(&name_of(path)?);
    let mut script = Script::of_effects(catalogue.viewer(FileKind::Music).unwrap_or("all"));
    if catalogue.viewer(FileKind::Music).is_some() {
        script.timing.length = Some(Length::Music);
    }
    script.music.tune = Some(name);
    Ok(script)
}

fn name_of(path: &Path) -> Result<String> {
    let name =
        path.to_str().with_context(|| format!("{}: its name isn't UTF-8", path.display()))?;
    // A bare word could be taken for a built-in's name.
    Ok(if name.contains(['.', '/', '\\']) { name.into() } else { format!("./{name}") })
}

fn part(path: &Path, kind: FileKind, catalogue: &Catalogue) -> Result<PartScript> {
    let Some(effect) = catalogue.viewer(kind) else {
        bail!("{}: no effect here shows a {}", path.display(), kind.name());
    };
    Ok(PartScript {
        effect: RawValue::on_command_line(effect),
        settings: vec![Setting::on_command_line(kind.name(), &name_of(path)?)],
        timing: Timing::default(),
        slide: None,
    })
}
