//! `switchback levels`

use clap::Args;
use serde::Serialize;

use super::Failure;
use super::output::{print, print_json};
use crate::level::{BuiltIn, Catalog, Fault, Level, LevelKind, built_in_levels};

/// List the built-in levels in play order
#[derive(Args)]
pub struct Levels {
    /// Print [{"name": ..., "kind": ..., "title": ..., "blurb": ...}]
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing {
    /// What to call it on the command line.
    name: &'static str,
    kind: LevelKind,
    title: String,
    blurb: String,
}

impl Levels {
    pub fn run(self) -> Result<(), Failure> {
        let catalog = Catalog::built_in();
        let listing = |BuiltIn { id, kind, source }| {
            let Level { name, blurb, .. } = Level::parse(source, &catalog)?;
            Ok(Listing { name: id, kind, title: name, blurb })
        };
        let listings: Result<Vec<_>, Fault> = built_in_levels().into_iter().map(listing).collect();
        let listings = listings?;
        if self.json {
            return print_json(&listings);
        }
        let width = listings.iter().map(|listing| listing.name.len()).max().unwrap_or(0);
        listings.iter().try_for_each(|Listing { name, kind, blurb, .. }| {
            let kind = kind.name();
            print(format_args!("{name:width$}  {kind:8}  {blurb}"))
        })
    }
}
