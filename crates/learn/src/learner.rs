//! The choice of learning algorithm, as a config names it.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, MapDeserializer};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::dataset::{class_counts, require_two_classes};
use crate::{Classifier, Dataset, Error, MaxEnt, Solver, Threshold};

/// Declares each learner by its parameters' type, its name in configs and its description.
///
/// The type needs `validate(&self)` and `fit(&self, data, seed)`, which gives a [`Classifier`] or what converts to one.
macro_rules! learners {
    ($($parameters:ident $name:literal $description:literal,)*) => {
        /// A learning algorithm with its parameters.
        ///
        /// It reads from a bare name (`"maxent"`) or a table (`{ kind = "maxent", l2 = 0.1 }`), and is written as a table.
        #[derive(Debug, Clone, PartialEq, Serialize)]
        #[serde(tag = "kind")]
        pub enum Learner {
            /// The BASE system of Malakasiotis (2009): one feature against a threshold found by grid search.
            #[serde(rename = "threshold")]
            Threshold,
            $(#[doc = $description] #[serde(rename = $name)] $parameters(crate::$parameters),)*
        }

        /// The table form. `Threshold` has braces because serde ignores unknown keys beside a unit variant.
        #[derive(Deserialize)]
        #[serde(tag = "kind", deny_unknown_fields)]
        enum LearnerTable {
            #[serde(rename = "threshold")]
            Threshold {},
            $(#[serde(rename = $name)] $parameters(crate::$parameters),)*
        }

        impl Learner {
            /// The name and description of every learner.
            pub const KINDS: &[(&str, &str)] = &[
                ("threshold", "One feature against a threshold, chosen by a two-step grid search"),
                $(($name, $description),)*
            ];

            /// The name that a config uses.
            pub fn name(&self) -> &'static str {
                match self {
                    Self::Threshold => "threshold",
                    $(Self::$parameters(_) => $name,)*
                }
            }

            /// Fits a classifier. The same data and seed give the same one.
            pub fn fit(&self, data: &Dataset, seed: u64) -> Result<Classifier, Error> {
                self.validate(data)?;
                match self {
                    Self::Threshold => Threshold::fit(data, seed).map(Classifier::Threshold),
                    $(Self::$parameters(parameters) => parameters.fit(data, seed).map(Into::into),)*
                }
            }

            fn validate_parameters(&self) -> Result<(), Error> {
                match self {
                    Self::Threshold => Ok(()),
                    $(Self::$parameters(parameters) => parameters.validate(),)*
                }
            }

            fn from_table(table: LearnerTable) -> Self {
                match table {
                    LearnerTable::Threshold {} => Self::Threshold,
                    $(LearnerTable::$parameters(parameters) => Self::$parameters(parameters),)*
                }
            }
        }
    };
}

learners! {
    MaxEnt "maxent" "Maximum entropy (logistic regression), or ridge regression on grades; parameters: l2, standardize, solver",
    Gbt "gbt" "Gradient-boosted trees; parameters: rounds, depth, rate, bins",
    Forest "forest" "Random forest; parameters: trees, depth, feature_share, bins",
    AdaBoost "adaboost" "AdaBoost (SAMME); parameters: rounds, depth, rate, bins",
}

impl Default for Learner {
    fn default() -> Self {
        Self::MaxEnt(MaxEnt::default())
    }
}

impl Learner {
    /// The most features that the learner takes, if it has a limit.
    pub fn max_columns(&self) -> Option<usize> {
        matches!(self, Self::Threshold).then_some(1)
    }

    /// Checks that it can do regression.
    pub fn validate_for_grades(&self) -> Result<(), Error> {
        match self {
            Self::MaxEnt(MaxEnt { solver: Solver::Linfa, .. }) => {
                Err(Error::Parameter { key: "solver", expected: "left out for regression", found: "linfa".into() })
            }
            Self::MaxEnt(_) | Self::Gbt(_) | Self::Forest(_) => Ok(()),
            _ => Err(Error::NoRegression { learner: self.name() }),
        }
    }

    /// Checks the parameters, and that `data` has finite features and classes that this learner can separate.
    pub fn validate(&self, data: &Dataset) -> Result<(), Error> {
        self.validate_parameters()?;
        data.validate()?;
        if data.is_graded() {
            return self.validate_for_grades();
        }
        require_two_classes(&class_counts(&data.labels, data.classes)?)?;
        if data.classes > 2 && *self == Self::Threshold {
            return Err(Error::ManyClasses { learner: self.name(), classes: data.classes });
        }
        Ok(())
    }
}

struct NameOrTable;

impl<'de> Visitor<'de> for NameOrTable {
    type Value = Learner;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a learner's name ({}), or a table with `kind` and its parameters", names())
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<Learner, E> {
        if !Learner::KINDS.iter().any(|&(kind, _)| kind == name) {
            return Err(E::custom(format!("unknown learner `{name}`, expected one of {}", names())));
        }
        self.visit_map(MapDeserializer::new([("kind", name)].into_iter()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Learner, A::Error> {
        let learner = Learner::from_table(LearnerTable::deserialize(MapAccessDeserializer::new(map))?);
        learner.validate_parameters().map_err(serde::de::Error::custom)?;
        Ok(learner)
    }
}

impl<'de> Deserialize<'de> for Learner {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameOrTable)
    }
}

fn names() -> String {
    Learner::KINDS.iter().map(|(name, _)| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Matrix;

    fn parse(value: &str) -> Result<Learner, String> {
        Learner::deserialize(toml::de::ValueDeserializer::parse(value).unwrap()).map_err(|error| error.to_string())
    }

    #[test]
    fn reads_names_and_tables_and_its_own_output() {
        for (name, _) in Learner::KINDS {
            let learner = parse(&format!("'{name}'")).unwrap();
            assert_eq!(learner.name(), *name);
            assert_eq!(serde_json::from_str::<Learner>(&serde_json::to_string(&learner).unwrap()).unwrap(), learner);
        }
        let tuned = Learner::MaxEnt(MaxEnt { l2: 3.0, standardize: true, ..MaxEnt::default() });
        assert_eq!(parse("{ l2 = 3, kind = 'maxent', standardize = true }"), Ok(tuned));
    }

    #[test]
    fn the_default_solver_is_not_written() {
        for (solver, written) in [("newton", false), ("linfa", true)] {
            let learner = parse(&format!("{{ kind = 'maxent', solver = '{solver}' }}")).unwrap();
            let text = toml::to_string(&learner).unwrap();
            assert_eq!((text.contains("solver"), toml::from_str(&text)), (written, Ok(learner)));
        }
    }

    #[test]
    fn a_bad_config_lists_the_choices() {
        for (value, expected) in [
            ("'svm'", "`threshold`, `maxent`"),
            ("3", "`threshold`, `maxent`"),
            ("{ kind = 'svm' }", "`threshold`, `maxent`, `gbt`, `forest`, `adaboost`"),
            ("{ kind = 'gbt', trees = 5 }", "`rounds`, `depth`, `rate`, `bins`"),
            ("{ kind = 'gbt', rounds = 0 }", "`rounds` in `learner` must be from 1 to 10000, not 0"),
            ("{ kind = 'gbt', rate = nan }", "`rate`"),
            ("{ kind = 'forest', depth = 0 }", "`depth`"),
            ("{ kind = 'forest', feature_share = 2 }", "`feature_share`"),
            ("{ kind = 'adaboost', bins = 1 }", "`bins`"),
            ("{ l2 = 1 }", "missing field `kind`"),
            ("{ kind = 'maxent', c = 1 }", "`l2`, `standardize`, `solver`"),
            ("{ kind = 'maxent', solver = 'sgd' }", "`newton` or `linfa`"),
            ("{ kind = 'threshold', l2 = 1 }", "unknown field `l2`"),
            ("{ kind = 'maxent', l2 = 0 }", "above 0"),
            ("{ kind = 'maxent', l2 = nan }", "above 0"),
        ] {
            let message = parse(value).unwrap_err();
            assert!(message.contains(expected), "{value}: {message}");
        }
    }

    #[test]
    fn refuses_data_that_cannot_be_fitted() {
        let fit = |values: &[f32], labels: &[usize], classes| {
            let data = Dataset {
                features: Matrix::new(1, values.to_vec()),
                labels: labels.to_vec(),
                classes,
                grades: Vec::new(),
            };
            Learner::Threshold.fit(&data, 0).unwrap_err()
        };
        assert_eq!(fit(&[], &[], 2), Error::NoRows);
        assert_eq!(fit(&[0., 1.], &[1, 1], 2), Error::OneClass { class: 1, count: 2 });
        assert_eq!(fit(&[0., 1.], &[0, 2], 2), Error::UnknownLabel { label: 2, classes: 2 });
        assert_eq!(fit(&[0., 1.], &[0, 2], 3), Error::ManyClasses { learner: "threshold", classes: 3 });
        assert!(matches!(fit(&[0.], &[0, 1], 2), Error::Length { found: 1, labels: 2, .. }));
        assert!(matches!(fit(&[0., f32::NAN], &[0, 1], 2), Error::NotFinite { row: 1, column: 0, .. }));
    }
}
