"""`lyrics-lab evaluate`: score covers."""

import argparse
import json
import sys

_PASSED_ON = ("metrics", "reference", "detector", "embedder", "translator", "language_model")
_NO_REFERENCE = 'it needs --reference FILE, or a "reference" in each row'
_WHY_MISSING = {
    "bleu2gram": _NO_REFERENCE,
    "chrf": _NO_REFERENCE,
    "true_rhymes_kept": "the English rhymes no two different words",
    "stress_match": "no line has as many syllables as its English",
}


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("evaluate", help="score covers on form and meaning")
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="one system's covers as JSON Lines; - for stdin")
    add("--json", action="store_true", help="print JSON")
    add("--metrics", metavar="A,B", help="metrics, or form, wording, meaning, thesis or all")
    add("--reference", metavar="FILE", help="the covers that BLEU and chrF compare with")
    add("--detector", help="what hears the Czech rhymes (default: same-word)")
    add("--embedder", metavar="MODEL", help="a sentence-transformers folder or id")
    add("--translator", metavar="MODEL", help="a Czech to English model, for back-translation")
    add("--language-model", metavar="MODEL", help="a masked or causal model, for naturalness")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from lyrics_lab.metrics import compare, evaluate, summarise

    settings = {name: value for name in _PASSED_ON if (value := getattr(options, name)) is not None}
    scores = evaluate(options.files, progress=sys.stderr.isatty(), **settings)
    summary = summarise(scores)
    tables = {"summary": summary} | ({"differences": compare(scores)} if options.files[1:] else {})
    for system, metric in summary.index[summary["sections"] == 0]:
        why = _WHY_MISSING.get(metric, "no section could be scored")
        print(f"{system} has no {metric}: {why}.", file=sys.stderr)
    if options.json:  # by way of pandas, which writes NaN as null
        report = {"means": summary["mean"][scores["system"][0]].to_json()}
        report |= {name: t.reset_index().to_json(orient="records") for name, t in tables.items()}
        parts = {name: json.loads(text) for name, text in report.items()}
        print(json.dumps(scores.attrs | parts, ensure_ascii=False))
        return
    for table in tables.values():
        print(table.to_string(float_format="{:.3f}".format, na_rep="-"), end="\n\n")
    print("low and high are the 95% interval.", scores.attrs["signature"], sep="\n")
