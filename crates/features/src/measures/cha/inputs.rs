//! From any two real vectors to what the measures can take.

/// The greatest length at which vectors are used as they are. Word vectors are well below it.
const MAX_LENGTH: f64 = 100.0;

/// The least weight of a dimension. It takes over 10,000 dimensions to reach it.
const MIN_WEIGHT: f32 = 0.01;

/// Two vectors of moderate size, and the distribution of each.
pub(super) struct Inputs {
    pub vectors: [Vec<f32>; 2],
    pub distributions: [Vec<f32>; 2],
}

impl Inputs {
    /// A component that is missing or not finite counts as 0, and so does an empty vector.
    pub(super) fn new(first: &[f32], second: &[f32]) -> Self {
        let dimensions = first.len().max(second.len()).max(1);
        let mut vectors = [first, second].map(|vector| {
            let mut finite: Vec<_> = vector.iter().map(|&x| if x.is_finite() { x } else { 0.0 }).collect();
            finite.resize(dimensions, 0.0);
            finite
        });
        let lengths = vectors.each_ref().map(|vector| sum(vector, |x| x * x).sqrt());
        let distributions = [0, 1].map(|side| distribution(&vectors[side], lengths[side]));
        let excess = lengths[0].max(lengths[1]) / MAX_LENGTH;
        if excess > 1.0 {
            vectors.iter_mut().flatten().for_each(|x| *x = (f64::from(*x) / excess) as f32);
        }
        Self { vectors, distributions }
    }
}

/// Scales the components to a root mean square of 1, makes each z positive as z + √(z² + 4), and
/// divides by the total.
///
/// Signs and order survive, the vector's length has no effect, and no share comes near 0, where a
/// single dimension would swamp the measures that divide by it. The zero vector becomes uniform.
fn distribution(vector: &[f32], length: f64) -> Vec<f32> {
    let scale = if length > 0.0 { (vector.len() as f64).sqrt() / length } else { 0.0 };
    let standard = vector.iter().map(|&x| (f64::from(x) * scale) as f32);
    let mut weights: Vec<_> = standard.map(|z| (z + (z * z + 4.0).sqrt()).max(MIN_WEIGHT)).collect();
    let share = (1.0 / sum(&weights, |weight| weight)) as f32;
    weights.iter_mut().for_each(|weight| *weight *= share);
    weights
}

fn sum(values: &[f32], term: impl Fn(f64) -> f64) -> f64 {
    let (chunks, rest) = values.as_chunks::<8>();
    let mut lanes = [0.0; 8];
    for chunk in chunks {
        lanes = std::array::from_fn(|lane| lanes[lane] + term(chunk[lane].into()));
    }
    lanes.into_iter().chain(rest.iter().map(|&value| term(value.into()))).sum()
}
