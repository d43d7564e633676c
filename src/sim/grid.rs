//! The broad phase: a grid on the torus. The few things that can hit a rock are entered in every cell
//! within their reach, so each of the many rocks looks in one cell only.

use glam::{IVec2, Vec2};

const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Grid {
    cells: IVec2,
    cells_per_unit: Vec2,
    /// A bit for each cell that has an entry. Most have none, and this much stays in the processor's cache.
    occupied: Vec<u64>,
    /// The newest entry in each bucket. Cells share buckets, so that this too stays small.
    heads: Vec<u32>,
    /// An item, and the entry before it in the same cell.
    entries: Vec<(u32, u32)>,
}

impl Grid {
    pub(super) fn make_room(&mut self) {
        self.occupied.reserve(128);
        self.heads.reserve(8192);
        self.entries.reserve(4096);
    }

    /// Empties the grid and cuts the field into at most `most_cells`, none narrower than `least_width`.
    pub(super) fn reset(&mut self, field: Vec2, least_width: f32, most_cells: usize, items: usize) {
        let width = least_width.max((field.element_product() / most_cells as f32).sqrt());
        self.cells = (field / width).as_ivec2().clamp(IVec2::ONE, IVec2::splat(most_cells as i32));
        self.cells_per_unit = self.cells.as_vec2() / field;
        self.occupied.clear();
        self.occupied.resize(self.cells.element_product() as usize / 64 + 1, 0);
        self.heads.clear();
        self.heads.resize((8 * items).next_power_of_two(), NONE);
        self.entries.clear();
    }

    pub(super) fn insert(&mut self, item: usize, position: Vec2, reach: f32) {
        // Adding a whole field keeps the numbers positive, where truncating is rounding down.
        let cell = |point: Vec2| (point * self.cells_per_unit + self.cells.as_vec2()).as_ivec2().max(IVec2::ZERO);
        let first = cell(position - reach);
        let last = cell(position + reach).min(first + self.cells - 1);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let cell = (y % self.cells.y * self.cells.x + x % self.cells.x) as usize;
                let bucket = self.bucket(cell);
                self.entries.push((item as u32, self.heads[bucket]));
                self.heads[bucket] = self.entries.len() as u32 - 1;
                self.occupied[cell / 64] |= 1 << (cell % 64);
            }
        }
    }

    /// The items whose reach may cover a point on the field, and now and then a few more.
    pub(super) fn near(&self, point: Vec2) -> impl Iterator<Item = usize> {
        let cell = (point * self.cells_per_unit).as_ivec2().min(self.cells - 1);
        let mut entry = self.head((cell.y * self.cells.x + cell.x) as usize);
        std::iter::from_fn(move || {
            let &(item, before) = self.entries.get(entry as usize)?;
            entry = before;
            Some(item as usize)
        })
    }

    fn head(&self, cell: usize) -> u32 {
        if self.occupied[cell / 64] >> (cell % 64) & 1 == 1 { self.heads[self.bucket(cell)] } else { NONE }
    }

    fn bucket(&self, cell: usize) -> usize {
        cell & (self.heads.len() - 1)
    }
}
