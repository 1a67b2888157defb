//! Rebuilds the game when a level is added, which the macro that embeds them cannot ask for.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
