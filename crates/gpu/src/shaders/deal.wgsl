// The first pass: makes each layout and each order that a piece's deals use, once.

// The front of a hand, and the number of its last court card.
struct Hand {
    front: Link,
    last: u32,
}

// Links a hand's court cards, which are the set bits of `courts`. Their numbers go up or down from `first`.
fn chain(index: u32, courts: u32, first: u32, stride: u32) -> Hand {
    let half = piece.size / 2u;
    var rest = courts & ((1u << half) - 1u);
    var number = first + stride * countOneBits(rest);
    let last = number - stride;
    // From the bottom up, where `link` leads to the card at `below`.
    var below = half;
    var link = -HALF;
    while rest != 0u {
        let place = firstLeadingBit(rest);
        number -= stride;
        layouts[piece.layouts_start + index].links[number / 4u][number % 4u] = link + i32(below - place - 1u) * PLAIN;
        link = COURT + HALF + 2 * i32(number);
        below = place;
        rest ^= 1u << place;
    }
    return Hand(link + i32(below) * PLAIN, last % COURTS);
}

// The cards up to the first court card, which need no order. With none, the second player is given
// one after their last card, when the first has run out.
fn opening(first: Hand, second: Hand) -> vec4<i32> {
    let rest = second.front + HALF + select(0, COURT + PLAIN, piece.courts == 0u);
    var game = Game();
    game.claimant_last = first.last * LANES;
    game.payer_last = second.last * LANES;
    game = led(game, first.front, rest, true);
    return vec4(game.payer, game.pile, i32(game.payer_last), i32(game.claimant_last));
}

fn make_layout(index: u32) {
    var places: Bits;
    if piece.source == EVERY {
        places = ranked_layout(plus(piece.first_layout, index));
    } else {
        places = draw(index / piece.width, index % piece.width).places;
    }
    // The first hand takes its values from the front of an order, and the second from the back.
    let first = chain(index, places.x, 0u, 1u);
    let second = chain(index, shift_down(places, piece.size / 2u).x, piece.courts - 1u, ~0u);
    layouts[piece.layouts_start + index].opening = opening(first, second);
}

fn make_order(index: u32) {
    let per_grid = select(piece.height, piece.width, piece.source == INDEPENDENT);
    let grid = (piece.first_row + index) / per_grid;
    let row = (piece.first_row + index) % per_grid;
    var values: Values;
    if piece.source != EVERY {
        values = draw(grid, piece.width + row).values;
    } else if grid == 0u {
        values = ranked_order(plus(piece.first_order, index));
    } else {
        values = ranked_order(plus(Rank(), row));
    }
    orders[piece.orders_start + index] = Order(values, piece.layouts_start + grid * piece.width);
}

@compute @workgroup_size(LANES)
fn deal(@builtin(global_invocation_id) id: vec3<u32>) {
    piece = pieces[id.y];
    if id.x < piece.layouts {
        make_layout(id.x);
    }
    if id.x < piece.orders {
        make_order(id.x);
    }
    // Without this pass the next would play an earlier job's deals, and its counts would still add up.
    if id.x + 1u == max(piece.layouts, piece.orders) {
        atomicAdd(&report[TICKETS], piece.ticket);
    }
}
