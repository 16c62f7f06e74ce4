import { parentPort, workerData } from "node:worker_threads";
import { timingOf } from "./simulation/forecast";

/* The entry of the thread that makes one large forecast. */

parentPort?.postMessage(timingOf(workerData.situation, workerData.advise));
