//! The config of lefthook: the main file, the files that it extends, and the user's local one on top.

use std::env;
use std::path::{Path, PathBuf};

use serde_yaml::Value;

use super::{Call, Switch, parse_config, read_config, stops_hooks, variable_listing};
use crate::commands::install::hook::Hook;
use crate::commands::install::shell;
use crate::workspace::files;

const CONFIGS: [&str; 3] = ["lefthook", ".lefthook", ".config/lefthook"];
const FORMATS: [&str; 5] = ["yml", "yaml", "json", "jsonc", "toml"];
/// Keys that cannot keep a job from running. Any other, such as `skip`, `only` or `glob`, may.
const IDLE_KEYS: [&str; 14] = [
    "commands",
    "scripts",
    "jobs",
    "parallel",
    "piped",
    "follow",
    "name",
    "run",
    "script",
    "runner",
    "use_stdin",
    "tags",
    "priority",
    "fail_text",
];

pub fn call(root: &Path, shim: &str, hook: Hook) -> Option<Call> {
    let config = merged_config(root).filter(|config| is_installed(root, config, shim))?;
    shell::commands(shim).last().filter(|line| line.contains(hook.name()))?;
    let start_up = config["rc"].as_str().map(|name| root.join(name)).filter(|path| stops_hooks(path));
    let stage = Some(&config[hook.name()]).filter(|stage| always_runs(stage))?;
    let scripts = root.join(config["source_dir"].as_str().unwrap_or(".lefthook")).join(hook.name());
    let jobs = jobs(stage);
    let readers = jobs.iter().filter(|job| job.reads_input()).count();
    jobs.iter().filter(|job| always_runs(job.settings)).find_map(|job| {
        // lefthook skips a pre-push command when the current branch has nothing to push, and only one job gets the input.
        let can_guard_a_push = job.script.is_some() && job.reads_input() && readers == 1;
        let text = job.text(&scripts).filter(|_| hook != Hook::PrePush || can_guard_a_push)?;
        let program = shell::heeded_call(text.as_bytes(), hook, false)?;
        let skipped_by =
            variable_listing(&["LEFTHOOK"], &["0", "false"]).or(variable_listing(&["LEFTHOOK_EXCLUDE"], &job.labels()));
        Some(Call { program: Some(program), skipped_by: skipped_by.or(start_up.clone().map(Switch::StartUpFile)) })
    })
}

struct Job<'a> {
    name: Option<&'a str>,
    script: Option<&'a str>,
    settings: &'a Value,
}

impl Job<'_> {
    fn reads_input(&self) -> bool {
        self.settings["use_stdin"] == true
    }

    /// The shell text that the job runs.
    fn text(&self, scripts: &Path) -> Option<String> {
        let Some(script) = self.script else { return self.settings["run"].as_str().map(str::to_owned) };
        let by_shell = self.settings["runner"]
            .as_str()
            .is_none_or(|runner| shell::is_shell_script(format!("#!{runner}").as_bytes()));
        read_config(&scripts.join(script)).filter(|_| by_shell)
    }

    fn labels(&self) -> Vec<&str> {
        let tags = &self.settings["tags"];
        let listed = items(tags).filter_map(Value::as_str).chain(tags.as_str().unwrap_or_default().split_whitespace());
        listed.chain(self.name).chain(self.script).collect()
    }
}

fn jobs(stage: &Value) -> Vec<Job<'_>> {
    let named =
        |key: &str| stage[key].as_mapping().into_iter().flatten().map(|(name, settings)| (name.as_str(), settings));
    let commands = named("commands").map(|(name, settings)| Job { name, script: None, settings });
    let scripts = named("scripts").map(|(name, settings)| Job { name, script: name, settings });
    let listed = items(&stage["jobs"]).map(|settings| Job {
        name: settings["name"].as_str(),
        script: settings["script"].as_str(),
        settings,
    });
    commands.chain(scripts).chain(listed).collect()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_sequence().into_iter().flatten()
}

fn always_runs(settings: &Value) -> bool {
    let is_idle = |(key, value): (&Value, &Value)| {
        *value == false && *key != "only" || key.as_str().is_some_and(|key| IDLE_KEYS.contains(&key))
    };
    settings.as_mapping().is_some_and(|settings| settings.iter().all(is_idle))
}

/// `None` also where part of the config is out of sight, since that part could turn the job off.
fn merged_config(root: &Path) -> Option<Value> {
    let mut config = Value::Null;
    for suffix in ["", "-local"] {
        let paths = FORMATS.iter().flat_map(|format| CONFIGS.map(|name| root.join(format!("{name}{suffix}.{format}"))));
        let chosen = env::var_os("LEFTHOOK_CONFIG").filter(|name| suffix.is_empty() && !name.is_empty());
        let paths: Vec<PathBuf> =
            chosen.map_or_else(|| paths.filter(|path| path.exists()).collect(), |name| vec![root.join(name)]);
        let layer = match paths.as_slice() {
            [] => continue,
            [path] => parse_config(path)?,
            // Which one lefthook reads has changed between its versions.
            _ => return None,
        };
        let extensions = items(&layer["extends"])
            .map(|name| parse_config(&root.join(name.as_str()?)).filter(|extension| extension["extends"].is_null()));
        let extensions: Vec<Value> = extensions.collect::<Option<_>>()?;
        [layer]
            .into_iter()
            .chain(extensions)
            .filter(|layer| !layer.is_null())
            .for_each(|layer| merge(&mut config, layer));
    }
    config["remotes"].is_null().then_some(config)
}

fn merge(base: &mut Value, layer: Value) {
    match (base, layer) {
        (Value::Mapping(base), Value::Mapping(layer)) => {
            layer.into_iter().for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value));
        }
        (base, layer) => *base = layer,
    }
}

/// Where the shim does not find lefthook, it says so and lets git go on.
fn is_installed(root: &Path, config: &Value, shim: &str) -> bool {
    if let Some(chosen) =
        env::var("LEFTHOOK_BIN").ok().filter(|value| !value.is_empty()).as_deref().or(config["lefthook"].as_str())
    {
        // The shim runs this without looking, so a missing one fails the hook.
        return chosen.contains("lefthook");
    }
    let mut recorded = shim
        .split_whitespace()
        .map(Path::new)
        .filter(|word| word.is_absolute() && word.to_string_lossy().contains("lefthook"));
    which::which("lefthook").is_ok()
        || recorded.any(files::can_run)
        || root.join("node_modules/lefthook/bin/index.js").is_file()
}
