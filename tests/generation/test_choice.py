from lyrics_lab.generation.choice import choose, promising_endings
from lyrics_lab.generation.phrases import phrases
from lyrics_lab.models.interface import Draft

DAY, WAY, STAY = (phrases(word, 1)[0] for word in ("day", "way", "stay"))


def chosen(options, worth):
    drafts = {p: [Draft((w,), 1, s) for w, s in own.items()] for p, own in options.items()}
    return [draft.words[0] for draft in choose(drafts, [list(options)], worth).values()]


def test_two_lines_move_together_for_a_rhyme_that_is_worth_it():
    options = {DAY: {"čas": 0, "den": -2}, WAY: {"směr": 0, "ven": -3}}
    assert chosen(options, worth=6) == ["den", "ven"]
    assert chosen(options, worth=4) == ["čas", "směr"]


def test_a_word_does_not_rhyme_with_itself():
    assert chosen({DAY: {"den": 0}, WAY: {"den": 0, "ven": -4}}, worth=6) == ["den", "ven"]


def test_a_third_line_joins_the_rhyme():
    options = {DAY: {"den": 0}, WAY: {"ven": 0}, STAY: {"stůj": 0, "jen": -2}}
    assert chosen(options, worth=6) == ["den", "ven", "jen"]


def test_only_the_keys_of_a_settled_partner_are_tried():
    endings = {DAY: {"den": 0.0}, WAY: {"směr": 0.0}}
    assert promising_endings(endings, [DAY, WAY], [WAY], 5) == [(WAY, "en", {"den"})]
