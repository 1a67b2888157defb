//! A level that is being edited: its text, changed in place, with undo.
//!
//! A draft need not be a valid level. Values beyond the file's limits are brought within them, and
//! an edit of something that is not there does nothing.

mod page;
mod section;

use std::collections::VecDeque;
use std::mem;

use toml_edit::TableLike;

use self::page::Page;
use self::section::{count, nth, push, put, put_group, put_obstacle, put_word, remove, remove_nth};
use super::file::{USUAL_GOLD, USUAL_LIVES};
use super::table::MAX_AMOUNT;
use super::{
    Catalog, Fault, Gold, Group, Heights, Level, Lives, Look, Map, Obstacle, Source, Terrain, Wave,
};
use crate::nav::{Cell, Moves, Size, Terrace};

/// How many steps can be undone.
const HISTORY: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    file_name: String,
    page: Page,
    /// The page as the last step left it.
    settled: Page,
    past: VecDeque<Page>,
    future: Vec<Page>,
}

impl Default for Draft {
    /// A blank of a size that suits a wide window.
    fn default() -> Self {
        Self::new(Size::new(20, 14))
    }
}

impl Draft {
    /// An open field with a spawn on the left and a base on the right.
    pub fn new(size: Size) -> Draft {
        let size = within_limits(Size::new(size.width.max(2), size.height));
        let mut map = Map::from_fn(size, |_| Terrain::Grass);
        map.set(Cell::new(0, size.height / 2), Terrain::Spawn);
        map.set(Cell::new(size.width - 1, size.height / 2), Terrain::Base);
        Self::of_map(map)
    }

    pub(super) fn of_map(map: Map) -> Draft {
        let head = format!(
            "name = \"Untitled\"\nlook = \"meadow\"\nmoves = 8\ngold = {USUAL_GOLD}\nlives = {USUAL_LIVES}\n"
        );
        Self::of_page("untitled.toml".to_owned(), Page::new(&head, map))
    }

    fn of_page(file_name: String, page: Page) -> Draft {
        Draft { file_name, settled: page.clone(), page, past: VecDeque::new(), future: Vec::new() }
    }

    /// Opens any file whose map can be drawn. [`Draft::level`] tells what else is wrong with it.
    pub fn open(source: Source, catalog: &Catalog) -> Result<Draft, Fault> {
        // The level's reader has the better words for a map that is missing.
        Level::salvage(&source, catalog)?;
        let page = Page::read(&source)?;
        Ok(Self::of_page(source.name, page))
    }

    /// The file as it would be saved.
    pub fn source(&self) -> Source {
        Source::new(&self.file_name, self.page.text())
    }

    /// As much of the level as can be read, and the first thing that is wrong with it.
    pub fn level(&self, catalog: &Catalog) -> (Level, Option<Fault>) {
        let source = self.source();
        Level::salvage(&source, catalog)
            .unwrap_or_else(|fault| (Level::bare(source, self.page.map().clone()), Some(fault)))
    }

    /// Sets one cell. A checkpoint that is already on the map moves there.
    pub fn paint(&mut self, cell: Cell, terrain: Terrain) {
        if self.page.map().get(cell).is_none_or(|present| present == terrain) {
            return;
        }
        if let Terrain::Checkpoint(_) = terrain {
            for former in self.page.map().cells_of(terrain).collect::<Vec<_>>() {
                self.page.paint(former, Terrain::Grass);
            }
        }
        self.page.paint(cell, terrain);
        self.page.drop_par();
    }

    /// Puts one cell on a terrace.
    pub fn set_terrace(&mut self, cell: Cell, terrace: Terrace) {
        let terrace = terrace.min(Terrace::HIGHEST);
        if self.page.map().size().contains(cell) && self.page.terrace(cell) != terrace {
            self.page.raise(cell, terrace);
            self.page.drop_par();
        }
    }

    pub(super) fn set_heights(&mut self, heights: &Heights) {
        self.page.set_heights(heights);
    }

    /// Keeps the top left, and adds low grass.
    pub fn resize(&mut self, size: Size) {
        let size = within_limits(size);
        if size != self.page.map().size() {
            self.page.resize(size);
            self.page.drop_par();
        }
    }

    pub fn set_name(&mut self, name: &str) {
        self.page.edit(|root| put(root, "name", name));
    }

    pub fn set_gold(&mut self, gold: Gold) {
        self.page.edit(|root| put(root, "gold", gold.0.min(MAX_AMOUNT.into()) as i64));
    }

