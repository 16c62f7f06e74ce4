import type { Config } from "../board/config";
import { readTextIfPresent } from "../system/files";
import type { Home } from "../system/home";
import { Mask } from "../system/masking/mask";
import { isUnmistakable, SHORTEST, secretsIn } from "./secrets";

interface SecretSources {
  config: { current: Config };
  env: NodeJS.ProcessEnv;
  home: Home;
}

/**
 * For the log, whose errors may quote anything, and for exports, which hold what people typed and what an earlier
 * release stored unmasked. A false match could spoil a whole archive, so short secrets are left.
 */
export function censorFor({ config, env, home }: SecretSources): Mask {
  const ownersToken = readTextIfPresent(home.token)?.trim() ?? "";
  return new Mask([ownersToken, ...secretsIn(config.current, env)].filter(isUnmistakable));
}

/** For the error of an endpoint, which may quote the key that it refuses. */
export function withoutSecret(error: string, key: string | undefined): string {
  const secret = key?.trim() ?? "";
  return secret.length < SHORTEST.underSecretName ? error : error.replaceAll(secret, "[key]");
}
