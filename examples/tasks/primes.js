// The cards of sequential-first.yaml. The argument says which.
import { briefing, handOff } from "./card.js";

const TRIAL_LIMIT = 2_000_000;
const [input] = briefing.inputs;
const figure = (number) => number.toLocaleString("en");

const methods = {
  division: () => (odd) => {
    for (let divisor = 3; divisor * divisor <= odd; divisor += 2) if (odd % divisor === 0) return false;
    return true;
  },
  sieve(limit) {
    const struck = new Uint8Array(limit);
    for (let n = 3; n * n < limit; n += 2) if (!struck[n]) for (let m = n * n; m < limit; m += n) struck[m] = 1;
    return (odd) => !struck[odd];
  },
  sundaram(limit) {
    const struck = new Uint8Array(Math.ceil(limit / 2));
    for (let i = 1; 2 * i * (i + 1) < struck.length; i++) {
      for (let k = 2 * i * (i + 1); k < struck.length; k += 2 * i + 1) struck[k] = 1;
    }
    return (odd) => !struck[(odd - 1) / 2];
  },
};

const cards = {
  calibrate() {
    const start = performance.now();
    countPrimes("division", TRIAL_LIMIT);
    const seconds = Number(((performance.now() - start) / 1000).toFixed(3));
    handOff(`Trial division up to ${figure(TRIAL_LIMIT)} takes ${seconds} s here.`, { seconds });
  },
  contract() {
    // The cost of trial division grows about as the limit to the power 1.4. Aim for three seconds.
    const limit = Math.ceil((TRIAL_LIMIT * (3 / input.data.seconds) ** (1 / 1.4)) / 1_000_000) * 1_000_000;
    handOff(`Count the primes below ${figure(limit)}.`, { limit });
  },
  compare() {
    const [{ primes, limit }, ...others] = briefing.inputs.map(({ data }) => data);
    if (others.some((other) => other.primes !== primes)) throw new Error("The methods disagree.");
    handOff(`All ${others.length + 1} methods agree: there are ${figure(primes)} primes below ${figure(limit)}.`, {
      primes,
    });
  },
};

function count(method) {
  const { limit } = input.data;
  const primes = countPrimes(method, limit);
  handOff(`Found ${figure(primes)} primes below ${figure(limit)}.`, { primes, limit });
}

function countPrimes(method, limit) {
  const isPrime = methods[method](limit);
  let primes = 1;
  for (let odd = 3; odd < limit; odd += 2) {
    if (isPrime(odd)) primes++;
    if (odd % 1_000_000 === 999_999) console.log(`${figure(primes)} primes below ${figure(odd + 1)}`);
  }
  return primes;
}

(cards[process.argv[2]] ?? count)(process.argv[2]);
