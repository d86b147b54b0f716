"""Runs every benchmark. The exit status is 1 if a goal was missed."""

import sys

from benchmarks import backups, endurance, engine, odds, printing, readers, sound, strength, table

statuses = []
for benchmark in (table, sound, readers, endurance, backups, printing, engine, strength, odds):
    print(f"\n{benchmark.__name__}", flush=True)
    statuses.append(benchmark.main())
sys.exit(max(statuses))
