"""Judging a route, a tour or a table of distances that someone else made.

A paste goes through these steps, which `judging.py` runs in turn:

1. `readings.py` takes out the words that describe the board, such as "6x6" and "avoid b2".
2. `lines.py` sorts each line into squares, pairs, cells or a remark, and `blocks.py` joins lines into blocks.
3. `readers.py` offers each block to the readers of lists (`lists.py`) and of grids (`tables.py`, `grids.py`). Each
   gives the readings that it can make of it.
4. `verdicts.py` judges each reading. A valid one wins; failing that, the likeliest.
5. `leftovers.py` names any data that no verdict is about.

`sentences.py` handles the output of the judge's problem UVa 439, which skips these steps.

Real programs print in endless forms. Where a reading is in doubt, prefer a refusal to one more special case.
"""
