import type { RecordingFile, RecordingFileClass } from "./bindings.js";
import type { Recording, Timeline } from "./recording.js";

/** A recording on the user's disk. It is read in slices, never whole. */
export class LocalRecording implements Recording {
  private readonly reader: RecordingFile;
  /** The reader takes one operation at a time. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly file: File,
    Reader: RecordingFileClass,
  ) {
    this.reader = new Reader(file.name, file.size);
  }

  manifest(): Promise<string> {
    return this.run(() => this.reader.manifest());
  }

  async timeline(): Promise<Timeline> {
    return JSON.parse(await this.run(() => this.reader.timeline()));
  }

  segment(tick: number): Promise<Uint8Array> {
    return this.run(() => this.reader.segment(tick));
  }

  /** Releases its WASM memory, after what has been asked for. */
  close(): void {
    this.queue = this.queue.then(() => this.reader.free());
  }

  private run<T>(attempt: () => T | undefined): Promise<T> {
    const result = this.queue.then(async () => {
      for (;;) {
        const answer = attempt();
        if (answer !== undefined) return answer;
        const [offset = 0, length = 0] = this.reader.need();
        const bytes = await this.file.slice(offset, offset + length).arrayBuffer();
        if (bytes.byteLength < length) throw new Error("The file has changed since it was opened.");
        this.reader.provide(offset, new Uint8Array(bytes));
      }
    });
    this.queue = result.catch(() => undefined);
    return result;
  }
}
