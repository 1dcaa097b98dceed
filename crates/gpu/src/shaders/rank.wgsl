// Layouts and orders by rank. Both are arrangements of a few kinds of card, in dictionary order.

const DIGIT_BITS = 24u;
const DIGIT_MASK = 0xffffffu;

// Brings digits, which may be negative, back into range. Only `high` keeps a sign.
fn carried(low: vec4<u32>, high: u32) -> Rank {
    var digits = bitcast<vec4<i32>>(low);
    digits.y += digits.x >> DIGIT_BITS;
    digits.z += digits.y >> DIGIT_BITS;
    digits.w += digits.z >> DIGIT_BITS;
    return Rank(bitcast<vec4<u32>>(digits) & vec4(DIGIT_MASK), high + bitcast<u32>(digits.w >> DIGIT_BITS));
}

fn plus(rank: Rank, more: u32) -> Rank {
    return carried(rank.low + vec4(more, 0u, 0u, 0u), rank.high);
}

// `total * part / whole`, for numbers of cards.
fn fraction(total: Rank, part: u32, whole: u32) -> Rank {
    let product = carried(total.low * part, total.high * part);
    var digits = product.low;
    digits.w += (product.high % whole) << DIGIT_BITS;
    digits.z += (digits.w % whole) << DIGIT_BITS;
    digits.y += (digits.z % whole) << DIGIT_BITS;
    digits.x += (digits.y % whole) << DIGIT_BITS;
    return Rank(digits / whole, product.high / whole);
}

// The arrangement with `rank` among the `total` of the cards that are left of each kind.
struct Arrangement {
    rank: Rank,
    total: Rank,
    left: vec4<u32>,
}

// Removes the first card, and returns its kind.
fn take_first(rest: ptr<function, Arrangement>) -> u32 {
    let left = (*rest).left;
    var kind = 0u;
    var starting_so: Rank;
    for (; kind < 4u; kind++) {
        starting_so = fraction((*rest).total, left[kind], left.x + left.y + left.z + left.w);
        let beyond = carried((*rest).rank.low - starting_so.low, (*rest).rank.high - starting_so.high);
        if bitcast<i32>(beyond.high) < 0 {
            break;
        }
        (*rest).rank = beyond;
    }
    (*rest).total = starting_so;
    (*rest).left -= vec4<u32>(vec4(kind) == vec4(0u, 1u, 2u, 3u));
    return kind;
}

fn ranked_layout(rank: Rank) -> Bits {
    var rest = Arrangement(rank, piece.all_layouts, vec4(piece.size - piece.courts, piece.courts, 0u, 0u));
    var places = Bits();
    for (var card = 0u; card < piece.size; card++) {
        places = shift_up(places, 1u) | Bits(take_first(&rest), 0u);
    }
    return places;
}

fn ranked_order(rank: Rank) -> Values {
    var rest = Arrangement(rank, piece.all_orders, piece.court_counts);
    var values = Values();
    for (var index = 0u; index < piece.courts; index++) {
        values |= placed(take_first(&rest), index);
    }
    return values;
}
