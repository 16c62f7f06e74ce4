import type { Config } from "../../board/config";
import { secretsIn } from "../../config/secrets";
import { type Fingerprint, fingerprintOf } from "../../system/masking/fingerprints";
import { Mask } from "../../system/masking/mask";
import { CredentialFiles, type Surroundings } from "./credential-files";
import { envFilesIn } from "./env-files";

type FirstMasks = Map<string, { env: NodeJS.ProcessEnv; mask: Mask }>;

/** Runs that are given the same variables begin with the same mask. */
const masks = new WeakMap<Config, FirstMasks>();

/** What a run must not pass on: the secrets that are masked in all it says, and the files that it may not touch. */
export class RunSecrets {
  /** It is replaced as more is learnt. */
  mask: Mask;
  readonly files: CredentialFiles;

  constructor(
    private readonly around: Surroundings,
    config: Config,
  ) {
    this.mask = firstMask(config, around);
    this.files = new CredentialFiles(around);
  }

  /** Learns the secrets in the .env files that git does not track, in the workspace or in another checkout of it. */
  async readEnvFiles(dir = this.around.workspace): Promise<void> {
    const { copy, tracking } = this.around;
    const files = await envFilesIn(dir, copy);
    const news = files.filter(({ secrets }) => secrets.some((secret) => !this.mask.secrets.includes(secret)));
    if (news.length === 0) return;
    const tracked = await tracking(news.map(({ name }) => name));
    const learnt = news.flatMap(({ name, secrets }) => (tracked.includes(name) ? [] : secrets));
    this.mask = new Mask([...new Set([...this.mask.secrets, ...learnt])], this.mask.fingerprints);
  }

  /** A machine tells the board these, because its workers reach the board's API without passing through it. */
  fingerprints(): Fingerprint[] {
    return this.mask.secrets.map(fingerprintOf);
  }

  recognise(fingerprints: Fingerprint[]): void {
    this.mask = new Mask(this.mask.secrets, fingerprints);
  }
}

function firstMask(config: Config, { env, profile }: Surroundings): Mask {
  const known: FirstMasks = masks.get(config) ?? new Map();
  const given = profile.env.join();
  const kept = known.get(given);
  if (kept?.env === env) return kept.mask;
  const mask = new Mask([...new Set(secretsIn(config, env, profile.env))]);
  masks.set(config, known.set(given, { env, mask }));
  return mask;
}
