//! Stored scores of openings that are slow to search. docs/solver.md gives the format.

use super::board::encode;
use crate::rules::Position;
use crate::solver::Score;
use std::borrow::Cow;

const MAGIC: &[u8; 8] = b"4FBOOK01";

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[error("this is not a whole Fourfold opening book")]
pub struct BookError;

/// The default book is empty.
#[derive(Clone, Default)]
pub struct Book(Cow<'static, [u8]>);

impl Book {
    const HEADER: usize = MAGIC.len() + 8;

    /// On the web it is empty: there the book is fetched once play has begun.
    pub fn built_in() -> Self {
        #[cfg(not(target_family = "wasm"))]
        return Self::from_bytes(include_bytes!("../../../assets/book.bin").as_slice()).expect("a valid book");
        #[cfg(target_family = "wasm")]
        Self::default()
    }

    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, BookError> {
        let book = Self(bytes.into());
        let is_whole = book.0.len().is_multiple_of(8) && book.0.starts_with(&Self::header(book.records().len()));
        if is_whole { Ok(book) } else { Err(BookError) }
    }

    pub fn from_entries(entries: impl IntoIterator<Item = (u64, Score)>) -> Self {
        let mut records: Vec<u64> =
            entries.into_iter().map(|(key, score)| key << 8 | u64::from(score.0 as u8)).collect();
        records.sort_unstable();
        let mut bytes = Self::header(records.len());
        bytes.extend(records.iter().flat_map(|record| record.to_be_bytes()));
        Self(bytes.into())
    }

    fn header(count: usize) -> Vec<u8> {
        [*MAGIC, (count as u64).to_be_bytes()].concat()
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The same for a position and its mirror image, and different for all others.
    pub fn key(position: &Position) -> u64 {
        let key = encode(position.mover().0, position.occupied().0);
        key.min(key.swap_bytes() >> 8)
    }

    pub fn score(&self, position: &Position) -> Option<Score> {
        let records = self.records();
        let index = records.binary_search_by_key(&Self::key(position), |record| Self::entry(record).0).ok()?;
        Some(Self::entry(&records[index]).1)
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = (u64, Score)> {
        self.records().iter().map(Self::entry)
    }

    fn records(&self) -> &[[u8; 8]] {
        self.0.get(Self::HEADER..).unwrap_or_default().as_chunks().0
    }

    fn entry(record: &[u8; 8]) -> (u64, Score) {
        (u64::from_be_bytes(*record) >> 8, Score(record[7] as i8))
    }
}
