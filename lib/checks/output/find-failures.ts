import { AFTERWORDS, FORMS, type Form, type Kind, REPEATS } from "./failure-forms";
import { anyOf } from "./lines";
import { SUMMARY } from "./summaries";

export interface Failure {
  kind: Kind;
  name: string;
  details: string[];
}

interface Mention {
  form: Form;
  name: string;
  details: string[];
  /** How many times the runners have begun to repeat themselves before it. */
  round: number;
}

const HEADINGS = [...new Set(FORMS.flatMap(({ under }) => under ?? []))];
const MAY_OPEN = anyOf(FORMS.map(({ opens }) => opens));
const MAY_HEAD = anyOf(HEADINGS);
const ENDS_ANY = anyOf([SUMMARY, AFTERWORDS, REPEATS]);
const MOST_LINES_OF_A_NAME = 10;

/** Each failure once, in the order in which they are first mentioned. */
export function findFailures(lines: string[]): Failure[] {
  const mentions = mentionsIn(lines);
  const outputs = new Map<string, string[]>();
  for (const { form, name, details } of mentions) {
    if (form.kind !== "output") continue;
    const output = outputs.get(name) ?? [];
    for (const line of details) output.push(line);
    outputs.set(name, output);
  }
  const failures = joined(mentions.filter(({ form }) => form.kind !== "output"));
  const withinGroups = failures.filter((failure) => !isGroup(failure));
  return (withinGroups.some(({ form }) => form.kind === "test") ? withinGroups : failures).map(
    ({ form, name, details }) => ({ kind: form.kind, name, details: [...takeFrom(outputs, name), ...details] }),
  );
}

function mentionsIn(lines: string[]): Mention[] {
  const mentions: Mention[] = [];
  const headings = new Map<RegExp, string | undefined>();
  let open: Mention | undefined;
  let round = 0;
  for (const line of lines) {
    const endsAny = ENDS_ANY.test(line);
    if (endsAny || open?.form.ends?.test(line)) open = undefined;
    if (endsAny && REPEATS.test(line)) round++;
    const opened = !endsAny && MAY_OPEN.test(line) ? openedBy(line, headings, open) : undefined;
    if (opened) {
      open = { ...opened, round };
      mentions.push(open);
    } else if (open && (open.form.keeps?.test(line) ?? true)) open.details.push(line);
    if (!MAY_HEAD.test(line)) continue;
    for (const heading of HEADINGS) {
      const match = heading.exec(line);
      if (match) headings.set(heading, match[1]);
    }
  }
  return mentions.flatMap((mention) => (mention.form.wraps ? unwrapped(mention) : mention));
}

function openedBy(line: string, headings: Map<RegExp, string | undefined>, within: Mention | undefined) {
  for (const form of FORMS) {
    // A failure's own message looks like an error too.
    if (form.kind === "other" && within) continue;
    const match = !form.under || headings.has(form.under) ? form.opens.exec(line) : null;
    if (!match) continue;
    const [, name, message] = match;
    const heading = form.under && headings.get(form.under);
    return { form, name: [heading, name].filter(Boolean).join(" › ") || line, details: message ? [message] : [] };
  }
  return undefined;
}

function unwrapped(mention: Mention): Mention[] {
  const parts = [mention.name, ...mention.details.slice(0, MOST_LINES_OF_A_NAME)].map((part) => part.trim());
  const last = parts.findIndex((part) => part.endsWith(":"));
  if (last < 0) return [];
  const name = parts.slice(0, last + 1).join(" › ");
  return [{ ...mention, name: name.slice(0, -1), details: mention.details.slice(last) }];
}

/**
 * Two tests may share a name. So the second mention of a name in one form is paired with its second mention in another
 * form or round.
 */
function joined(mentions: Mention[]): Mention[] {
  const times = new Map<string, number>();
  const failures = new Map<string, Mention>();
  for (const mention of mentions) {
    const { form, name, details, round } = mention;
    const key = form.alias?.(name) ?? name;
    const counter = `${round} ${FORMS.indexOf(form)} ${key}`;
    const time = (times.get(counter) ?? 0) + 1;
    times.set(counter, time);
    const known = failures.get(`${time} ${key}`);
    if (!known) failures.set(`${time} ${key}`, mention);
    if (known && name.length > known.name.length) known.name = name;
    if (known && details.length > known.details.length) known.details = details;
  }
  return [...failures.values()];
}

function isGroup({ form: { isGroup }, details }: Mention): boolean {
  return isGroup === "bare" ? details.length === 0 : details.some((line) => isGroup?.test(line));
}

function takeFrom(outputs: Map<string, string[]>, name: string): string[] {
  const output = outputs.get(name) ?? [];
  outputs.delete(name);
  return output;
}
