//! One pass over two vectors that gathers every sum that the measures are made of.
//!
//! The lane count, the order of the sums and the logarithm are fixed here, so every processor gives the same bits.

use multiversion::multiversion;

const LANES: usize = 8;

/// One dimension: `x` and `y` of the vectors, `p` and `q` of their distributions, and what terms share.
#[derive(Clone, Copy)]
struct Dimension {
    x: f32,
    y: f32,
    p: f32,
    q: f32,
    /// |x − y|
    distance: f32,
    /// |p − q|
    gap: f32,
    /// (p + q) / 2
    mean: f32,
    min: f32,
    max: f32,
    /// ln(p / mean)
    ln_p: f32,
    /// ln(q / mean)
    ln_q: f32,
}

impl Dimension {
    #[inline(always)]
    fn new(x: f32, y: f32, p: f32, q: f32) -> Self {
        let (distance, gap, mean) = ((x - y).abs(), (p - q).abs(), 0.5 * (p + q));
        let (min, max) = if p < q { (p, q) } else { (q, p) };
        Self { x, y, p, q, distance, gap, mean, min, max, ln_p: ln(p / mean), ln_q: ln(q / mean) }
    }
}

/// Declares [`Sums`], with a field for each `name: term`, and the pass that fills it.
macro_rules! sums {
    (|$dimension:ident| $($name:ident: $term:expr,)*) => {
        /// Each term summed over the dimensions.
        #[derive(Clone, Copy, Debug)]
        pub(super) struct Sums {
            /// The largest |x − y|.
            pub chebyshev: f64,
            $(pub $name: f64,)*
        }

        #[derive(Default)]
        struct Lanes {
            chebyshev: [f32; LANES],
            $($name: [f32; LANES],)*
        }

        impl Lanes {
            #[inline(always)]
            fn add(&mut self, lane: usize, $dimension: Dimension) {
                let (largest, distance) = (self.chebyshev[lane], $dimension.distance);
                self.chebyshev[lane] = if distance > largest { distance } else { largest };
                $(self.$name[lane] += $term;)*
            }

            fn total(self) -> Sums {
                Sums {
                    chebyshev: self.chebyshev.into_iter().fold(0.0, f32::max).into(),
                    $($name: self.$name.into_iter().map(f64::from).sum(),)*
                }
            }
        }
    };
}

sums! { |d|
    city_block: d.distance,
    squared_euclidean: square(d.distance),
    cubes: square(d.distance) * d.distance,
    magnitude: d.x.abs() + d.y.abs(),
    lorentzian: ln(1.0 + d.distance),
    inner_product: d.x * d.y,
    squares: square(d.x) + square(d.y),
    gap: d.gap,
    min: d.min,
    max: d.max,
    canberra: 0.5 * (d.gap / d.mean),
    wave_hedges: d.gap / d.max,
    harmonic_mean: d.p * d.q / d.mean,
    fidelity: (d.p * d.q).sqrt(),
    squared_chord: square(d.gap / (d.p.sqrt() + d.q.sqrt())),
    pearson: square(d.gap) / d.q,
    neyman: square(d.gap) / d.p,
    squared_chi: 0.5 * d.gap * (d.gap / d.mean),
    divergence: 0.5 * square(d.gap / d.mean),
    kullback_leibler: d.p * (d.ln_p - d.ln_q),
    jeffreys: (d.p - d.q) * (d.ln_p - d.ln_q),
    k_divergence: d.p * d.ln_p,
    topsoe: d.p * d.ln_p + d.q * d.ln_q,
    taneja: -0.5 * d.mean * (d.ln_p + d.ln_q),
    kumar_johnson: 2.0 * square(d.gap * d.mean) / (d.p * d.q * (d.p * d.q).sqrt()),
    vicis_wave_hedges: d.gap / d.min,
    vicis_chi_1: square(d.gap / d.min),
    vicis_chi_2: d.gap * (d.gap / d.min),
    vicis_chi_3: d.gap * (d.gap / d.max),
}

/// The sums for vectors `x` and `y` with positive distributions `p` and `q`, all of one length.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn sums(x: &[f32], y: &[f32], p: &[f32], q: &[f32]) -> Sums {
    let mut lanes = Lanes::default();
    let [x, y, p, q] = [x, y, p, q].map(<[f32]>::as_chunks::<LANES>);
    for (((x, y), p), q) in x.0.iter().zip(y.0).zip(p.0).zip(q.0) {
        for lane in 0..LANES {
            lanes.add(lane, Dimension::new(x[lane], y[lane], p[lane], q[lane]));
        }
    }
    for (lane, (((&x, &y), &p), &q)) in x.1.iter().zip(y.1).zip(p.1).zip(q.1).enumerate() {
        lanes.add(lane, Dimension::new(x, y, p, q));
    }
    lanes.total()
}

#[inline(always)]
fn square(value: f32) -> f32 {
    value * value
}

/// The natural logarithm of a positive normal number, to a relative error of 3e-7.
#[inline(always)]
fn ln(value: f32) -> f32 {
    // value = 2^exponent * mantissa, with the mantissa between 1/√2 and √2.
    let bits = value.to_bits() as i32;
    let exponent = (bits - std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa = f32::from_bits((bits - (exponent << 23)) as u32);
    // ln(mantissa) = 2 artanh(s), by its series.
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let t = s * s;
    exponent as f32 * std::f32::consts::LN_2 + s * (2.0 + t * (2.0 / 3.0 + t * (2.0 / 5.0 + t * (2.0 / 7.0))))
}

#[cfg(test)]
mod tests {
    #[test]
    fn ln_agrees_with_libm() {
        for step in -3000..=3000 {
            let value = libm::expf(step as f32 / 100.0);
            let expected = libm::log(value.into());
            assert!((f64::from(super::ln(value)) - expected).abs() <= 3e-7 * expected.abs(), "{value}");
        }
    }
}
