"""Makes each scale's weights from its examples: python -m scales.train"""

import json
import math
from collections import Counter
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from wikicompile.proposal.layout.binding import sentences_of, shown
from wikicompile.proposal.layout.scales import features

FOLDER = Path(__file__).parent
PENALTY = 0.02
FIRM = 4  # times that an example counts, if its label ends in “!”


def examples(name):
    """Each line is a label, a setting and a text."""
    for line in (FOLDER / f"{name}.tsv").read_text(encoding="utf-8").splitlines():
        label, setting, text = line.split("\t")
        if found := [features(shown(each), setting) for each in sentences_of(text)]:
            yield from [(label.startswith("stop"), found)] * (FIRM if label.endswith("!") else 1)


def fit(labelled):
    counts = Counter(feature for _, found in labelled for feature in found)
    vectors = DictVectorizer()
    rows = vectors.fit_transform(
        {each: 1 / math.sqrt(len(found)) for each in found if counts[each] > 1}
        for _, found in labelled
    )
    model = LogisticRegression(alpha=PENALTY, max_iter=1000, class_weight="balanced")
    model.fit(rows, [label for label, _ in labelled])
    weights = zip(vectors.feature_names_, model.coef_[0], strict=True)
    return {"": model.intercept_[0], **dict(weights)}


def train(texts):
    """A text that must stop has one sentence that does so. The first fit finds which."""
    passing = [(False, each) for label, found in texts if not label for each in found]
    stopping = [found for label, found in texts if label]
    weights = fit(passing + [(True, found[0]) for found in stopping if len(found) == 1])

    def score(found):
        return math.fsum(weights.get(each, 0) for each in found) / math.sqrt(len(found))

    return fit(passing + [(True, max(found, key=score)) for found in stopping])


if __name__ == "__main__":
    for name in ("remarks", "lines"):
        weights = train(list(examples(name)))
        heaviest = sorted(weights.items(), key=lambda pair: (-round(pair[1], 1), pair[0]))
        kept = {key: round(weight, 1) for key, weight in heaviest if abs(weight) > 0.15 or not key}
        text = json.dumps(kept, ensure_ascii=False, indent=0)
        (FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8")
