set shell := ["bash", "-cu"]

# A folder laid out as docs/data.md describes stands in for downloads.
mirror := justfile_directory() / ".." / "shared" / "data"
export SAMESAY_MIRROR := env("SAMESAY_MIRROR", if path_exists(mirror) == "true" { mirror } else { "" })

samesay := "cargo run --release --"

# Show the recipes
default:
    @just --list

# Run the whole pipeline on the bundled sample
quickstart:
    {{ samesay }} run configs/quickstart.toml

# Table 2 of Malakasiotis 2009
reproduce-msr:
    {{ samesay }} run configs/msr.toml

# Table 1 of Malakasiotis 2009, on open stand-ins for MTC
reproduce-mtc:
    {{ samesay }} run configs/mtc.toml

# Tables I and II of Pronoza and Yagunova 2015
reproduce-paraphraser:
    {{ samesay }} run configs/paraphraser.toml

# The tables with transformers; about seven minutes on two cores with VNNI
reproduce-neural:
    for name in msr paraphraser; do {{ samesay }} run configs/$name-neural.toml || exit 1; done

# Run the tests, which need no corpus
test:
    cargo test --workspace

# Open the report in a browser and compile its LaTeX; needs chromium, pdflatex, pytest and playwright
test-report:
    cargo build --release && pytest tests/report

# Check the default English transformers against PyTorch's outputs; needs pytest and downloads them
test-pretrained:
    cargo build --release && pytest tests/pretrained

# Build the Python package into target/wheels; needs maturin
wheel:
    rm -rf target/wheels && maturin build --release

# Install the wheel into the active virtual environment and test it; needs .ci/requirements.txt, and Java for Spark
test-python: wheel
    pip install --quiet --force-reinstall --no-deps target/wheels/*.whl && python -m mypy.stubtest samesay._native && pytest tests/python

# Install from the wheel and from git into empty folders, and try each
test-installs: wheel
    bash tests/installs.sh

# Check formatting, lints and types
lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --all-features -- -D warnings
    cargo check -p samesay --no-default-features
    ruff format --check .
    ruff check .
    mypy

# Regenerate the committed tables that need no transformer, and fail if a byte differs
check-results:
    for name in $(ls results | grep -v -e '^quickstart$' -e '-neural$'); do {{ samesay }} run configs/$name.toml --no-cache --out target/results/$name && diff -ru -x predictions.csv -x run.json -x report.html -x disagreements.csv results/$name target/results/$name || exit 1; done
    python3 experiments/verdicts.py --check

# Write the experiments' tables of claims from the committed results
claims:
    python3 experiments/verdicts.py

# Build each crate as it would be published
package:
    CARGO_PROFILE_DEV_DEBUG=false cargo package --workspace --exclude samesay-recipes --exclude samesay-python --exclude samesay-fuzz --allow-dirty

# Time samesay beside the Python stack; see docs/performance.md
bench *ARGS:
    cargo build --release && python3 bench/speed.py {{ ARGS }}

# Compile the bundled lexicon from WordNet 3.0's database files
compile-wordnet folder="/usr/share/wordnet":
    cargo run --release -p samesay-lexicon --example compile-wordnet -- {{ folder }} crates/data-wordnet/wordnet.bin

# Train the bundled English tagger and parser on the folder of UD English EWT
train-english folder=(mirror / "ud" / "UD_English-EWT"):
    {{ samesay }} parser train {{ folder }}/en_ewt-ud-train.conllu -o crates/data-english/english.parser

# Train the bundled Russian tagger and parser on the folders of UD Russian Taiga and GSD
train-russian taiga=(mirror / "ud" / "UD_Russian-Taiga-r2.7") gsd=(mirror / "ud" / "UD_Russian-GSD"):
    {{ samesay }} parser train --language ru {{ taiga }}/ru_taiga-ud-{train,dev,test}.conllu {{ gsd }}/ru_gsd-ud-dev.conllu -o crates/data-russian/russian.parser

# Show how often each significance test calls two equally good systems different
simulate-verdicts:
    cargo run --release -p samesay-learn --example verdicts

# Compile the bundled Russian thesaurus from Debian's mythes-ru
compile-mythes-ru file="/usr/share/mythes/th_ru_RU_v2.dat":
    cargo run --release -p samesay-lexicon --example compile-mythes-ru -- {{ file }} crates/data-mythes-ru/mythes-ru.bin

# Train the built-in models
train-models:
    for model in {english,russian}{,-mining}; do cargo run --release -p samesay-recipes --example train -- $model crates/data-models/$model.model || exit 1; done

# Record which pairs the built-in models were trained on
fingerprint-models:
    for model in english russian; do cargo run --release -p samesay-recipes --example fingerprints -- $model crates/data-models/$model.fingerprints || exit 1; done

# Copy the configs and published figures into the crate that bundles them
bundle-configs:
    cp --parents configs/*.toml experiments/*/*.csv crates/data-configs

# Fuzz one reader of crates/fuzz/examples/readers.rs, starting from the files in a folder
fuzz reader seeds seconds="180":
    RUSTC_WORKSPACE_WRAPPER=$PWD/crates/fuzz/instrument READER={{ reader }} cargo run --release -p samesay-fuzz --example readers --features fuzzer -- {{ seeds }} -max_total_time={{ seconds }} -timeout=10 -artifact_prefix=target/
