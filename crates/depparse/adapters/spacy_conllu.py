"""Parse each line of standard input with spaCy, and write one CoNLL-U sentence for it.

Usage: python spacy_conllu.py [PIPELINE]    (default: en_core_web_sm)
"""

import sys

import spacy
from spacy.tokens import Doc


def conllu(doc: Doc) -> str:
    """Format a line's parse as one sentence, with a root for each that spaCy found."""
    rows = [f"# text = {doc.text}"]
    for token in doc:
        head = 0 if token.head.i == token.i else token.head.i + 1
        columns = [
            str(token.i + 1),
            token.text,
            token.lemma_,
            token.pos_,
            token.tag_,
            str(token.morph),
            str(head),
            token.dep_,
            "",
            "" if token.whitespace_ or token.i + 1 == len(doc) else "SpaceAfter=No",
        ]
        rows.append("\t".join(column or "_" for column in columns))
    return "\n".join(rows) + "\n\n"


def main() -> None:
    """Annotate standard input, which is UTF-8 whatever the locale."""
    pipeline = sys.argv[1] if len(sys.argv) > 1 else "en_core_web_sm"
    nlp = spacy.load(pipeline, exclude=["ner"])
    lines = (" ".join(line.decode().split()) for line in sys.stdin.buffer)
    for doc in nlp.pipe(lines):
        sys.stdout.buffer.write(conllu(doc).encode())


if __name__ == "__main__":
    main()
