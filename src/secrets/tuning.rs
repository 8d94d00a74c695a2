//! What the tool in `examples/secrets` needs to score cases and to fit the weights. It is no stable interface.

use std::ops::Range;

use super::scan::Detector;
pub use super::score::{Column, Features, POSSIBLE, SURE};

const DETECTOR: Detector = Detector { own_rules: Vec::new(), home: None };

/// Something that the scanner would hide.
pub struct Hidden {
    pub range: Range<usize>,
    pub is_path: bool,
    pub blocks: bool,
}

pub fn findings(text: &str) -> Vec<Hidden> {
    let found = DETECTOR.find(text.as_bytes(), None);
    let secrets = found.secrets.into_iter().map(|it| Hidden { range: it.extent, is_path: false, blocks: it.is_sure });
    secrets.chain(found.paths.into_iter().map(|it| Hidden { range: it.name, is_path: true, blocks: true })).collect()
}

/// One way to read a candidate.
pub struct Reading {
    pub value: Range<usize>,
    pub column: Column,
    pub features: Features,
    /// With the features that only [`Column::Stock`] weighs.
    pub in_its_place: Features,
}

/// Each reading of each candidate, but for those that overlap a secret of a known format.
pub fn readings(text: &str) -> Vec<Reading> {
    let found = DETECTOR.gather(text.as_bytes(), None);
    let is_open = |value: &Range<usize>| {
        found.secrets.iter().all(|it| it.extent.end <= value.start || value.end <= it.extent.start)
    };
    let open = found.search.readings.iter().filter(|reading| is_open(&reading.value));
    open.map(|it| Reading {
        value: it.value.clone(),
        column: it.column,
        features: it.features,
        in_its_place: it.in_its_place(text.as_bytes()),
    })
    .collect()
}
