import numpy as np

from lyrics_lab.models.interface import Brief, Draft
from lyrics_lab.models.loading import load_model
from lyrics_lab.training.ranking import fit_weights


def test_weights_follow_the_feature_that_explains_the_ratings():
    rng = np.random.default_rng(0)
    groups = [rng.normal(size=(6, 4)) for _ in range(100)]
    weights = fit_weights([(rows, np.digitize(-rows[:, 2], [-1, 0, 1])) for rows in groups])
    assert weights[2] < -5 * np.abs(weights[[0, 1, 3]]).max()


def test_the_bundled_reranker_prefers_agreement_and_meaning():
    lines = ["ta dlouhá noc", "ten dlouhá noc", "ten malý pes"]
    drafts = [Draft(tuple(line.split()), 4, 0) for line in lines]
    [[right, disagreeing, unrelated]] = load_model().rescore([Brief("The long night", 4)], [drafts])
    assert right > max(disagreeing, unrelated)
