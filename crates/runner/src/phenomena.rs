//! Which linguistic phenomena each scored pair shows.

use std::collections::BTreeMap;

use samesay::features::Need;
use samesay_engine::{Extractor, System};

use crate::{Error, Plan};

/// A phenomenon, and the pairs that were examined for it.
pub(crate) struct Phenomenon {
    pub name: String,
    /// Whether a detector found it, and not a person.
    pub automatic: bool,
    /// For each scored pair, whether it shows the phenomenon; `None` if nobody looked.
    pub shown_by: Vec<Option<bool>>,
}

impl Phenomenon {
    /// Its name, which says so if a detector found it.
    pub fn title(&self) -> String {
        if self.automatic { format!("{} (automatic)", self.name) } else { self.name.clone() }
    }

    /// Whether every scored pair was examined. Only then is its error rate known, since a sample is drawn from errors.
    pub fn covers_all_pairs(&self) -> bool {
        self.shown_by.iter().all(Option::is_some)
    }

    /// The detectors' findings, then the user's tags.
    pub fn all(plan: &Plan) -> Result<Vec<Self>, Error> {
        let (detectors, pairs) = (detectors(plan)?, &plan.data().scored().pairs);
        let found = detectors.extract(pairs, &*plan.environment.progress)?;
        let detected = detectors.layout().columns().enumerate().map(|(position, column)| Self {
            name: column.meaning.clone(),
            automatic: true,
            shown_by: found.iter_rows().map(|row| Some(row[position] > 0.0)).collect(),
        });

        let untagged: Vec<_> = plan.tags.iter().map(|cell| cell.as_ref().map(|_| false)).collect();
        let mut tagged: BTreeMap<String, Vec<Option<bool>>> = BTreeMap::new();
        for (row, cell) in plan.tags.iter().enumerate() {
            for tag in
                cell.iter().flat_map(|cell| cell.split([',', ';', '|'])).map(str::trim).filter(|tag| !tag.is_empty())
            {
                if tagged.len() > MOST_TAGS {
                    return Err(Error::TooManyTags(MOST_TAGS));
                }
                tagged.entry(tag.to_lowercase()).or_insert_with(|| untagged.clone())[row] = Some(true);
            }
        }
        Ok(detected
            .chain(tagged.into_iter().map(|(name, shown_by)| Self { name, automatic: false, shown_by }))
            .collect())
    }
}

/// More distinct tags than this are free text.
const MOST_TAGS: usize = 200;

/// The detectors that the language allows, without a download that no system needed.
pub(crate) fn detectors(plan: &Plan) -> Result<Extractor, Error> {
    let at_hand = plan.pipeline.language.thesaurus == ["wordnet"]
        || plan.entries.iter().any(|entry| {
            [Need::Thesaurus, Need::AnyThesaurus].into_iter().any(|need| entry.layout.needs.contains(need))
        });
    let without = if at_hand { Vec::new() } else { vec!["phenomena.*synonymy".into()] };
    let system = System { features: vec!["phenomena".into()], without, skip_unavailable: true, ..System::default() };
    Ok(Extractor::of_system(&system, plan.pipeline.clone(), &plan.environment)?)
}
