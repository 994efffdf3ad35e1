import json
import runpy
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lyrics_lab.corpus.align import align, align_files, clues, doubt, glossary, lattice
from lyrics_lab.corpus.align.automatic import WINDOW, align_words, realign
from lyrics_lab.corpus.align.greedy import align_greedily
from lyrics_lab.corpus.align.weights import WEIGHTS
from lyrics_lab.corpus.align.words import Gap, Pair, Word, ended, join, line_words, song_words
from lyrics_lab.errors import InputError
from lyrics_lab.formats import parse_song, read_song
from lyrics_lab.song import Line, Section, Song

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def sample(folder, name):
    return [next(folder.glob(f"{name}.{language}.*")) for language in ("en", "cs")]


def texts(pairs):
    return [pair.texts for pair in pairs]


def test_lines_are_split_at_a_word_with_no_punctuation(bilingual):
    pairs = align_files(*sample(bilingual, "ferry"))
    assert texts(pairs[:2]) == [
        ["The harbour lights are burning low", "Už přístav zhasl lampy své"],
        ["The gulls have gone to sleep", "a racci šli už spát,"],
    ]
    assert all(left == right for left, right in (pair.syllables for pair in pairs))


def test_lines_are_split_and_merged_at_once(bilingual):
    assert texts(align_files(*sample(bilingual, "train"))[11:13]) == [
        ["And every window has a bit of you", "a v každém okně tebe potkávám,"],
        ["Though I can see you are not there", "ač vím, že nejsi tu, jsi dál."],
    ]


def test_an_untranslated_verse_and_dialogue_are_set_aside(bilingual):
    snow, bakery = (align_files(*sample(bilingual, name)) for name in ("snow", "bakery"))
    assert texts(pair for pair in snow if pair.aside) == [
        ["Grandfather says that the winters were longer", ""],
        ["Rivers froze harder and children were stronger", ""],
    ]
    assert next(pair for pair in bakery if "smoke" in pair.texts[0]).aside


def test_a_wrong_break_is_stuck_although_its_syllables_fit(bilingual):
    [wrong] = [p for p in align_files(*sample(bilingual, "bakery")) if "kluku" in p.texts[1]]
    assert wrong.stuck
    assert abs(wrong.syllables[0] - wrong.syllables[1]) <= 1


def test_meaning_tells_which_of_two_equal_lines_was_translated():
    english = parse_song("Listen here\nMy mother sings a song\nThe winter night is cold\nGoodbye")
    for czech, line in (("Má máma píseň má", 1), ("Je zimní noc a mráz", 2)):
        [pair] = [p for p in align(english, parse_song(czech), force=True) if not p.aside]
        assert pair.texts == [english.lines[line].text, czech]


def test_the_greedy_baseline_merges_splits_and_stops_at_a_difference_over_one():
    english = parse_song("Come in\nsit down\nThe night is long, the road is cold\nGo")
    czech = parse_song("Pojď a seď tu\nTak dlouhá noc\na cestou mráz\nOdejdi odtud")
    pairs = align(english, czech, method="greedy", force=True)
    assert [(*pair.texts, pair.stuck) for pair in pairs] == [
        ("Come in sit down", "Pojď a seď tu", False),
        ("The night is long,", "Tak dlouhá noc", False),
        ("the road is cold", "a cestou mráz", False),
        ("Go", "Odejdi odtud", True),
    ]


@pytest.mark.parametrize("sung", [1, 4, 7])
def test_sung_syllables_from_a_file_set_the_count(sung):
    song = Song((Section((Line("Sing it all night", syllables=sung),)),))
    assert sum(word.syllables for word in song_words(song, "en")) == sung


def test_the_glossary_learns_what_occurs_together():
    filler = [(f"w{k}", f"s{k}") for k in range(40)]
    assert glossary.learn([("moon", "měsíc"), ("moonlight", "k měsíci")] * 2 + filler) == {
        "moon": {"měsí": 1.8}
    }


def test_a_word_with_partners_all_over_the_song_tells_less():
    once, often = (
        glossary.telling_links(("moon",), ("měsí",) * copies + ("xxxx",) * (20 - copies))[0, 0]
        for copies in (1, 20)
    )
    assert once > 2 * often > 0


