//! What code that has yet to take [`units`](super::units) still calls.

pub type Pixels = super::Fixed;

#[cfg(test)]
impl super::Fixed {
    pub fn from_num(value: f64) -> Self {
        Self::from_decimal(value)
    }

    pub fn to_num<T: fixed::traits::FromFixed>(self) -> T {
        fixed::types::I16F16::from(self).to_num()
    }
}
