import os
import signal

import dask_cluster
import pytest
from dask.distributed import Client, Event, wait

import amphibox


@pytest.fixture(scope="module")
def client():
    with dask_cluster.local_cluster() as cluster, Client(cluster) as client:
        yield client


class Gated(amphibox.Series):
    """Its second half cannot be made until a gate opens, so a batch is sure to stop halfway."""

    def __getitem__(self, index):
        some = super().__getitem__(index)
        return Held(some) if index.start >= len(self) // 2 else some


class Held:
    def __init__(self, texts):
        self.texts = texts

    def __iter__(self):
        Event("held").set()
        Event("gate").wait()
        return iter(self.texts)


def test_a_cluster_gives_what_one_process_does(client, capsys):
    dask_cluster.report(client, count=1000, depth=2)
    total = sum(row.part2 for row in amphibox.solve_batch(amphibox.warehouses(1000, seed=7)))
    assert capsys.readouterr().out.splitlines() == [
        f"1,000 warehouses, whose part 2 adds up to {total:,}",
        "2,520 burrows of depth 2, whose energies add up to 31,429,456",
    ]


def test_a_refusal_comes_back_whole(client):
    with pytest.raises(amphibox.Refused) as caught:
        client.submit(amphibox.solve, "#@X#\n\n>\n").result()
    assert (caught.value.kind, caught.value.column) == ("unknown-character", 3)


def test_a_worker_killed_halfway_changes_nothing(client):
    series = amphibox.warehouses(2000, size=20, moves=500)
    shards = dask_cluster.start_census(client, depth=2)
    wait(shards)
    batch = dask_cluster.start_batch(client, Gated(series.__getitem__, range(2000)), size=100)
    Event("held").wait()

    # The victim holds finished results, which die with it.
    holders = client.who_has(shards)
    victim = next(iter(holders.values()))[0]
    process = client.run(os.getpid, workers=[victim])[victim]
    os.kill(process, signal.SIGKILL)
    assert not all(task.done() for task in batch)
    Event("gate").set()

    assert dask_cluster.finish_batch(client, batch) == amphibox.solve_batch(series)
    assert dask_cluster.finish_census(client, shards) == amphibox.census(2)
    assert victim not in client.nthreads()
