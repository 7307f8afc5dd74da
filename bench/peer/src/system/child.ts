import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { basename } from "node:path";
import { createInterface } from "node:readline";

/** The longest wait for a line or an exit, beyond the time that the work is meant to take. */
const PATIENCE_S = 120;

/** Runs a program to its end, and returns what it printed. */
export function call(program: string, args: string[]): string {
  return execFileSync(program, args, {
    encoding: "utf8",
    maxBuffer: 64 << 20,
    stdio: ["ignore", "pipe", "inherit"],
  });
}

const running = new Set<ChildProcess>();
process.on("exit", () => running.forEach((child) => child.kill("SIGKILL")));

/** A program that is read line by line, and does not outlive this one. */
export class Child {
  private readonly child;
  private readonly name: string;
  private readonly lines: AsyncIterator<string>;
  private readonly exited: Promise<number | null>;

  constructor(program: string, args: string[], env: NodeJS.ProcessEnv = {}) {
    this.name = [program, ...args.slice(0, 2)].map((it) => basename(it)).join(" ");
    // The user's settings for a real server must not reach one that is measured.
    const inherited = Object.entries(process.env).filter(([key]) => !key.startsWith("TICKHOST_"));
    const child = (this.child = spawn(program, args, {
      env: { ...Object.fromEntries(inherited), ...env },
      stdio: ["pipe", "pipe", "inherit"],
    }));
    running.add(child);
    child.on("error", (error) => console.error(error.message));
    this.exited = new Promise((resolve) => child.on("close", resolve));
    void this.exited.then(() => running.delete(child));
    this.lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  }

  get pid(): number {
    return this.child.pid!;
  }

  async line(dueS = 0): Promise<string> {
    const { done, value } = await this.within(dueS, this.lines.next());
    if (done) throw new Error(`${this.name} ended early, with status ${await this.exited}`);
    return value;
  }

  async expect(wanted: string, dueS = 0): Promise<void> {
    const line = await this.line(dueS);
    if (line !== wanted) throw new Error(`${this.name} printed "${line}", not "${wanted}"`);
  }

  /** Ends its standard input, and waits for it to exit without fault. */
  async finish(dueS = 0): Promise<void> {
    this.child.stdin.end();
    const status = await this.within(dueS, this.exited);
    if (status !== 0) throw new Error(`${this.name} ended with status ${status}`);
  }

  async kill(): Promise<void> {
    this.child.kill("SIGKILL");
    await this.exited;
  }

  private within<T>(dueS: number, wait: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const giveUp = () => reject(new Error(`${this.name} took too long`));
      const timer = setTimeout(giveUp, (dueS + PATIENCE_S) * 1000);
      void wait.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
}
