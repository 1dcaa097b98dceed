// The values of up to 60 court cards, behind the same functions as few_courts.wgsl.

// The values' low bits in `xy`, and their high bits in `zw`.
alias Values = vec4<u32>;

struct Stake {
    values: Values,
    // How many values there are.
    scale: u32,
}

const NO_STAKE = Stake(Values(), 0u);

fn value_at(values: Values, index: u32) -> u32 {
    let bits = (select(values.xz, values.yw, index >= 32u) >> vec2(index & 31u)) & vec2(1u);
    return bits.x + 2u * bits.y;
}

fn placed(value: u32, index: u32) -> Values {
    return Values(bit(index) * (value & 1u), bit(index) * (value >> 1u));
}

fn without_last(values: Values, count: u32) -> Values {
    return Values(shift_down(values.xy, count), shift_down(values.zw, count));
}

fn raised(stake: Stake, value: u32) -> Stake {
    return Stake(with_stake(stake.values, Stake(placed(value, 0u), 1u)), stake.scale + 1u);
}

fn with_stake(values: Values, stake: Stake) -> Values {
    return Values(shift_up(values.xy, stake.scale), shift_up(values.zw, stake.scale)) | stake.values;
}
