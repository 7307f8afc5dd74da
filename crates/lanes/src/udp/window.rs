/// Which of the newest 128 numbers have been seen. Older ones count as seen.
#[derive(Default)]
pub(super) struct ReplayWindow {
    newest: u32,
    /// A bit for the newest and for each one before it, from the lowest up.
    seen: u128,
}

impl ReplayWindow {
    /// Notes a number, and says whether this is the first time.
    pub(super) fn admit(&mut self, number: u32) -> bool {
        if number > self.newest {
            self.seen = self.seen.checked_shl(number - self.newest).unwrap_or(0);
            self.newest = number;
        }
        let bit = 1u128.checked_shl(self.newest - number).unwrap_or(0) & !self.seen;
        self.seen |= bit;
        bit != 0
    }

    pub(super) fn newest(&self) -> u32 {
        self.newest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_passes_once_unless_it_is_too_old() {
        let mut window = ReplayWindow::default();
        let numbers = [0, 0, 2, 1, 1, 200, 73, 72, 73, 2, u32::MAX, 200, u32::MAX - 1, u32::MAX];
        let passed: Vec<_> = numbers.into_iter().filter(|&number| window.admit(number)).collect();
        assert_eq!(passed, [0, 2, 1, 200, 73, u32::MAX, u32::MAX - 1]);
    }
}
