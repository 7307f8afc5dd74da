import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives `run` a scratch folder. The status is 0 if it says yes, 1 if no, and 2 if it throws. */
export async function command(run: (folder: string) => Promise<boolean>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "tickhost-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, maxRetries: 5 }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(2));
  try {
    process.exitCode = (await run(folder)) ? 0 : 1;
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(2);
  }
}
