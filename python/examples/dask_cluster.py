"""Solves a batch and takes a census on a Dask cluster.

    pip install ./python 'dask[distributed]'
    python python/examples/dask_cluster.py                    # two workers on this machine
    python python/examples/dask_cluster.py --scheduler tcp://HOST:8786

Every task depends on its arguments alone, so when a worker dies, Dask runs its tasks again on
another and the results are the same.
"""

import argparse
from collections.abc import Sequence
from itertools import chain
from typing import Any

from dask.distributed import Client, LocalCluster

import amphibox


def start_batch(client: Any, texts: Sequence[str], size: int = 960) -> list[Any]:
    """A task for each slice. A slice of a generated series is made on the worker that solves it."""
    slices = [texts[start : start + size] for start in range(0, len(texts), size)]
    # Dask runs a task on each of its threads, so a task needs only one.
    return [client.submit(amphibox.solve_batch, some, threads=1, pure=False) for some in slices]


def finish_batch(client: Any, tasks: list[Any]) -> amphibox.Results:
    return amphibox.Results(chain.from_iterable(client.gather(tasks)))


def start_census(client: Any, depth: int, shards: int = 16) -> list[Any]:
    """A task for each shard."""
    return [
        client.submit(amphibox.census, depth, shard=(index, shards), threads=1)
        for index in range(1, shards + 1)
    ]


def finish_census(client: Any, tasks: list[Any]) -> amphibox.Census:
    return amphibox.Census.merge(client.gather(tasks))


def local_cluster() -> Any:
    """Two worker processes that only this machine can reach."""
    return LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )


def report(client: Any, count: int, depth: int) -> None:
    batch = start_batch(client, amphibox.warehouses(count, seed=7))
    shards = start_census(client, depth)
    results, census = finish_batch(client, batch), finish_census(client, shards)
    total = sum(row.part2 or 0 for row in results)
    print(f"{len(results):,} warehouses, whose part 2 adds up to {total:,}")
    print(f"{census.count:,} burrows of depth {depth}, whose energies add up to {census.sum:,}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Solve a batch and take a census on Dask.")
    parser.add_argument("--scheduler", help="a cluster whose workers have amphibox installed")
    parser.add_argument("--count", type=int, default=100_000, help="the warehouses to solve")
    parser.add_argument("--depth", type=int, default=3, help="the depth of the census")
    args = parser.parse_args()
    if args.scheduler:
        with Client(args.scheduler) as client:
            report(client, args.count, args.depth)
    else:
        with local_cluster() as cluster, Client(cluster) as client:
            report(client, args.count, args.depth)


if __name__ == "__main__":
    main()
