// The values of up to 16 court cards, in one word.
//
// A value is a debt less one. Index 0 is the card nearest the bottom of the hand. Playing a card
// leaves its value where it is, to be pushed off the top in time.

alias Values = u32;

// The values in the pile.
struct Stake {
    values: Values,
    // Four to the power of their number. It wraps to 0 at 16, where a shift would be undefined.
    scale: u32,
}

const NO_STAKE = Stake(0u, 1u);

fn value_at(values: Values, index: u32) -> u32 {
    return (values >> (2u * index)) & 3u;
}

fn placed(value: u32, index: u32) -> Values {
    return value << (2u * index);
}

fn without_last(values: Values, count: u32) -> Values {
    return values >> ((2u * count) & 31u);
}

fn raised(stake: Stake, value: u32) -> Stake {
    return Stake(stake.values * 4u + value, stake.scale * 4u);
}

fn with_stake(values: Values, stake: Stake) -> Values {
    return values * stake.scale + stake.values;
}
