export const PROFILES = ["script", "scarce", "agent"];
export const DELEGATION = { maxDepth: 2, maxCards: 12 };

const MORE_THAN_THERE_IS = "1PB";

/** Each profile's description tells which edition of the config it came from. */
export function randomConfig(dice, edition) {
  const description = `edition ${edition}`;
  return {
    limits: {
      workers: dice.between(1, 5),
      reviews: dice.maybe(0.3, dice.between(1, 2)),
      freeMemory: dice.maybe(0.15, MORE_THAN_THERE_IS),
    },
    delegation: DELEGATION,
    endpoints: { none: { api: "openai", url: "http://127.0.0.1:1/v1", free: true } },
    profiles: {
      script: { description, command: "true", attempts: dice.between(1, 3) },
      scarce: { description, command: "true", workers: dice.between(1, 2) },
      agent: { description, model: "none/model", tools: ["delegate"], workers: dice.maybe(0.3, 2) },
    },
  };
}

/** Most are sound. The rest, such as those whose links go against their phases, must be refused. */
export function randomPlan(dice, newKey) {
  const keys = [];
  const hybrid = dice.chance(0.5);
  // Candidates that can write must not share a directory.
  const fanning = dice.chance(0.4);
  const phaseOf = (index) => {
    const cards = dice.several(1, 5, () => {
      const card = randomCard(dice, newKey(), keys);
      const peers = hybrid ? dice.maybe(0.15, someOf(dice, keys)) : undefined;
      const fanned = fanning && dice.chance(0.5) ? randomFanOut(dice, keys) : {};
      keys.push(card.key);
      return { ...card, peers, status: dice.maybe(0.04, "done"), ...fanned };
    });
    const need = dice.maybe(fanning ? 0.02 : 0.15, dice.between(1, cards.length));
    if (need) keys.splice(-cards.length);
    return { name: `p${index}`, ...randomPhase(dice), need, cards };
  };
  return {
    workspace: fanning ? "scratch" : "dir",
    topology: hybrid ? "hybrid" : "centralized",
    workers: dice.maybe(0.4, dice.between(1, 3)),
    delegation: { sequential: dice.chance(0.2) },
    phases: dice.several(1, 3, phaseOf),
  };
}

export function randomPhase(dice) {
  return {
    mode: dice.chance(0.35) ? "sequential" : "parallel",
    workers: dice.maybe(0.3, dice.between(1, 3)),
    barrier: dice.chance(0.7),
    approve: dice.chance(0.12),
    onFailure: dice.chance(0.3) ? "continue" : "stop",
  };
}

export function randomCard(dice, key, earlier) {
  return {
    key,
    prompt: key,
    profile: dice.pick(PROFILES),
    after: someOf(dice, earlier),
    priority: dice.maybe(0.2, dice.between(-2, 2)),
    estimate: dice.maybe(0.3, dice.between(1, 600)),
    attempts: dice.maybe(0.2, dice.between(1, 3)),
    timeout: dice.maybe(0.1, 30),
    check: dice.maybe(0.1, "test -e result"),
    review: dice.maybe(0.15, dice.pick([true, true, "agent", "scarce"])),
    owns: dice.maybe(0.15, [dice.pick(["one.txt", "two.txt"])]),
  };
}

function randomFanOut(dice, earlier) {
  if (earlier.length > 0 && dice.chance(0.6)) return { each: `${dice.pick(earlier)}.files` };
  const review = dice.pick([undefined, true, "agent", "scarce"]);
  if (dice.chance(0.5)) return { review, bestOf: dice.between(2, 3) };
  return { review, bestOf: dice.several(2, 3, () => dice.pick(PROFILES)), profile: undefined };
}

export function randomOrder(dice, newKey) {
  const keys = [];
  const tasks = dice.several(1, 3, (index) => {
    const { key, prompt, profile, after, owns } = randomCard(dice, newKey(), keys);
    keys.push(key);
    return { key, prompt, profile, after, owns, path: ["tasks", index] };
  });
  return { mode: dice.chance(0.3) ? "sequential" : "parallel", tasks };
}

export function someOf(dice, keys) {
  return keys.length > 0 && dice.chance(0.5) ? [...new Set(dice.several(1, 2, () => dice.pick(keys)))] : [];
}
