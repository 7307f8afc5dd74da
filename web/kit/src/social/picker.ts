import type { Say, Welcome } from "@tickhost/sdk";
import { element } from "../ui/dom";
import { EMOTE_KEYS, keyButton, LINE_KEYS } from "./keys";
import { emoteLabel } from "./wording";

/** The quick lines and the emotes. Play goes on while it is open, and one choice closes it. */
export class Picker {
  readonly node = element("div", { id: "chat-picker", className: "social-card", hidden: true });
  private readonly buttons = new Map<string | undefined, HTMLElement>();

  constructor(private readonly say: (say: Say) => unknown) {}

  get isOpen(): boolean {
    return !this.node.hidden;
  }

  fill({ quick_chat, emotes }: Welcome): void {
    const lines = quick_chat.map((line, quick) => this.choice(LINE_KEYS[quick], line, { quick }));
    const faces = emotes.map((name, emote) =>
      this.choice(EMOTE_KEYS[emote], emoteLabel(name), { emote }),
    );
    this.node.replaceChildren(element("div", {}, ...lines), element("div", {}, ...faces));
  }

  toggle(open = !this.isOpen): void {
    this.node.hidden = !open;
  }

  /** What a key would do now. */
  actionOf(code: string): (() => void) | undefined {
    const button = this.isOpen ? this.buttons.get(code) : undefined;
    return button && (() => button.click());
  }

  private choice(code: string | undefined, label: string, say: Say): HTMLElement {
    const button = keyButton(code, label, () => {
      this.toggle(false);
      this.say(say);
    });
    this.buttons.set(code, button);
    return button;
  }
}
