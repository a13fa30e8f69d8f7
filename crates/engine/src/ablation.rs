//! Expands one system into the systems of an ablation.

use samesay_features::Registry;

use crate::{Ablation, Cut, Error, Scope, System};

/// All combinations of more sets than this would be over a thousand systems.
const MOST_COMBINED_SETS: usize = 10;

impl System {
    /// The systems that `ablate` stands for, the whole system first; without `ablate`, the system itself.
    pub fn expand(&self, registry: &Registry) -> Result<Vec<Self>, Error> {
        let scope = Scope { registry, named: &self.sets };
        if !self.is_only_encoder() {
            scope.check(&self.cut())?;
        }
        let (all, count) = (&self.features, self.features.len());
        let having = |sets: Vec<String>| (format!("{}: {}", self.name, sets.join("+")), sets);
        let variants: Vec<(String, Vec<String>)> = match self.ablate {
            None => Vec::new(),
            Some(_) if count < 2 => return Err(Error::AblationSize { count, most: MOST_COMBINED_SETS }),
            Some(Ablation::AllCombinations) if count > MOST_COMBINED_SETS => {
                return Err(Error::AblationSize { count, most: MOST_COMBINED_SETS });
            }
            Some(Ablation::LeaveOneOut) => (0..count)
                .map(|out| (format!("{} without {}", self.name, all[out]), [&all[..out], &all[out + 1..]].concat()))
                .collect(),
            Some(Ablation::EachAlone) => all.iter().map(|set| having(vec![set.clone()])).collect(),
            Some(Ablation::AddOne) => (1..count).map(|first| having(all[..first].to_vec())).collect(),
            Some(Ablation::AllCombinations) => {
                let mut masks: Vec<u32> = (1..(1 << count) - 1).collect();
                masks.sort_by_key(|mask| mask.count_ones());
                let sets = |mask: u32| (0..count).filter(|at| mask >> at & 1 == 1).map(|at| all[at].clone()).collect();
                masks.into_iter().map(sets).map(having).collect()
            }
        };
        let whole = Self { ablate: None, ..self.clone() };
        let mut systems = vec![whole.clone()];
        for (name, features) in variants {
            // A pattern may be about a set that this variant lacks.
            let applies = |pattern: &&String| {
                scope
                    .check(&Cut { features: features.clone(), only: vec![pattern.to_string()], without: Vec::new() })
                    .is_ok()
            };
            let [only, without] =
                [&self.only, &self.without].map(|all| all.iter().filter(applies).cloned().collect::<Vec<_>>());
            if only.is_empty() && !self.only.is_empty() {
                return Err(Error::UnmatchedPattern { pattern: self.only.join("`, `"), sets: features.join(", ") });
            }
            systems.push(Self { name, features, only, without, ..whole.clone() });
        }
        Ok(systems)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(ablation: &str) -> Vec<String> {
        let text = format!("name = 'S'\nfeatures = ['init', 'dep', 'pos']\nwithout = ['dep.f']\nablate = '{ablation}'");
        let systems = toml::from_str::<System>(&text).unwrap().expand(&Registry::default()).unwrap();
        assert!(systems.iter().all(|system| system.without.is_empty() != system.features.contains(&"dep".into())));
        systems.into_iter().map(|system| system.name).collect()
    }

    #[test]
    fn each_kind_gives_its_systems() {
        assert_eq!(names("leave-one-out"), ["S", "S without init", "S without dep", "S without pos"]);
        assert_eq!(names("each-alone"), ["S", "S: init", "S: dep", "S: pos"]);
        assert_eq!(names("add-one"), ["S", "S: init", "S: init+dep"]);
        assert_eq!(names("all-combinations")[4..], ["S: init+dep", "S: init+pos", "S: dep+pos"]);
    }
}
