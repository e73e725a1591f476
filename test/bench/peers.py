"""peers.py TRAIN prints scikit-learn's seconds to train.

peers.py TRAIN TEST answers each peer's name on standard input with its milliseconds a post.
"""
import json
import re
import sys
import tempfile
import time
import unicodedata

import fasttext
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.svm import LinearSVC

JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]+")
TOKEN = re.compile(r"\w+|[^\w\s]")


def rows_of(path):
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def text_of(row):
    return unicodedata.normalize("NFKC", f"{row.get('title', '')}\n{row['content']}")


def bigrams(match):
    run = match.group()
    return f" {' '.join(map(str.__add__, run, run[1:])) or run} "


def words_of(row):
    return " ".join(TOKEN.findall(JAPANESE.sub(bigrams, text_of(row).lower())))


def milliseconds_each(score, rows):
    start = time.perf_counter()
    for row in rows:
        score(row)
    return 1000 * (time.perf_counter() - start) / len(rows)


start = time.perf_counter()
train = rows_of(sys.argv[1])
grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2, sublinear_tf=True)
svm = GridSearchCV(LinearSVC(random_state=0), {"C": [0.3, 1, 3, 10]}, cv=3)
svm.fit(grams.fit_transform(map(text_of, train)), [row["label"] for row in train])
if len(sys.argv) == 2:
    print(time.perf_counter() - start)
    sys.exit()

with tempfile.NamedTemporaryFile("w", encoding="utf-8") as corpus:
    for row in train:
        print(f"__label__{row['label']}", words_of(row), file=corpus)
    corpus.flush()
    fast = fasttext.train_supervised(corpus.name, dim=20, epoch=25, lr=1.0, wordNgrams=2, thread=1, verbose=0)

test = rows_of(sys.argv[2])
scorers = {
    "scikit-learn": lambda row: svm.decision_function(grams.transform([text_of(row)])),
    "fastText": lambda row: fast.f.predict(words_of(row) + "\n", 1, 0.0, "strict"),
}
for name in sys.stdin:
    print(milliseconds_each(scorers[name.strip()], test))
