//! The open list of A*: a ring of buckets in place of a heap.
//!
//! With a consistent heuristic one step raises the estimate by at most twice its cost, so all open
//! estimates lie in a short window. Only the bucket being emptied is ever sorted.

use std::mem;

use super::lattice::{DIAGONAL, Node};

/// How far above the lowest open estimate a new one may lie.
pub(super) const WINDOW: u32 = 2 * DIAGONAL;

const BUCKETS: u32 = u64::BITS;
const BUCKET_WIDTH: u32 = 128;
const NODE_BITS: u32 = 21;
const _: () = assert!(WINDOW + BUCKET_WIDTH < BUCKETS * BUCKET_WIDTH);

/// A node waiting to be expanded. These leave the frontier lowest first, field by field.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waiting {
    /// The length of the whole way through the node, at best: f.
    pub estimate: u32,
    /// The part of that which is still to go: h.
    pub left: u32,
    pub node: Node,
}

/// A [`Waiting`] in one word. The bucket holds the rest of the estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct PackedKey(u64);

impl PackedKey {
    #[inline]
    fn new(open: Waiting) -> Self {
        let rank = u64::from(open.estimate % BUCKET_WIDTH) << u32::BITS | u64::from(open.left);
        Self(rank << NODE_BITS | u64::from(open.node.0))
    }

    #[inline]
    fn unpack(self, bucket: u32) -> Waiting {
        let rank = self.0 >> NODE_BITS;
        Waiting {
            estimate: bucket * BUCKET_WIDTH + (rank >> u32::BITS) as u32,
            left: rank as u32,
            node: Node(self.0 as u32 % (1 << NODE_BITS)),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Frontier {
    /// The number of the bucket being emptied.
    bucket: u32,
    /// That bucket, sorted with the best last.
    current: Vec<PackedKey>,
    later: Box<[Vec<PackedKey>; BUCKETS as usize]>,
    /// One bit for each of `later` that holds anything.
    filled: u64,
}

impl Default for Frontier {
    fn default() -> Self {
        let later = Box::new([const { Vec::new() }; BUCKETS as usize]);
        Self { bucket: 0, current: Vec::new(), later, filled: 0 }
    }
}

impl Frontier {
    /// Empties the frontier for a search whose estimates start at `lowest`.
    pub fn restart(&mut self, lowest: u32) {
        self.bucket = lowest / BUCKET_WIDTH;
        self.current.clear();
        while self.filled != 0 {
            self.later[self.filled.trailing_zeros() as usize].clear();
            self.filled &= self.filled - 1;
        }
    }

    #[inline(always)]
    pub fn push(&mut self, open: Waiting) {
        let (bucket, packed) = (open.estimate / BUCKET_WIDTH, PackedKey::new(open));
        if bucket == self.bucket {
            // A step that keeps the estimate is nearer the goal, so it belongs at or near the end.
            let mut place = self.current.len();
            self.current.push(packed);
            while place > 0 && self.current[place - 1] < packed {
                self.current.swap(place - 1, place);
                place -= 1;
            }
        } else {
            self.later[(bucket % BUCKETS) as usize].push(packed);
            self.filled |= 1 << (bucket % BUCKETS);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Waiting> {
        if self.current.is_empty() && self.filled != 0 {
            self.take_next_bucket();
        }
        self.current.pop().map(|packed| packed.unpack(self.bucket))
    }

    fn take_next_bucket(&mut self) {
        self.bucket += self.filled.rotate_right(self.bucket % BUCKETS).trailing_zeros();
        let slot = self.bucket % BUCKETS;
        self.filled &= !(1 << slot);
        mem::swap(&mut self.current, &mut self.later[slot as usize]);
        self.current.sort_unstable_by(|a, b| b.cmp(a));
    }
}
