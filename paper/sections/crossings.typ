#import "../style.typ": *

= Crossings, ordered and correctly rounded <sec-rounding>

Let the segments $a b$ and $c d$ cross, and put $w = b - a$, $N = (c - a) times (d - c)$ and
$D = w times (d - c)$. The crossing is $a + t w$ with $t = N slash D in [0, 1]$. It is stored as the
two segments, so it is exact and costs nothing until it is used. To round or compare it we first enclose
each coordinate $x$ in an interval of about 100 bits, with a fixed sequence of operations that
vectorises. A _double-double_ is a pair $z_h + z_l$ with $|z_l| <= u |z_h|$. Sums of two doubles are
formed exactly by Knuth's two-sum, and products by a fused multiply-add, so $w$, $c - a$ and $d - c$
are exact.

#lemma[
  The determinant of two double-double vectors can be computed as a double-double with an error below
  $32 u^2 P + 8 eta$, where $P$ is the sum of the magnitudes of the two products of high parts.
] <lem-cross>

#proof[
  Split the two products of high parts, and their difference, exactly. What remains in first order is
  the tail of the difference, the tails of the two products, and four products of a high part with a
  low part: at most $4 u P$ in all. Adding them takes four fused operations and two sums, each of which
  errs by at most $u dot 4 u P$. The two products of low parts are dropped, and total at most $u^2 P$.
  That is $25 u^2 P$ and terms of higher order. Six operations can underflow.
]

With $tilde(N)$ and $tilde(D)$ so computed and $q$ the rounded reciprocal of $tilde(D)_h$, we take
$t_h = q tilde(N)_h$, then the residual $tilde(N) - t_h tilde(D)$ in two fused operations and a sum, then
$t_l$ as $q$ times the residual, and last $tilde(x) = a_x + w_x (t_h + t_l)$ as a double-double. The
conditioning of the crossing is $rho = (P_N + P_D + 2^(-960)) slash |tilde(D)_h|$, which up to rounding is
at least 1 and at least $|tilde(N) slash tilde(D)|$.

#theorem[
  If the radius $E = 128 u^2 rho |w_x| + 9 u^2 |tilde(x)_h| + mu$ is finite as computed, then
  $|x - tilde(x)| + 4 u^2 |tilde(x)_h| <= 3 / 4 E$.
] <thm-enclose>

#proof[
  We count errors in $t$ in units of $u^2 rho$. Since $N = t D$ and $t <= 1$, @lem-cross gives
  $|tilde(N) - t tilde(D)| <= 32 u^2 (P_N + P_D) + 16 eta$, and $2^(-960)$ absorbs the last term: 32
  units. This uses the true $t$, so it holds however few digits of $tilde(D)$ are right. The residual
  is at most $4 u |tilde(N)|$, its three roundings cost $(2 + 3 + 4) u^2 |tilde(N)|$, and multiplying by $q$
  in place of dividing by $tilde(D)$ has a relative error of $3u$: under 22 units, with $2^(-960)$ again absorbing
  any underflow. In the last step,
  times $|w_x|$, the dropped product of low parts costs 4, the two fused operations 8, and the final
  sum 6, besides $u^2$ of the result. The total, 72, is below $3 / 4 dot 128$; the second term of $E$ covers
  $2 u^2 |tilde(x)_h|$ and the $4 u^2 |tilde(x)_h|$ on the left, and $mu$ covers the few $eta$ of the last products.
  An overflow anywhere reaches $E$ as infinity or NaN. The code forms $4 (P_N + P_D)$, which overflows
  before $q$ could lose bits as a subnormal.
]

*Rounding.* The slack in @thm-enclose pays for the roundings of its users. We evaluate
$tilde(x)_h + (tilde(x)_l - E)$ and $tilde(x)_h + (tilde(x)_l + E)$ in floating point. The inner
operations err by at most $u^2 |tilde(x)_h| + u E$, so the two sums still enclose $x$ before they are
rounded. Rounding is monotonic, so if they round to the same double, $x$ rounds to it too. This needs
no case for powers of two, where the gaps on either side differ.

The test fails at ties, at zero, and for very ill-conditioned or very large input. A coordinate that
one segment keeps fixed is copied. If the enclosures suggest a pair of doubles, two calls of `orient2d`
check whether it is the crossing. Otherwise we divide big integers: the bit lengths of numerator and
denominator give a unit of which the quotient holds 54 or 55 bits, but no finer than $eta$; one division
gives those bits, and its remainder tells a tie from a near tie. Rounding once, at the right unit, avoids
the double rounding that a subnormal result would otherwise suffer.

Most of these operations normalise double-doubles. So we first try, on a vector of crossings at a time, the same
formula on the bare heads and tails, $N_0 + N_1$ and $D_0 + D_1$, whose tails are under $5 u P$. With $rho$ taken over $|D_0|$ and
$t_0$ the computed $N_0 slash D_0$, $|t - t_0| <= 8 u rho$, and the terms of the correction $(N_0 - t_0 D_0 + N_1 - t_0 D_1) slash D_0$ total at most $8 u rho^2$.
In units of $u^2 rho^2$, @lem-cross costs 32, taking $t_0 D_1$ for $t D_1$ costs 40, five roundings 41, and the last step
37, besides $4 u^2 |a_x|$. So the radius $256 u^2 (rho^2 |w_x| + |a_x|) + mu$ serves, and fails early only where $rho$ is large.

*Order.* Two crossings compare by their enclosures if the computed gap between the centres exceeds the
sum of the radii; the gap errs by under $3u$ of itself plus $3 u^2$ of the centres, which the slack
covers. If not, the sign of a polynomial of degree 5 decides exactly. Distinct crossings can round to one
point, and rounding can reverse their lexicographic order, so rounded values are used for output alone.
