use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Checks measures on two distributions, taken as they are, that fill the lanes once and leave a rest.
fn check(expected: &[(&str, f64)]) {
    let p = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 9].map(|count: u8| f32::from(count) / 64.0);
    let q = [7, 1, 12, 4, 2, 9, 3, 11, 5, 2, 8].map(|count: u8| f32::from(count) / 64.0);
    let sums = sums(&p, &q, &p, &q);
    for &(name, expected) in expected {
        let found = (MEASURES[position(name)].formula)(&sums);
        assert!((found / expected - 1.0).abs() < 2e-6, "{name}: {found}, not {expected}");
    }
}

fn position(name: &str) -> usize {
    MEASURES.iter().position(|measure| measure.name == name).expect(name)
}

fn wave(frequency: f32, scale: f32) -> Vec<f32> {
    (0..300).map(|index| scale * libm::sinf(frequency * index as f32)).collect()
}

/// From philentropy 0.10.0, with `unit = "log"` and `p = 3`.
#[test]
fn agrees_with_philentropy() {
    check(&[
        ("euclidean", 0.24306796),
        ("city_block", 0.65625),
        ("minkowski", 0.18530425),
        ("chebyshev", 0.140625),
        ("sorensen", 0.328125),
        ("soergel", 0.49411765),
        ("kulczynski_distance", 0.97674419),
        ("canberra", 3.881004),
        ("lorentzian", 0.62865778),
        ("intersection", 0.671875),
        ("wave_hedges", 5.2401876),
        ("czekanowski", 0.328125),
        ("motyka", 0.6640625),
        ("kulczynski_similarity", 1.0238095),
        ("ruzicka", 0.50588235),
        ("inner_product", 0.090576172),
        ("harmonic_mean", 0.83806449),
        ("kumar_hassebrook", 0.60522023),
        ("jaccard", 0.39477977),
        ("dice", 0.24593496),
        ("fidelity", 0.90937094),
        ("bhattacharyya", 0.095002192),
        ("matusita", 0.42574419),
        ("squared_chord", 0.18125812),
        ("squared_euclidean", 0.059082031),
        ("pearson", 0.93545894),
        ("neyman", 1.2265563),
        ("squared_chi", 0.32387103),
        ("divergence", 3.9435053),
        ("clark", 1.4041911),
        ("additive_chi", 2.1620152),
        ("kullback_leibler", 0.36340821),
        ("jeffreys", 0.75780485),
        ("k_divergence", 0.089839475),
        ("topsoe", 0.17404463),
        ("taneja", 0.1024289),
        ("kumar_johnson", 2.8552465),
        ("average_l1_linf", 0.3984375),
    ]);
}

/// Sørensen is SciPy's `braycurtis`, and Topsøe is twice the square of its `jensenshannon`.
#[test]
fn agrees_with_scipy() {
    check(&[
        ("euclidean", 0.24306796),
        ("city_block", 0.65625),
        ("minkowski", 0.18530425),
        ("chebyshev", 0.140625),
        ("sorensen", 0.328125),
        ("canberra", 3.881004),
        ("squared_euclidean", 0.059082031),
        ("kullback_leibler", 0.36340821),
        ("topsoe", 0.17404463),
    ]);
}

/// Neither library has this family.
#[test]
fn vicissitude_agrees_with_exact_fractions() {
    check(&[
        ("vicis_wave_hedges", 18.633333),
        ("vicis_chi_1", 67.074028),
        ("vicis_chi_2", 1.7466146),
        ("vicis_chi_3", 0.41540066),
        ("max_chi", 1.2265563),
        ("min_chi", 0.93545894),
    ]);
}

#[test]
fn signed_vectors_by_hand() {
    // z = ±1, so the shares are (√5 ± 1) / (2√5) and the smaller ones add up to 1 − 1/√5.
    let values = compare(&[3.0, -3.0], &[-1.0, 1.0]);
    for (name, expected) in
        [("intersection", 0.552_786_4), ("city_block", 8.0), ("sorensen", 1.0), ("inner_product", -6.0)]
    {
        assert!((values[position(name)] - expected).abs() < 1e-6, "{name}");
    }
}

#[test]
fn equal_vectors_are_at_no_distance() {
    let vector = wave(1.0, 1.0);
    for (measure, value) in MEASURES.iter().zip(compare(&vector, &vector)) {
        let expected = match measure.name {
            "inner_product" => vector.iter().map(|x| x * x).sum(),
            "intersection" | "ruzicka" | "harmonic_mean" | "kumar_hassebrook" | "fidelity" => 1.0,
            "kulczynski_similarity" => 100.0,
            "motyka" => 0.5,
            _ => 0.0,
        };
        assert!((value - expected).abs() <= 1e-5 * expected, "{}: {value}", measure.name);
    }
}

#[test]
fn any_input_gives_moderate_values_and_only_four_measures_have_a_direction() {
    let mut vectors = vec![vec![], vec![f32::NAN, f32::INFINITY, 1.0]];
    for scale in [0.0, 1e-44, 1e-23, 1.0, -1.0, 1e20, f32::MAX, f32::MIN] {
        let mut spike = vec![0.0; 300];
        spike[7] = scale;
        vectors.extend([wave(1.0, scale), vec![scale; 300], spike]);
    }
    for (a, b) in vectors.iter().flat_map(|a| vectors.iter().map(move |b| (a, b))) {
        for ((measure, value), swapped) in MEASURES.iter().zip(compare(a, b)).zip(compare(b, a)) {
            assert!(value.abs() < 1e5, "{}: {value}", measure.name);
            let directed = ["pearson", "neyman", "kullback_leibler", "k_divergence"].contains(&measure.name);
            assert!(directed || value == swapped, "{}", measure.name);
        }
    }
}

#[test]
fn no_measure_is_a_multiple_of_another() {
    let [base, near, far] = [wave(1.0, 1.0), wave(1.002, 0.7), wave(2.3, 0.3)];
    let rows = [compare(&base, &near), compare(&base, &far), compare(&far, &base)];
    for (first, measure) in MEASURES.iter().enumerate() {
        for (second, other) in MEASURES[..first].iter().enumerate() {
            let factors = rows.map(|row| row[first] / row[second]);
            let varies = factors.iter().any(|factor| (factor / factors[0] - 1.0).abs() > 1e-5);
            assert!(varies, "{} and {}", measure.name, other.name);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_measure_of_near_equal_vectors_is_negative(
        components in prop::collection::vec((-1.0..1.0_f32, -1.0..1.0_f32), 2..320),
        closeness in 3..9,
    ) {
        let first: Vec<_> = components.iter().map(|(value, _)| *value).collect();
        let second: Vec<_> = components.iter().map(|(value, noise)| value + noise / 10_f32.powi(closeness)).collect();
        for (measure, value) in MEASURES.iter().zip(compare(&first, &second)) {
            prop_assert!(value >= 0.0 && value.is_sign_positive(), "{} is {value}", measure.name);
        }
    }
}
