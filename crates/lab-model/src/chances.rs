//! Typing into a row of chances, which must always add up to 1.

/// What a sum of typed percentages may be off by.
const ROUNDING: f64 = 1e-9;

/// Which of a row's cells have been typed in, the latest last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Typed(Vec<usize>);

impl Typed {
    /// Notes that a cell is being typed in, even if it ends as it began.
    pub fn touch(&mut self, cell: usize) {
        self.0.retain(|&earlier| earlier != cell);
        self.0.push(cell);
    }

    /// Sets a cell to a chance from 0 to 1. The cells that nobody has typed in share what is left, in the
    /// proportions that they had. Where they can't, the cells typed in longest ago give way too.
    pub fn set(&mut self, row: &mut [f64], cell: usize, chance: f64) {
        self.0.retain(|&earlier| earlier < row.len());
        self.touch(cell);
        row[cell] = tidy(chance);
        let sum = |cells: &[usize]| cells.iter().map(|&cell| row[cell]).sum::<f64>();
        while self.0.len() > 1 && (self.0.len() == row.len() || sum(&self.0) > 1.0 + ROUNDING) {
            self.0.remove(0);
        }
        let free: Vec<usize> = (0..row.len()).filter(|cell| !self.0.contains(cell)).collect();
        let left = (1.0 - sum(&self.0)).max(0.0);
        let had = sum(&free);
        for &cell in &free {
            let share = if had > 0.0 { row[cell] / had } else { 1.0 / free.len() as f64 };
            row[cell] = tidy(left * share);
        }
    }
}

/// So that a saved file says 0.3, not 0.30000000000000004.
pub fn tidy(chance: f64) -> f64 {
    (chance * 1e12).round() / 1e12
}
