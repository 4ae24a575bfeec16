//! Stored values of one kind, with a note of which have yet to reach the store.

use super::{GameId, format_2};
use crate::rules::{Game, Line};
use crate::store::{Entry, VERSION};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

/// What tells the values of one kind apart. Its name follows the kind's in the store: `seat/four-patch`.
pub trait Key: Clone + Eq + Hash {
    fn name(&self) -> String;
    fn from_name(name: &str) -> Option<Self>;
}

pub trait Stored: Clone + PartialEq + Serialize + DeserializeOwned {
    type Key: Key;
    const KIND: &str;

    /// Whether the game could have stored this under that key. The types do not say it all.
    fn is_sound(&self, _key: &Self::Key) -> bool {
        true
    }

    fn is_worth_storing(&self) -> bool {
        true
    }

    fn from_format_2(entry: &Entry) -> Option<Self> {
        entry.value().ok()?
    }

    /// For a value that another window changed at the same time. Unless the two can be merged, this one is the later.
    fn merged(self, _base: Option<Self>, _theirs: Self) -> Self {
        self
    }
}

#[derive(Clone, Copy)]
pub enum Unreadable {
    /// No Fourfold could have written it.
    Damaged,
    /// A later one may have.
    NotUnderstood,
}

impl Unreadable {
    pub fn of(entry: &Entry) -> Self {
        if entry.version() >= Some(VERSION) { Self::NotUnderstood } else { Self::Damaged }
    }
}

pub struct Collection<V: Stored> {
    values: HashMap<V::Key, V>,
    changed: HashSet<V::Key>,
}

impl<V: Stored> Default for Collection<V> {
    fn default() -> Self {
        Self { values: HashMap::new(), changed: HashSet::new() }
    }
}

fn store_key<V: Stored>(key: &V::Key) -> String {
    let name = key.name();
    if name.is_empty() { V::KIND.into() } else { format!("{}/{name}", V::KIND) }
}

pub fn key_of<V: Stored>(entry: &Entry) -> Option<V::Key> {
    let name = entry.key.strip_prefix(V::KIND)?.trim_start_matches('/');
    V::Key::from_name(name).filter(|key| store_key::<V>(key) == entry.key)
}

/// None unless all of it is understood.
pub fn read<V: Stored>(entry: &Entry) -> Option<V> {
    let value = match entry.version()? {
        format_2::VERSION => V::from_format_2(entry)?,
        VERSION => entry.value().ok()?.filter(|value: &V| Entry::new(entry.key.clone(), value).covers(entry))?,
        _ => return None,
    };
    value.is_sound(&key_of::<V>(entry)?).then_some(value)
}

impl<V: Stored> Collection<V> {
    pub fn get(&self, key: &V::Key) -> Option<&V> {
        self.values.get(key)
    }

    /// In no order.
    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.values.values()
    }

    pub fn set(&mut self, key: V::Key, value: V) {
        if self.values.get(&key) != Some(&value) {
            self.changed.insert(key.clone());
            self.values.insert(key, value);
        }
    }

    pub fn edit<T>(&mut self, key: &V::Key, change: impl FnOnce(&mut V) -> T) -> Option<T> {
        let mut value = self.values.get(key)?.clone();
        let outcome = change(&mut value);
        self.set(key.clone(), value);
        Some(outcome)
    }

    pub fn remove(&mut self, key: &V::Key) {
        if self.values.remove(key).is_some() {
            self.changed.insert(key.clone());
        }
    }
}

/// For a kind that has only one value.
impl<V: Stored<Key = ()> + Default> Collection<V> {
    pub fn value(&self) -> V {
        self.get(&()).cloned().unwrap_or_default()
    }

    pub fn replace(&mut self, value: V) {
        self.set((), value);
    }
}

/// A collection of any kind, as the store meets it.
pub trait AnyCollection {
    fn kind(&self) -> &'static str;

    fn take_writes(&mut self) -> Vec<Entry>;

    /// Takes in an entry from the store. With a `base`, this window had changed that too, and the two are merged.
    fn take_in(&mut self, theirs: &Entry, base: Option<&Entry>) -> Result<(), Unreadable>;
}

impl<V: Stored> AnyCollection for Collection<V> {
    fn kind(&self) -> &'static str {
        V::KIND
    }

    fn take_writes(&mut self) -> Vec<Entry> {
        let write = |key: V::Key| match self.values.get(&key) {
            Some(value) => value.is_worth_storing().then(|| Entry::new(store_key::<V>(&key), value)),
            None => Some(Entry::removal(store_key::<V>(&key))),
        };
        self.changed.drain().filter_map(write).collect()
    }

    fn take_in(&mut self, entry: &Entry, base: Option<&Entry>) -> Result<(), Unreadable> {
        let is_removal = entry.text.is_none();
        let Some(key) = key_of::<V>(entry) else { return if is_removal { Ok(()) } else { Err(Unreadable::of(entry)) } };
        let theirs = read::<V>(entry);
        let outcome = if theirs.is_some() || is_removal { Ok(()) } else { Err(Unreadable::of(entry)) };
        match (base, self.values.get(&key).cloned(), theirs) {
            (Some(base), Some(own), Some(theirs)) => {
                self.values.insert(key.clone(), own.merged(read(base), theirs));
                self.changed.insert(key);
            }
            (Some(_), Some(_), None) => drop(self.changed.insert(key)),
            (_, _, Some(theirs)) => drop(self.values.insert(key, theirs)),
            (_, _, None) if is_removal => drop(self.values.remove(&key)),
            (_, _, None) => {}
        }
        outcome
    }
}

impl Key for () {
    fn name(&self) -> String {
        String::new()
    }

    fn from_name(_: &str) -> Option<Self> {
        Some(())
    }
}

impl Key for GameId {
    fn name(&self) -> String {
        self.to_string()
    }

    fn from_name(name: &str) -> Option<Self> {
        name.parse().ok()
    }
}

impl Key for Game {
    fn name(&self) -> String {
        (*self).into()
    }

    fn from_name(name: &str) -> Option<Self> {
        name.to_owned().try_into().ok()
    }
}

impl Key for Line {
    fn name(&self) -> String {
        format!("{}/{self}", self.game().name())
    }

    fn from_name(name: &str) -> Option<Self> {
        let (game, moves) = name.split_once('/')?;
        Self::parse(Game::from_name(game)?, moves).ok()
    }
}
