//! One stored value: `{"version":3,"key":"settings","value":{…}}`.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use serde_json::value::RawValue;

pub const VERSION: u64 = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub key: String,
    /// The whole line, or none if the key was removed.
    pub text: Option<String>,
    /// The line that it replaced, if the shelf came across that too.
    pub(super) replaced: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u64,
    key: String,
    value: T,
}

impl Entry {
    pub fn new(key: String, value: &impl Serialize) -> Self {
        let text = serde_json::to_string(&Envelope { version: VERSION, key: key.clone(), value });
        Self::of_text(key, Some(text.expect("plain data")))
    }

    pub fn of_text(key: String, text: Option<String>) -> Self {
        Self { key, text, replaced: None }
    }

    pub fn removal(key: String) -> Self {
        Self::of_text(key, None)
    }

    /// A line with no key that can be read is its own key, so that it replaces nothing.
    pub fn from_line(line: &str) -> Self {
        match serde_json::from_str::<Envelope<&RawValue>>(line) {
            Ok(Envelope { version: ..=VERSION, key, value }) if value.get() == "null" => Self::removal(key),
            Ok(Envelope { key, .. }) => Self::of_text(key, Some(line.into())),
            Err(_) => Self::of_text(line.into(), Some(line.into())),
        }
    }

    /// What stood under its key before it, for when it turns out to be unreadable.
    pub fn earlier(&self) -> Option<Self> {
        Some(Self::of_text(self.key.clone(), Some(self.replaced.clone()?)))
    }

    pub fn to_line(&self) -> String {
        self.text.clone().or_else(|| Self::new(self.key.clone(), &()).text).unwrap_or_default()
    }

    /// None if the key was removed.
    pub fn value<T: DeserializeOwned>(&self) -> serde_json::Result<Option<T>> {
        self.text.as_deref().map(|text| Ok(serde_json::from_str::<Envelope<T>>(text)?.value)).transpose()
    }

    /// None if the text is not even JSON with a version.
    pub fn version(&self) -> Option<u64> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        Some(serde_json::from_str::<Header>(self.text.as_deref()?).ok()?.version)
    }

    /// Whether this has all that `stored` has, so that writing it in that one's place would lose nothing.
    pub fn covers(&self, stored: &Self) -> bool {
        let json = |entry: &Self| entry.text.as_deref().and_then(|text| serde_json::from_str(text).ok());
        self.text == stored.text
            || json(self).zip(json(stored)).is_some_and(|(own, stored)| has_every_field(&own, &stored))
    }
}

/// Whether `kept` has each of `stored`'s fields, at any depth. One that says nothing may be left out.
pub fn has_every_field(kept: &Value, stored: &Value) -> bool {
    match stored {
        Value::Object(fields) => fields.iter().all(|(name, value)| has_every_field(&kept[name], value)),
        Value::Array(items) => items.iter().enumerate().all(|(index, item)| has_every_field(&kept[index], item)),
        Value::Null | Value::Bool(false) => true,
        _ => !kept.is_null(),
    }
}
