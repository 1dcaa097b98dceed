//! As much of a batch as the device's tables hold, described in 32-bit words.

use bmn_engine::{Batch, Forks, KernelError, Pass, Source};
use bmn_rules::{Length, Rules};
use bytemuck::{Pod, Zeroable};

use crate::shader::Courts;

/// The most deals in a piece.
pub const MAX_DEALS: u32 = 1 << 22;

/// The size of the table of layouts, and of orders.
pub const TABLE_BYTES: u32 = 1 << 26;

/// Table entries that are kept for the grids at the ends of a piece, which are made whole.
const SPARE_ENTRIES: u32 = 1024;

/// No piece spans this many rows, so the device is told that no grid is higher.
const MAX_HEIGHT: u128 = 2 * MAX_DEALS as u128;

/// The shader's `Rank`, with its padding.
type Rank = [u32; 8];

/// The shader's `Piece`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Piece {
    court_counts: [u32; 4],
    seed: [u32; 2],
    first_grid: [u32; 2],
    /// For [`Source::Every`], the ranks of the first deal's grid and row, and how many there are.
    first_layout: Rank,
    all_layouts: Rank,
    first_order: Rank,
    all_orders: Rank,
    source: u32,
    size: u32,
    courts: u32,
    /// The shape of each grid, and the first deal's place in its own.
    width: u32,
    height: u32,
    first_row: u32,
    first_column: u32,
    /// How many of each the first pass makes.
    pub layouts: u32,
    pub orders: u32,
    /// The deals in all, and those of one workgroup.
    pub count: u32,
    pub share: u32,
    pub bar_tricks: u32,
    pub bar_cards: u32,
    /// Which ending a tally has.
    rules: u32,
    /// For forks, the fields of [`Forks`].
    swapped: [u32; 2],
    stint_tricks: u32,
    /// The shader's `COURT`, which a compiler folds into its logic better when it cannot see it.
    court: i32,
    /// Where its entries start in each table, and its batch's counts in the report.
    pub layouts_start: u32,
    pub orders_start: u32,
    pub stacks_start: u32,
    pub counts_start: u32,
    /// The games that come before it in the job.
    pub first_offset: u32,
    /// Where in the report the job's long games are listed, and how many fit.
    pub list_start: u32,
    pub list_room: u32,
    /// Added to the report, to tell it from an earlier one.
    pub ticket: u32,
    /// A binding starts at a multiple of 256 bytes.
    padding: [[u32; 31]; 2],
}

impl Piece {
    /// Describes the first deals of a batch that is not empty, as many as the tables hold.
    pub fn new(pass: Pass, batch: Batch<'_>, bar: Length) -> Result<Piece, KernelError> {
        let deck = batch.deals.deck();
        let mut piece = Piece::dealing(batch);
        (piece.bar_tricks, piece.bar_cards) = (bar.tricks as u32, bar.cards as u32);
        piece.court = Courts::of(deck).court_link();
        match pass {
            Pass::Tally(Rules::Contest) => piece.rules = 1,
            Pass::Tally(Rules::LastCard) => piece.rules = 2,
            Pass::Sift | Pass::Tally(_) => {}
            Pass::Fork => {
                let Forks { values, stint_tricks, .. } = Forks::of(deck)?;
                (piece.swapped, piece.stint_tricks) = (values, stint_tricks);
                if piece.count < batch.count {
                    piece.count -= piece.count % Forks::WALK;
                }
            }
        }
        Ok(piece)
    }

    fn dealing(Batch { deals, first, count }: Batch<'_>) -> Piece {
        let deck = deals.deck();
        let [_, court_counts @ ..] = deck.counts().map(|count| count as u32);
        let (full_width, all_rows) = deals.grid_shape();
        let mut width = full_width as u128;
        let grid_size = width * all_rows;
        let (grid, within) = (first / grid_size, first % grid_size);
        let room = |bytes| TABLE_BYTES / bytes - SPARE_ENTRIES;
        let courts = Courts::of(deck);
        let with_layouts = all_rows.min(MAX_HEIGHT) * u128::from(room(courts.layout_bytes()));
        let most = with_layouts.min(MAX_DEALS.min(room(courts.order_bytes())).into());
        let mut count = count.min(most as u32);

        let mut piece = Piece::default();
        match deals.source() {
            Source::Crossed { seed } => piece.seed = words(seed),
            Source::Independent { seed } => (piece.source, piece.seed) = (1, words(seed)),
            Source::Every => {
                let all_layouts = deals.distinct() / all_rows;
                let full_grids = all_layouts / width;
                piece.source = 2;
                piece.first_layout = rank(grid * width);
                // The last grid is narrower, so it gets pieces of its own.
                if grid < full_grids {
                    count = u128::from(count).min(full_grids * grid_size - first) as u32;
                } else {
                    width = all_layouts % width;
                }
                piece.first_order = rank(within / width);
                (piece.all_layouts, piece.all_orders) = (rank(all_layouts), rank(all_rows));
            }
        }

        let height = all_rows.min(MAX_HEIGHT);
        let first_row = (height - height.min(all_rows - within / width)) as u32;
        let (first_column, width, height) = ((within % width) as u32, width as u32, height as u32);
        let rows = (first_column + count).div_ceil(width);
        let layouts = (first_row + rows).div_ceil(height) * width;
        let independent = matches!(deals.source(), Source::Independent { .. });
        Piece {
            court_counts,
            first_grid: words(grid as u64),
            size: deck.size() as u32,
            courts: deck.courts() as u32,
            width,
            height,
            first_row,
            first_column,
            layouts,
            orders: if independent { layouts } else { rows },
            count,
            ..piece
        }
    }
}

fn words(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}

fn rank(number: u128) -> Rank {
    let digit = |index| number.unbounded_shr(24 * index as u32) as u32 & 0xff_ffff;
    std::array::from_fn(digit)
}
