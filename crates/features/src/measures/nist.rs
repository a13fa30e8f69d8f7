//! Sentence-level NIST (Doddington 2002), with the reference as the only source of counts, as in NLTK.

use samesay_abstractions::Symbols;

/// The longest run of words.
const ORDERS: usize = 5;

/// NIST of each sequence against the other: the bits of information in the runs that match, per run.
/// Orders longer than the candidate add nothing.
pub fn nist(symbols: &Symbols) -> [f64; 2] {
    let lengths = [symbols.a().len(), symbols.b().len()];
    // How often the reference has the run at each of its positions, less that run's last item.
    let mut prefix_counts = lengths.map(|length| vec![length as u32; length]);
    let mut scores = [0.0; 2];
    for order in 1..=ORDERS.min(lengths[0]).min(lengths[1]) {
        let runs = symbols.ngrams(order);
        let sides = [runs.a(), runs.b()];
        let mut counts = vec![[0_u32; 2]; runs.alphabet()];
        (0..2).for_each(|side| sides[side].iter().for_each(|&run| counts[run as usize][side] += 1));
        for (candidate, reference) in [(0, 1), (1, 0)] {
            let mut bits = 0.0;
            for (&run, prefix_count) in sides[reference].iter().zip(&mut prefix_counts[reference]) {
                let [found, wanted] = [candidate, reference].map(|side| counts[run as usize][side]);
                if found > 0 && wanted < *prefix_count {
                    let matched_share = f64::from(found.min(wanted)) / f64::from(wanted);
                    bits += matched_share * libm::log2(f64::from(*prefix_count) / f64::from(wanted));
                }
                *prefix_count = wanted;
            }
            scores[candidate] += bits / sides[candidate].len() as f64;
        }
    }
    [0, 1].map(|candidate| scores[candidate] * brevity_penalty(lengths[candidate], lengths[1 - candidate]))
}

/// One half for a candidate of two thirds of the reference's length.
fn brevity_penalty(candidate: usize, reference: usize) -> f64 {
    if candidate >= reference {
        return 1.0;
    }
    let shortfall = libm::log(candidate as f64 / reference as f64) / libm::log(1.5);
    libm::exp2(-shortfall * shortfall)
}
