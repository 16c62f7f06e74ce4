import prettyMs from "pretty-ms";
import { useEffect, useState } from "react";

const MOMENT = { weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } as const;

export function formatDuration(milliseconds: number): string {
  return prettyMs(Math.max(0, milliseconds), { unitCount: 2, secondsDecimalDigits: milliseconds < 10_000 ? 1 : 0 });
}

/** "7:00:05 AM", in the reader's zone. */
export function formatClock(at: number): string {
  return new Date(at).toLocaleTimeString();
}

/** The time between two moments. Without an end, it counts. */
export function Elapsed({ from, to }: { from: number; to: number | null }) {
  return to === null ? <Stopwatch from={from} /> : formatDuration(to - from);
}

/** "Mon, Mar 3, 7:00 AM", in the reader's zone unless another is given. The year is left out if it is this one. */
export function Moment({ at, timeZone }: { at: number; timeZone?: string }) {
  const date = new Date(at);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return <time dateTime={date.toISOString()}>{date.toLocaleString(undefined, { ...MOMENT, year, timeZone })}</time>;
}

/** The time, which is read again each second. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

function Stopwatch({ from }: { from: number }) {
  const seconds = Math.floor((useNow() - from) / 1000);
  return seconds > 0 ? formatDuration(seconds * 1000) : "0s";
}
