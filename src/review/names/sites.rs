//! The files in which a symbol was seen.

use std::collections::BTreeMap;

use bstr::BString;

use super::scene::Scene;
use super::search::Sighting;
use crate::text::code::{Role, is_code};
use crate::workspace::places;

/// The files that have one symbol.
pub(super) type Sites = BTreeMap<BString, Sighting>;

pub(super) fn holds_code(scene: &Scene, path: &BString) -> bool {
    is_code(path) && *path != scene.source.path && !places::is_handover(&scene.project.config, path)
}

/// The first file that does the most with a symbol, and what it does.
pub(super) fn home(sites: &Sites) -> Option<(&BString, Role)> {
    sites.iter().rev().map(|(path, sighting)| (path, sighting.role)).max_by_key(|(_, role)| *role)
}
