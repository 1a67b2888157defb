//! A snapshot has a mark for every wave so far. Where there is a snapshot for every wave too, each
//! leaves out the marks that are known from elsewhere, or their size would be a square.

use crate::sim::{Snapshot, WaveMark};

/// The snapshot without its first `known` marks.
pub fn abridged(mut snapshot: Snapshot, known: usize) -> Snapshot {
    let marks = &mut snapshot.ledger.marks;
    *marks = marks.split_off(known.min(marks.len()));
    snapshot
}

/// How many marks a snapshot leaves out.
pub fn left_out(snapshot: &Snapshot) -> usize {
    (snapshot.waves_called() as usize).saturating_sub(snapshot.ledger.marks.len())
}

/// The snapshot with the marks that it leaves out, taken from the start of `known`.
pub fn whole(snapshot: &Snapshot, known: &[WaveMark]) -> Snapshot {
    let mut whole = snapshot.clone();
    whole.ledger.marks.splice(..0, known.iter().copied().take(left_out(snapshot)));
    whole
}
