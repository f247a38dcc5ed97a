// The answer to a question about the result, such as whether the sample is enough.

import { type Markup, markup } from "../shared/markup";
import type { Reply } from "../shared/protocol";
import { element, fill, onClick, send } from "./dom";

let shown: Reply | undefined;

/** While the next answer is awaited, the last one keeps its room, so that the picture and the buttons stay in place. */
export function showReply(reply: Reply | undefined, isAwaited: boolean): void {
  shown = reply;
  element("reply").hidden = !reply && !isAwaited;
  element("reply").ariaBusy = String(isAwaited);
  element("question").textContent = isAwaited ? "Looking for the answer…" : (reply?.question ?? "");
  fill(element("answer"), reply ? answer(reply) : markup``);
}

function answer({ message, words, proposal }: Reply): Markup {
  const items = words.map(
    ({ text, note }, i) => markup`<li class="${note && "noted"}"><button data-cited="${i}">${text}</button>${note}</li>`,
  );
  return markup`<p class="message">${message}</p>${[
    words.length > 0 && markup`<ul class="words">${items}</ul>`,
    proposal &&
      markup`<div class="row proposal"><p>Is <code>${proposal.text}</code> a good word?</p>
        <button data-label="accept">Accept</button><button data-label="reject">Reject</button></div>`,
  ]}`;
}

onClick("cited", (index) => {
  const word = shown?.words[Number(index)];
  if (word) send({ type: "reveal", word });
});
onClick("label", (label) => send({ type: "label", positive: label === "accept" }));
