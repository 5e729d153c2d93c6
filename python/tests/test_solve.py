import doctest
import io
import json
import pickle
from pathlib import Path

import pytest

import amphibox

SMALL = "#@O.#\n\n>\n"


def test_the_examples_in_the_docstrings():
    failed, attempted = doctest.testmod(amphibox)
    assert failed == 0
    assert attempted >= 7


def test_the_recorded_answers_alone_and_in_a_batch(cases):
    records = [json.loads(line) for line in (cases / "answers.jsonl").read_text().splitlines()]
    texts = [(cases / record["input"]).read_bytes() for record in records]
    assert len(records) >= 42
    for record, text, row in zip(records, texts, amphibox.solve_batch(texts), strict=True):
        if "refused" in record:
            with pytest.raises(amphibox.Refused) as caught:
                amphibox.solve(text)
            refusal = caught.value
            assert row[5:] == (refusal.kind, refusal.message, refusal.line, refusal.column)
        else:
            solution = amphibox.solve(text)
            assert solution[:3] == (record["puzzle"], record["part1"], record["part2"])
            assert row == amphibox.Row(*solution)


def test_a_part_with_no_number_has_a_reason(cases):
    stuck = amphibox.solve((cases / "burrow/hallway-deadlock.txt").read_text())
    assert stuck == ("burrow", None, None, "unsolvable", "not-applicable")
    assert amphibox.solve(SMALL, part=2) == ("warehouse", None, 4, None, None)


def test_every_engine_agrees():
    assert {"auto", "naive", "portable"} <= set(amphibox.engines())
    assert {amphibox.solve(SMALL, engine=engine).part2 for engine in amphibox.engines()} == {4}


@pytest.mark.parametrize("form", [bytes, bytearray, memoryview])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_bytes_in_any_form(form, encoding):
    assert amphibox.solve(form(SMALL.encode(encoding))) == amphibox.solve(SMALL)


@pytest.mark.parametrize("character", ["X", "é", "\udcff"])
def test_a_refusal_has_its_kind_and_place_and_pickles(character):
    with pytest.raises(amphibox.Refused, match=r"^line 2, column 3: ") as caught:
        amphibox.solve(f"#####\n#@{character}.#\n#####\n\n>>\n")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.kind, copy.line, copy.column) == ("unknown-character", 2, 3)
    assert str(copy) == str(caught.value)


@pytest.mark.parametrize(
    ("text", "words"), [(Path("a.txt"), "read_bytes"), (io.StringIO(), "read"), (None, "NoneType")]
)
def test_what_is_not_text_is_named(text, words):
    with pytest.raises(TypeError, match=words):
        amphibox.solve(text)


def test_wrong_settings_are_named():
    with pytest.raises(ValueError, match="expected 1 or 2"):
        amphibox.solve(SMALL, part=3)
    with pytest.raises(ValueError, match="naive"):
        amphibox.solve(SMALL, engine="quick")
    with pytest.raises(ValueError, match="threads is 0"):
        amphibox.solve_batch([SMALL], threads=0)
