//! What the overlays and the largest refusal cost, from the smallest board to the largest.

use switchback::nav::{Cuts, Survey, Vaults};

use crate::boards::Board;
use crate::stopwatch::{Laps, ROUNDS, start_table};

const ENEMIES: usize = 1000;

pub fn measure() {
    let columns = [
        "Board",
        "Chokepoints",
        "Forbidden cells",
        "Whole survey",
        "Its longest piece",
        "Vaulter's fields",
        "Sealing the base",
        "In rebuilds",
    ];
    start_table("Overlays and the largest refusal", &columns);
    for side in [20, 64, 128, 512] {
        let board = Board::scattered(side, 0);
        let (size, mut maze) = (board.grid.size(), board.maze());
        let enemies: Vec<_> = size.cells().step_by(size.area().div_ceil(ENEMIES)).collect();
        let towers: Vec<_> = size.cells().filter(|&cell| !board.grid.is_free(cell)).collect();

        // With one way left into the base, a wall there makes a pocket of the whole board.
        let mut besieged = board.maze();
        let mut sides = board.base.sides().into_iter();
        let last_door = loop {
            let door = sides.next().expect("the base has a way in");
            if besieged.check(door, |_| false).is_err() {
                break door;
            }
            besieged.set_free(door, false);
        };

        let [mut cuts, mut forbidden, mut pieces, mut vaults, mut refusal, mut rebuild] =
            [(); 6].map(|()| Laps::default());
        for _ in 0..ROUNDS {
            let found = cuts.time(0, || Cuts::new(&maze));
            forbidden.time(0, || found.forbidden(enemies.iter().copied()));
            let (mut survey, mut piece) = (Survey::new(&maze), 0);
            while !pieces.time(piece, || survey.work(&mut maze, || false)) {
                piece += 1;
            }
            vaults.time(0, || Vaults::new(&maze, towers.iter().copied()));
            assert!(refusal.time(0, || besieged.check(last_door, |_| false)).is_err());
            rebuild.time(0, || besieged.rebuild());
        }
        let (survey, longest) = (pieces.total(), pieces.slowest());
        let [cuts, forbidden, vaults, refusal, rebuild] =
            [cuts, forbidden, vaults, refusal, rebuild].map(|laps| laps.mean());
        println!(
            "| {side}×{side} | {cuts} | {forbidden} | {survey} | {longest} | {vaults} | {refusal} | {} |",
            refusal.over(rebuild)
        );
    }
}
