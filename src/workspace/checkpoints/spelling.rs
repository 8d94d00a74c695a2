//! How a record spells what JSON has no type for.

/// Git's paths need not be UTF-8, so they are percent-encoded.
pub mod any_path {
    use bstr::BString;
    use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};
    use serde::{Deserialize, Deserializer, Serializer};

    const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');

    pub fn serialize<S: Serializer>(path: &BString, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&percent_encode(path, ESCAPED))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BString, D::Error> {
        Ok(percent_decode_str(&String::deserialize(deserializer)?).collect::<Vec<u8>>().into())
    }
}

pub mod hex_digest {
    use hex::FromHex;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(digest: &[u8; 32], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&hex::encode(digest))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[u8; 32], D::Error> {
        FromHex::from_hex(String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
