import prettyMs from "pretty-ms";
import { useEffect, useState } from "react";

export function formatDuration(milliseconds: number): string {
  return prettyMs(Math.max(0, milliseconds), { unitCount: 2, secondsDecimalDigits: milliseconds < 10_000 ? 1 : 0 });
}

/** The time between two moments. Without an end, it counts. */
export function Elapsed({ from, to }: { from: number; to: number | null }) {
  return to === null ? <Stopwatch from={from} /> : formatDuration(to - from);
}

function Stopwatch({ from }: { from: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.floor((now - from) / 1000);
  return seconds > 0 ? formatDuration(seconds * 1000) : "0s";
}
