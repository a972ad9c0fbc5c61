//! The numbers of a drawing.

/// A number rounded to two decimals, held in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number(i32);

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Self((value * 100.0 + 0.5_f64.copysign(value)) as i32)
    }
}

impl Number {
    /// Without the zeros that end a fraction. The standard formatter would take most of a drawing's time.
    pub fn write(self, text: &mut String) {
        if self.0 < 0 {
            text.push('-');
        }
        let hundredths = self.0.unsigned_abs();
        write_whole(hundredths / 100, text);
        if !hundredths.is_multiple_of(100) {
            text.push('.');
            text.push(last_digit(hundredths / 10));
        }
        if !hundredths.is_multiple_of(10) {
            text.push(last_digit(hundredths));
        }
    }
}

fn write_whole(whole: u32, text: &mut String) {
    if whole >= 10 {
        write_whole(whole / 10, text);
    }
    text.push(last_digit(whole));
}

fn last_digit(whole: u32) -> char {
    char::from(b'0' + (whole % 10) as u8)
}

#[cfg(test)]
mod tests {
    use super::Number;

    #[test]
    fn numbers_are_rounded_to_two_decimals() {
        for (value, expected) in [
            (0.0, "0"),
            (-0.004, "0"),
            (1.05, "1.05"),
            (-12.5, "-12.5"),
            (99.999, "100"),
            (0.07, "0.07"),
            (-1e30, "-21474836.48"),
        ] {
            let mut text = String::new();
            Number::from(value).write(&mut text);
            assert_eq!(text, expected);
        }
    }
}
