import * as z from "zod/mini";
import { tidied, tidyName } from "../../levels/tidy-name.ts";

// The ways in which designers write tubes, beside the one that is stored: a list of colours' names.

/** A colour, or a word that pads a tube to its full height. */
type Place = string | number | null | false;
type Report = (path: (string | number)[], message: string) => void;

const PADDING_WORD =
  /^[[(<]?(empty( ?(slot|space|cell))?|none|null|nil|nothing|blank|undefined|n\/a|-1|[-_.–— ]*)[\])>]?$/;

/** These may be padding as well as a colour's name or initial. */
const DOUBTFUL_WORD =
  /^(e|x+|[*?#]+|pad(ding)?|unused|void|air|free|vacant|space|gap|transparent|nan|空|无|なし|leer|vide|vac[ií]o|vazio|vuoto|пусто)$/;
const COLOR_WORD =
  /^(\d+|#[\da-f]+)$|red|blue|green|yellow|purple|orange|pink|cyan|brown|lime|gr[ae]y|navy|white|black|violet|magenta|teal|gold|silver|maroon|olive|indigo|beige|turquoise|aqua|mint|lavender|coral|crimson/;
/** The ways in which a level names all its colours: by their names, by initials, or by a word and a number. */
const NAMINGS = [COLOR_WORD, /^\p{L}$/u, /^\D+\d+$/];

const plainPlace = z.union([z.string().check(tidied(tidyName)), z.number(), z.null(), z.literal(false)]);
const placeSchema = z.union([plainPlace, z.object({ color: plainPlace })], {
  error: "expected a colour's name or number",
});

function isPaddingWord(place: Place): boolean {
  return place === null || place === false || PADDING_WORD.test(String(place).replace("_", " ").trim());
}

function liesOnlyOnTop(tubes: readonly Place[][], isIt: (place: Place) => boolean): boolean {
  return tubes.every((tube) => tube.every((place, at) => at === 0 || isIt(place) || !isIt(tube[at - 1]!)));
}

function fillsATube(tubes: readonly Place[][], word: string): boolean {
  return tubes.some((tube) => tube.length > 0 && tube.every((place) => String(place) === word));
}

/** Colours are numbered from 0 as often as 0 means empty, so 0 is read as padding only where it must be. */
function paddingOf(tubes: readonly Place[][], hasRoom: boolean, report: Report): (place: Place) => boolean {
  const isZero = (place: Place): boolean => String(place) === "0";
  const places = tubes.flat();
  if (!places.some(isZero) || places.some(isPaddingWord) || !liesOnlyOnTop(tubes, isZero))
    return isPaddingWord;
  if (!hasRoom) return isZero;
  if (places.includes(0) || fillsATube(tubes, "0")) {
    report(
      ["tubes"],
      '0 may be a colour or an empty place; say which, with "padding": false or "padding": 0',
    );
  }
  return isPaddingWord;
}

/** A level in which no ball can move is a mistake, and most likely its padding is a word that we do not know. */
function reportUnknownPadding(tubes: readonly string[][], report: Report): void {
  if (tubes.every((tube) => new Set(tube).size <= 1)) return;
  const upsideDown = tubes.map((tube) => [...tube].reverse());
  const suspects = [...new Set(tubes.flat())].filter(
    (word) =>
      fillsATube(tubes, word) ||
      [tubes, upsideDown].some((each) => liesOnlyOnTop(each, (place) => place === word)),
  );
  if (suspects.length === 0) return;
  const words = suspects.map((word) => JSON.stringify(word));
  report(
    ["tubes"],
    `every tube is full, so no ball can move; if ${words.join(" or ")} means an empty place, add "padding": ${words.length > 1 ? "that word" : words[0]}`,
  );
}

/** Where there is room to move, a word on top is suspect if it often pads, or is the only one that is not named as the others are. */
function reportDoubtfulWords(tubes: readonly string[][], report: Report): void {
  const words = [...new Set(tubes.flat())];
  const standsOut = (word: string): boolean =>
    words.length > 2 &&
    NAMINGS.some((naming) => words.every((each) => naming.test(each) === (each !== word)));
  for (const word of words.filter((each) => !COLOR_WORD.test(each))) {
    if (!(DOUBTFUL_WORD.test(word) || standsOut(word)) || !liesOnlyOnTop(tubes, (place) => place === word))
      continue;
    const text = JSON.stringify(word);
    report(
      ["tubes"],
      `${text} may be a colour or an empty place; say which, with "padding": false or "padding": ${text}`,
    );
  }
}

interface WrittenRack {
  readonly tubes: readonly Place[][];
  readonly capacity?: number;
  readonly emptyTubes?: number;
  readonly padding?: Place;
}

function usualRack(
  written: WrittenRack,
  usualCapacity: number,
  report: Report,
): { tubes: string[][]; capacity: number } {
  const { emptyTubes, padding } = written;
  const height = written.tubes[0]?.length ?? 0;
  const isEven = written.tubes.every((tube) => tube.length === height);
  const hasRoom = !isEven || height < (written.capacity ?? 0) || (emptyTubes ?? 0) > 0;
  const isPadding =
    padding === undefined
      ? paddingOf(written.tubes, hasRoom, report)
      : (place: Place): boolean =>
          padding !== false && (String(place) === String(padding) || isPaddingWord(place));
  const isPadded = written.tubes.some((tube) => tube.some(isPadding));
  const capacity = written.capacity ?? (isPadded && isEven ? height : usualCapacity);

  const tubes = written.tubes.map((tube, index) => {
    const balls = tube.filter((place) => !isPadding(place));
    const gap = tube.findIndex(isPadding);
    if (gap >= 0 && gap < balls.length) {
      const word = JSON.stringify(tube[gap]);
      report(
        ["tubes", index, gap],
        `${word} means an empty place, but a ball lies on it; list a tube from the bottom up`,
      );
    } else if (gap >= 0 && tube.length > capacity) {
      report(["tubes", index], `is padded to ${tube.length} places, but the capacity is ${capacity}`);
    }
    return balls.map(String);
  });

  const listed = tubes.filter((tube) => tube.length === 0).length;
  if (emptyTubes !== undefined && listed === 0) tubes.push(...Array.from({ length: emptyTubes }, () => []));
  else if (emptyTubes !== undefined && emptyTubes !== listed) {
    report(
      ["emptyTubes"],
      `is ${emptyTubes}, but ${listed} of the tubes listed ${listed === 1 ? "is" : "are"} empty`,
    );
  }
  if (padding === undefined) {
    const isFull = tubes.every((tube) => tube.length === capacity);
    (isFull ? reportUnknownPadding : reportDoubtfulWords)(tubes, report);
  }
  return { tubes, capacity };
}

/** A stored level is read again by a rollback, so one whose colours could pass for padding has to say that they are not. */
function couldBeMisread(rack: { tubes: string[][]; capacity: number }): boolean {
  let isDoubted = false;
  const again = usualRack(rack, rack.capacity, () => (isDoubted = true));
  return isDoubted || again.tubes.flat().length !== rack.tubes.flat().length;
}

export function rackForms(
  capacitySchema: z.ZodMiniType<number>,
  sizes: { readonly usualCapacity: number; readonly maxCapacity: number; readonly maxTubes: number },
): z.ZodMiniType<object> {
  const balls = z.array(placeSchema).check(z.maxLength(sizes.maxCapacity));
  const tube = z.union([balls, z.object({ id: z.optional(z.unknown()), balls })], {
    error: "expected a list of colours, or an object with such a list as its balls",
  });
  const file = z.object({
    capacity: z.optional(capacitySchema),
    tubes: z.array(tube).check(z.maxLength(sizes.maxTubes)),
    emptyTubes: z.optional(z.int().check(z.minimum(0), z.maximum(sizes.maxTubes))),
    padding: z.optional(plainPlace),
  });
  return z.pipe(
    file,
    z.transform((rack, { issues }) => {
      const tubes = rack.tubes.map((each) =>
        (Array.isArray(each) ? each : each.balls).map((place) =>
          typeof place === "object" && place !== null ? place.color : place,
        ),
      );
      const usual = usualRack({ ...rack, tubes }, sizes.usualCapacity, (path, message) => {
        issues.push({ code: "custom", input: rack, path, message });
      });
      if (couldBeMisread(usual)) return { ...usual, padding: false };
      return rack.padding === undefined ? usual : { ...usual, padding: undefined };
    }),
  );
}
