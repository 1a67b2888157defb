//! The race to check a placement and reroute a hundred enemies.

use switchback::nav::{Cell, Cost, Grid, Leg, Maze};

use crate::boards::{Family, Map};
use crate::chart::Row;
use crate::jump_points::JumpPoints;
use crate::northstar::Northstar;
use crate::pathfinding_crate::{Method, Pathfinding};
use crate::script::{Contender, Script};
use crate::stopwatch::{Laps, ROUNDS, Time, start_table};

/// Every peer plays a heat of this many edits. One that takes over twice as long as the fastest
/// stops there, as the slow ones would need hours for the whole race.
const HEAT: usize = 5;
/// The side of each generated board, and how many copies of it there are.
const SIZES: [(i32, usize); 3] = [(20, 16), (64, 8), (256, 3)];
const LARGEST_AREA: usize = 256 * 256;

struct Switchback<'a> {
    script: &'a Script,
    maze: Maze,
    holds_enemy: Vec<bool>,
    /// Each walker's next step and what is left of its route.
    orders: Vec<(Option<Cell>, Option<Cost>)>,
}

impl<'a> Switchback<'a> {
    fn new(script: &'a Script) -> Self {
        let cells = script.board.grid.size().cells();
        let holds_enemy = cells.map(|cell| script.walkers.contains(&cell)).collect();
        Self { script, maze: script.board.maze(), holds_enemy, orders: Vec::new() }
    }

    fn reroute(&mut self) {
        let order = |&at| (self.maze.next_step(Leg(0), at), self.maze.remaining(Leg(0), at));
        self.orders.clear();
        self.orders.extend(self.script.walkers.iter().map(order));
    }
}

impl Contender for Switchback<'_> {
    fn edit(&mut self, cell: Cell, free: bool) -> bool {
        let size = self.maze.grid().size();
        let holds_enemy = |cell| size.index(cell).is_some_and(|index| self.holds_enemy[index]);
        let allowed = free || self.maze.check(cell, holds_enemy).is_ok();
        if allowed {
            self.maze.set_free(cell, free);
            self.reroute();
        }
        allowed
    }

    fn overrule(&mut self, cell: Cell, free: bool) {
        self.maze.set_free(cell, free);
    }

    fn length(&self, walker: usize, _: &Grid) -> Option<Cost> {
        self.orders[walker].1
    }
}

type Enter = for<'a> fn(&'a Script) -> Box<dyn Contender + 'a>;

/// Each peer's name, and the settings that it may enter with. Its best one counts.
const PEERS: [(&str, &[Enter]); 4] = [
    ("`dijkstra_all`", &[|script| Box::new(Pathfinding::new(script, Method::DijkstraAll))]),
    ("`astar` each", &[|script| Box::new(Pathfinding::new(script, Method::AstarEach))]),
    ("`grid_pathfinding`", &[|script| Box::new(JumpPoints::new(script))]),
    (
        "`bevy_northstar`",
        &[
            |script| Box::new(Northstar::new(script, 8)),
            |script| Box::new(Northstar::new(script, 16)),
            |script| Box::new(Northstar::new(script, 32)),
        ],
    ),
];

/// One contender's times and mistakes on one family of boards.
struct Entry {
    enter: Enter,
    laps: Laps,
    wrong_verdicts: usize,
    routes: usize,
    right_routes: usize,
}

impl Entry {
    fn new(enter: Enter) -> Self {
        Self { enter, laps: Laps::default(), wrong_verdicts: 0, routes: 0, right_routes: 0 }
    }

    fn play(&mut self, scripts: &[Script], edits_each: usize) {
        let mut piece = 0;
        for script in scripts {
            let (mut contender, mut grid) = ((self.enter)(script), script.board.grid.clone());
            for edit in script.edits.iter().take(edits_each) {
                let allowed = self.laps.time(piece, || contender.edit(edit.cell, edit.is_sale));
                piece += 1;
                grid.set_free(edit.cell, edit.is_sale || edit.lengths.is_none());
                if allowed != edit.lengths.is_some() {
                    self.wrong_verdicts += 1;
                    contender.overrule(edit.cell, grid.is_free(edit.cell));
                }
                for (walker, &length) in edit.lengths.iter().flatten().enumerate() {
                    self.routes += 1;
                    self.right_routes +=
                        usize::from(contender.length(walker, &grid) == Some(length));
                }
            }
        }
    }

    fn is_exact(&self) -> bool {
        self.wrong_verdicts == 0 && self.right_routes == self.routes
    }

    fn describe(&self) -> String {
        let mut text = self.laps.mean().to_string();
        if !self.is_exact() {
            text += &format!(" ({}% right", 100 * self.right_routes / self.routes);
            text += if self.wrong_verdicts > 0 { ", wrong verdicts)" } else { ")" };
        }
        text
    }
}

