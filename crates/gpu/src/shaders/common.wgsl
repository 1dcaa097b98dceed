// What all passes share. Every shift count stays below 32, since SPIR-V leaves the rest undefined.

// The same fields as `Piece` in piece.rs, which explains them.
struct Piece {
    court_counts: vec4<u32>,
    seed: vec2<u32>,
    first_grid: vec2<u32>,
    first_layout: Rank,
    all_layouts: Rank,
    first_order: Rank,
    all_orders: Rank,
    source: u32,
    size: u32,
    courts: u32,
    width: u32,
    height: u32,
    first_row: u32,
    first_column: u32,
    layouts: u32,
    orders: u32,
    count: u32,
    share: u32,
    bar_tricks: u32,
    bar_cards: u32,
    rules: u32,
    swapped: vec2<u32>,
    stint_tricks: u32,
    court: i32,
    layouts_start: u32,
    orders_start: u32,
    stacks_start: u32,
    counts_start: u32,
    first_offset: u32,
    list_start: u32,
    list_room: u32,
    @size(252) ticket: u32,
}

// Five digits of 24 bits, lowest first, which leaves room to multiply each by a number of cards.
struct Rank {
    low: vec4<u32>,
    @size(16) high: u32,
}

const INDEPENDENT = 1u;
const EVERY = 2u;

const CONTEST = 1u;
const LAST_CARD = 2u;

// So many plain cards, and then a court card or the end of the hand. A link to a court card is
// COURT + plain cards * PLAIN + HALF + twice the card's number. The link at the end of a hand is
// plain cards * PLAIN - HALF. That lacks COURT, so it compares as a hand that never comes to one.
alias Link = i32;

const HALF = 2 * i32(COURTS);
const PLAIN = 2 * HALF;
const COURT = -384 * PLAIN;
// Links above this are ends of hands, even after a beaten payer has gone on paying for four steps.
const LAST_COURT = COURT + 128 * PLAIN;

// A game at its first court card.
struct Layout {
    // The `payer`, `pile`, `payer_last` and `claimant_last` of its `Game` in lane 0.
    opening: vec4<i32>,
    links: array<vec4<Link>, COURTS / 4u>,
}

struct Order {
    // By the court cards' numbers.
    values: Values,
    // Where the layouts of its grid start.
    first_layout: u32,
}

@group(0) @binding(0) var<uniform> pieces: array<Piece, PIECES>;
@group(0) @binding(1) var<storage, read_write> layouts: array<Layout>;
@group(0) @binding(2) var<storage, read_write> orders: array<Order>;
// Laid out as report.rs says.
@group(0) @binding(3) var<storage, read_write> report: array<atomic<u32>>;

// Each row of workgroups has one.
var<private> piece: Piece;

// Counts an entry of the job's list, and gives its place in the report if it has room. The host sees
// from the count if the list was too short.
fn listed(words: u32) -> u32 {
    let slot = atomicAdd(&report[LISTED], 1u);
    return select(0u, piece.list_start + slot * words, slot < piece.list_room);
}

// 64 bits, with the low word in `x`.
alias Bits = vec2<u32>;

fn bit(place: u32) -> Bits {
    let word = 1u << (place & 31u);
    return select(Bits(word, 0u), Bits(0u, word), place >= 32u);
}

fn shift_up(bits: Bits, count: u32) -> Bits {
    let low = bits.x << (count & 31u);
    let high = (bits.y << (count & 31u)) | ((bits.x >> 1u) >> (~count & 31u));
    return select(Bits(low, high), Bits(0u, low), count >= 32u);
}

fn shift_down(bits: Bits, count: u32) -> Bits {
    let high = bits.y >> (count & 31u);
    let low = (bits.x >> (count & 31u)) | ((bits.y << 1u) << (~count & 31u));
    return select(Bits(low, high), Bits(high, 0u), count >= 32u);
}
