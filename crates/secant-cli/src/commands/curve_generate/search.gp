\\ What `secant curve generate` asks of PARI/GP. Each function returns a vector of integers, which is
\\ empty if the candidate fails. Wherever two answers exist the lesser is taken, so that a seed gives
\\ the same curve with every version of PARI.

answer(request) = iferr(print("ok ", strjoin([strprintf("%x", v) | v <- request()], " ")), e, print("error ", errname(e)));

\\ The first prime from `start` on that is 3 modulo 4, where square roots are quickest.
prime_from(start) = forprimestep(p = start, oo, Mod(3, 4), return([p]));

\\ [a, b, x, y, n, 1] for a = -3 and r*b^2 = a^3, if that curve has prime order.
prime_curve(p, r) =
{
  my(b, y, n, curve, lesser = v -> min(lift(v), lift(-v)));
  if(r % p == 0 || (4*r + 27) % p == 0 || !issquare(Mod(-27, p) / r, &b), return([]));
  b = lesser(b);
  curve = ellinit([-3, b], p);
  \\ The 1 stops the count, with the answer 0, at the first small factor.
  n = ellsea(curve, 1);
  if(!ispseudoprime(n), return([]));
  for(x = 1, oo, y = ellordinate(curve, x); if(#y, return([p - 3, b, x, lesser(y[1]), n, 1])));
}

polynomial(m, middle) = Mod(1, 2) * ('t^m + vecsum(['t^e | e <- middle]) + 1);

\\ The middle exponents of the lowest irreducible trinomial, or else pentanomial.
lowest_polynomial(m) =
{
  for(i = 1, m \ 2, if(polisirreducible(polynomial(m, [i])), return([i])));
  for(i = 3, m - 1, for(j = 2, i - 1, for(k = 1, j - 1,
    if(polisirreducible(polynomial(m, [i, j, k])), return([i, j, k])))));
}

\\ [a, b, x, y, n, h] for odd m, if a = 1 gives the cofactor 2 or a = 0 the cofactor 4. Those two
\\ curves are twists, so one count serves both.
binary_curve(m, middle, b) =
{
  my(t = ffgen(polynomial(m, middle)), count, h, n, curve, y, g);
  my(element = v -> subst(Pol(binary(v)), 'x, t) + 0*t, integer = v -> subst(v.pol, 't, 2));
  if(b == 0, return([]));
  count = ellcard(ellinit([1, 0, 0, 0, element(b)], t));
  forstep(a = 1, 0, -1,
    h = 4 - 2*a;
    n = if(a, 2^(m + 1) + 2 - count, count) / h;
    if(!ispseudoprime(n), next);
    curve = ellinit([1, a, 0, 0, element(b)], t);
    for(x = 2, oo,
      y = ellordinate(curve, element(x));
      if(!#y, next);
      g = ellmul(curve, [element(x), element(vecmin(apply(integer, y)))], h);
      if(#g == 2, return([a, b, integer(g[1]), integer(g[2]), n, h]))));
  [];
}
