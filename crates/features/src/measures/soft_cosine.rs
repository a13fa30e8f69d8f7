//! The matrix metric, or soft cosine (Sidorov et al. 2014): a cosine in which similar words count
//! as partly the same.

/// `a·W·b / √(a·W·a × b·W·b)`, capped at 1, where `a` and `b` say which distinct words each sentence has.
///
/// `W` is 1 on its diagonal; `similar` gives its other non-zero entries, each pair of words once.
/// Two empty sentences give 1, and one gives 0.
pub fn soft_cosine(occurs_in: &[[bool; 2]], similar: impl Iterator<Item = (usize, usize, f64)>) -> f64 {
    let mut products = [0.0; 3];
    let mut add = |i: usize, j: usize, weight: f64| {
        for (product, [left, right]) in products.iter_mut().zip([[0, 1], [0, 0], [1, 1]]) {
            *product += weight * f64::from(occurs_in[i][left] & occurs_in[j][right]);
        }
    };
    (0..occurs_in.len()).for_each(|i| add(i, i, 1.0));
    for (i, j, weight) in similar {
        add(i, j, weight);
        add(j, i, weight);
    }
    let [ab, aa, bb] = products;
    if aa * bb > 0.0 { (ab / (aa * bb).sqrt()).min(1.0) } else { f64::from(aa == bb) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn similar_words_count_in_part() {
        let words = [[true, true], [true, false], [false, true]];
        assert_eq!(soft_cosine(&words, [].into_iter()), 0.5);
        assert_eq!(soft_cosine(&words, [(1, 2, 0.5)].into_iter()), 0.75);
        assert_eq!(soft_cosine(&[], [].into_iter()), 1.0);
        assert_eq!(soft_cosine(&[[true, false]], [].into_iter()), 0.0);
    }
}
