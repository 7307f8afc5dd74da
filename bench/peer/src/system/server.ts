import { join } from "node:path";
import { serverProgram } from "./cargo.js";
import { Child } from "./child.js";

/** Starts `tickhost serve` on a free port of loopback. It stops when its standard input ends. */
export async function startServer(folder: string, flags: string[], env: NodeJS.ProcessEnv = {}) {
  const local = ["--addr", "127.0.0.1:0", "--saves", join(folder, "saves.sqlite")];
  const args = ["serve", "--stop-with-stdin", "--log-level", "warn", ...local, ...flags];
  const server = new Child(serverProgram(), args, env);
  return { server, url: await server.line() };
}
