import { terms } from "../../../board/prose";
import { TRASH_DAYS } from "../../../board/trash";
import { type Details, WAITS_FOR_REHEARSAL } from "./shared";

export const EDITING: Details = {
  "muster edit": [
    "Write `budget` and `output` as JSON. A phase also takes `position`, counted from 0. An edit is checked as a plan is, and one that is refused changes nothing.",
    terms("What", "When it can change", {
      "A card's settings":
        "Unless the card is done or under way. Its key never changes, and `muster link` changes its dependencies.",
      "A phase": "Until it opens. After that, only its name, mode and worker limit can change.",
      "A swarm's `title`, `goal` and `workers`": "At any time.",
      "A swarm's `dir` and `topology`": "While it is a draft. The topology stays if a card has `peers`.",
      "A swarm's `profile`":
        "At any time. It goes to every card that names no other, and is neither done nor under way.",
      "A swarm's `setup`, `copy`, `check`, `protect`, `holdout` and `sandbox`":
        "At any time, from each card's next run. `setup`, `copy`, `protect` and `holdout` need worktrees.",
    }),
    'To correct a check that several cards have, give the old and the new one: `muster edit SWARM cardChecks=\'{"npm tset": "npm test"}\'`.',
    `If you change \`setup\`, \`copy\`, \`check\`, \`holdout\`, \`sandbox\` or the cards' checks while the rehearsal is running or has failed, the swarm is rehearsed again. If work has reached its branch, the branch is checked again before the swarm ends. ${WAITS_FOR_REHEARSAL}`,
  ],
  "muster delete": [
    "Only a card of a swarm's plan can be deleted, so cancel a loose card or a child. A card cannot be deleted while another waits for it or names it in `peers`. The command prints what the card was, and `muster undo` brings it back. A swarm cannot be deleted, but `muster cancel` stops it and `muster shelve` hides it.",
    "An experiment is stopped first. Its workspaces are deleted when it is erased from the trash, and the swarms of its trials stay.",
  ],
  "muster undo": [
    `What you delete stays in the trash for ${TRASH_DAYS} days. So does a plan or a template that you saved another over. You can also name an entry by its kind, as in \`template:release\`.`,
    terms("What", "Comes back with", {
      "A card": "Its id, status, links, comments, messages, attachments and place, in whatever order you undo.",
      "A phase or an attachment": "Its id and its place.",
      "A schedule": "Its firings. It fires from its next time on.",
      "A plan or a template that was replaced": "Its name. The one that had the name goes to the trash in turn.",
    }),
    "A card follows what has happened meanwhile, with a warning. It is queued if its draft has started, which makes a finished swarm run again. It is cancelled if its swarm was, or if its phase has met its `need`.",
    "An entry that no longer fits is refused, and stays in the trash. That happens if its name is taken, its swarm is shelved, a later phase has opened, or it needs a phase, a card or a plan that is deleted too. A backup holds the trash, and an archive does not.",
  ],
};
