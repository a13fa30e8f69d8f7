//! Writes a two-layer model with made-up weights, in the files and names that Hugging Face uses.

use std::path::Path;

use serde_json::{Map, json};

const WORDS: &str = "[PAD] [UNK] [CLS] [SEP] the a cat dog sat ran big not";
const HIDDEN: usize = 16;
const INNER: usize = 24;

/// `kind` is `bert` or `roberta`.
pub fn write(folder: &Path, kind: &str) {
    let vocabulary: Map<_, _> = WORDS.split(' ').zip(0..).map(|(word, id)| (word.into(), json!(id))).collect();
    let config = json!({
        "model_type": kind, "hidden_act": "gelu", "hidden_size": HIDDEN, "intermediate_size": INNER,
        "num_attention_heads": 2, "num_hidden_layers": 2, "max_position_embeddings": 40, "layer_norm_eps": 1e-5,
        "pad_token_id": 0, "vocab_size": vocabulary.len(), "type_vocab_size": 2,
        "id2label": { "0": "contradiction", "1": "entailment", "2": "neutral" },
    });
    let tokenizer = json!({
        "version": "1.0", "added_tokens": [], "normalizer": { "type": "Lowercase" },
        "pre_tokenizer": { "type": "BertPreTokenizer" },
        "post_processor": { "type": "BertProcessing", "sep": ["[SEP]", 3], "cls": ["[CLS]", 2] },
        "model": {
            "type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100, "vocab": vocabulary,
        },
    });
    std::fs::write(folder.join("config.json"), config.to_string()).unwrap();
    std::fs::write(folder.join("tokenizer.json"), tokenizer.to_string()).unwrap();

    let (mut header, mut data) = (Map::new(), Vec::new());
    for (name, shape) in shapes(kind, vocabulary.len()) {
        let (start, offset) = (data.len(), f32::from(name.ends_with("Norm.weight")));
        for _ in 0..shape.iter().product() {
            let scrambled = (data.len() as u64).pow(2).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54;
            data.extend((offset + (scrambled as f32 / 1024.0 - 0.5) * 0.8).to_le_bytes());
        }
        header.insert(name, json!({ "dtype": "F32", "shape": shape, "data_offsets": [start, data.len()] }));
    }
    let header = json!(header).to_string();
    let file = [&(header.len() as u64).to_le_bytes()[..], header.as_bytes(), &data].concat();
    std::fs::write(folder.join("model.safetensors"), file).unwrap();
}

fn shapes(kind: &str, words: usize) -> Vec<(String, Vec<usize>)> {
    let tables = [("word", words), ("position", 40), ("token_type", 2)];
    let mut shapes =
        tables.map(|(name, rows)| (format!("{kind}.embeddings.{name}_embeddings.weight"), vec![rows, HIDDEN])).to_vec();
    let head =
        if kind == "bert" { ["bert.pooler.dense", "classifier"] } else { ["classifier.dense", "classifier.out_proj"] };
    let mut layers = vec![(head[0].to_owned(), vec![HIDDEN, HIDDEN]), (head[1].to_owned(), vec![3, HIDDEN])];
    layers.push((format!("{kind}.embeddings.LayerNorm"), vec![HIDDEN]));
    for index in 0..2 {
        let square = ["self.query", "self.key", "self.value", "output.dense"]
            .map(|name| (format!("attention.{name}"), vec![HIDDEN; 2]));
        let wide = [("intermediate.dense".into(), vec![INNER, HIDDEN]), ("output.dense".into(), vec![HIDDEN, INNER])];
        let norms = ["attention.output", "output"].map(|name| (format!("{name}.LayerNorm"), vec![HIDDEN]));
        let parts = square.into_iter().chain(wide).chain(norms);
        layers.extend(parts.map(|(name, shape)| (format!("{kind}.encoder.layer.{index}.{name}"), shape)));
    }
    for (name, shape) in layers {
        shapes.extend([(format!("{name}.bias"), vec![shape[0]]), (format!("{name}.weight"), shape)]);
    }
    shapes
}
