//! A reel set out for an editor: what each option is, and where to write to change it.
//!
//! No file is opened and no value is read, so this is quick, and works while a value is wrong.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use mode13h_audio::Soundtrack;
use mode13h_core::math::Time;
use mode13h_formats::Source;
use mode13h_formats::parse::names;

use super::music::FIRST_BEAT;
use super::part::check_part_count;
use super::resolve::timed;
use super::settings::{apply, check_keys, claimed};
use super::takes::Takes;
use super::{Layer, Length, Part, PartScript, Script, Setting, Shorthand, carry};
use crate::effect::option::OptionInfo;
use crate::effect::{Assets, Catalogue, RawValue};

/// The page waits while each layer is set out, and while each key is tried on those it may reach.
const MAX_LAYERS: usize = 300;
const MAX_TRIES: usize = 20_000;

/// Where a key is written, or would be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// Which `[[part]]`, from 0, unless it is at the top.
    pub part: Option<usize>,
    /// The effect or label before the dot.
    pub scope: Option<String>,
    /// The key itself.
    pub key: String,
}

/// A key, and what it says or should say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyLine {
    /// Where it is.
    pub address: Address,
    /// Nothing means that the key is left out.
    pub value: Option<String>,
}

/// All that an editor's controls show.
pub struct EditorModel {
    /// Every `[[part]]`.
    pub parts: Vec<WrittenPart>,
    /// What the reel `takes`, or without that, the flags that reach anything.
    pub fields: Vec<FormField>,
    /// The flags that `takes` says nothing of. They still reach what they usually do.
    pub unlisted: Vec<FormField>,
    /// The tune, the tempo, the view and every setting.
    pub lines: Vec<KeyLine>,
    /// What to write so that no key is left naming a layer or an option that isn't there.
    pub repairs: Vec<KeyLine>,
}

/// One `[[part]]`.
pub struct WrittenPart {
    /// Each stack is one part of the show, with its bottom layer first.
    pub stacks: Vec<Vec<WrittenLayer>>,
    /// `bars` or `seconds`, and its value.
    pub length: (&'static str, String),
    /// How it comes in.
    pub transition: &'static str,
}

/// One effect in a part.
pub struct WrittenLayer {
    /// The effect's name.
    pub effect: &'static str,
    /// The name that tells it from its twins.
    pub label: Option<String>,
    /// Whether it goes on from the part before.
    pub is_carried: bool,
    /// Every option that it has.
    pub options: Vec<WrittenOption>,
}

/// One option of one layer.
pub struct WrittenOption {
    /// The option's name.
    pub name: &'static str,
    /// The value that wins, as it was typed.
    pub value: String,
    /// Where that is written, unless it is a default.
    pub source: Option<Address>,
    /// Where to write to change it for this layer alone.
    pub address: Address,
}

/// A flag such as `--title`, as a field of a form.
pub struct FormField {
    /// The flag's name.
    pub flag: &'static str,
    /// What the first option that it reaches says now.
    pub value: String,
    /// Writing a value to all of these does what the flag does.
    pub lines: Vec<KeyLine>,
    /// The layers that it reaches: each is a part of the show, and a height in that.
    pub layers: Vec<(usize, usize)>,
}

/// A script with its settings handed to its layers.
struct Survey<'a> {
    catalogue: &'a Catalogue,
    /// The parts of the show, and the `[[part]]` that each comes from.
    parts: Vec<Part>,
    tables: Vec<usize>,
    settings: Vec<(Address, &'a Setting)>,
    /// A layer's value shares its memory with the setting that gave it, which this leads back to.
    origins: HashMap<*const u8, Address>,
}

impl EditorModel {
    /// Fails only if the text isn't a reel, names an effect that doesn't exist, or has too much in it.
    pub fn new(text: &str, catalogue: &Catalogue) -> Result<Self> {
        let assets = Assets::new(catalogue.files(), Source::memory(Vec::new()));
        let script = Script::of_text(text, catalogue)?;
        let routes: Vec<_> = script.settings.iter().filter(|it| is_route(it)).cloned().collect();
        let takes = Takes::new(&routes)?;
        check_size(&script, &takes, catalogue)?;
        let survey = Survey::new(&script, catalogue, &assets)?;
        let tune = script.music.tune.as_ref().map(|tune| tune.text.to_string());
        let tempo = script.music.bpm.map(|bpm| bpm.to_string());
        let mut lines = vec![at_top("music", tune), at_top("bpm", tempo)];
        lines.extend(survey.settings.iter().map(|(address, it)| line(address, &it.value)));
        let mut listed: Vec<_> = takes.routes().map(|(flag, _)| flag).collect();
        let mut unlisted = Shorthand::NAMES.map(|(_, flag)| flag).to_vec();
        unlisted.retain(|flag| !listed.contains(flag));
        if listed.is_empty() {
            listed.append(&mut unlisted);
        }
        Ok(Self {
            parts: (0..script.parts.len()).map(|table| survey.part(&script, table)).collect(),
            fields: survey.fields(listed, &takes, &lines[0]),
            unlisted: survey.fields(unlisted, &takes, &lines[0]),
            repairs: survey.repairs(&takes),
            lines,
        })
    }
}

impl<'a> Survey<'a> {
    fn new(script: &'a Script, catalogue: &'a Catalogue, assets: &Assets) -> Result<Self> {
        let addressed = |part, setting: &'a Setting| {
            (Address { part, scope: setting.scope.clone(), key: setting.key.clone() }, setting)
        };
        let mut settings: Vec<_> = script.settings.iter().map(|it| addressed(None, it)).collect();
        let (mut parts, mut tables) = (Vec::new(), Vec::new());
        for (table, PartScript { effect, settings: own, timing, .. }) in
            script.parts.iter().enumerate()
        {
            settings.extend(own.iter().map(|it| addressed(Some(table), it)));
            let stacks = Layer::stacks(&effect.text, catalogue, assets);
            for mut layers in stacks.map_err(|error| effect.origin.blame(error))? {
                let pairings: Vec<_> = layers
                    .iter()
                    .flat_map(|layer| catalogue.defaults_beside(layer.definition))
                    .map(|(key, value)| Setting::new(key, value.into()))
                    .collect();
                let claimed = claimed(layers.iter());
                for layer in &mut layers {
                    for settings in [&pairings, &script.settings, own] {
                        apply(settings, &claimed, layer, catalogue);
                    }
                }
                let timing = timing.or(script.timing);
                let part = timed(layers, timing, &Soundtrack::default(), Time::ZERO);
                parts.push(Part { settings: own.as_slice().into(), ..part });
                tables.push(table);
                check_part_count(parts.len())?;
            }
        }
        // A setting that a carried layer refuses has to stay in sight, so that it can be undone.
        let mut linked = parts.clone();
        if carry::link(&mut linked).is_ok() {
            parts = linked;
        }
        let origins =
            settings.iter().map(|(at, it)| (it.value.text.as_ptr(), at.clone())).collect();
        Ok(Self { catalogue, parts, tables, settings, origins })
    }

