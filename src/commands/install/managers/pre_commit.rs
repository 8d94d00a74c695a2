//! The config of pre-commit and prek, in YAML or in `prek.toml`.

use std::path::Path;

use serde::Deserialize;

use super::{Call, Manager, parse_config, variable_listing};
use crate::commands::install::hook::Hook;
use crate::commands::install::shell;

const BUILT_ID: &str = "takeover";
const SYSTEM_ID: &str = "takeover-system";
const PREK_CONFIGS: [&str; 3] = ["prek.toml", ".pre-commit-config.yaml", ".pre-commit-config.yml"];
/// Options of a shim that have no bearing on which hooks run.
const IDLE_OPTIONS: [&str; 4] = ["--hook-dir", "--script-version", "--hook-type", "--skip-on-missing-config"];

#[derive(Deserialize)]
struct Config {
    #[serde(default)]
    default_stages: Vec<String>,
    repos: Vec<Source>,
}

#[derive(Deserialize)]
struct Source {
    repo: String,
    hooks: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    id: String,
    alias: Option<String>,
    entry: Option<String>,
    language: Option<String>,
    #[serde(default)]
    args: Vec<String>,
    stages: Option<Vec<String>>,
    always_run: Option<bool>,
    pass_filenames: Option<bool>,
}

pub fn call(manager: Manager, root: &Path, shim: &str, hook: Hook) -> Option<Call> {
    let options = Options::of(shim, hook)?;
    let path = match &options.config {
        Some(name) => root.join(name),
        None => PREK_CONFIGS
            .iter()
            .skip(usize::from(manager != Manager::Prek))
            .map(|name| root.join(name))
            .find(|path| path.exists())?,
    };
    let config: Config = serde_yaml::from_value(parse_config(&path)?).ok()?;
    let mut entries = config.repos.iter().flat_map(|source| source.hooks.iter().map(move |entry| (source, entry)));
    entries.find_map(|(source, entry)| {
        let is_listed = source.repo != "local" && [BUILT_ID, SYSTEM_ID].contains(&entry.id.as_str());
        let names: Vec<&str> =
            [Some(&entry.id), entry.alias.as_ref()].into_iter().flatten().map(String::as_str).collect();
        let is_left_out = options.skipped.iter().any(|selector| names.iter().any(|name| selector.ends_with(name)));
        let program = entry.program(is_listed).filter(|_| entry.runs_at(hook, is_listed, &config) && !is_left_out)?;
        let is_built =
            entry.language.as_deref().map_or(entry.id == BUILT_ID, |language| ["rust", "python"].contains(&language));
        let variables: &[&str] = if manager == Manager::Prek { &["PREK_SKIP", "SKIP"] } else { &["SKIP"] };
        Some(Call { program: (!is_built).then_some(program), skipped_by: variable_listing(variables, &names) })
    })
}

/// `is_listed` is for an entry of our manifest, which supplies whatever the config leaves out.
impl Entry {
    fn program(&self, is_listed: bool) -> Option<String> {
        let command = self.entry.as_deref().or(is_listed.then_some("takeover hook"))?;
        let words = [shlex::split(command)?, self.args.clone()].concat();
        let runs_nothing = matches!(self.language.as_deref(), Some("pygrep" | "fail"));
        let [program, verb] = <[String; 2]>::try_from(words).ok()?;
        (shell::is_takeover(&program) && verb == "hook" && !runs_nothing).then_some(program)
    }

    fn runs_at(&self, hook: Hook, is_listed: bool, config: &Config) -> bool {
        let stages = match &self.stages {
            Some(stages) if !stages.is_empty() => stages.as_slice(),
            None if is_listed => &[],
            _ => &config.default_stages,
        };
        let names_hook =
            |stage: &String| stage == hook.name() || Some(stage.as_str()) == hook.name().strip_prefix("pre-");
        // Without `always_run`, a push that adds a file and removes it again is skipped.
        (stages.is_empty() || stages.iter().any(names_hook))
            && self.always_run.unwrap_or(is_listed)
            && !self.pass_filenames.unwrap_or(!is_listed)
    }
}

/// What the manager's `install` wrote into the shim.
#[derive(Default)]
struct Options {
    config: Option<String>,
    skipped: Vec<String>,
}

impl Options {
    /// `None` if the shim serves another stage, or picks its hooks in a way that is not understood.
    fn of(shim: &str, hook: Hook) -> Option<Options> {
        let (_, line) = shell::commands(shim).find_map(|line| line.split_once("hook-impl"))?;
        let mut words = shlex::split(line.trim_end_matches(')'))?.into_iter().take_while(|word| word != "--");
        let mut options = Options::default();
        while let Some(word) = words.next() {
            let (name, value) = match word.split_once('=') {
                Some((name, value)) => (name, value.to_owned()),
                None if word == "--skip-on-missing-config" => (word.as_str(), String::new()),
                None => (word.as_str(), words.next()?),
            };
            match name {
                "--config" => options.config = Some(value),
                "--skip" => options.skipped.push(value),
                "--hook-type" if value != hook.name() => return None,
                _ if IDLE_OPTIONS.contains(&name) => {}
                _ => return None,
            }
        }
        Some(options)
    }
}
