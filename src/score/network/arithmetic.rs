//! The platform's `exp` and `ln` differ in their last bits, so these use arithmetic alone.

pub(crate) fn exp(x: f32) -> f32 {
    let small = f64::from(x.clamp(-30.0, 30.0)) / 256.0;
    let root =
        1.0 + small * (1.0 + small * 0.5 * (1.0 + small * (1.0 / 3.0) * (1.0 + small * 0.25)));
    (0..8).fold(root, |power, _| power * power) as f32
}

pub(crate) fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

/// The logarithm of one plus `exp(x)`.
pub(crate) fn softplus(x: f32) -> f32 {
    let ratio = 1.0 / (2.0 * exp(x.abs()) + 1.0);
    let square = ratio * ratio;
    x.max(0.0) + 2.0 * ratio * (1.0 + square * (1.0 / 3.0 + square * (0.2 + square / 7.0)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn they_match_the_platforms() {
        for x in [-12.0f32, -3.5, -0.25, 0.0, 0.7, 9.0] {
            assert!((super::logistic(x) - 1.0 / (1.0 + (-x).exp())).abs() < 1e-5);
            assert!((super::softplus(x) - x.exp().ln_1p()).abs() < 1e-4);
        }
    }
}
