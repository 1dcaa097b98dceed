// One game in a lane, and the step that plays one court card. Every pass plays by it.
//
// Each hand, and the pile, is a chain of links from one court card to the next. So a pile joins a
// hand by one addition, however many cards it has.

// For each court card in each lane's game, the link to the next in its hand or pile. A lane keeps
// to one bank of this memory, so lanes never wait for each other.
var<workgroup> links: array<Link, COURTS * LANES>;

// A game just after the claimant has played a court card, which the payer must answer.
struct Game {
    values: Values,
    // The front of the payer's hand, and of the pile plus HALF.
    payer: Link,
    pile: Link,
    // The card just played, as COURT + twice its number. Its link is still the front of the
    // claimant's hand.
    card: i32,
    // The places in `links` of the last court card in each hand.
    payer_last: u32,
    claimant_last: u32,
    // Whether the last step took the pile, and whether its claimant played the next court card too.
    was_paid: bool,
    claims_again: bool,
}

// Whatever a link holds after the end of a game, this keeps its lane to its own places in `links`.
fn card_of(link: Link) -> i32 {
    return (link & (HALF - 2)) | piece.court;
}

// The card's number, twice.
fn shift_of(game: Game) -> u32 {
    return u32(game.card) & u32(HALF - 1);
}

// The card's place in `links`. COURT is taken from the lane, which is done once.
fn place_of(game: Game, lane: u32) -> u32 {
    return u32(game.card) * (LANES / 2u) + (lane - u32(piece.court) * (LANES / 2u));
}

// As a link: the plain cards that would pay it off, and then the end of a hand.
fn debt_of(game: Game) -> Link {
    return i32(value_at_shift(game.values, shift_of(game))) * PLAIN + HALF;
}

fn four_links(first: u32, lane: u32) -> vec4<Link> {
    let place = first * LANES + lane;
    return vec4(links[place], links[place + LANES], links[place + 2u * LANES], links[place + 3u * LANES]);
}

fn set_four_links(first: u32, lane: u32, four: vec4<Link>) {
    let place = first * LANES + lane;
    links[place] = four.x;
    links[place + LANES] = four.y;
    links[place + 2u * LANES] = four.z;
    links[place + 3u * LANES] = four.w;
}

// Takes up the deal at this offset in the piece.
fn dealt_game(offset: u32, lane: u32) -> Game {
    let number = piece.first_column + offset;
    let row = number / piece.width;
    let order = orders[piece.orders_start + select(row, number, piece.source == INDEPENDENT)];
    let index = order.first_layout + number - row * piece.width;
    // A fixed count lets a driver unroll the short copy.
    let groups = select((piece.courts + 3u) / 4u, 4u, COURTS == 16u);
    for (var group = 0u; group < groups; group++) {
        set_four_links(4u * group, lane, layouts[index].links[group]);
    }
    let opening = layouts[index].opening;
    let lasts = vec2<u32>(opening.zw) + lane;
    return Game(order.values, opening.x, opening.y, card_of(opening.y), lasts.x, lasts.y, false, false);
}

// Goes to the nearer court card of the two hands. `rest` is the payer's, half a turn later.
fn led(game: Game, claimant: Link, rest: Link, is_new_trick: bool) -> Game {
    let claims_again = claimant < rest;
    let next = min(claimant, rest);
    let card = card_of(next);
    let pile = select(game.pile, 2 * next - card, is_new_trick);
    return Game(
        game.values,
        select(claimant, claimant + rest - pile, is_new_trick),
        pile,
        card,
        select(game.claimant_last, game.payer_last, claims_again),
        select(game.payer_last, game.claimant_last, claims_again),
        is_new_trick,
        claims_again,
    );
}

// A beaten payer goes on paying, so this needs no test for the end.
fn stepped(before: Game, lane: u32) -> Game {
    var game = before;
    let place = place_of(game, lane);
    let debt = debt_of(game);
    let rest = game.payer - debt;
    let paid = rest >= COURT + PLAIN;
    // The claimant takes the pile before their next court card is looked up, as it may be in the pile.
    let joined = links[game.claimant_last] + game.pile;
    if paid {
        links[game.claimant_last] = joined;
    }
    let claimant = links[place];
    links[place] = select(game.payer, debt, paid);
    game.claimant_last = select(game.claimant_last, place, paid);
    return led(game, claimant, rest, paid);
}

// The payer has no court card, and so can never take a pile.
fn is_decided(game: Game) -> bool {
    return game.payer > LAST_COURT;
}
