import { test } from "./support/project";
import { expect } from "./support/test";

const answer = `case $MUSTER_CARD in *-1) seq 3 > answer;; *-2) echo 42 > answer;; esac; echo "Answered."`;

test("an item is dropped alone, and a candidate is chosen and swapped", async ({ board, page, project }) => {
  const swarm = await board.open({
    dir: project.dir,
    workspace: "worktree",
    cards: [
      { key: "find", run: `echo '{"data": {"files": ["north", "south"]}}' > "$MUSTER_HANDOFF"` },
      { key: "touch", title: "Touch each", each: "find.files", run: 'touch "$MUSTER_ITEM"' },
      { key: "best", title: "Answer", bestOf: 3, run: answer, check: "test -e answer", review: true },
    ],
  });
  const onBranch = () => project.git("show", `muster/${swarm.id}:answer`);
  await expect(board.card("Touch each", "Done")).toContainText(/For each of find.files.*2 of 2 done/);
  await expect(board.card("Answer", "Needs you")).toContainText(/2 of 3 passed.*Best of 3/);
  await expect(board.card("Candidate 3", "Done")).toContainText("Out");

  await page.getByRole("link", { name: /^Needs you/ }).click();
  await page.getByRole("button", { name: "Compare and choose…" }).click();
  const candidate = (number: number) => page.getByRole("region", { name: `Candidate ${number}` });
  await expect(candidate(1)).toContainText(/1 file \+3.*Check passed/);
  await expect(candidate(2)).toContainText("+42");
  await expect(page.getByRole("button", { name: "Choose this" })).toHaveCount(2);
  await candidate(1).getByRole("button", { name: "Choose this" }).click();
  await candidate(2).getByRole("button", { name: "Swap in" }).click();
  expect(onBranch()).toBe("1\n2\n3");
  await page.getByRole("dialog", { name: "Swap in candidate 2?" }).getByRole("button", { name: "Swap in" }).click();
  await expect(candidate(2).getByRole("status")).toHaveText("Winner");
  await expect(candidate(1).getByRole("status")).toHaveText("Runner-up");
  expect(onBranch()).toBe("42");

  await board.visit(`/swarm?id=${swarm.id}`);
  await expect(board.status).toHaveText("Done");
  await board.card("Candidate 3").click();
  await expect(board.panel.getByRole("button", { name: "Compare…" })).toBeVisible();
  await expect(board.panel.getByRole("button", { name: /Retry|Mark done|Drop/ })).toHaveCount(0);
  await page.keyboard.press("Escape");
  await board.card("north").click();
  await expect(board.section("Item")).toContainText("north");
  await expect(board.panel.getByRole("button", { name: "Ask for changes…" })).toBeVisible();
  await board.panel.getByRole("button", { name: "Drop…" }).click();
  await page.getByRole("dialog").getByRole("button", { name: /^Drop/ }).click();
  await expect(board.card("Touch each", "Done")).toContainText("1 of 1 done");

  await board.panel.getByRole("button", { name: "Close the card" }).click();
  await page.getByRole("button", { name: "New card" }).click();
  const form = page.getByRole("dialog", { name: /^New card/ });
  await form.getByLabel("Title").fill("Greet each");
  await form.getByLabel("Done by").selectOption("A shell command");
  await form.getByRole("textbox", { name: "Command" }).fill("echo Hello");
  await form.getByLabel("How often").selectOption("For each item of a list");
  await form.getByRole("textbox", { name: "List" }).fill("find.files");
  await form.getByRole("button", { name: "Queue card" }).click();
  await expect(board.card("Greet each", "Done")).toContainText("2 of 2 done");
});
