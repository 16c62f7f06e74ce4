import { planOf, tangle } from "../bench/speed/graphs.js";
import { newDir } from "../bench/speed/measure.js";
import { probed } from "../bench/speed/probed.js";
import { serve, UNCLAIMED, WITH_UNCLAIMED } from "../bench/speed/served.js";

const s = await serve({ ...WITH_UNCLAIMED, limits: { workers: 32, requestsPerMinute: 1e7 } });
const { api } = s;
const sw = await s.submit(tangle(50000), UNCLAIMED, {});
const id = sw.id;
const c = sw.cards;
const loose = await api.createCard({ card: { ...UNCLAIMED } });
const ops = {
  reads: async () => {
    for (const [n, i] of Object.entries({
      listSwarms: {},
      listCards: {},
      getOverview: {},
      listNeeds: {},
      listLiveRuns: {},
      getCost: {},
      getStatus: {},
      listEvents: {},
      listBoards: {},
      listProfiles: {},
      searchHandoffs: { id, search: "a" },
      getCard: { id: c[40000].id },
      getSwarmUpdate: { id, after: 0 },
      previewDrop: { id: c[5].id },
    })) {
      const t = performance.now();
      await api[n]?.(i).catch((e) => console.log("  ", n, e.message.slice(0, 60)));
      console.log("  ", n, api[n] ? Math.round(performance.now() - t) : "?");
    }
  },
  search: () => api.listCards({ search: "zzz" }),
  pause: () => api.pauseSwarm({ id }),
  resume: () => api.resumeSwarm({ id }),
  editCard: () => api.editCard({ id: c[30000].id, title: "x" }),
  editAfter: () => api.editCard({ id: c[30000].id, after: ["c5"] }),
  addCard: () => api.addCard({ id, card: { ...UNCLAIMED, after: ["c49999"] } }),
  link: () => api.linkCard({ id: c[45000].id, after: c[3].id }),
  cancelCard: () => api.cancelCard({ id: c[0].id }),
  retryCard: () => api.retryCard({ id: c[0].id }),
  markDone: () => api.markCardDone({ id: c[1].id }),
  adopt: () => api.adoptConfig({ id }),
  claim: () => api.claim({ profile: "elsewhere" }),
  template: () => api.saveTemplate({ name: "t", swarm: id }),
  cancel: () => api.cancelSwarm({ id }),
  shelve: () => api.shelveSwarm({ id }),
  unshelve: () => api.unshelveSwarm({ id }),
};
for (const [n, op] of Object.entries(ops)) {
  const r = await probed(s, async () => {
    try {
      await op();
    } catch (e) {
      console.log("  ", e.message.slice(0, 100));
    }
  });
  console.log(n, Math.round(r.ms), "read", Math.round(r.read), "write", Math.round(r.write));
}
await s.close();
process.exit(0);
