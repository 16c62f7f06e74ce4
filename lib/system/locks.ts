import { Semaphore } from "./semaphore";

const locks = new Map<string, { turns: Semaphore; users: number }>();

/** Waits for the lock, and resolves with the function that releases it. Rejects if `signal` fires first. */
export async function lock(name: string, signal = new AbortController().signal): Promise<() => void> {
  const entry = locks.get(name) ?? { turns: new Semaphore(() => 1), users: 0 };
  locks.set(name, entry);
  entry.users++;
  const leave = () => --entry.users === 0 && locks.delete(name);
  const release = await entry.turns.acquire(signal).catch((error) => {
    leave();
    throw error;
  });
  return () => {
    release();
    leave();
  };
}

export async function exclusively<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const release = await lock(name);
  return work().finally(release);
}
