import { Vector3 } from "three";
import type { GameContext } from "../../game";
import type { Toasts } from "../hud/toasts";
import type { Sound } from "../sound/bangs";
import type { City, PhoneCommand, Task } from "../types";
import type { Book } from "./book";
import { Inbox } from "./inbox";
import { Phone } from "./phone";
import type { Contents } from "./phone-screen";

/** A camera that is clicked faster than this takes one picture. */
const SHUTTER_MS = 400;

/** What the phone needs of the rest of the page. */
export interface HandsetHooks {
  toasts: Toasts;
  /** Plays a sound that only this player hears. */
  cue(sound: Sound): void;
  flash(): void;
}

export function photoText(subjects: number): string {
  if (subjects === 0) return "Photo taken: no subject. Face one, nearby and in plain sight.";
  return `Photo taken: ${subjects === 1 ? "1 subject" : `${subjects} subjects`} in the frame.`;
}

/** Works a seated player's phone: what it hears of their task, and what it sends to the host. */
export class Handset {
  readonly phone: Phone;
  readonly inbox = new Inbox();
  private contents: Contents | undefined;
  private shotAt = -Infinity;

  constructor(
    private readonly context: GameContext<City>,
    private readonly book: Book,
    private readonly hooks: HandsetHooks,
  ) {
    const requests = {
      accept: (accept: number) => this.send({ accept }),
      abandon: () => this.send("abandon"),
      reply: (choice: number) => this.reply(choice),
      photograph: () => this.photograph(),
    };
    this.phone = new Phone(context.stage.canvas, requests, context.signal);
    context.overlay.append(this.phone.node);
  }

  /** Says whether the press was the phone's. */
  press(code: string): boolean {
    if (code !== "KeyU") return this.phone.press(code);
    this.photograph();
    return true;
  }

  /** Call each frame with the local player's task. */
  show(task: Task | undefined, isUsable: boolean): void {
    const { inbox, phone, hooks } = this;
    if (task) {
      const heard = inbox.follow(task.mission, task.lines, this.book.mission(task.mission).lines);
      if (!phone.showsMessages) for (const it of heard) hooks.toasts.add(`${it.from}: ${it.text}`);
      if (heard.length > 0) {
        phone.buzz();
        hooks.cue("buzz");
      }
    }
    if (phone.showsMessages) inbox.unread = 0;
    this.contents = task && isUsable ? this.contentsOf(task) : undefined;
    phone.show(this.contents, inbox.unread, this.context.devices.usingPad);
  }

  send(phone: PhoneCommand): void {
    this.context.source.controls?.command({ phone });
  }

  private contentsOf({ mission, offers, lines, asks }: Task): Contents {
    const offer = (number: number) => {
      const { name, summary, reward } = this.book.mission(number);
      return { number, name, summary, reward };
    };
    const last = this.book.mission(mission).lines[lines.at(-1) ?? -1];
    return {
      offers: this.book.offered(offers).map(offer),
      job: mission ? offer(mission) : undefined,
      mayAbandon: !this.context.source.controls?.run,
      entries: this.inbox.entries,
      replies: asks && last ? last.replies : [],
    };
  }

  private reply(choice: number): void {
    const text = this.contents?.replies[choice];
    if (text === undefined) return;
    this.inbox.addReply(text);
    this.send({ reply: choice });
  }

  private photograph(): void {
    const now = performance.now();
    if (!this.contents || now - this.shotAt < SHUTTER_MS) return;
    this.shotAt = now;
    this.send({ photo: this.context.stage.camera.getWorldDirection(new Vector3()).toArray() });
    this.hooks.flash();
    this.hooks.cue("shutter");
  }
}
