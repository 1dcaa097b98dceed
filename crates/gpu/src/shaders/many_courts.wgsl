// The values of up to 64 court cards, behind the same functions as few_courts.wgsl.

// The values' low bits in `xy`, and their high bits in `zw`.
alias Values = vec4<u32>;

fn value_at_shift(values: Values, shift: u32) -> u32 {
    let index = shift / 2u;
    let bits = (select(values.xz, values.yw, index >= 32u) >> vec2(index & 31u)) & vec2(1u);
    return bits.x + 2u * bits.y;
}

fn placed(value: u32, index: u32) -> Values {
    return Values(bit(index) * (value & 1u), bit(index) * (value >> 1u));
}
