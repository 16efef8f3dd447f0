#import "../style.typ": *

= The overlay <sec-overlay>

Every job that makes regions decides on one exact graph, and rounds what it keeps once. No constructed point feeds a decision: a
crossing stays the two given edges that make it.

*The graph.* Borders that features share vertex for vertex are found by hashing, and searched once. The rest are cut into runs of eight
edges, whose boxes go in a packed tree, and two runs are tested against each other in one vector operation. That search has a budget.
Past it, the engines of @sec-sweep and @sec-budget take over, so the worst case is theirs. Contacts are sorted along each edge by their
rounded places, which is exact wherever those differ, since rounding is monotone. An _arc_ runs from one junction to the next, through
any number of vertices, so a stretch that meets nothing costs one record, and is later copied.

*Labels.* Each connected part is placed in its face by one ray. A depth-first walk then passes from face to face, and keeps the winding
number of every ring up to date. No face stores them, and no point is probed. A boolean is a rule on two bits, a repair a rule on the
windings of one feature's rings, a buffer the positive windings of an offset curve, and a coverage gives each face to one feature. The same
walk finds which operands are invalid, so none needs a check beforehand, and none is refused.

*Merging without rounding.* A heap of $n$ discs has $Theta(n^2)$ crossings, and a union with few vertices. The usual cure is to unite
neighbours up a tree, which rounds at each level. We keep each partial union exact, as parts of given edges that are _trimmed_ at
crossings. Its later crossings are again those of given edges, so no predicate grows in degree, and only the root is rounded. With
@thm-strings (d), a union is the same bits for any tree, any tiling and any number of threads or machines. An overlay on a cluster rests on
that, and so does its test. Where polygons tile a map, each is checked alone, and the valid ones drop their opposite edges by hashing,
as those change no winding number. The graph is then of little more than the outline.

*Noding* keeps every arc, and so moves no given vertex. One case needs more: $m$ segments that all but coincide would have strings of
$Theta(m^3)$ vertices in all. Where more than 32 run together, they are first led through common points, each within $2^(-43)$ of the
segment's own largest coordinate.