    fn part(&self, script: &Script, table: usize) -> WrittenPart {
        let places = self.places_of(table);
        let first = &self.parts[places.start];
        let stack = |place: usize| {
            (0..self.parts[place].layers.len()).map(|height| self.layer(place, height)).collect()
        };
        let length = match script.parts[table].timing.or(script.timing).length {
            Some(Length::Bars(bars)) => ("bars", bars.to_string()),
            Some(Length::Music) => ("seconds", "music".into()),
            Some(Length::Fixed(_)) | None => ("seconds", first.length.seconds().to_string()),
        };
        WrittenPart {
            stacks: places.map(stack).collect(),
            length,
            transition: first.transition.name(),
        }
    }

    /// The parts of the show that a `[[part]]` stands for. There is at least one.
    fn places_of(&self, table: usize) -> std::ops::Range<usize> {
        let first_of = |table| self.tables.partition_point(|&its| its < table);
        first_of(table)..first_of(table + 1)
    }

    fn layer(&self, place: usize, height: usize) -> WrittenLayer {
        let layer = &self.parts[place].layers[height];
        let options = layer.values.options().iter();
        WrittenLayer {
            effect: layer.definition.name(),
            label: layer.label.clone(),
            is_carried: layer.link.is_some(),
            options: options.map(|option| self.option(place, height, option)).collect(),
        }
    }

    fn option(&self, place: usize, height: usize, option: &OptionInfo) -> WrittenOption {
        let (layer, name) = (&self.parts[place].layers[height], option.name());
        // What is read once belongs to the head of a chain.
        let is_read_once = !option.can_move() && !layer.definition.leaves_to_direction(name);
        if let Some(link) = layer.link.as_ref().filter(|_| is_read_once) {
            return self.option(place - 1, link.from, option);
        }
        let given = layer.values.all().find_map(|(its, given)| (its == name).then_some(given));
        let source = given.and_then(|given| self.origins.get(&given.text.as_ptr())).cloned();
        let part = Some(self.tables[place]);
        let is_its_own = |source: &Address| {
            let is_its_name = |scope: &str| match &layer.label {
                Some(label) => names::same(label, scope),
                None => self.catalogue.lookup(scope).is_some_and(|effects| effects.len() == 1),
            };
            source.part == part && source.scope.as_deref().is_some_and(is_its_name)
        };
        let own = || Address { part, scope: Some(layer.scope().into()), key: name.into() };
        WrittenOption {
            name,
            value: given.map(|given| given.text.to_string()).unwrap_or_default(),
            address: source.clone().filter(is_its_own).unwrap_or_else(own),
            source,
        }
    }

    fn fields(&self, flags: Vec<Shorthand>, takes: &Takes, music: &KeyLine) -> Vec<FormField> {
        let field = |flag: Shorthand| match flag {
            Shorthand::Music => FormField {
                flag: flag.name(),
                value: music.value.clone().unwrap_or_default(),
                lines: vec![music.clone()],
                layers: Vec::new(),
            },
            _ => self.field(flag, &takes.settings(flag, &RawValue::on_command_line(""))),
        };
        flags.into_iter().map(field).filter(|field| !field.lines.is_empty()).collect()
    }

