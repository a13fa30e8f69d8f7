//! Translation edit rate (Snover et al. 2006), with the greedy search for shifts of Tercom and sacreBLEU.

use std::cmp::Reverse;

use rapidfuzz::distance::levenshtein;
use samesay_abstractions::{Symbol, Symbols};

use super::ratio;

/// Longer sequences get no shifts. Up to here, a set of positions is one machine word.
const MOST_WORDS: usize = u64::BITS as usize;
/// Tercom's limits on a shift's length and on how far apart its two occurrences lie.
const LONGEST_SHIFT: usize = 10;
const FARTHEST_SHIFT: usize = 50;
/// sacreBLEU's limit on the shifts that are tried in all.
const MOST_TRIALS: usize = 1000;

/// TER of each sequence against the other: insertions, deletions, substitutions and shifts of whole
/// runs, per item of the reference. Anything against an empty reference gives 1.
///
/// If either has more than 64 items, shifts are not searched for.
pub fn ter(symbols: &Symbols) -> [f64; 2] {
    let (a, b) = (symbols.a(), symbols.b());
    if a.is_empty() || b.is_empty() {
        return [f64::from(a.len() != b.len()); 2];
    }
    let edits = if a.len().max(b.len()) > MOST_WORDS {
        [levenshtein::distance(a.iter().copied(), b.iter().copied()); 2]
    } else {
        [(a, b), (b, a)].map(|(candidate, reference)| Search::new(candidate, reference, symbols.alphabet()).edits())
    };
    [ratio(edits[0], b.len()), ratio(edits[1], a.len())]
}

/// The `count` lowest bits.
fn first(count: usize) -> u64 {
    u64::MAX.unbounded_shr((MOST_WORDS - count) as u32)
}

/// The edit distances from one prefix of the candidate to every prefix of the reference, as the
/// places where they rise and fall by one (Myers 1999).
#[derive(Clone, Copy)]
struct Row {
    rises: u64,
    falls: u64,
}

impl Row {
    const EMPTY: Self = Self { rises: u64::MAX, falls: 0 };

    /// The row after one more word, which the reference has at `places`.
    fn next(self, places: u64) -> Self {
        let unchanged = ((places & self.rises).wrapping_add(self.rises) ^ self.rises) | places | self.falls;
        let up = (self.falls | !(unchanged | self.rises)) << 1 | 1;
        let down = (self.rises & unchanged) << 1;
        Self { rises: down | !(unchanged | up), falls: up & unchanged }
    }

    /// The distance from this row's prefix, of `words` words, to the reference's first `reference`.
    fn distance(self, words: usize, reference: usize) -> usize {
        let [rises, falls] = [self.rises, self.falls].map(|bits| (bits & first(reference)).count_ones() as usize);
        words + rises - falls
    }
}

/// The cheapest way to edit the candidate into the reference without shifts.
struct Path {
    /// The words of each that are not matched.
    wrong_in_candidate: u64,
    wrong_in_reference: u64,
    /// How many words of the candidate are used up with each prefix of the reference.
    used: [u8; MOST_WORDS + 1],
}

/// A move of `length` words from `start` to `target`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shift {
    // In Tercom's order of preference among shifts that save as much.
    length: Reverse<usize>,
    start: usize,
    target: usize,
}

impl Shift {
    /// The shift swaps the two stretches of words between these three positions.
    fn bounds(self, words: usize) -> [usize; 3] {
        let Self { length: Reverse(length), start, target } = self;
        if target < start {
            [target, start, start + length]
        } else if target > start + length {
            [start, start + length, target]
        } else {
            [start, start + length, words.min(target + length)]
        }
    }
}

struct Search {
    /// Each word of the candidate, as the set of its places in the reference.
    words: Vec<u64>,
    reference: usize,
    rows: [Row; MOST_WORDS + 1],
    trials: usize,
}

