import numpy as np
import pytest
from conftest import photographs
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import cdist

from course_lib import Study, UnifiedSubspace, interval, load_faces, paired_test
from course_lib.data.lights import YALE_LIGHTS
from course_lib.data.scenes import mix
from course_lib.experiments.tables import conclusions
from course_lib.methods.normalise import inside_mask

COUNTS = {"controlled": 69, "indoor": 135, "outdoor": 174}


@pytest.fixture(scope="module")
def small():
    faces = load_faces("studio-outdoor")
    return Study(faces.of(*faces.people[:5]), faces.of(*faces.people[5:10]), (12, 10, 3))


def test_studio_counts():
    assert load_faces("studio-outdoor").info.condition.value_counts().to_dict() == COUNTS


def test_yale_relit_counts():
    photographs("yale-b")
    faces = load_faces("yale-relit")
    assert faces.info.condition.value_counts().to_dict() == COUNTS
    assert faces.images.shape == (378, 121, 81)


def test_no_reference_shares_a_source_with_a_probe(rng):
    singles = np.eye(64).reshape(64, 8, 8)  # each lamp lights a pixel of its own
    for place in range(23):
        reference, *probes = mix(singles, YALE_LIGHTS, place, rng)
        assert np.count_nonzero(reference) == 7
        assert not np.any(reference * np.sum(probes, axis=0))


def test_caltech():
    faces = photographs("caltech", 2)
    assert faces.images.shape == (41, 121, 81)
    assert faces.info.file[faces.info.reference].tolist() == ["image_0001.jpg", "image_0022.jpg"]
    # Aligned eyes are darker than the bridge of the nose between them.
    eyes, bridge = faces.images[:, 34:39, [15, 16, 17, 63, 64, 65]], faces.images[:, 34:39, 38:43]
    assert np.mean(eyes.mean(axis=(1, 2)) < 0.8 * bridge.mean(axis=(1, 2))) > 0.9


@pytest.mark.parametrize("centres", ["training", "gallery"])
@pytest.mark.parametrize("protocol", ["paper", "disjoint"])
def test_protocols_match_a_literal_loop_on_pixels(small, protocol, centres):
    gallery, expected = small.faces[small.faces.info.reference], []
    for person in small.faces.people:
        training = small.others if protocol == "disjoint" else small.faces[small.faces.labels != person]
        training = training[training.info.condition == "outdoor"]
        G = inside_mask(gallery.images)
        model = UnifiedSubspace(12, 10, 3).fit(
            inside_mask(training.images), training.labels, G if centres == "gallery" else None
        )
        D = cdist(model.transform(inside_mask(small.probes.of(person).images)), model.transform(G))
        expected += list(gallery.labels[D.argmin(axis=1)] == person)
    assert 0 < np.mean(expected) < 1
    assert small.under(protocol, centres).right("pixels", "outdoor").tolist() == expected


def test_the_default_protocol_is_disjoint_and_overlap_is_refused(small):
    assert small.protocol == "disjoint"
    with pytest.raises(ValueError, match="nobody who is in"):
        Study(small.faces, small.faces)


def test_the_papers_conclusions_hold_on_its_own_tables():
    assert conclusions({})["the paper"].str.startswith("yes").all()


def test_intervals_cover_the_truth_when_people_differ(rng):
    labels, covered = np.repeat(range(20), 30), []
    for _ in range(400):
        low, high = interval(rng.random(600) < rng.beta(4, 1, 20)[labels], labels)
        covered.append(low <= 0.8 <= high)
    assert 0.92 <= np.mean(covered) <= 0.99


def test_with_one_probe_a_person_the_interval_is_wilsons():
    expected = stats.binomtest(1500, 2000).proportion_ci(method="wilson")
    np.testing.assert_allclose(interval(np.arange(2000) < 1500, np.arange(2000)), expected, atol=1e-4)


@given(st.integers(0, 2**31))
def test_paired_test_matches_scipy(seed):
    first, second = np.random.default_rng(seed).random((2, 7, 9)) < [[[0.8]], [[0.6]]]
    expected = stats.permutation_test(
        (first.sum(axis=1) - second.sum(axis=1) * 1.0,), np.sum, permutation_type="samples"
    )
    assert paired_test(first.ravel(), second.ravel(), np.repeat(range(7), 9)) == pytest.approx(
        expected.pvalue
    )
