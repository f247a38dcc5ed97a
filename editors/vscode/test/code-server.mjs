// Real code-server with this machine's package installed, on loopback only.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";

export function findProgram(name) {
  const found = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (!found) throw new Error(`${name} is not on PATH`);
  return found;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const text = typeof content === "string" ? content : JSON.stringify(content);
    writeFileSync(join(folder, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** Starts it with all its state in a folder, and returns its address and a function that stops it. */
export async function startCodeServer(home, flags) {
  // The launcher of conda-forge's package would take any Node from PATH.
  const prefix = dirname(dirname(realpathSync(findProgram("code-server"))));
  const node = join(prefix, "bin/node");
  const common = [
    join(prefix, "share/code-server/out/node/entry.js"),
    ...["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")],
    ...["--disable-telemetry", "--disable-update-check"],
  ];
  // Extensions get the environment of a login shell, whose profile may reset the PATH that has clingo.
  writeFiles(home, { shell: '#!/bin/sh\nfor command; do :; done\nexec /bin/sh -c "$command"\n' });
  const env = {
    ...process.env,
    SHELL: join(home, "shell"),
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    XDG_CACHE_HOME: home,
    EXTENSIONS_GALLERY: "{}",
  };
  execFileSync(
    node,
    [...common, "--install-extension", resolve(`dist/nfa-lsp-${process.platform}-${process.arch}.vsix`)],
    { env },
  );

  const listen = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"];
  const child = spawn(node, [...common, ...listen, ...flags], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "exit");
  const kill = () => process.kill(-child.pid, "SIGKILL");
  // A group of its own gets no Ctrl+C.
  const interrupted = () => process.exit(1);
  process.once("exit", kill).once("SIGINT", interrupted).once("SIGTERM", interrupted);
  exited.then(() => process.off("exit", kill));

  let log = "";
  const url = await new Promise((listening, failed) => {
    const read = (text) => {
      log += text;
      const address = /listening on (http:\S+)\s/.exec(log);
      if (address) listening(address[1]);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(() => failed(new Error(`code-server ended:\n${log}`)));
  });
  return { url, stop: () => (kill(), exited) };
}
