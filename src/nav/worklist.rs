//! A list of nodes that can be added to without a branch.
//!
//! Among rocks and towers the processor cannot guess which neighbours a search will take, and a
//! wrong guess costs more than writing every neighbour down and keeping only some.

use std::ops::Deref;

use super::lattice::Node;

#[derive(Clone, Debug, Default)]
pub(super) struct Worklist {
    /// The nodes, then room for more.
    slots: Vec<Node>,
    len: usize,
}

impl Worklist {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, node: Node) {
        self.extend_where(&[node], |node| (wanted, node));
    }

    /// Asks `offer` about each item, and adds the nodes that it gives with `true`.
    #[inline(always)]
    pub fn extend_where<T: Copy>(&mut self, items: &[T], mut offer: impl FnMut(T) -> (bool, Node)) {
        if self.slots.len() < self.len + items.len() {
            self.grow(items.len());
        }
        let room = &mut self.slots[self.len..self.len + items.len()];
        let mut taken = 0;
        for &item in items {
            let (wanted, node) = offer(item);
            room[taken] = node;
            taken += usize::from(wanted);
        }
        self.len += taken;
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        self.slots.resize(2 * (self.len + more), Node(0));
    }
}

impl Deref for Worklist {
    type Target = [Node];
    #[inline]
    fn deref(&self) -> &[Node] {
        &self.slots[..self.len]
    }
}
