// A game with its exact length. A sift counts only the tricks.

// Whether to count the games that are not set aside.
override TALLY: bool;

struct Counted {
    game: Game,
    is_over: bool,
    // The tricks begun, and the cards turned.
    tricks: u32,
    cards: i32,
    first_pays: bool,
}

// The cards that a link to a court card stands for, that card included.
fn cards_through(link: Link) -> i32 {
    return i32(u32(link - COURT) / u32(PLAIN)) + 1;
}

// The payer has no court card, and paying would leave them no card at all. Unsigned, it is one test.
fn payer_is_beaten(game: Game) -> bool {
    return u32(debt_of(game) - game.payer) < u32(-LAST_COURT);
}

// Only a tally can have other rules than the standard ones, so a hunt pays nothing for them.
fn claimant_is_beaten(game: Game, lane: u32) -> bool {
    let payer_has_cards = !is_decided(game) || game.payer > 0;
    return TALLY && piece.rules == LAST_CARD && links[place_of(game, lane)] == -HALF && payer_has_cards;
}

fn is_over(game: Game, lane: u32) -> bool {
    return payer_is_beaten(game) | claimant_is_beaten(game, lane);
}

fn begun(game: Game, lane: u32) -> Counted {
    let cards = cards_through(game.pile - HALF);
    return Counted(game, is_over(game, lane), 1u, cards, (cards & 1) == 0);
}

// A sift plays on past the end, where it stops counting. A tally needs the game as it ended.
fn after_one(before: Counted, lane: u32) -> Counted {
    if TALLY && before.is_over {
        return before;
    }
    let game = stepped(before.game, lane);
    let payment = i32(u32(debt_of(before.game) + HALF) / u32(PLAIN));
    let cards = select(cards_through(before.game.payer), payment + cards_through(game.pile - HALF), game.was_paid);
    return Counted(
        game,
        before.is_over | is_over(game, lane),
        before.tricks + u32(game.was_paid & !before.is_over),
        before.cards + cards,
        before.first_pays == game.claims_again,
    );
}

// Written out, since not every driver unrolls a loop.
fn after_four(before: Counted, lane: u32) -> Counted {
    return after_one(after_one(after_one(after_one(before, lane), lane), lane), lane);
}

struct Outcome {
    tricks: u32,
    cards: u32,
    first_wins: bool,
}

fn outcome(counted: Counted, lane: u32) -> Outcome {
    let game = counted.game;
    if claimant_is_beaten(game, lane) {
        return Outcome(counted.tricks, u32(counted.cards), counted.first_pays);
    }
    // A payer who ran out before the claimant came to a court card is short by so many cards, and
    // the claimant has turned as many too many.
    let left = (game.payer + HALF) / PLAIN;
    let cards = counted.cards + left + min(left, 0);
    // The winner's card after the loser's last is not played under one rule. Under another, it is
    // played even if it begins a trick.
    let unplayed = TALLY && piece.rules == LAST_CARD && left <= 0;
    let leads = TALLY && piece.rules == CONTEST && game.payer == debt_of(game);
    return Outcome(counted.tricks + u32(leads), u32(cards) + u32(leads) - u32(unplayed), !counted.first_pays);
}
