import { Refusal } from "../../board/refusal";
import type { Client } from "../../contract/client";
import { reportMarkdown } from "../../contract/report-markdown";
import { outlineOf, type Section, timesOf } from "../../contract/report-outline";
import { amount } from "../../contract/report-words";
import type { Report } from "../../contract/reports";
import { pad, widest } from "../columns";
import { connect } from "../connect";
import { findSwarmId } from "../find";
import { mark, oneLine, paint } from "../terminal";

const out = process.stdout;
/** One long name must not push every other row's text off the screen. */
const WIDEST_COLUMN = 36;

export async function report(name: string | undefined, options: { json?: boolean; markdown?: boolean }): Promise<void> {
  const { client } = await connect();
  const id = await (name === undefined ? latestSwarmId(client) : findSwarmId(client, name));
  const result = await client.getReport({ id });
  if (options.markdown) out.write(reportMarkdown(result));
  else console.log(options.json ? JSON.stringify(result, null, 2) : describe(result));
}

async function latestSwarmId(client: Client): Promise<string> {
  const [latest] = (await client.listSwarms({ limit: 1 })).swarms;
  if (!latest) throw new Refusal("not_found", "There is no swarm to report on. Start one with `muster run`.");
  return latest.id;
}

function describe(report: Report): string {
  const { id, title, standing } = report.swarm;
  const times = timesOf(report);
  const heading = `${mark(standing, out)} ${paint("bold", oneLine(title), out)} ${paint("dim", id, out)}`;
  return [
    `${heading}\n${report.outcome}${times && `\n${paint("dim", times, out)}`}`,
    ...outlineOf(report).map(describeSection),
  ].join("\n\n");
}

function describeSection({ heading, columns, rows, omitted }: Section): string {
  const table = [...(columns ? [columns] : []), ...rows].map((row) => row.map(oneLine));
  const widthOf = (at: number) =>
    widest(
      table.map((row) => row[at] ?? ""),
      WIDEST_COLUMN,
    );
  const lines = table.map((row, index) => {
    const cells = row.flatMap((text, at) => {
      if (widthOf(at) === 0) return [];
      const padded = at === row.length - 1 ? text : pad(text, widthOf(at));
      return (columns ? index : at) === 0 ? paint("dim", padded, out) : padded;
    });
    return `  ${cells.join("  ")}`.trimEnd();
  });
  const more = omitted > 0 ? [paint("dim", `  And ${amount(omitted)} more, which --json has.`, out)] : [];
  return [paint("bold", heading, out), ...lines, ...more].join("\n");
}
