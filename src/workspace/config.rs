//! `.takeover.yaml`. A broken file yields its problems and whatever else could be read.

use std::env;

use bstr::ByteSlice;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::Deserialize;

pub use crate::error::ConfigProblem;
use crate::secrets;
use crate::text::{self, encoding};

pub const FILE: &str = ".takeover.yaml";
pub const KEYS: [&str; 8] = ["share", "lang", "notes", "guard", "ignore", "allow", "rules", "disable"];

/// Bounds what YAML aliases can expand to, in bytes.
const LARGEST_EXPANSION: usize = 32 << 20;

/// They look like spaces, and YAML does not take them for any.
const ODD_SPACES: [char; 3] = ['\t', '\u{a0}', '\u{3000}'];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    #[serde(alias = "EN", alias = "en-US", alias = "en_US")]
    En,
    #[serde(alias = "ZH", alias = "zh-CN", alias = "zh_CN")]
    Zh,
}

impl Lang {
    pub fn from_environment() -> Lang {
        let names = ["TAKEOVER_LANG", "LC_ALL", "LC_MESSAGES", "LANG"];
        let chosen = names.iter().filter_map(|name| env::var(name).ok()).find(|value| !value.is_empty());
        if chosen.is_some_and(|value| value.to_ascii_lowercase().starts_with("zh")) { Lang::Zh } else { Lang::En }
    }
}

#[derive(Default)]
pub struct Config {
    /// `None` leaves it to what the remote already tracks.
    pub share: Option<bool>,
    pub lang: Option<Lang>,
    pub notes: Vec<String>,
    guard: Option<GlobSet>,
    ignore: Option<GlobSet>,
    pub scanner: secrets::Options,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    share: Option<bool>,
    lang: Option<Lang>,
    notes: Option<Vec<String>>,
    guard: Option<Vec<String>>,
    ignore: Option<Vec<String>>,
    allow: Option<Vec<String>>,
    rules: Option<Vec<Rule>>,
    disable: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    id: String,
    pattern: String,
}

impl Keys {
    fn parse(text: &str) -> Result<Keys, serde_yaml::Error> {
        serde_yaml::from_str::<Option<Keys>>(text).map(Option::unwrap_or_default)
    }

    fn or(self, other: Keys) -> Keys {
        Keys {
            share: self.share.or(other.share),
            lang: self.lang.or(other.lang),
            notes: self.notes.or(other.notes),
            guard: self.guard.or(other.guard),
            ignore: self.ignore.or(other.ignore),
            allow: self.allow.or(other.allow),
            rules: self.rules.or(other.rules),
            disable: self.disable.or(other.disable),
        }
    }
}

impl Config {
    pub fn guards(&self, path: &[u8]) -> bool {
        self.guard.as_ref().is_some_and(|globs| globs.is_match(path.to_path_lossy()))
    }

    pub fn ignores(&self, path: &[u8]) -> bool {
        self.ignore.as_ref().is_some_and(|globs| globs.is_match(path.to_path_lossy()))
    }

    pub fn parse(bytes: &[u8]) -> (Config, Vec<ConfigProblem>) {
        let text = encoding::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let expansion = text.len().saturating_mul(text.matches('*').count().min(text.matches('&').count() << 20));
        if text::check_yaml_limits(&text).is_err() || expansion > LARGEST_EXPANSION {
            return (Config::default(), vec![ConfigProblem::TooLarge]);
        }
        let mut problems = Vec::new();
        let keys = Keys::parse(&text).unwrap_or_else(|error| {
            let keys = salvage(&text, &mut problems);
            if problems.is_empty() {
                problems.push(ConfigProblem::Syntax { line: error.location().map_or(1, |place| place.line()) });
            }
            keys
        });
        let own_rule = |Rule { id, pattern }| secrets::OwnRule { id, pattern };
        let config = Config {
            share: keys.share,
            lang: keys.lang,
            notes: keys.notes.unwrap_or_default().iter().map(|path| project_path(path).to_owned()).collect(),
            guard: keys.guard.and_then(|globs| compile(&globs, &mut problems)),
            ignore: keys.ignore.and_then(|globs| compile(&globs, &mut problems)),
            scanner: secrets::Options {
                rules: keys.rules.unwrap_or_default().into_iter().map(own_rule).collect(),
                disable: keys.disable.unwrap_or_default(),
                allow: keys.allow.unwrap_or_default(),
                home: None,
            },
        };
        (config, problems)
    }
}

