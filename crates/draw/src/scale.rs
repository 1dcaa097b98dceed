//! From values to places on an axis.

/// A linear map of `0..=most` onto `from..=to`.
#[derive(Clone, Copy)]
pub struct Scale {
    pub most: f64,
    pub from: f64,
    pub to: f64,
}

impl Scale {
    pub fn at(&self, value: f64) -> f64 {
        self.from + (self.to - self.from) * value / self.most
    }

    /// Round whole values to label, at least `apart` from each other on the axis.
    pub fn ticks(&self, apart: f64) -> impl Iterator<Item = u64> + use<> {
        let least = (self.most * apart / (self.to - self.from).abs()).max(1.0);
        let decade = 10f64.powf(least.log10().floor());
        let step =
            decade * [1.0, 2.0, 5.0].into_iter().find(|m| m * decade >= least).unwrap_or(10.0);
        (0..=(self.most / step) as u64).map(move |tick| (tick as f64 * step) as u64)
    }
}
