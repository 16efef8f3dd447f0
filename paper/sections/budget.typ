#import "../style.typ": *

= The scan, and why `auto` keeps the sweep's bound <sec-budget>

A sweep pays for a tree, a heap and unpredictable branches at every step. A box scan pays almost nothing
for a step, but takes a quadratic number of them where boxes overlap and segments do not, as in hatching.
Each of our peers has one of the two. The default engine, `auto`, has both.

The scan cuts the plane into horizontal strips at quantiles of a sample, where few segments cross, and
copies each segment into the strips that it reaches. Each copy is a _row_. If the rows exceed a fixed
multiple of $n$, the cuts are dropped. A strip is sorted by least $x$ and stored by columns, and each row is tested
against the rows that start before it ends, a vector at a time: first by boxes, then by
@lem-orient, which settles crossings and misses, then by comparing ends, which settles the joints and
duplicates of which maps are made. The few lanes that remain go to the exact test. Every meeting pair has
one owner: in the strip that holds the higher of its two lowest points, the row that sorts first.

Rows are claimed in blocks, by any number of threads, and a claimed block is always finished. The scan
counts its vector steps and exact tests at fixed prices. A block that costs $c$ and finds $j$ pairs
_wastes_ $max(0, c - beta j)$, for a constant $beta$; pairs pay only for their own block, so that a cheap
star cannot fund a dear hatch. A balance starts at $alpha n log n$, earns $3 alpha log n$ for each
finished row, and pays for all waste. It may be overdrawn by $kappa s (k' + 2n)$, where $k'$ pairs have been found and
$s <= 1$ is a sampled share of crossings that have a point to themselves, and so would cost the sweep an event.
Past that, the scan stops and the sweep runs once, on the whole input.

#theorem[
  With a fixed number of threads, `auto` reports each meeting pair of a set once, in $O((n + k) log n)$ time.
] <thm-auto>

#proof[
  Sorting $O(n)$ rows, and the sample, take $O(n log n)$. The cost of all blocks is at most $beta k$ plus their waste.
  The waste is at most what the balance was ever given, which is $O(n log n)$, plus the overdraft of $O(n + k)$ and the last block of each
  thread; and a block is one row or has a bounded number of candidates, so it costs $O(n)$. The sweep adds
  $O((n + k) log n)$ by @thm-sweep. In each strip the finished rows are those below one key, so the sweep
  can compute a pair's owner, in $O(log n)$, and report the pair just if the scan did not.
]

The prices are rough, and they choose an engine but never an answer. Four details matter. The budget
is one for the whole input, since sweeping strip by strip would repeat the long segments in each. A glance
at a small sample sends hopeless input straight to the sweep; if it errs, either engine still has the bound.
The sweep first parts the input into a bounded number of bands, along the lines of some of its segments, where few others reach those lines.
And $k$ counts every meeting, even those that a filter leaves out. When one set is tested against another,
the scan skips the meetings within a set and the sweep cannot, so the balance is also credited with an
unbiased estimate of their number from a random sample. There the bound holds in expectation.
