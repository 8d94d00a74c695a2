//! Object ids of either hash function.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Oid {
    bytes: [u8; 32],
    length: u8,
}

impl Oid {
    pub fn from_bytes(raw: &[u8]) -> Option<Oid> {
        let mut bytes = [0; 32];
        bytes.get_mut(..raw.len())?.copy_from_slice(raw);
        matches!(raw.len(), 20 | 32).then_some(Oid { bytes, length: raw.len() as u8 })
    }

    /// Parses a full id. All zeros, git's way to say "no object", gives `None`.
    pub fn parse(text: impl AsRef<[u8]>) -> Option<Oid> {
        let text = text.as_ref().trim_ascii();
        let mut bytes = [0; 32];
        let raw = bytes.get_mut(..text.len() / 2)?;
        hex::decode_to_slice(text, raw).ok()?;
        Oid::from_bytes(raw).filter(|id| id.bytes != [0; 32])
    }

    pub fn parse_lines(text: &[u8]) -> Vec<Oid> {
        text.split(|&byte| byte == b'\n').filter_map(Oid::parse).collect()
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }

    pub fn short(&self) -> String {
        format!("{self:.7}")
    }
}

impl fmt::Display for Oid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&hex::encode(self.as_bytes()))
    }
}

impl fmt::Debug for Oid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
