//! Sentence-level BLEU (Papineni et al. 2002), smoothed as in sacreBLEU's default.

use samesay_abstractions::Symbols;

use super::Overlap;

/// The overlap of runs of 1 to `N` items.
pub fn ngram_overlaps<const N: usize>(symbols: &Symbols) -> [Overlap; N] {
    std::array::from_fn(|order| if order == 0 { Overlap::of(symbols) } else { Overlap::of(&symbols.ngrams(order + 1)) })
}

/// BLEU, from 0 to 1, of the sequence on the side `candidate` against the other one, over the
/// orders in `overlaps`. Orders longer than the candidate are left out, and each order without a
/// match counts half as much of a match as the one before.
pub fn bleu(overlaps: &[Overlap], candidate: usize) -> f64 {
    let Some(unigrams) = overlaps.first().filter(|unigrams| unigrams.shared > 0) else { return 0.0 };
    let (mut product, mut orders, mut smoothed) = (1.0, 0.0, 1.0);
    for overlap in overlaps.iter().take_while(|overlap| overlap.lengths[candidate] > 0) {
        if overlap.shared == 0 {
            smoothed /= 2.0;
        }
        product *= (overlap.shared as f64).max(smoothed) / overlap.lengths[candidate] as f64;
        orders += 1.0;
    }
    let brevity = 1.0 - unigrams.lengths[1 - candidate] as f64 / unigrams.lengths[candidate] as f64;
    libm::exp(brevity.min(0.0) + libm::log(product) / orders)
}

#[cfg(test)]
mod tests {
    use samesay_abstractions::TokenId;

    use super::*;

    #[test]
    fn agrees_with_sacrebleu() {
        for (a, b, expected) in [
            ("the cat sat on the mat today", "the cat is on the mat", [0.307394076, 0.321593511]),
            ("a b", "a b c d e", [0.223130160, 0.213643503]),
            ("x the y cat", "the cat", [0.189958921, 0.260130048]),
            ("p q", "r s", [0.000000000, 0.000000000]),
        ] {
            let [first, second] = [a, b].map(|text| text.split(' ').map(|word| TokenId::of(word).0));
            let overlaps = ngram_overlaps::<4>(&Symbols::new(first, second));
            for (side, expected) in expected.into_iter().enumerate() {
                assert!((bleu(&overlaps, side) - expected).abs() < 1e-8, "{a} / {b}");
            }
        }
    }
}
