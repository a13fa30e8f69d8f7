//! samesay's ready-made paraphrase models. `NOTICE.md` credits their training data.

/// The code of each language that has a model, with the model's file.
pub static MODELS: [(&str, &[u8]); 2] =
    [("en", include_bytes!("../english.model")), ("ru", include_bytes!("../russian.model"))];

/// The same for the models that verify mined candidates.
pub static MINERS: [(&str, &[u8]); 2] =
    [("en", include_bytes!("../english-mining.model")), ("ru", include_bytes!("../russian-mining.model"))];

/// The code of each language of [`MODELS`], with the fingerprints of the pairs that its model was trained on.
pub static FINGERPRINTS: [(&str, &[u8]); 2] =
    [("en", include_bytes!("../english.fingerprints")), ("ru", include_bytes!("../russian.fingerprints"))];
