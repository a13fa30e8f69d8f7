//! What can go wrong when fitting a learner or making folds.

/// Why a learner could not be fitted, or folds could not be made. Rows, columns and classes count from 0.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    /// There are no rows.
    #[error("there are no examples to learn from; supply examples of at least two classes")]
    NoRows,
    /// The learner only classifies.
    #[error("the learner `{learner}` cannot learn grades; choose `maxent`, `gbt` or `forest`")]
    NoRegression {
        /// Its name.
        learner: &'static str,
    },
    /// Every row has the same label.
    #[error("all {count} examples are of class {class}; add examples of another class")]
    OneClass {
        /// The only class present.
        class: usize,
        /// Its number of rows.
        count: usize,
    },
    /// A class cannot appear in every fold.
    #[error("class {class} has {count} examples, too few for {folds} folds; add examples{}", or_fewer_folds(*count))]
    SmallClass {
        /// The smallest class.
        class: usize,
        /// Its number of rows.
        count: usize,
        /// The number of folds asked for.
        folds: usize,
    },
    /// Fewer than two folds were asked for.
    #[error("cross-validation needs at least 2 folds, not {folds}")]
    FewFolds {
        /// The number of folds asked for.
        folds: usize,
    },
    /// Rows that must stay together cannot fill every fold.
    #[error(
        "the examples form {groups} groups that must stay together (repeated pairs, or the group column), \
         too few for {folds} folds; add examples{}", or_fewer_folds(*groups)
    )]
    FewGroups {
        /// The number of indivisible groups.
        groups: usize,
        /// The number of folds asked for.
        folds: usize,
    },
    /// Two inputs that describe the same rows differ in length.
    #[error("there are {labels} labels but {found} {what}; supply one for each label")]
    Length {
        /// What was counted.
        what: &'static str,
        /// How many there are.
        found: usize,
        /// The number of labels.
        labels: usize,
    },
    /// A label is not one of the classes.
    #[error("label {label} is not one of the {classes} classes, which are numbered from 0")]
    UnknownLabel {
        /// The label.
        label: usize,
        /// The number of classes.
        classes: usize,
    },
    /// A feature is NaN or infinite.
    #[error("feature {column} of row {row} (counting from 0) is {value}; every feature must be a finite number")]
    NotFinite {
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
        /// The value.
        value: f32,
    },
    /// A two-class learner was given more classes.
    #[error(
        "the `{learner}` learner separates two classes, but there are {classes}; merge the labels into two, or use `maxent`"
    )]
    ManyClasses {
        /// The learner's name.
        learner: &'static str,
        /// The number of classes.
        classes: usize,
    },
    /// The threshold learner was not given exactly one column.
    #[error("the `threshold` learner takes exactly one feature, not {columns}; name one feature, or use `maxent`")]
    ThresholdColumns {
        /// The number of columns given.
        columns: usize,
    },
    /// The threshold learner was given a value that its grid does not cover.
    #[error("the `threshold` learner searches [-1, 1], but its feature reaches {value}; rescale it, or use `maxent`")]
    ThresholdRange {
        /// The first value out of range.
        value: f32,
    },
    /// The L2 penalty is not a positive number.
    #[error("`l2` must be a finite number above 0, not {value}; the default is 1")]
    Penalty {
        /// The value given.
        value: f64,
    },
    /// A learner's parameter is out of range.
    #[error("`{key}` in `learner` must be {expected}, not {found}")]
    Parameter {
        /// The parameter's name.
        key: &'static str,
        /// What it may be.
        expected: &'static str,
        /// What it is.
        found: String,
    },
    /// Trees could not be grown.
    #[error("no trees could be grown ({cause}); check the features, or use `maxent`")]
    NoTrees {
        /// The tree library's own message.
        cause: String,
    },
    /// A classifier that was read back is not one that a learner could have made.
    #[error("the classifier is damaged: {fault}; restore the file, or train it again")]
    Damaged {
        /// What is wrong.
        fault: &'static str,
    },
    /// linfa's optimiser gave up.
    #[error("linfa found no solution ({cause}); leave out `solver`, raise `l2`, or set `standardize = true`")]
    NoSolution {
        /// The optimiser's own message.
        cause: String,
    },
}

/// The advice to use at most `most` folds, unless that is too few to cross-validate.
pub fn or_fewer_folds(most: usize) -> String {
    if most < 2 { String::new() } else { format!(", or set `folds` to {most}") }
}
