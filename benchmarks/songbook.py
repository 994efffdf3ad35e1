"""Speed and memory of the songbook: python benchmarks/songbook.py CORPUS.jsonl.gz [--keywords]

With langdetect installed, the thesis's language filter is compared with ours.
"""

import csv
import importlib.util
import resource
import sys
import tempfile
import time
from pathlib import Path

from lyrics_lab.corpus.songbook import Songbook, keywords
from lyrics_lab.prosody.identify import foreign_language

DATA = Path(__file__).parents[1] / "data"


def timed(name, action):
    start = time.perf_counter()
    result = action()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{name}: {time.perf_counter() - start:.2f} s, peak {peak:.0f} MB")
    return result


def language_filters():
    with (DATA / "lyric_lines.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[7::85]
    filters = {"ours": lambda line: not foreign_language(line)}
    if importlib.util.find_spec("langdetect"):
        import langdetect

        langdetect.DetectorFactory.seed = 0
        filters["langdetect"] = lambda line: "cs" in {g.lang for g in langdetect.detect_langs(line)}
    for name, keeps in filters.items():
        keeps("Nejdřív se načtou data")
        for column in "short", "english":
            lines = [row[column] for row in rows]
            kept = timed(name, lambda keeps=keeps, lines=lines: sum(map(keeps, lines)))
            print(f"  keeps {kept} of {len(lines)} {'English' if column == 'english' else 'Czech'}")


def keyword_speed(book, count=256):
    sections = [row["lines"] for row, _ in zip(book, range(count), strict=False)]
    keybert = timed("load KeyBERT", keywords.load)
    timed(f"keywords of {count} sections", lambda: keywords.extract(keybert, sections))


def main(corpus):
    with tempfile.TemporaryDirectory() as folder:
        small, book = Songbook(Path(folder, "small.db")), Songbook(Path(folder, "large.db"))
        timed("the samples", lambda: small.add(DATA / "sample_songbook", progress=False))
        language_filters()
        timed("the corpus", lambda: book.add(corpus, progress=False))
        print(timed("report", book.report))
        timed("resume with nothing to do", lambda: book.add(corpus, progress=False))
        timed("export", lambda: book.export(Path(folder, "large.jsonl")))
        if "--keywords" in sys.argv:
            keyword_speed(book)


if __name__ == "__main__":
    main(sys.argv[1])
