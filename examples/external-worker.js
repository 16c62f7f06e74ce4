// Does the cards of the profile `remote: { external: true }`. Set MUSTER_URL and MUSTER_TOKEN, and run it with node.
const { MUSTER_URL = "http://127.0.0.1:4747", MUSTER_TOKEN } = process.env;

async function post(path, token, body = {}) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const response = await fetch(MUSTER_URL + path, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error((await response.json()).detail);
  return response.status === 204 ? null : response.json();
}

async function work({ card, inputs }) {
  const words = [card.prompt ?? card.title, ...inputs.map(({ summary }) => summary)].join(" ").split(/\s+/);
  return { summary: `${words.length} words`, data: { words: words.length } };
}

for (;;) {
  const claim = await post("/api/claims", MUSTER_TOKEN, { profile: "remote", wait: 60 });
  if (!claim) continue;
  const tell = (verb, body) => post(`/api/runs/${claim.run.id}/${verb}`, claim.run.token, body).catch(console.error);
  const heartbeat = setInterval(() => tell("heartbeat"), (claim.run.lease * 1000) / 3);
  await work(claim.briefing).then(
    (handoff) => tell("complete", handoff),
    (error) => tell("fail", { error: error.message }),
  );
  clearInterval(heartbeat);
}
