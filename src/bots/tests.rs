//! The rules that bots and the coach keep.
