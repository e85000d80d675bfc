"""A user's own faces in the lessons, and the optional file that describes them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from own_faces import folder_of
from PIL import Image

from course_lib import FaceSet, load_faces
from course_lib.teaching import lesson_faces, lesson_study, or_studio, quick_part

CLEAN = (Path(__file__).parents[1] / "samples/version-1-info.csv").read_text("utf-8")
HEADER, *ROWS = CLEAN.splitlines()


@pytest.fixture
def load(tmp_path, rng):
    for file in ("Ann/1.png", "Ann/2.png", "Søren/1.png", "Søren/2.png"):
        (tmp_path / "faces" / file).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(rng.integers(0, 255, (12, 10), np.uint8)).save(tmp_path / "faces" / file)

    def load(text, encoding="utf-8", **options):
        (tmp_path / "faces-info.csv").write_bytes(text.encode(encoding))
        return load_faces(tmp_path / "faces", **options)

    return load


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace(",", "\t").replace("60", "6E+01"), "utf-16"),
        (CLEAN.replace(",", ";").replace("12.5", "12,5"), "cp1252"),
        (CLEAN.upper().replace("YES", "TRUE").replace(",NO,", ",FALSE,"), "utf-8"),
        (f"My faces,,,,\n\n{CLEAN},,,,\nTaken in May\n", "utf-8"),
        ("\n".join([*ROWS[:1:-1], HEADER, *ROWS]), "utf-8"),
        (CLEAN.replace("Ann/", "C:\\Users\\me\\faces\\Ann\\").replace("-35", "−35°"), "utf-8"),
    ],
)
def test_the_info_file_survives_a_spreadsheet(load, text, encoding):
    info = load(text, encoding).info
    assert info.condition.tolist() == ["controlled", "outdoor", "indoor", "controlled"]
    assert info.reference.tolist() == [True, False, False, True]
    assert info[["azimuth", "elevation"]].to_numpy().tolist() == [[0, 0], [-35, 12.5], [60, 20], [0, 0]]
    assert info.subset.tolist() == [1, 3, 4, 1]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("outdoor", "garden", "row 3: condition is 'garden'"),
        ("outdoor,no", "outdoor,maybe", "row 3: reference is 'maybe'"),
        ("outdoor,no", "outdoor,yes", "Ann has 2"),
        ("12.5", "12,5", "row 3: it has one number too many"),
        ("60,20", "60,200", "row 4: elevation is '200'"),
        ("60,20", ",", "Søren/1.png has none"),
        ("Ann/2.png", "2.png", "Give its folder too"),
        ("Ann/2.png", "Ann/1.png", "an earlier row"),
        (".png", ".jpg", "names none of the pictures"),
        (",elevation", ",height", "both azimuth and elevation"),
        ("file,", "picture,", "header row that names file"),
    ],
)
def test_a_mistake_in_the_info_file_is_named(load, old, new, said):
    with pytest.raises(ValueError, match=f"faces-info.csv.*{said}"):
        load(CLEAN.replace(old, new))


def test_rows_and_pictures_that_do_not_meet_are_named(load, recwarn):
    assert load(CLEAN, people=1).info.condition.tolist() == ["controlled", "outdoor"]
    assert not recwarn
    faces = load("file,condition\nAnn/1.png,indoor\nAnn/9.png,indoor\n")
    assert faces.info.condition.tolist() == ["indoor"] + ["uncontrolled"] * 3
    assert ["Ann/9.png" in str(each.message) for each in recwarn] == [True, False]
    assert "Ann/2.png" in str(recwarn[1].message)


def test_a_lesson_takes_a_bare_folder_and_says_whom_it_leaves_out(capsys):
    faces = lesson_faces("lighting", str(folder_of("uneven")))
    assert (len(faces), len(faces.people), faces.private) == (21, 5, True)
    assert "leave out Ed." in capsys.readouterr().out
    study = lesson_study(folder_of("uneven"))
    assert (study.faces.people, len(study.others.people), len(study.probes)) == (["Ann Lee", "Bo"], 3, 8)
    assert study.right("pixels", training=None).mean() > 0.5


def test_large_pictures_are_reduced_without_stretching(studio, capsys):
    few = studio[[0, 1, 64, 65]]
    large = FaceSet(np.kron(few.images, np.ones((1, 4, 4), np.uint8)), few.labels, few.info, "large")
    height, width = lesson_faces("pose", large).images.shape[1:]
    assert 39_000 < height * width <= 40_000
    assert height / width == pytest.approx(large.images.shape[1] / large.images.shape[2], rel=0.01)
    assert "fitted" in capsys.readouterr().out


@pytest.mark.parametrize("need", [{"lights": True}, {"poses": True}, {"people": 6}, {"images": 3}])
def test_a_cell_that_needs_more_says_so_and_gets_the_studio(need, capsys):
    faces = lesson_faces("pose", folder_of("uneven"))
    assert or_studio(faces, people=5, images=2) is faces
    capsys.readouterr()
    studio = or_studio(faces, **need)
    assert "which my-faces does not have" in capsys.readouterr().out
    assert or_studio(studio, **need) is studio
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("data", ["studoi", "", None, 3])
def test_a_wrong_data_line_lists_the_choices(data):
    with pytest.raises((ValueError, FileNotFoundError), match='DATA must be "auto"'):
        lesson_faces("pose", data)


def test_a_quick_part_keeps_whole_people_and_says_what_it_took(capsys):
    counts = [100, 3, *[60] * 12]
    labels = np.repeat([f"p{i}" for i in range(len(counts))], counts)
    faces = FaceSet(
        np.zeros((len(labels), 4, 4), np.uint8), labels, pd.DataFrame({"file": range(823)}), "many"
    )
    few = quick_part(faces)
    assert [len(few.of(person)) for person in few.people] == [64, 3, *[60] * 9]
    assert "607 of the 823 images, which show the first 11 of the 14 people" in capsys.readouterr().out
    assert quick_part(few) is few
    assert capsys.readouterr().out == ""