    pub fn set_lives(&mut self, lives: Lives) {
        self.page.edit(|root| put(root, "lives", lives.0.clamp(1, MAX_AMOUNT.into()) as i64));
    }

    pub fn set_look(&mut self, look: Look) {
        self.page.edit(|root| put_word(root, "look", look.name()));
    }

    pub fn set_moves(&mut self, moves: Moves) {
        self.edit_board(|root| put(root, "moves", if moves == Moves::Four { 4 } else { 8 }));
    }

    pub fn set_walls(&mut self, walls: Option<u32>) {
        self.edit_board(|root| match walls {
            Some(walls) => put(root, "walls", i64::from(walls.min(Level::MAX_WALLS))),
            None => remove(root, "walls"),
        });
    }

    pub fn add_obstacle(&mut self, obstacle: &Obstacle) {
        self.edit_board(|root| {
            if count(root, "obstacle") < Obstacle::MAX_COUNT
                && let Some(table) = push(root, "obstacle")
            {
                put_obstacle(table, obstacle);
            }
        });
    }

    pub fn set_obstacle(&mut self, index: usize, obstacle: &Obstacle) {
        self.edit_board(|root| {
            if let Some(table) = nth(root, "obstacle", index) {
                put_obstacle(table, obstacle);
            }
        });
    }

    pub fn remove_obstacle(&mut self, index: usize) {
        self.edit_board(|root| remove_nth(root, "obstacle", index));
    }

    pub fn add_wave(&mut self, wave: &Wave, catalog: &Catalog) {
        self.page.edit(|root| {
            let Some(table) = push(root, "wave") else { return };
            for (index, group) in wave.groups.iter().enumerate() {
                set_group(table, index, group, catalog);
            }
        });
    }

    pub fn remove_wave(&mut self, index: usize) {
        self.page.edit(|root| remove_nth(root, "wave", index));
    }

    /// Changes a group, or adds one if `index` is the number of groups in the wave.
    pub fn set_group(&mut self, wave: usize, index: usize, group: &Group, catalog: &Catalog) {
        self.page.edit(|root| {
            if let Some(wave) = nth(root, "wave", wave) {
                set_group(wave, index, group, catalog);
            }
        });
    }

    pub fn remove_group(&mut self, wave: usize, index: usize) {
        self.page.edit(|root| {
            if let Some(wave) = nth(root, "wave", wave) {
                remove_nth(wave, "group", index);
            }
        });
    }

    /// Makes the edits since the last call one step to undo.
    pub fn end_step(&mut self) {
        if self.is_mid_step() {
            self.past.push_back(mem::replace(&mut self.settled, self.page.clone()));
            self.past.drain(..self.past.len().saturating_sub(HISTORY));
            self.future.clear();
        }
    }

    /// Takes back the edits since the last [`Draft::end_step`], leaving nothing to redo.
    pub fn abandon_step(&mut self) {
        self.page = self.settled.clone();
    }

    pub fn undo(&mut self) {
        self.end_step();
        if let Some(page) = self.past.pop_back() {
            let undone = self.turn_to(page);
            self.future.push(undone);
        }
    }

    pub fn redo(&mut self) {
        self.end_step();
        if let Some(page) = self.future.pop() {
            let left = self.turn_to(page);
            self.past.push_back(left);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.is_mid_step() || !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.is_mid_step() && !self.future.is_empty()
    }

    fn is_mid_step(&self) -> bool {
        self.page.text() != self.settled.text()
    }

    /// Returns the page that was open.
    fn turn_to(&mut self, page: Page) -> Page {
        self.settled = page.clone();
        mem::replace(&mut self.page, page)
    }

    /// An edit after which a puzzle's par no longer holds.
    fn edit_board(&mut self, change: impl FnOnce(&mut dyn TableLike)) {
        let before = self.page.text().to_owned();
        self.page.edit(change);
        if self.page.text() != before {
            self.page.drop_par();
        }
    }
}

fn within_limits(size: Size) -> Size {
    Size::new(size.width.clamp(1, Map::MAX_SIDE), size.height.clamp(1, Map::MAX_SIDE))
}

fn set_group(wave: &mut dyn TableLike, index: usize, group: &Group, catalog: &Catalog) {
    let Some(enemy) = catalog.enemies.get(group.enemy.0) else { return };
    let table =
        if index == count(wave, "group") { push(wave, "group") } else { nth(wave, "group", index) };
    if let Some(table) = table {
        put_group(table, group, &enemy.name);
    }
}