def settled(*sure):
    """Each pair's lines and mark, where the break after each four-syllable line is so sure."""
    side = line_words("la la la la", "cs") * len(sure)
    steps = [
        lattice.Step((4 * k, 4 * k), (4 * k + 4, 4 * k + 4), opens, closes)
        for k, (opens, closes) in enumerate(zip((1, *sure), sure, strict=False))
    ]
    steps = doubt.merge_unlikely(steps, Pair(side, side))
    found = zip(steps, doubt.mark(steps), strict=True)
    return [((step.end[0] - step.start[0]) // 4, stuck) for step, stuck in found]


def test_one_mark_covers_two_doubtful_breaks():
    pairs = settled(*[1] * 8, 0.8, 0.8, *[1] * 8)
    assert pairs == [(1, k == 9) for k in range(18)]


def test_slight_doubts_are_marked_only_up_to_a_share_of_the_pairs():
    assert sum(stuck for _, stuck in settled(*[0.9] * 50)) == 7
    assert not any(stuck for _, stuck in settled(*[0.99] * 50))


def test_an_unlikely_break_is_left_out():
    assert settled(*[1] * 8, 0.1, *[1] * 8) == [(1 + (k == 8), False) for k in range(16)]


def test_a_lost_passage_is_stuck_and_not_one_endless_pair():
    pairs = settled(*[0.3] * 30)
    assert all(4 * lines <= clues.LONGEST for lines, _ in pairs)
    assert all(a or b for (_, a), (_, b) in pairwise(pairs))


WORDS = st.lists(
    st.builds(
        Word, st.sampled_from(["la", "noc?", "(oh)"]), st.integers(0, 40), st.sampled_from(Gap)
    ),
    max_size=30,
).map(lambda words: ended(tuple(words), Gap.STANZA))


@given(WORDS, WORDS, st.sampled_from([align_words, align_greedily]))
def test_every_word_comes_out_once_and_in_order(english, czech, method):
    pairs = method(english, czech)
    assert join(pairs).sides == (english, czech)
    assert all(any(pair.sides) for pair in pairs)


def test_probabilities_agree_with_listing_every_alignment():
    words = line_words("Go on, my little love", "en"), line_words("Jdi dál, má, lásko", "cs")
    sides = [clues.Text.read(side, k) for k, side in enumerate(words)]
    places = [slice(0, len(side) + 1) for side in words]
    left, right = (text.side(at, WEIGHTS) for text, at in zip(sides, places, strict=True))
    match, breaks = clues.match(WEIGHTS), clues.breaks(*sides, *places, WEIGHTS)
    n, m = map(len, words)

    def aside(side, start, end):
        pauses = list(side.pauses)
        if start in pauses and end in pauses:
            return side.asides[pauses.index(start), pauses.index(end)]
        return start == end

    def paths(i, j):
        yield aside(left, i, n) * aside(right, j, m), []
        for a, b, c, d in product(range(i, n), range(j, m), range(n + 1), range(m + 1)):
            if c > a and d > b and (skip := aside(left, i, a) * aside(right, j, b)):
                e, z = (c, a - c), (d, b - d)
                weight = skip * left.spans[e] * right.spans[z] * breaks[c, d]
                weight *= match[left.syllables[e], right.syllables[z]]
                yield from ((weight * rest, [(c, d), *ends]) for rest, ends in paths(c, d))

    every = list(paths(0, 0))
    steps = lattice.search(left, right, match, breaks)
    expected = [sum(w for w, ends in every if step.end in ends) for step in steps]
    assert steps
    assert np.allclose(
        [step.closes for step in steps], np.divide(expected, sum(w for w, _ in every))
    )


@pytest.fixture(scope="module")
def medley(bilingual):
    """The samples three times over, which is longer than any window."""
    songs = [map(read_song, sample(bilingual, name)) for name in ("ferry", "snow", "train") * 3]
    return [Song(sum((s.sections for s in side), ())) for side in zip(*songs, strict=True)]


def test_a_decision_is_felt_beyond_the_first_window(medley):
    right = align(*medley)
    size = 4 * WINDOW
    shifted = [replace(a, czech=b.czech) for a, b in zip(right, right[1:size], strict=False)]
    shifted[0] = replace(shifted[0], czech=right[0].czech + right[1].czech)
    rows = [*(pair for pair in shifted if any(pair.sides)), replace(right[size - 1], czech=())]
    assert texts(realign([*rows, *right[size:]], 0, 1)) == texts(right)


def test_a_verse_that_one_side_writes_out_three_times_is_still_paired_line_by_line(medley):
    english, czech = (song.sections[4] for song in medley)
    pairs = align(Song((english,) * 3), Song((czech,)))
    assert [pair.texts[0] for pair in pairs if not pair.aside] == english.texts


@pytest.mark.parametrize(
    ("english", "czech", "cause"),
    [
        ("ferry.cs.txt", "ferry.en.txt", "swapped: .*ferry.cs.txt is Czech"),
        ("ferry.en.txt", "train.en.txt", "train.en.txt should be Czech"),
        ("train.cs.txt", "ferry.cs.txt", "train.cs.txt should be English"),
        ("train.en.txt", "bakery.cs.txt", "train.en.txt and .*bakery.cs.txt seem to be unrelated"),
        ("ferry.en.txt", "snow.cs.txt", "unrelated"),
    ],
)
def test_songs_that_do_not_belong_together_are_refused(bilingual, english, czech, cause):
    with pytest.raises(InputError, match=cause):
        align_files(bilingual / english, bilingual / czech)
    assert align_files(bilingual / english, bilingual / czech, force=True)


@pytest.mark.parametrize(
    ("english", "cause"),
    [(Song(()), "no lyrics in the English song"), (parse_song("go on\n" * 1001), "limit is 2000")],
)
def test_too_little_and_too_much_are_refused(english, cause):
    with pytest.raises(InputError, match=cause):
        align(english, parse_song("Jdi dál"))


def test_the_fit_adds_up_the_same_clues_as_the_aligner():
    fit = runpy.run_path(BENCHMARKS / "align_fit.py")
    rows = (BENCHMARKS.parent / "data" / "lyric_lines.tsv").read_text("utf-8").splitlines()[1:400]
    song, path = fit["simulate"](fit["Writer"]([row.split("\t")[1:] for row in rows]))
    example = fit["Example"](song, path)
    left, right = example.sides(WEIGHTS)
    breaks = clues.breaks(*example.texts, *example.places, WEIGHTS)
    score = 0
    for (a, b), (i, j) in path:
        fits = clues.match(WEIGHTS)[left.syllables[i, a - i], right.syllables[j, b - j]]
        score += np.log(left.spans[i, a - i] * right.spans[j, b - j] * fits * breaks[i, j])
    edges = np.reshape([(0, 0), *sum(path, ()), tuple(map(len, song.sides))], (-1, 2, 2))
    for side, skips in zip((left, right), edges.T, strict=True):
        score += np.log(side.asides[*np.searchsorted(side.pauses, skips)]).sum()
    assert example.right @ WEIGHTS == pytest.approx(score, abs=0.1)


def missed(reason):
    return pytest.mark.xfail(strict=True, raises=AssertionError, reason=f"Target missed: {reason}")


@pytest.fixture(scope="module")
def thesis_marks():
    return defaultdict(list)


@pytest.mark.parametrize(
    ("figure", "low", "high"),
    [
        ("precision", 0.93, 1),
        pytest.param("recall", 0.90, 1, marks=missed("weights from simulated songs reach .890")),
        ("stuck", 0, 0.15),
        pytest.param("caught", 0.70, 1, marks=missed("doubt from posteriors alone catches .439")),
    ],
)
def test_accuracy_on_the_thesis_songs(shared, thesis_marks, figure, low, high):
    if not thesis_marks:
        judge = runpy.run_path(BENCHMARKS / "align.py")["judge"]
        rows = (shared / "benchmark" / "alignment.jsonl").read_text("utf-8").splitlines()
        for song in map(json.loads, rows):
            pairs = align(parse_song(song["english"]), parse_song(song["czech"]))
            judge(song, pairs, thesis_marks)
    assert low <= mean(thesis_marks[figure]) <= high
