import type { Focus } from "./focus";
import type { History } from "./history";
import type { Layout } from "./layout";
import type { Replies } from "./replies";
import type { Server } from "./server";
import type { WordFiles } from "./words";

/** The parts of the extension that its features share. */
export interface Services {
  server: Server;
  focus: Focus;
  history: History;
  layout: Layout;
  replies: Replies;
  wordFiles: WordFiles;
}
