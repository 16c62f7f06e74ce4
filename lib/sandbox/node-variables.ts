/*
 * Node's variables are meant for the program, and not for the relay before it. They could break that, and
 * NODE_EXTRA_CA_CERTS alone more than doubles the time that Node takes to start. So they pass it under other names.
 */

type Variables = Record<string, string | undefined>;

export function holdBack<Env extends Variables>(env: Env): Env {
  return renamed(env, /^NODE_/, "MUSTER_HELD_NODE_");
}

export function giveBack<Env extends Variables>(env: Env): Env {
  return renamed(env, /^MUSTER_HELD_NODE_/, "NODE_");
}

function renamed<Env extends Variables>(env: Env, from: RegExp, to: string): Env {
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name.replace(from, to), value])) as Env;
}
