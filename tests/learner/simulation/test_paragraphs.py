import random

import numpy as np

from greyling.learner.ranking.meaning import unit
from greyling.learner.simulation.paragraphs import paragraph_vectors


def test_texts_on_one_subject_lie_together_and_a_seed_repeats_them():
    pick = random.Random(0)
    subjects = [["".join(pick.choices("abcdefgh", k=6)) for _ in range(150)] for _ in range(3)]
    texts = [" ".join(pick.choices(subjects[row % 3], k=200)) for row in range(60)]

    vectors = paragraph_vectors([*texts, ""], dimensions=50, window=2, seed=1)

    points = unit(vectors[:60] - vectors[:60].mean(axis=0))
    nearest = (points @ points.T - 2 * np.eye(60)).argmax(axis=1)
    assert (nearest % 3 == np.arange(60) % 3).all()
    assert (vectors == paragraph_vectors([*texts, ""], dimensions=50, window=2, seed=1)).all()


def test_texts_without_a_word_still_get_a_row_each():
    assert paragraph_vectors(["1", ""], dimensions=4, window=2, seed=0).shape == (2, 4)
