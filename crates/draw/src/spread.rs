//! Moving things apart along a line, as little as possible.

/// The places nearest to `wanted`, by least squares, that keep their order, stay within the
/// bounds, and are `gap` apart, or as far apart as the bounds allow.
pub fn spread(wanted: &[f64], gap: f64, (low, high): (f64, f64)) -> Vec<f64> {
    let gaps = wanted.len().saturating_sub(1) as f64;
    let gap = gap.min((high - low) / gaps.max(1.0));
    // With the gaps taken out this is isotonic regression: pool neighbours that are out of order.
    let mut pools: Vec<(f64, usize)> = Vec::new();
    for (index, place) in wanted.iter().enumerate() {
        let (mut sum, mut count) = (place - gap * index as f64, 1);
        while let Some((other_sum, other_count)) =
            pools.pop_if(|&mut (before, size)| before / size as f64 > sum / count as f64)
        {
            (sum, count) = (sum + other_sum, count + other_count);
        }
        pools.push((sum, count));
    }
    let starts = pools.into_iter().flat_map(|(sum, count)| {
        std::iter::repeat_n((sum / count as f64).min(high - gap * gaps).max(low), count)
    });
    starts.enumerate().map(|(index, start)| start + gap * index as f64).collect()
}

#[cfg(test)]
mod tests {
    use super::spread;

    #[test]
    fn only_crowded_places_move() {
        assert_eq!(spread(&[0.0, 10.0, 10.0, 10.0], 2.0, (0.0, 20.0)), [0.0, 8.0, 10.0, 12.0]);
    }

    #[test]
    fn the_bounds_win_over_the_gap() {
        assert_eq!(spread(&[9.0, 9.0], 2.0, (0.0, 9.0)), [7.0, 9.0]);
        assert_eq!(spread(&[1.0, 1.0, 1.0], 5.0, (0.0, 4.0)), [0.0, 2.0, 4.0]);
    }
}
