import type { Answer, Job } from "./highlight.worker";

/** Some text makes a grammar's patterns backtrack for minutes. It stays plain, and the files after it get their turn. */
const PATIENCE_MS = 10_000;

let worker: Worker | undefined;

/** Colours texts away from the page's thread. It takes one job at a time. */
export async function highlight(job: Job): Promise<string[][]> {
  worker ??= new Worker(new URL("./highlight.worker.ts", import.meta.url));
  const own = worker;
  let timer: number | undefined;
  const answer = await new Promise<Answer>((resolve) => {
    timer = window.setTimeout(resolve, PATIENCE_MS, { error: "The highlighter took too long." });
    own.onmessage = ({ data }: MessageEvent<Answer>) => resolve(data);
    own.onerror = () => resolve({ error: "The highlighter could not be loaded." });
    own.postMessage(job);
  });
  clearTimeout(timer);
  if ("lines" in answer) return answer.lines;
  own.terminate();
  worker = undefined;
  throw new Error(answer.error);
}
