import { count } from "../../board/words";

/** Where a line puts a dash or a key. "- key: a" has one of each. */
interface Start {
  column: number;
  isDash: boolean;
  line: number;
}

const STARTS = /^( *)((?:- +|-$)*)((?:"[^"]*"|'[^']*'|[^\s#"'[\]{}][^#]*?):(?= |$))?(.*)$/;
const LONGEST_LINE = 1000;

/** Says how far to indent a line, by its index, if it lines up with nothing that is open above it. */
export function misalignment(lines: string[], index: number): string | undefined {
  const [start] = startsOf(lines, index);
  const { open, awaitsValue } = openAbove(lines, index);
  const innermost = open[0];
  if (!start || !innermost) return undefined;
  const isValue = awaitsValue && start.column >= innermost.column + Number(!start.isDash);
  const peers = open.filter(({ isDash }) => isDash === start.isDash);
  if (isValue || peers.some(({ column }) => column === start.column)) return undefined;

  // If two columns are equally near, choose the deeper one, because a space is more often missing than extra.
  const distance = ({ column }: Start) => Math.abs(column - start.column);
  const peer = peers.sort((a, b) => distance(a) - distance(b) || b.column - a.column)[0];
  if (!peer) return undefined;
  const what = peer.isDash ? 'the "-"' : "the key";
  const place = peer.column === 0 ? "remove its indentation" : `indent it by ${count(peer.column, "space")}`;
  return `This line is indented by ${count(start.column, "space")}. To line it up with ${what} on line ${peer.line + 1}, ${place}.`;
}

/** From the innermost outwards. */
function openAbove(lines: string[], index: number): { open: Start[]; awaitsValue: boolean } {
  const open: Start[] = [];
  let awaitsValue = false;
  for (let line = index - 1; line >= 0; line--) {
    const starts = startsOf(lines, line).reverse();
    if (open.length === 0) awaitsValue = /(:|^[ -]*-)( +[&!]\S+)?( +#.*)? *$/.test(clipped(lines[line]));
    for (const start of starts) {
      const inner = open.at(-1);
      // A list may stand right below its key, with no indentation of its own.
      const limit = inner ? inner.column + Number(inner.isDash && !start.isDash) : Number.POSITIVE_INFINITY;
      if (start.column < limit) open.push(start);
    }
  }
  return { open, awaitsValue };
}

function startsOf(lines: string[], line: number): Start[] {
  const [, indent = "", dashes = "", key] = STARTS.exec(clipped(lines[line])) ?? [];
  const starts = Array.from(dashes.matchAll(/-/g), ({ index }) => ({
    column: indent.length + index,
    isDash: true,
    line,
  }));
  return key ? [...starts, { column: indent.length + dashes.length, isDash: false, line }] : starts;
}

function clipped(line = ""): string {
  return line.slice(0, LONGEST_LINE).trimEnd();
}