impl Search {
    fn new(candidate: &[Symbol], reference: &[Symbol], alphabet: usize) -> Self {
        let mut places = [0_u64; 2 * MOST_WORDS];
        let places = &mut places[..alphabet];
        reference.iter().enumerate().for_each(|(at, &symbol)| places[symbol as usize] |= 1 << at);
        let words = candidate.iter().map(|&symbol| places[symbol as usize]).collect();
        Self { words, reference: reference.len(), rows: [Row::EMPTY; MOST_WORDS + 1], trials: 0 }
    }

    /// Makes the best shift for as long as one lowers the edit distance.
    fn edits(mut self) -> usize {
        let mut shifts = 0;
        loop {
            for (at, &word) in self.words.iter().enumerate() {
                self.rows[at + 1] = self.rows[at].next(word);
            }
            let distance = self.distance(self.words.len(), self.reference);
            match self.best_shift() {
                Some((shifted, shift)) if shifted < distance && self.trials < MOST_TRIALS => {
                    let [from, middle, to] = shift.bounds(self.words.len());
                    self.words[from..to].rotate_left(middle - from);
                    shifts += 1;
                }
                _ => return shifts + distance,
            }
        }
    }

    fn distance(&self, words: usize, reference: usize) -> usize {
        self.rows[words].distance(words, reference)
    }

    /// Among equally cheap paths, a match or substitution comes first, then a deletion.
    fn path(&self) -> Path {
        let (mut i, mut j) = (self.words.len(), self.reference);
        let mut path = Path { wrong_in_candidate: first(i), wrong_in_reference: first(j), used: [0; MOST_WORDS + 1] };
        let mut distance = self.distance(i, j);
        while i > 0 && j > 0 {
            path.used[j] = i as u8;
            if self.words[i - 1] >> (j - 1) & 1 == 1 {
                (i, j) = (i - 1, j - 1);
                path.wrong_in_candidate ^= 1 << i;
                path.wrong_in_reference ^= 1 << j;
                continue;
            }
            distance -= 1;
            (i, j) = if self.distance(i - 1, j - 1) == distance {
                (i - 1, j - 1)
            } else if self.distance(i - 1, j) == distance {
                (i - 1, j)
            } else {
                (i, j - 1)
            };
        }
        path
    }

    /// The shift that leaves the least edit distance, with that distance. A run may move only to where
    /// the reference has it, and only if it is wrong in both places.
    fn best_shift(&mut self) -> Option<(usize, Shift)> {
        let (path, mut best) = (self.path(), None);
        for start in 0..self.words.len() {
            let mut places = self.words[start];
            while places != 0 {
                let place = places.trailing_zeros() as usize;
                places &= places - 1;
                if start.abs_diff(place) > FARTHEST_SHIFT {
                    continue;
                }
                for length in 1..=LONGEST_SHIFT.min(self.words.len() - start).min(self.reference - place) {
                    let is_in_place = (start + 1..=start + length).contains(&path.used[place + 1].into());
                    if is_in_place || self.words[start + length - 1] >> (place + length - 1) & 1 == 0 {
                        break;
                    }
                    let wrong = [path.wrong_in_candidate >> start, path.wrong_in_reference >> place];
                    if wrong.iter().any(|words| words & first(length) == 0) {
                        continue;
                    }
                    for targets in path.used[place..=place + length].chunk_by(PartialEq::eq) {
                        let shift = Shift { length: Reverse(length), start, target: targets[0].into() };
                        let trial = (self.distance_after(shift), shift);
                        best = Some(best.map_or(trial, |best| trial.min(best)));
                        self.trials += 1;
                    }
                    if self.trials >= MOST_TRIALS {
                        return best;
                    }
                }
            }
        }
        best
    }

    fn distance_after(&self, shift: Shift) -> usize {
        let [from, middle, to] = shift.bounds(self.words.len());
        let rest = self.words[middle..to].iter().chain(&self.words[from..middle]).chain(&self.words[to..]);
        rest.fold(self.rows[from], |row, &word| row.next(word)).distance(self.words.len(), self.reference)
    }
}
