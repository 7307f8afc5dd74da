use hdrhistogram::Histogram;

/// Samples from zero up, kept to a millionth of their unit and to two significant digits.
#[derive(Clone, Debug)]
pub struct Distribution {
    millionths: Histogram<u64>,
    sum: f64,
    max: f64,
}

impl Distribution {
    /// Adds a sample.
    pub fn record(&mut self, sample: f64) {
        self.record_many(sample, 1);
    }

    /// Adds the same sample `count` times.
    #[doc(hidden)]
    pub fn record_many(&mut self, sample: f64, count: u64) {
        if count > 0 {
            let millionths = ((sample * 1e6).round() as u64).min(1 << 60);
            self.millionths.record_n(millionths, count).expect("the histogram grows to fit");
            self.sum += sample * count as f64;
            self.max = self.max.max(sample);
        }
    }

    /// Adds all of `other`'s samples.
    pub fn merge(&mut self, other: &Self) {
        self.millionths.add(&other.millionths).expect("the histogram grows to fit");
        self.sum += other.sum;
        self.max = self.max.max(other.max);
    }

    /// The samples that have come since `earlier`, which is a copy of it. Its greatest stays.
    #[must_use]
    #[doc(hidden)]
    pub fn since(&self, earlier: &Self) -> Self {
        let mut later = Self { sum: self.sum - earlier.sum, ..self.clone() };
        later.millionths.subtract(&earlier.millionths).map_or_else(|_| self.clone(), |()| later)
    }

    /// How many samples there are.
    pub fn count(&self) -> u64 {
        self.millionths.len()
    }

    /// The mean, or zero with no samples.
    pub fn mean(&self) -> f64 {
        self.sum / self.count().max(1) as f64
    }

    /// The value that this share of the samples is at or under, rounded up.
    pub fn quantile(&self, share: f64) -> f64 {
        (self.millionths.value_at_quantile(share) as f64 / 1e6).min(self.max)
    }

    /// The greatest sample, exactly.
    pub fn max(&self) -> f64 {
        self.max
    }
}

impl Default for Distribution {
    fn default() -> Self {
        Self { millionths: Histogram::new(2).expect("two digits are valid"), sum: 0.0, max: 0.0 }
    }
}
