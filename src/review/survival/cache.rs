//! What a checkout remembers of the versions that it has read.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use bstr::BString;

use super::Place;
use super::diff::Edit;
use super::text::{Grain, Text};
use crate::git::Oid;

/// A blob, or without one the file in the work tree. Its path tells what a comment is.
pub type Key = (Option<Oid>, BString, Grain);
type Comparison = ([Rc<Text>; 2], Rc<[Edit]>);
pub type Paths = Rc<[BString]>;

#[derive(Default)]
pub struct Cache {
    pub texts: RefCell<HashMap<Key, Rc<Text>>>,
    pub cached_tokens: Cell<usize>,
    pub written: RefCell<HashMap<(Place, Place), Paths>>,
    /// The lines of one hunk mostly go in the same commit.
    pub last_comparison: RefCell<Option<Comparison>>,
}
