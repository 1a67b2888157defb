//! Sets of cells, a bit for each.

use std::iter;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

/// A cell's number in the board's [`Packing`](super::board::Packing).
pub type CellNumber = usize;

/// A set of the spots of one board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spots(pub Vec<u64>);

impl Spots {
    pub fn contains(&self, spot: CellNumber) -> bool {
        self.0[spot / 64] >> (spot % 64) & 1 == 1
    }

    pub fn insert(&mut self, spot: CellNumber) {
        self.0[spot / 64] |= 1 << (spot % 64);
    }

    pub fn remove(&mut self, spot: CellNumber) {
        self.0[spot / 64] &= !(1 << (spot % 64));
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// How many of these spots `other` lacks.
    pub fn count_outside(&self, other: &Spots) -> usize {
        iter::zip(&self.0, &other.0).map(|(a, b)| (a & !b).count_ones() as usize).sum()
    }

    /// Adds all of `other`.
    pub fn add(&mut self, other: &Spots) {
        iter::zip(&mut self.0, &other.0).for_each(|(a, b)| *a |= b);
    }

    /// Drops what is not in `other`.
    pub fn keep(&mut self, other: &Spots) {
        iter::zip(&mut self.0, &other.0).for_each(|(a, b)| *a &= b);
    }

    pub fn iter(&self) -> impl Iterator<Item = CellNumber> {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| bits(word).map(move |bit| index * 64 + bit))
    }

    /// One of the spots, each as likely as the others.
    pub fn choose(&self, rng: &mut Xoshiro256PlusPlus) -> Option<CellNumber> {
        let mut rank = rng.random_range(0..self.count().max(1));
        for (index, &word) in self.0.iter().enumerate() {
            match rank.checked_sub(word.count_ones() as usize) {
                Some(rest) => rank = rest,
                None => return bits(word).nth(rank).map(|bit| index * 64 + bit),
            }
        }
        None
    }

    /// Removes one of the spots at random.
    pub fn draw(&mut self, rng: &mut Xoshiro256PlusPlus) -> Option<CellNumber> {
        self.choose(rng).inspect(|&spot| self.remove(spot))
    }
}

/// The places of a word's set bits.
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
