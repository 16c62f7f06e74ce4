// Loaded first by every Node process of the package's. Notes each host that it connects to or looks up.
const { appendFileSync } = require("node:fs");
const dns = require("node:dns");
const { Socket } = require("node:net");

function watch(owner, method, hostOf) {
  const original = owner[method];
  owner[method] = function (...args) {
    appendFileSync(process.env.HOSTS_LOG, `${hostOf(args.flat())}\n`);
    return original.apply(this, args);
  };
}

watch(Socket.prototype, "connect", ([first, second]) => first.host ?? first.path ?? second);
for (const resolver of [dns, dns.promises]) watch(resolver, "lookup", ([host]) => host);
