//! Training on a text of two topics that share no word.

use std::fs;
use std::path::Path;

use samesay_resources::{Silent, Store};
use samesay_vectors::{Error, SkipGram, Vectors, dot, train};
use tempfile::tempdir;

fn run(folder: &Path, text: &str, settings: SkipGram) -> Result<String, Error> {
    let (input, output) = (folder.join("text"), folder.join("vectors"));
    fs::write(&input, text).unwrap();
    let vectors = train(&input, folder, &settings, |line| line.split(' ').map(str::to_owned).collect(), &Silent)?;
    vectors.write(&mut fs::File::create(&output).unwrap()).unwrap();
    Ok(fs::read_to_string(output).unwrap())
}

#[test]
fn a_seed_fixes_vectors_that_tell_topics_apart() {
    let folder = tempdir().unwrap();
    let text = "cat dog cow hen pig\nred blue green pink grey\n".repeat(2000) + "rare";
    let settings = SkipGram { dimensions: 8, epochs: 10, ..SkipGram::default() };
    let [other, first, second] =
        [1, 0, 0].map(|seed| run(folder.path(), &text, SkipGram { seed, ..settings }).unwrap());
    assert!(first == second && first != other && first.starts_with("10 8\n"));

    let vectors = Vectors::open("vectors", folder.path(), &Store::new(None, folder.path().join("cache"))).unwrap();
    let [cat, dog, red] = ["cat", "dog", "red"].map(|word| {
        let mut vector = [0.0; 8];
        assert!(vectors.write(word, &mut vector));
        vector
    });
    let cosine = |a: &[f32], b: &[f32]| dot(a, b) / (dot(a, a) * dot(b, b)).sqrt();
    assert!(cosine(&cat, &dog) > cosine(&cat, &red) + 0.2);
}

#[test]
fn what_cannot_be_trained_is_refused_and_leaves_no_file() {
    let (folder, default) = (tempdir().unwrap(), SkipGram::default());
    for (text, settings, cause) in [
        ("", default, "fewer than two words"),
        ("a a a a a b", default, "fewer than two words"),
        ("a b", SkipGram { window: 0, ..default }, "window"),
    ] {
        assert!(run(folder.path(), text, settings).unwrap_err().to_string().contains(cause));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
