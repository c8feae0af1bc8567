// Names colours by where their balls lie, so that neither their own names nor the order of the tubes counts.

type Tubes = readonly (readonly number[])[];

interface Naming {
  /** Each colour's number. Colours that nothing tells apart yet have the same. */
  readonly numbers: readonly number[];
  /** The tubes in those numbers, sorted. */
  readonly text: string;
}

/** Tells colours apart by the heights and the tubes of their balls, until that tells no more of them apart. */
function refined(tubes: Tubes, start: readonly number[]): Naming {
  for (let numbers = start; ;) {
    const texts = tubes.map((tube) => tube.map((color) => numbers[color]).join());
    const sorted = [...texts].sort();
    const places = numbers.map((): string[] => []);
    for (const [index, tube] of tubes.entries()) {
      const kind = sorted.indexOf(texts[index]!);
      for (const [height, color] of tube.entries()) places[color]!.push(`${kind}:${height}`);
    }
    const marks = places.map((each) => each.sort().join());
    const distinct = [...new Set(marks)].sort();
    if (distinct.length === new Set(numbers).size) return { numbers, text: sorted.join("|") };
    numbers = marks.map((mark) => distinct.indexOf(mark));
  }
}

/** The same text for tubes that differ only in their order and the names of their colours, and never for others. */
export function tubesIdentity(named: readonly (readonly string[])[]): string {
  const colors = [...new Set(named.flat())];
  const tubes = named.map((tube) => tube.map((color) => colors.indexOf(color)));
  let naming = refined(
    tubes,
    colors.map(() => 0),
  );
  for (;;) {
    const { numbers } = naming;
    const shared = numbers.filter((number, color) => numbers.indexOf(number) < color);
    if (shared.length === 0) return naming.text;
    // In a symmetrical level, one of the colours that look alike is set apart: the one that gives the least text.
    const tied = Math.min(...shared);
    naming = [...numbers.keys()]
      .filter((color) => numbers[color] === tied)
      .map((apart) =>
        refined(
          tubes,
          numbers.map((number, color) => 2 * number + Number(color === apart)),
        ),
      )
      .reduce((least, each) => (each.text < least.text ? each : least));
  }
}
