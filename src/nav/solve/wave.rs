//! Breadth-first search on bitboards: the whole front takes a step in a few instructions.

use std::array;

use super::board::Plots;
use super::router::Trail;
use super::spots::Spots;
use crate::nav::Cost;

/// Measures legs on a board of [`Dealt`](super::board::Packing::Dealt) rows.
pub struct BitSearch {
    stride: usize,
    /// The front after each step of the last search, one after the other.
    fronts: Vec<u64>,
    /// The steps that it took to reach the nearest start.
    steps: usize,
}

impl BitSearch {
    pub fn new(board: &Plots, words: usize, stride: usize) -> Self {
        Self { stride, fronts: vec![0; (board.size.area() + 1) * words], steps: 0 }
    }

    /// The length of a leg, and the effort that went into finding it.
    pub fn measure(&mut self, board: &Plots, leg: usize, walls: &Spots) -> (Option<Cost>, u64) {
        let words = walls.0.len();
        let (reached, steps) = match words {
            2 => self.spread::<2>(board, leg, walls),
            4 => self.spread::<4>(board, leg, walls),
            8 => self.spread::<8>(board, leg, walls),
            _ => self.spread::<16>(board, leg, walls),
        };
        let length = Cost(self.steps as u64 * Cost::STRAIGHT.0);
        (reached.then_some(length), (steps * words / 4 + 8) as u64)
    }

    /// Marks every shortest way along the leg that was measured last.
    pub fn trace(&self, board: &Plots, leg: usize, trail: &mut Trail) {
        let starts = &board.stops[leg];
        match starts.0.len() {
            2 => self.retrace::<2>(starts, trail),
            4 => self.retrace::<4>(starts, trail),
            8 => self.retrace::<8>(starts, trail),
            _ => self.retrace::<16>(starts, trail),
        }
    }

    /// Spreads from the leg's end, and tells whether and when it had reached all of its starts.
    fn spread<const N: usize>(
        &mut self,
        board: &Plots,
        leg: usize,
        walls: &Spots,
    ) -> (bool, usize) {
        let mut starts = Bits::<N>::of(&board.stops[leg]);
        let mut front = Bits::of(&board.stops[leg + 1]);
        let mut open = Bits::of(&board.free).without(Bits::of(walls));
        let mut nearest = usize::MAX;
        for (step, kept) in self.fronts.as_chunks_mut().0.iter_mut().enumerate() {
            *kept = front.0;
            if front.within(starts).any() {
                nearest = nearest.min(step);
                starts = starts.without(front);
                if !starts.any() {
                    self.steps = nearest;
                    return (true, step);
                }
            }
            open = open.without(front);
            front = front.neighbours(self.stride).within(open);
            if !front.any() {
                return (false, step);
            }
        }
        (false, board.size.area())
    }

    fn retrace<const N: usize>(&self, starts: &Spots, trail: &mut Trail) {
        let (mut ways, mut necks) = (Bits([0; N]), Bits([0; N]));
        let mut next = Bits::<N>::of(starts);
        for &front in self.fronts.as_chunks().0[..=self.steps].iter().rev() {
            let abreast = next.within(Bits(front));
            // A mask instead of a branch, which would be mispredicted at every other step.
            let if_alone = u64::from(abreast.is_single()).wrapping_neg();
            necks = necks.with(abreast.within(Bits([if_alone; N])));
            ways = ways.with(abreast);
            next = abreast.neighbours(self.stride);
        }
        trail.ways.0.copy_from_slice(&ways.0);
        trail.necks.0.copy_from_slice(&necks.0);
    }
}

/// [`Spots`] of a size known when compiling, which stay in registers.
#[derive(Clone, Copy)]
struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    fn of(spots: &Spots) -> Self {
        Self(array::from_fn(|i| spots.0[i]))
    }

    fn with(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] | other.0[i]))
    }

    fn within(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & other.0[i]))
    }

    fn without(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & !other.0[i]))
    }

    fn overlaid(self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    fn any(self) -> bool {
        self.overlaid() != 0
    }

    /// Whether at most one bit is set. The sum tells one word from several that are alike.
    fn is_single(self) -> bool {
        let all = self.overlaid();
        let sum = self.0.iter().fold(0, |sum: u64, &word| sum.wrapping_add(word));
        (sum ^ all) | (all & all.wrapping_sub(1)) == 0
    }

    fn neighbours(self, stride: usize) -> Self {
        let Self(words) = self;
        let stride = stride as u32;
        Self(array::from_fn(|i| {
            let above = if i == 0 { words[N - 1].wrapping_shl(stride) } else { words[i - 1] };
            let below = if i == N - 1 { words[0].wrapping_shr(stride) } else { words[i + 1] };
            words[i] << 1 | words[i] >> 1 | above | below
        }))
    }
}
