import { groupBy } from "../../board/lists";

/** The work in these is not planned yet, and so comes after all that is. */
const UNPLANNED = /^(|(product )?backlog|icebox|later|future|unscheduled|unplanned|someday|no (sprint|milestone))$/i;

const ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split(" ");
const SHORT_OPENING = /^\p{L}{0,12} ?\d/u;

interface Numbered {
  name: string;
  place: number;
  /** The word before its first number, such as "sprint" or "v". */
  series: string;
  numbers: number[];
}

/**
 * A list may be sorted by any column, or newest first. So the phases of each numbered series, such as "WEB Sprint 8"
 * and "WEB Sprint 7", change places to follow their numbers. The others stay where they are.
 */
export function inNumberedOrder(names: string[]): string[] {
  const planned = names.filter((name) => !UNPLANNED.test(name));
  const numbered = planned.flatMap(numberedOf);
  const isOneSeries = planned.every((name) => SHORT_OPENING.test(name));
  const allSeries = [...groupBy(numbered, ({ series }) => (isOneSeries ? "" : series)).values()];
  if (!isOneSeries && allSeries.every(({ length }) => length === 1)) return names;
  for (const series of allSeries) {
    const sorted = withYearsFirst(series).toSorted(byNumbers);
    for (const [index, { place }] of series.entries()) planned[place] = sorted[index]?.name ?? "";
  }
  return [...planned, ...names.filter((name) => UNPLANNED.test(name))];
}

function numberedOf(name: string, place: number): Numbered[] {
  const plain = name
    .slice(0, 200)
    .normalize("NFKC")
    .replace(/(?<=^\D+ )[IVX]+(?=$|[:.]| [-–(])/, (numeral) => String(ROMAN.indexOf(numeral) + 1 || numeral));
  const series = /(\p{L}*)[^\p{L}\d]*\d/u.exec(plain)?.[1]?.toLowerCase();
  return series === undefined ? [] : [{ name, place, series, numbers: plain.match(/\d+/g)?.map(Number) ?? [] }];
}

/** Q4 2030 comes before Q1 2031. */
function withYearsFirst(series: Numbered[]): Numbered[] {
  const yearIn = ({ numbers }: Numbered) => numbers.find((number) => number >= 2000 && number < 2100);
  if (!series.every(yearIn)) return series;
  return series.map((each) => ({ ...each, numbers: [yearIn(each) ?? 0, ...each.numbers] }));
}

function byNumbers({ numbers: a }: Numbered, { numbers: b }: Numbered): number {
  const place = a.findIndex((number, index) => number !== b[index]);
  return place < 0 ? a.length - b.length : (a[place] ?? 0) - (b[place] ?? -1);
}
