//! `switchback generate`

use clap::Args;

use super::Failure;
use super::output::print;
use crate::level::{generate, generate_flat};
use crate::nav::Size;

/// Print a new level; the same seed and size always give the same one
#[derive(Args)]
pub struct Generate {
    /// Which level
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Its width and height in cells, each from 8 to 512, such as 24x16
    #[arg(long, value_name = "WxH", value_parser = parse_size, allow_hyphen_values = true)]
    size: Size,
    /// Leave out the terraces
    #[arg(long)]
    flat: bool,
}

impl Generate {
    pub fn run(self) -> Result<(), Failure> {
        let make = if self.flat { generate_flat } else { generate };
        print(make(self.seed, self.size)?.text.trim_end())
    }
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
        Some(Size::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
    });
    size.ok_or("write a width and a height, each from 8 to 512, such as 24x16")
}
