//! How a path is guarded, under every config in play and by every name that links give it.

use std::collections::HashMap;
use std::path::PathBuf;

use bstr::{BString, ByteSlice};

use crate::workspace::config::Config;
use crate::workspace::places::{self, Role};

/// Links can form circles, which give a file any number of names.
const MOST_NAMES: usize = 256;

pub(super) struct Cover<'a> {
    config: &'a Config,
    /// The configs of branches that are not checked out.
    pub other_configs: Vec<Config>,
    /// Paths that the user typed. They stand in place of the guarded files.
    pub chosen: Vec<PathBuf>,
    /// The links that lead to each file or folder.
    links: HashMap<BString, Vec<BString>>,
}

impl<'a> Cover<'a> {
    pub fn of(config: &'a Config) -> Cover<'a> {
        Cover { config, other_configs: Vec::new(), chosen: Vec::new(), links: HashMap::new() }
    }

    /// Tells whether the link is new.
    pub fn add_link(&mut self, link: BString, target: BString) -> bool {
        let links = self.links.entry(target).or_default();
        let Err(place) = links.binary_search(&link) else { return false };
        links.insert(place, link);
        true
    }

    /// `.handoff/` is listed even if the config ignores it, since it may not be meant for sharing.
    pub fn has(&self, path: &[u8]) -> bool {
        self.role(path).is_some() || (self.chosen.is_empty() && places::folder_of(path).is_some())
    }

    /// The strictest role that any of a file's names has under any config, unless one of them ignores it.
    pub fn role(&self, path: &[u8]) -> Option<Role> {
        if !self.chosen.is_empty() {
            return self.chosen.iter().any(|chosen| path.to_path_lossy().starts_with(chosen)).then_some(Role::Handover);
        }
        let configs = || [self.config].into_iter().chain(&self.other_configs);
        let role = |name: &[u8]| configs().filter_map(|config| places::role(config, name)).max();
        let strictest = self.other_names(path).iter().map(|name| role(name)).fold(role(path), Option::max);
        strictest.filter(|_| !configs().any(|config| config.ignores(path)))
    }

    /// The paths that reach a file through a link to it, or to a folder above it.
    fn other_names(&self, path: &[u8]) -> Vec<BString> {
        if self.links.is_empty() {
            return Vec::new();
        }
        let through_links = |name: &[u8]| -> Vec<BString> {
            let splits = memchr::memchr_iter(b'/', name).chain([name.len()]).map(|end| name.split_at(end));
            let linked = splits.filter_map(|(target, rest)| Some((self.links.get(target.as_bstr())?, rest)));
            let below = linked.flat_map(|(links, rest)| links.iter().map(move |link| [link, rest].concat().into()));
            let to_the_root = self.links.get(b"".as_bstr()).into_iter().flatten().filter(|_| name == path);
            below.chain(to_the_root.map(|link| bstr::join("/", [link, name]).into())).collect()
        };
        let (mut names, mut followed) = (through_links(path), 0);
        while let Some(name) = names.get(followed).filter(|_| followed < MOST_NAMES) {
            names.extend(through_links(name));
            followed += 1;
        }
        names
    }
}
