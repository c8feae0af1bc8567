/** Tries every legal action of the real rules, pruning nothing. Gives "unknown" past `limit` positions. */
export function plainSearch(rules, start, limit: number, keyOf: (position) => string) {
  const seen = new Set();
  const open = [start];
  for (let current = open.pop(); current && seen.size < limit; current = open.pop()) {
    if (rules.outcome(current)?.outcome === "won") return "winnable";
    for (const action of rules.legalActions(current).reverse()) {
      const next = rules.reduce(current, action).position;
      const key = keyOf(next);
      if (!seen.has(key)) open.push(next);
      seen.add(key);
    }
  }
  return seen.size < limit ? "unwinnable" : "unknown";
}
