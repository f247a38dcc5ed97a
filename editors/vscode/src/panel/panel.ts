// The automaton panel's page. The skeleton is imported first, as the other modules look for its elements.

import "./skeleton";
import type { Action, Question, ToPanel, View } from "../shared/messages";
import { showPicture } from "./canvas";
import { onClick, send } from "./dom";
import { showReply } from "./reply";
import { showReport } from "./report";
import { showRun } from "./stepper";
import { closeUses, expireUses, showUses } from "./uses";

function showView(view?: View): void {
  showReport(view);
  expireUses(view?.result);
  const pictureHasChanged = showPicture(view);
  // The run was one of the old automaton. The extension sends the new one next, and the word box keeps its text.
  if (pictureHasChanged) showRun(undefined, true);
}

window.addEventListener("message", ({ data: message }: MessageEvent<ToPanel>) => {
  switch (message.type) {
    case "view":
      return showView(message.view);
    case "run":
      return showRun(message.run, message.typed, message.error);
    case "words":
      return showUses(message.from, message.to, message.words);
    case "reply":
      return showReply(message.reply, message.isAwaited);
  }
});

onClick("action", (action) => send({ type: "action", action: action as Action }));
onClick("ask", (question) => send({ type: "ask", question: question as Question }));
onClick("close", (part) => {
  if (part === "uses") closeUses();
  else send({ type: part === "reply" ? "dismissReply" : "dismissChanges" });
});
send({ type: "ready" });
