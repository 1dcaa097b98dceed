// The values of up to 16 court cards, in one word. A value is a debt less one.

alias Values = u32;

// By twice the card's number.
fn value_at_shift(values: Values, shift: u32) -> u32 {
    return (values >> shift) & 3u;
}

fn placed(value: u32, index: u32) -> Values {
    return value << (2u * index);
}
