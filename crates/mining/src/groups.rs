//! Groups in which every member was verified against one representative, so that no chain of
//! matches joins unrelated texts.

/// Two texts that say the same, by their positions from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    /// The earlier text or, against another list, the one in the first list.
    pub a: usize,
    /// The other.
    pub b: usize,
    /// The model's probability, which does not depend on the other texts.
    pub probability: f64,
    /// Whether one repeats the other, so that no model was asked. The probability is then 1.
    pub is_repeat: bool,
}

/// A text that another one stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// Its position, from 0.
    pub position: usize,
    /// The position of the text that stands for it, and is itself no member.
    pub representative: usize,
    /// The probability that the two say the same.
    pub probability: f64,
    /// Whether one repeats the other, so that no model was asked.
    pub is_repeat: bool,
}

/// The texts that can go, of `count`: each matches an earlier text that stays.
pub(crate) fn removals(matches: &[Match], count: usize) -> Vec<Member> {
    members(matches, (0..count).collect())
}

/// The members of groups around the texts with the most matches.
pub(crate) fn clusters(matches: &[Match], count: usize) -> Vec<Member> {
    let mut support = vec![0.0; count];
    for found in matches {
        support[found.a] += found.probability;
        support[found.b] += if found.is_repeat { 0.0 } else { found.probability };
    }
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by(|&a, &b| support[b].total_cmp(&support[a]));
    members(matches, order)
}

/// In `order`, each text joins its best match among the representatives so far, or else becomes one.
fn members(matches: &[Match], order: Vec<usize>) -> Vec<Member> {
    let links = matches.iter().filter(|found| !found.is_repeat);
    let mut links: Vec<_> = links
        .flat_map(|found| [(found.a, found.b, found.probability), (found.b, found.a, found.probability)])
        .collect();
    links.sort_by(|x, y| x.0.cmp(&y.0).then(y.2.total_cmp(&x.2)));
    let (mut members, mut represents) = (vec![None; order.len()], vec![false; order.len()]);
    for position in order {
        let mut own =
            links[links.partition_point(|link| link.0 < position)..].iter().take_while(|link| link.0 == position);
        let best = own.find(|link| represents[link.1]);
        members[position] = best.map(|&(_, representative, probability)| Member {
            position,
            representative,
            probability,
            is_repeat: false,
        });
        represents[position] = best.is_none();
    }
    // A repeat goes where its first occurrence went.
    for &Match { a, b, .. } in matches.iter().filter(|found| found.is_repeat) {
        let of_first = Member { position: b, representative: a, probability: 1.0, is_repeat: true };
        members[b] = Some(members[a].map_or(of_first, |first| Member { position: b, ..first }));
    }
    members.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_does_not_join_its_ends() {
        let link = |a, b, is_repeat| Match { a, b, probability: 0.9, is_repeat };
        let chain = [link(0, 1, false), link(1, 2, false), link(1, 3, true)];
        let pairs = |members: Vec<Member>| {
            members.iter().map(|member| (member.position, member.representative)).collect::<Vec<_>>()
        };
        assert_eq!(pairs(removals(&chain, 4)), [(1, 0), (3, 0)]);
        assert_eq!(pairs(clusters(&chain, 4)), [(0, 1), (2, 1), (3, 1)]);
    }
}
