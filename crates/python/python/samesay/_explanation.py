"""Why a model gave its answer, as data, as text and as a notebook's HTML."""

from dataclasses import dataclass, field
from html import escape
from typing import Any

Label = str | int | float | bool

SHOWN_FEATURES = 6
COLOURS = {"same": "transparent", "unmatched": "#ff6b6b55"}
RELATED = "#ffc94d55"


@dataclass(frozen=True, repr=False)
class Explanation:
    """A prediction with its reasons. `score` is `base` plus every contribution."""

    #: A label or, from a model of grades, a grade. Such a model gives no probabilities.
    predicted: Label
    #: With two classes, the probability of a paraphrase; with more, that of the predicted class.
    probability: float
    probabilities: dict[Label, float]
    score: float
    base: float
    #: Each feature's name, meaning, value and contribution, the largest first.
    contributions: list[dict[str, Any]]
    #: Each word, how it is matched, and its partner's position in the other sentence.
    words_a: list[dict[str, Any]]
    words_b: list[dict[str, Any]]
    #: Which model answered, in a cascade.
    stage: str | None
    text: str = field(compare=False)

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        shown, rest = self.contributions[:SHOWN_FEATURES], self.contributions[SHOWN_FEATURES:]
        parts = [(self.base, "an average pair")]
        parts += [(part["contribution"], f"{part['meaning']}: {part['value']:.2f}") for part in shown]
        parts += [(sum(part["contribution"] for part in rest), f"{len(rest)} other features")] if rest else []
        rows = "".join(
            f'<tr><td>{value:+.2f}</td><td style="text-align:left">{escape(meaning)}</td></tr>'
            for value, meaning in [*parts, (self.score, "in all")]
        )
        sentences = "".join(f"<p>{' '.join(map(_word, words))}</p>" for words in (self.words_a, self.words_b))
        verdict = escape(self.text.partition("\n")[0])
        probability = f", probability {self.probability:.3f}" if self.probabilities else ""
        # These classes keep a notebook from reading two dollar signs as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{verdict}</b>{probability}</p>'
            f"{sentences}<table>{rows}</table></div>"
        )


def _word(word: dict[str, Any]) -> str:
    style = f"background:{COLOURS.get(word['match'], RELATED)};padding:0 2px;border-radius:3px"
    return f'<span title="{escape(word["match"])}" style="{style}">{escape(word["word"])}</span>'
