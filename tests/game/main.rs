//! The game tested from outside, through its public interface.
