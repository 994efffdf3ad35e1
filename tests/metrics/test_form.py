"""Every expected number is worked out on paper from the metric's definition."""

from math import exp, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lyrics_lab.metrics import evaluate
from lyrics_lab.metrics.form import articulation

ENDS = ["night", "light", "bright", "sight"]


def score(metrics, english, czech, detector="same-word", **fields):
    row = {"id": 1, "english": english, "czech": czech, **fields}
    return list(evaluate({"a": [row]}, metrics, detector=detector)["value"])


def near(*values):
    return pytest.approx(list(values), nan_ok=True)


@pytest.mark.parametrize(
    ("czech", "fields", "distance", "accuracy"),
    [
        (["Spi dál", "Jdu sám, jen sám"], {}, 0, 1),
        (["Dobrou noc", "Jdu sám"], {}, (1 / 2 + 1 / 3 + 2 / 4 + 2 / 2) / 4, 0),
        (["Dobrou noc", "Jdu sám"], {"syllables": [3, None]}, (2 / 4 + 2 / 2) / 4, 1 / 2),
        (["Spi dál", ""], {}, (4 / 4 + 4 / 1) / 4, 1 / 2),
    ],
)
def test_syllables(czech, fields, distance, accuracy):
    found = score("syll_dist,syll_acc", ["Good night", "I walk alone"], czech, **fields)
    assert found == near(distance, accuracy)


@pytest.mark.parametrize(
    ("scheme", "czech", "agreement", "accuracy", "kept"),
    [
        ("AABB", "den sen noc moc", 1, 1, 1),
        ("AABB", "den noc sen moc", 1 / 2, 0, 0),
        ("AABB", "den sen noc dům", 1 / 2, 1 / 2, 1 / 2),
        ("AABB", "den den noc noc", 1, 1, 0),
        ("AABB", "den sen len ven", 1, 2 / 6, 1 / 2),
        ("ABCB", "den noc sen moc", 1, 1 / 2, 1),
        ("AAAB", "den sen noc moc", (1 / 3 + 2 / 3) / 2, 1 / 4, 1 / 3),
        ("ABCD", "den sen noc dům", 1, 0, nan),
        ([None] * 4, "den vlak noc dům", 1, 1, nan),
    ],
)
def test_rhymes(scheme, czech, agreement, accuracy, kept):
    metrics = "rhyme_scheme_agree,rhyme_accuracy,true_rhymes_kept"
    found = score(metrics, ENDS, czech.split(), "keys", rhyme_scheme=scheme)
    assert found == near(agreement, accuracy, kept)


def test_a_repeated_english_word_is_no_rhyme_to_keep():
    assert score("true_rhymes_kept", ["The night", "Good night!"], ["den", "sen"]) == near(nan)
    assert score("true_rhymes_kept", ["The night", "A light"], ["noc", "moc"]) == [1]


def test_repetition():
    # n-o-n-o-n-o has two distinct pairs of five, and v-l-a-k three of three.
    assert score("phon_rep_dif", ["No no no"], ["Vlak"]) == near(1 - 2 / 5)


def test_stress_is_compared_where_the_syllables_meet():
    # 010010 against 100100 agree in the third and the sixth.
    english = ["Return to the river", "Go"]
    assert score("stress_match", english, ["Vrátím se do lesa", "Odejdi"]) == near(2 / 6)
    assert score("stress_match", english, ["Jdu", "Odejdi"]) == near(nan)


@pytest.mark.parametrize(
    ("line", "language", "marks"),
    [
        ("vlk", "cs", "NVON"),
        ("strach", "cs", "NOON"),
        ("pstruh", "cs", "CVVN"),
        ("lásko zábst", "cs", "NOONVONOOC"),
        ("last sky", "en", "NOOCOON"),
    ],
)
def test_articulation(line, language, marks):
    assert articulation(line, language) == marks


def test_singability():
    # NOON to NOON is 0 edits, NVVN to NOON 2 in 4, and NVON to NVONVON 3 in 4.
    found = score("singability_dist", ["Sky", "Sea", "Go"], ["Dál", "Dál", "Moře"])
    assert found == near((0 + 2 / 4 + 3 / 4) / 3)


def test_unknown_words():
    assert score("unknown_words", ["Go"], ["Mám 2 ťápkořeky, lásko!"]) == [1 / 4]


def test_overlap_with_a_reference():
    # Both words and the one pair are right; the brevity penalty is e^(1 - 3/2).
    assert score("bleu2gram", ["Go"], ["jdu sám"], reference=["jdu sám", "dál"]) == near(
        exp(-1 / 2)
    )
    # Of eight orders, only single letters match (1 in 2), and the rest score nothing.
    assert score("chrf", ["Go"], ["ty"], reference=["to"]) == near(1 / 2 / 8)
    assert score("bleu2gram,chrf", ["Go"], ["jdu sám"]) == near(nan, nan)


@given(st.lists(st.tuples(st.text(max_size=20), st.text(max_size=20)), max_size=4))
def test_any_text_scores_within_range(lines):
    english, czech = map(list, zip(("Go", "Jdi"), *lines, strict=True))
    shares = "syll_acc,rhyme_scheme_agree,rhyme_accuracy,phon_rep_dif,unknown_words,chrf"
    assert all(0 <= x <= 1 for x in score(shares, english, czech, reference=english))
    assert all(0 <= x < 1e3 for x in score("syll_dist,singability_dist", english, czech))
