import zipfile

import pytest

from polykit.classroom.grading import submissions


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def found(tmp_path, *names):
    archive = zipped(tmp_path / "class.zip", {name: name for name in names})
    students, passed_over = submissions.find_submissions(
        archive, tmp_path / "scratch", tmp_path / "out"
    )
    return {s.student: s for s in students}, passed_over


def test_canvas(tmp_path):
    students, _ = found(
        tmp_path,
        "aa_1_10_lesson.ipynb",
        "aa_1_12_lesson-1.ipynb",
        "aa_1_11_a3_solver-2.py",
        "bb_LATE_2_20_lesson.ipynb",
        "cc_3_30_x.py",
        "cc_4_40_x.py",
        "__MACOSX/._aa_1_10_lesson.ipynb",
        ".DS_Store",
    )
    assert list(students) == ["aa", "bb", "cc (3)", "cc (4)"]
    assert {name: path.name for name, path in students["aa"].files.items()} == {
        "lesson.ipynb": "aa_1_12_lesson-1.ipynb",
        "a3_solver.py": "aa_1_11_a3_solver-2.py",
    }
    assert students["bb"].notes == ["late"]


def test_moodle_inside_a_wrapper(tmp_path):
    students, passed_over = found(
        tmp_path,
        "week 3/E\u0301le\u0300ve Un_7_assignsubmission_file/x.ipynb",
        "week 3/E\u0301le\u0300ve Un_7_assignsubmission_file/.ipynb_checkpoints/x-checkpoint.ipynb",
        "week 3/Student Two_8_assignsubmission_file_/deep/x.py",
        "week 3/index.html",
    )
    assert {name: list(s.files) for name, s in students.items()} == {
        "Student Two": ["deep/x.py"],
        "Élève Un": ["x.ipynb"],
    }
    assert passed_over == ["index.html is not a submission"]


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["s1/01-find-the-word.ipynb", "s1/02-valid-polygons.ipynb"], ["s1"]),
        (["s1/solver.py", "s1/word_ladder_puzzle.py"], ["s1"]),
        (["week/s1.ipynb", "week/s2.py"], ["s1", "s2"]),
        (["9B/s1_lesson3.ipynb", "9B/s2_lesson3.ipynb"], ["s1_lesson3", "s2_lesson3"]),
        (["week/s1/a.py", "week/s2/a.py"], ["s1", "s2"]),
    ],
)
def test_a_lone_folder_is_a_student_or_a_wrapper(tmp_path, names, students):
    assert list(found(tmp_path, *names)[0]) == students


def test_a_zip_stays_in_its_folder(tmp_path):
    outside = str(tmp_path / "absolute.py")
    students, passed_over = found(tmp_path, "../up.py", "..\\up.py", outside, "C:/x.py", "s1.py")
    assert list(students) == ["s1"] and len(passed_over) == 4
    assert [path.name for path in tmp_path.rglob("*.py")] == ["s1.py"]


def test_a_zip_is_bounded(tmp_path):
    archive = zipped(tmp_path / "big.zip", {"a.py": " " * (3 << 20)})
    with pytest.raises(ValueError, match="more than .* 2 MB"):
        submissions.unpack(archive, tmp_path / "scratch", 2 << 20)
    assert not (tmp_path / "scratch").exists()
