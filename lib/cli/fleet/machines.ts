import { connect } from "../connect";
import { ago } from "../inspect/figures";
import { table } from "../table";

const COLUMNS = ["NAME", "QUEUE", "RUNS", "STATUS", "JOINED"].map((heading) => ({ heading }));

export async function machines({ json }: { json?: boolean }): Promise<void> {
  const { machines } = await (await connect()).client.getStatus({});
  if (json) return console.log(JSON.stringify({ machines }, null, 2));
  if (machines.length === 0) return console.log("No machine serves a queue. Start `muster worker` on one.");

  const rows = machines.map(({ name, queue, busy, capacity, draining, since }) => ({
    mark: draining ? "○" : "●",
    cells: [name, queue, `${busy} of ${capacity}`, draining ? "draining" : "serving", ago(since)],
  }));
  console.log(table(COLUMNS, rows));
}