    fn field(&self, flag: Shorthand, targets: &[Setting]) -> FormField {
        let (mut lines, mut layers, mut first_value) = (Vec::new(), Vec::new(), None);
        for target in targets {
            for (place, height, option) in self.reached_by(target) {
                layers.push((place, height));
                if !self.parts[place].layers[height].sets(option.name()) {
                    continue;
                }
                let WrittenOption { value, source, address, .. } =
                    self.option(place, height, option);
                // A key with no scope is meant for every layer, wherever their values come from.
                let address = match target.scope {
                    None => source.clone().unwrap_or_else(|| at_top(option.name(), None).address),
                    Some(_) => address,
                };
                let is_written = source.as_ref() == Some(&address);
                let line = KeyLine { address, value: is_written.then(|| value.clone()) };
                if !lines.contains(&line) {
                    lines.push(line);
                }
                first_value.get_or_insert(value);
            }
        }
        FormField { flag: flag.name(), value: first_value.unwrap_or_default(), lines, layers }
    }

    fn reached_by(&self, target: &Setting) -> Vec<(usize, usize, &OptionInfo)> {
        let mut reached = Vec::new();
        for (place, part) in self.parts.iter().enumerate() {
            for (height, layer) in part.layers.iter().enumerate() {
                let mut options = layer.values.options().iter();
                let option = options.find(|option| names::same(option.name(), &target.key));
                if let Some(option) = option.filter(|_| self.reaches(target, [layer].into_iter())) {
                    reached.push((place, height, option));
                }
            }
        }
        reached
    }

    fn reaches<'b>(&self, it: &Setting, layers: impl Iterator<Item = &'b Layer> + Clone) -> bool {
        // A failure would search all the options of the others for a hint, which is slow.
        let has_key = |layer: &&Layer| layer.values.names().any(|name| names::same(name, &it.key));
        check_keys(std::slice::from_ref(it), layers.filter(has_key), self.catalogue).is_ok()
    }

    fn repairs(&self, takes: &Takes) -> Vec<KeyLine> {
        let layers_of = |table: Option<usize>| {
            let places = table.map_or(0..self.parts.len(), |table| self.places_of(table));
            self.parts[places].iter().flat_map(|part| &part.layers)
        };
        let mut repairs = Vec::new();
        for (address, setting) in &self.settings {
            let is_general = is_route(setting)
                || ["view", FIRST_BEAT].iter().any(|key| names::same(key, &setting.key));
            if !is_general && !self.reaches(setting, layers_of(address.part)) {
                repairs.push(KeyLine { address: address.clone(), value: None });
            }
        }
        for (flag, keys) in takes.routes().filter(|(flag, _)| *flag != Shorthand::Music) {
            let leads_on =
                |key: &&str| self.reaches(&Setting::on_command_line(key, ""), layers_of(None));
            let kept: Vec<_> = keys.iter().copied().filter(leads_on).collect();
            if kept.len() < keys.len() {
                let KeyLine { address, value } = at_top(flag.name(), Some(kept.join(", ")));
                let address = Address { scope: Some("takes".into()), ..address };
                repairs.push(KeyLine { address, value });
            }
        }
        repairs
    }
}

/// It only counts, so a reel of any size is refused at once.
fn check_size(script: &Script, takes: &Takes, catalogue: &Catalogue) -> Result<()> {
    // A name or a value that is far longer than usual costs as much as several.
    let weight = |name: &str, value: &str| 1 + name.len() / 32 + value.len() / 1024;
    let keys = |settings: &[Setting]| -> usize {
        settings.iter().map(|it| weight(&it.full_key(), &it.value.text)).sum()
    };
    let layers_in = |name: &str| {
        let effects = catalogue.lookup(name.split(':').next()?.trim())?;
        Some(effects.len() * weight(name, ""))
    };
    let general = keys(&script.settings) + keys(&takes.targets());
    let over = "This reel has no controls: it is over their limit of";
    let (mut layers, mut tries) = (0, 0);
    for PartScript { effect, settings, .. } in &script.parts {
        let own: usize = effect.text.split([',', '\n', '+']).filter_map(layers_in).sum();
        layers += own;
        ensure!(layers <= MAX_LAYERS, "{over} {MAX_LAYERS} layers.");
        tries += own * (general + keys(settings));
        ensure!(tries <= MAX_TRIES, "{over} {MAX_TRIES} keys, counted once for each layer.");
    }
    Ok(())
}

fn is_route(setting: &Setting) -> bool {
    setting.scope.as_deref().is_some_and(|scope| names::same(scope, "takes"))
}

fn at_top(key: &str, value: Option<String>) -> KeyLine {
    KeyLine { address: Address { part: None, scope: None, key: key.into() }, value }
}

fn line(address: &Address, given: &RawValue) -> KeyLine {
    KeyLine { address: address.clone(), value: Some(given.text.to_string()) }
}