/// Times a rebuild of the field after each edit. That alone answers the check as well.
fn time_rebuilds(scripts: &[Script], laps: &mut Laps) {
    let mut piece = 0;
    for script in scripts {
        let mut game = Switchback::new(script);
        for edit in &script.edits {
            game.edit(edit.cell, edit.is_sale);
            laps.time(piece, || {
                game.maze.rebuild();
                game.reroute();
            });
            piece += 1;
        }
    }
}

fn fastest<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Time {
    Time(entries.into_iter().map(|entry| entry.laps.mean().0).fold(f64::INFINITY, f64::min))
}

/// Plays the heat with each of a peer's settings, and keeps the best.
fn heat(settings: &[Enter], scripts: &[Script]) -> Entry {
    let entries = settings.iter().map(|&enter| {
        let mut entry = Entry::new(enter);
        entry.play(&scripts[..1], HEAT);
        entry
    });
    entries
        .min_by(|a, b| a.laps.mean().0.total_cmp(&b.laps.mean().0))
        .expect("a peer has a setting")
}

/// Prints the two tables, and returns the figures for the chart.
pub fn race(maps: &[Map]) -> Vec<Row> {
    let generated = SIZES.map(|(side, copies)| Family::generated(side, copies));
    let published =
        maps.iter().filter(|map| map.grid.size().area() <= LARGEST_AREA).map(Map::family);
    let columns = [&["Board", "Switchback"], &PEERS.map(|(name, _)| name)[..], &["Lead"]].concat();
    start_table("Against the peers", &columns);
    let (mut chart_rows, mut own_rows) = (Vec::new(), Vec::new());

    for Family { name, boards } in generated.into_iter().flatten().chain(published) {
        let scripts: Vec<_> =
            (0..).zip(&boards).map(|(seed, board)| Script::new(board, seed)).collect();
        let mut peers = PEERS.map(|(_, settings)| heat(settings, &scripts));
        let pace = fastest(&peers);
        let is_finalist = peers.each_ref().map(|peer| peer.laps.mean().over(pace).0 <= 2.0);

        let mut ours = Entry::new(|script| Box::new(Switchback::new(script)));
        let mut rebuilds = Laps::default();
        for _ in 0..ROUNDS {
            ours.play(&scripts, usize::MAX);
            time_rebuilds(&scripts, &mut rebuilds);
            for (peer, _) in peers.iter_mut().zip(is_finalist).filter(|&(_, finalist)| finalist) {
                peer.play(&scripts, usize::MAX);
            }
        }
        assert!(ours.is_exact(), "the repair and the rebuild disagree on {name}");
        assert!(peers[..2].iter().all(Entry::is_exact), "`pathfinding` disagrees on {name}");

        let (mean, slowest, rebuild) = (ours.laps.mean(), ours.laps.slowest(), rebuilds.mean());
        let peer = fastest(&peers);
        let cells = peers.iter().zip(is_finalist).map(|(peer, finalist)| {
            format!("{}{}", peer.describe(), if finalist { "" } else { " †" })
        });
        println!(
            "| {name} | {mean} | {} | **{}** |",
            Vec::from_iter(cells).join(" | "),
            peer.over(mean)
        );
        let edits = scripts.iter().flat_map(|script| &script.edits);
        let (count, refused) =
            (edits.clone().count(), edits.filter(|e| e.lengths.is_none()).count());
        let (lead, worst) = (rebuild.over(mean), slowest.over(rebuild));
        own_rows.push(format!(
            "| {name} | {count} | {refused} | {mean} | {rebuild} | **{lead}** | {slowest} | **{worst}** |"
        ));
        chart_rows.push(Row { board: name, ours: mean, rebuild, peer });
    }

    let columns = [
        "Board",
        "Edits",
        "Refused",
        "Mean edit",
        "Rebuild",
        "Lead",
        "Slowest edit",
        "In rebuilds",
    ];
    start_table("Against a full rebuild", &columns);
    println!("{}", own_rows.join("\n"));
    chart_rows
}

/// The same race on terraced boards, which of the peers only `pathfinding` can be told about.
pub fn race_on_terraces() {
    start_table("On terraces", &["Board", "Switchback", PEERS[0].0, "Lead"]);
    for Family { name, boards } in SIZES.map(|(side, copies)| Family::terraced(side, copies)) {
        let scripts: Vec<_> =
            (0..).zip(&boards).map(|(seed, board)| Script::new(board, seed)).collect();
        let mut entries =
            [Entry::new(|script| Box::new(Switchback::new(script))), Entry::new(PEERS[0].1[0])];
        for _ in 0..ROUNDS {
            entries.iter_mut().for_each(|entry| entry.play(&scripts, usize::MAX));
        }
        assert!(entries.iter().all(Entry::is_exact), "the answers differ on {name}");
        let [ours, peer] = entries.map(|entry| entry.laps.mean());
        println!("| {name} | {ours} | {peer} | **{}** |", peer.over(ours));
    }
}
