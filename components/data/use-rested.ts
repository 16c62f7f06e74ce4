import { useEffect, useEffectEvent, useState } from "react";

const TYPING_REST_MS = 400;

/** A value as it was when it last stayed the same for a moment. A change to or from no value is taken at once. */
export function useRested<Value>(latest: Value) {
  const text = JSON.stringify(latest);
  const [rested, setRested] = useState({ value: latest, text });
  const take = useEffectEvent(() => setRested({ value: latest, text }));
  const isBehind = rested.text !== text;
  const wait = rested.text === undefined || text === undefined ? 0 : TYPING_REST_MS;
  // Each change of the text starts the wait again.
  useEffect(() => {
    if (!isBehind) return;
    const timer = setTimeout(take, wait);
    return () => clearTimeout(timer);
  }, [text, isBehind, wait]);
  return { value: rested.value, isBehind };
}
