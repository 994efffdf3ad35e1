"""`lyrics-lab votes`: rank systems by A/B votes."""

import argparse
import json
from pathlib import Path

from lyrics_lab.study.store import Study


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("votes", help="rank systems by A/B votes")
    add = parser.add_argument
    add("file", metavar="FILE", help="a CSV file of votes (- for standard input), or a study's .db")
    add("--json", action="store_true", help="print the ranking as JSON")
    add("--attentive", action="store_true", help="leave out raters who failed an attention check")
    add("--split", metavar="SYSTEM", help="group the raters by their points for this system")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from lyrics_lab.study import ranking, raters, spreadsheet, votes

    stored = Path(options.file).suffix.lower() in (".db", ".sqlite")
    cast = votes.collected(Study(options.file)) if stored else spreadsheet.read(options.file)
    if options.attentive:
        cast = raters.attentive(cast)
    table, counted = ranking.rank(cast), votes.comparisons(cast)
    about = {"votes": len(counted), "raters": counted["participant"].nunique()}
    if options.json:
        systems = table.reset_index(names="name").to_dict("records")
        print(json.dumps({"systems": systems, **about, "simulated": votes.is_simulated(cast)}))
        return
    report = {
        "Ranking from {votes} votes by {raters} raters, with 95% intervals".format(**about): table,
        "How often the row beat the column": ranking.win_matrix(cast),
        "Points by group of raters": raters.groups(cast, options.split),
        "Side bias": raters.side_bias(cast),
        "Agreement between raters": raters.agreement(cast),
        "Raters": raters.conduct(cast),
        "Raters needed to show a gap in strength 4 times in 5": ranking.raters_needed(cast),
    }
    for title, part in report.items():
        print(title, part.to_string(float_format="{:.2f}".format, na_rep="-"), sep="\n", end="\n\n")
