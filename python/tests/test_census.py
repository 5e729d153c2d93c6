import json
import pickle

import pytest

import amphibox
from amphibox import Census


def test_depth_two():
    census = amphibox.census(2)
    assert (census.count, census.unsolvable, census.sum) == (2520, 0, 31_429_456)
    assert sum(census.histogram.values()) == 2520
    assert amphibox.solve(census.dearest.board.text).part1 == census.dearest.energy
    assert pickle.loads(pickle.dumps(census)) == census == Census.from_json(census.to_json())


def test_shards_merge_to_the_whole_and_a_missing_one_is_named():
    shards = [amphibox.census(2, shard=(index, 3), threads=1) for index in (3, 1, 2)]
    assert shards[0].shard == (3, 3)
    assert Census.merge(shards) == amphibox.census(2)
    with pytest.raises(ValueError, match="2/3"):
        Census.merge(shards[:2])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_shards_of_a_release_are_read(project, encoding):
    paths = (project / "tests/released/2900cfa").glob("census-depth3-shard-*.json")
    shards = (Census.from_json(path.read_text().encode(encoding)) for path in paths)
    assert Census.merge(shards).sum == 8_285_367_364


def test_a_sample_is_the_one_that_the_program_takes(project):
    stored = (project / "tests/released/2900cfa/census-depth5-sample.json").read_text()
    census = amphibox.census(5, sample=300, seed=3, shard=(2, 3))
    assert json.loads(census.to_json()) == json.loads(stored)
    assert (census.sample, census.seed) == (300, 3)


@pytest.mark.parametrize(
    "settings", [{"depth": 2}, {"depth": 3, "shard": (1, 9)}, {"depth": 5, "sample": 60}]
)
def test_the_positions_add_up_to_the_census(settings):
    census, positions = amphibox.census(**settings), list(amphibox.census_positions(**settings))
    assert len({position.rows for position in positions}) == census.count
    assert sum(position.energy or 0 for position in positions) == census.sum
    for position in positions[:60]:
        assert amphibox.solve(position.board.text, part=1).part1 == position.energy


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"depth": 7}, "take a sample"),
        ({"depth": 1, "sample": 25}, "only 24"),
        ({"depth": 2, "shard": (0, 2)}, "shard is 0"),
        ({"depth": 2, "shard": "12"}, r"\(K, N\)"),
        ({"depth": 2, "seed": 1}, "sample"),
    ],
)
def test_wrong_settings_are_named(settings, words):
    with pytest.raises(ValueError, match=words):
        amphibox.census(**settings)


def test_other_json_is_not_a_census():
    with pytest.raises(ValueError, match="not a census"):
        Census.from_json('{"format": 2}')
