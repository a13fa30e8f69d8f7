#!/usr/bin/env bash
# Installs the committed code in each documented way, and runs each copy away from the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# The dependencies need not be compiled again.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}

python3 -m venv wheel && wheel/bin/pip install --quiet "$checkout"/target/wheels/*.whl
python3 -m venv pip && pip/bin/pip install --quiet "git+file://$checkout"
cargo install --quiet --locked --git "file://$checkout" --root cargo

for way in wheel pip cargo; do
  "$way/bin/samesay" configs "$way/study"
  "$way/bin/samesay" run "$way/study/configs/quickstart.toml" --out "$way/results" > /dev/null
  cmp wheel/results/results.csv "$way/results/results.csv"
  "$way/bin/samesay" compare "The shop is open." "The shop is not open." | grep '(different)'
done
for way in wheel pip; do
  "$way/bin/python" -c 'import samesay; assert samesay.predict([("It is open.", "It is open.")]).predicted[0] == 1'
done
echo "all three installs work"
