import { readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { parseEnv } from "node:util";
import type { Config } from "../../board/config";
import { secretsIn, secretsOfVariable } from "../../config/secrets";
import { decodeText } from "../../system/files";
import { type Fingerprint, fingerprintOf } from "../../system/masking/fingerprints";
import { Mask } from "../../system/masking/mask";
import { CredentialFiles, type Surroundings } from "./credential-files";
import { isEnvFile } from "./names";
import { nearbyFiles } from "./nearby-files";

/** A larger file is no list of settings. */
export const ENV_FILE_BYTES = 128 * 1024;

/** What a run must not pass on: the secrets that are masked in all it says, and the files that it may not touch. */
export class RunSecrets {
  /** It is replaced as more is learnt. */
  mask: Mask;
  readonly files: CredentialFiles;

  constructor(
    private readonly around: Surroundings,
    config: Config,
  ) {
    this.mask = new Mask([...new Set(secretsIn(config, around.env, around.profile.env))]);
    this.files = new CredentialFiles(around);
  }

  /** Learns the secrets in the .env files that git does not track, in the workspace or in another checkout of it. */
  async readEnvFiles(dir = this.around.workspace): Promise<void> {
    const { copy, tracking } = this.around;
    const news = nearbyFiles([dir, ...copy.map((path) => join(dir, path))])
      .filter(isEnvFile)
      .map((file) => ({ name: relative(dir, file), secrets: secretsInFile(file) }))
      .filter(({ secrets }) => secrets.some((secret) => !this.mask.secrets.includes(secret)));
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

function secretsInFile(file: string): string[] {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > ENV_FILE_BYTES) return [];
    const variables = Object.entries(parseEnv(decodeText(readFileSync(file)).replace(/\r(?!\n)/g, "\n")));
    // Node 20 takes an indented comment, or a line with no "=", for the start of the next name.
    return variables.flatMap(([name, value]) => secretsOfVariable(name.split(/\s/).at(-1) ?? "", value));
  } catch {
    return [];
  }
}
