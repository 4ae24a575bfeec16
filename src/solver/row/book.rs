//! Stored scores of openings that are slow to search. docs/solver.md gives the format.

use super::shape::Shape;
use crate::rules::{Game, Position};
use crate::solver::Score;
use std::borrow::Cow;
use std::sync::Arc;
use zerocopy::FromBytes;
use zerocopy::big_endian::{U32, U64};

const MAGIC: &[u8] = b"4FBOOK02";
/// In a run, where no score is stored.
const GAP: i8 = i8::MIN;
/// Enough for the rank of any colouring of [`Book::LAST_PLY`] pieces.
const RANK_BITS: u32 = 16;

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[error("this is not a whole Fourfold opening book in format 2")]
pub struct BookError;

/// Exact scores of Four-in-a-Row openings. The default book is empty.
#[derive(Clone, Default)]
pub struct Book(Arc<Cow<'static, [u8]>>);

/// A shape, and where the scores of its colourings start and end.
type Run = [U32; 3];

#[derive(Default)]
struct Parts<'a> {
    runs: &'a [Run],
    run_scores: &'a [i8],
    /// Each is a key, and then a byte for its score.
    singles: &'a [U64],
}

impl Book {
    /// Nothing later in a game is slow.
    pub(crate) const LAST_PLY: usize = 18;

    /// On the web it is empty: there the book is fetched once play has begun.
    pub fn built_in() -> Self {
        #[cfg(not(target_family = "wasm"))]
        return Self::from_bytes(include_bytes!("../../../assets/book.bin").as_slice()).expect("a valid book");
        #[cfg(target_family = "wasm")]
        Self::default()
    }

    /// Reads a file that `fourfold generate book` made. Its form is checked, and its scores are trusted.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, BookError> {
        let book = Self(Arc::new(bytes.into()));
        book.parts().ok_or(BookError)?;
        Ok(book)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// None for a position that is not stored, such as any on another board.
    pub fn score(&self, position: &Position) -> Option<Score> {
        let key = Self::key(position)?;
        let parts = self.parts()?;
        if let Ok(index) = parts.runs.binary_search_by_key(&shape_of(key), |[shape, ..]| shape.get()) {
            let score = *parts.scores_of(&parts.runs[index]).get(rank_of(key))?;
            return (score != GAP).then_some(Score(score));
        }
        let index = parts.singles.binary_search_by_key(&key, |single| single.get() >> 8).ok()?;
        Some(Score(parts.singles[index].get() as i8))
    }

    /// A position's shape (its columns' heights), and then its rank among the ways to colour that shape.
    /// A position and its mirror image have one key, and no other has it.
    pub(crate) fn key(position: &Position) -> Option<u64> {
        let key = |mover: u64, mut occupied: u64| {
            let shape = occupied.to_be_bytes().iter().fold(0, |shape, column| shape << 3 | column.count_ones());
            let (mut rank, mut own) = (0, 0);
            for counts in &CHOOSE[..position.ply()] {
                let is_own = mover >> occupied.trailing_zeros() & 1;
                own += is_own as usize;
                rank += is_own * u64::from(counts[own]);
                occupied &= occupied - 1;
            }
            u64::from(shape) << RANK_BITS | rank
        };
        if position.game().plain() != Game::FourInARow || position.ply() > Self::LAST_PLY {
            return None;
        }
        let [mover, occupied] =
            [position.mover(), position.occupied()].map(|cells| Shape::<1>::STANDARD.mask(cells).0[0]);
        let mirror = |bits: u64| bits.swap_bytes() >> 8;
        Some(key(mover, occupied).min(key(mirror(mover), mirror(occupied))))
    }

    fn parts(&self) -> Option<Parts<'_>> {
        let (counts, rest) = <[U32; 3]>::ref_from_prefix(self.0.strip_prefix(MAGIC)?).ok()?;
        let [runs, run_scores, singles] = counts.map(|count| count.get() as usize);
        let (runs, rest) = <[Run]>::ref_from_prefix_with_elems(rest, runs).ok()?;
        let (run_scores, rest) = <[i8]>::ref_from_prefix_with_elems(rest, run_scores).ok()?;
        let singles = <[U64]>::ref_from_bytes_with_elems(rest, singles).ok()?;
        Some(Parts { runs, run_scores, singles })
    }
}

#[cfg(all(feature = "cli", not(target_family = "wasm")))]
impl Book {
    /// Each shape gets a run or singles, whichever is shorter.
    pub(crate) fn from_entries(entries: impl IntoIterator<Item = (u64, Score)>) -> Self {
        use zerocopy::IntoBytes;
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_unstable();
        let (mut runs, mut run_scores, mut singles) = (Vec::new(), Vec::new(), Vec::new());
        let count = |count: usize| U32::new(count as u32);
        for group in entries.chunk_by(|a, b| shape_of(a.0) == shape_of(b.0)) {
            let (start, last) = (run_scores.len(), group[group.len() - 1].0);
            if size_of::<Run>() + rank_of(last) < group.len() * size_of::<U64>() {
                run_scores.resize(start + rank_of(last) + 1, GAP);
                group.iter().for_each(|&(key, score)| run_scores[start + rank_of(key)] = score.0);
                runs.push([shape_of(last).into(), count(start), count(run_scores.len())]);
            } else {
                singles.extend(group.iter().map(|&(key, score)| U64::new(key << 8 | u64::from(score.0 as u8))));
            }
        }
        let counts = [runs.len(), run_scores.len(), singles.len()].map(count);
        Self(Arc::new(
            [MAGIC, counts.as_bytes(), runs.as_bytes(), run_scores.as_bytes(), singles.as_bytes()].concat().into(),
        ))
    }

    pub(crate) fn entries(&self) -> Vec<(u64, Score)> {
        let parts = self.parts().unwrap_or_default();
        let in_runs = parts.runs.iter().flat_map(|run| {
            (u64::from(run[0].get()) << RANK_BITS..).zip(parts.scores_of(run).iter().copied().map(Score))
        });
        let singles = parts.singles.iter().map(|single| (single.get() >> 8, Score(single.get() as i8)));
        in_runs.filter(|(_, score)| score.0 != GAP).chain(singles).collect()
    }
}

impl Parts<'_> {
    fn scores_of(&self, [_, start, end]: &Run) -> &[i8] {
        self.run_scores.get(start.get() as usize..end.get() as usize).unwrap_or_default()
    }
}

fn shape_of(key: u64) -> u32 {
    (key >> RANK_BITS) as u32
}

fn rank_of(key: u64) -> usize {
    (key % (1 << RANK_BITS)) as usize
}

/// Pascal's triangle.
const CHOOSE: [[u16; Book::LAST_PLY]; Book::LAST_PLY] = {
    let (mut triangle, mut index) = ([[0; Book::LAST_PLY]; Book::LAST_PLY], 0);
    while index < Book::LAST_PLY * Book::LAST_PLY {
        let (n, k) = (index / Book::LAST_PLY, index % Book::LAST_PLY);
        triangle[n][k] = if n == 0 || k == 0 { (k == 0) as u16 } else { triangle[n - 1][k - 1] + triangle[n - 1][k] };
        index += 1;
    }
    triangle
};