/// Reads each top-level key by itself. The parser's own messages quote the file, which may hold a secret.
fn salvage(text: &str, problems: &mut Vec<ConfigProblem>) -> Keys {
    let (mut keys, mut seen) = (Keys::default(), Vec::new());
    for text::yaml::Entry { key, source: entry, line, .. } in text::yaml::entries(text) {
        let key = Some(key.to_owned());
        let key = key.filter(|key| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)));
        match (Keys::parse(entry), key) {
            (Ok(_), Some(key)) if seen.contains(&key) => problems.push(ConfigProblem::RepeatedKey { key, line }),
            (Ok(more), key) => {
                keys = keys.or(more);
                seen.extend(key);
            }
            (Err(_), _) if entry.contains(ODD_SPACES) => {
                let offset = entry.lines().position(|line| line.contains(ODD_SPACES)).unwrap_or(0);
                problems.push(ConfigProblem::OddSpace { line: line + offset });
            }
            (Err(_), Some(key)) if KEYS.contains(&&*key) => problems.push(ConfigProblem::BadValue { key, line }),
            (Err(_), Some(key)) => problems.push(ConfigProblem::UnknownKey { key, line }),
            (Err(_), None) => problems.push(ConfigProblem::Syntax { line }),
        }
    }
    keys
}

fn project_path(path: &str) -> &str {
    path.trim_start_matches("./")
}

/// As in `.gitignore`, a glob without a slash matches at any depth, and a folder stands for all that it holds.
fn compile(globs: &[String], problems: &mut Vec<ConfigProblem>) -> Option<GlobSet> {
    let mut set = GlobSetBuilder::new();
    for glob in globs {
        let trimmed = glob.trim_end_matches('/');
        let depth = if trimmed.contains('/') { "" } else { "**/" };
        let rooted = format!("{depth}{}", project_path(trimmed).trim_start_matches('/'));
        let build = |pattern: &str| GlobBuilder::new(pattern).literal_separator(true).build();
        match build(&rooted).and_then(|file| Ok((file, build(&format!("{rooted}/**"))?))) {
            Ok((file, below)) => drop(set.add(file).add(below)),
            Err(_) => problems.push(ConfigProblem::BadGlob(glob.clone())),
        }
    }
    set.build().map_err(|_| problems.push(ConfigProblem::TooLarge)).ok().filter(|set| !set.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_comments_is_the_default() {
        for text in ["", "# nothing yet\n", "---\nnotes:\n"] {
            let (config, problems) = Config::parse(text.as_bytes());
            assert!(problems.is_empty() && config.share.is_none(), "{text:?}");
        }
    }

    #[test]
    fn keys_beside_a_broken_one_are_read() {
        let (config, problems) = Config::parse(b"later: 1\nallow: [\nshare: true\nnotes:\n- ./a.md\n");
        assert_eq!((config.share, config.notes), (Some(true), vec!["a.md".to_owned()]));
        assert!(matches!(problems[..], [ConfigProblem::UnknownKey { line: 1, .. }, ConfigProblem::BadValue { .. }]));
    }

    #[test]
    fn globs_read_as_in_gitignore() {
        let guard = Config::parse(b"guard: ['*.log', notes/, 'docs/*.md']").0.guard.unwrap();
        assert!(["a/b.log", "notes/x/y", "docs/a.md"].iter().all(|path| guard.is_match(path)));
        assert!(!guard.is_match("docs/deep/a.md"));
    }

    #[test]
    fn aliases_cannot_exhaust_memory() {
        let bomb = format!("notes: [&a {}{}]", "x".repeat(50_000), ",*a".repeat(20_000));
        assert!(matches!(Config::parse(bomb.as_bytes()).1[..], [ConfigProblem::TooLarge]));
    }

    #[test]
    fn any_text_gives_a_config() {
        let pieces =
            ["share", "guard", "rules", ": ", "\n", "- ", "[", "]", "{", "'", "*", "&a", "true", "好", "\t", "\0"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let text: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let shared = Config::parse(text.as_bytes()).0.share.is_some();
            assert!(!shared || text.contains("true"), "{text:?}");
        }
    }
}
