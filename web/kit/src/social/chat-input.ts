import { MAX_LINE_CHARS } from "@tickhost/sdk";
import { element } from "../ui/dom";

export interface Typist {
  /** Returns whether the line went. */
  send(line: string): boolean;
  toggled(): void;
}

/** The line that is being typed. It is open for as long as it has the focus, and keeps a draft. */
export class ChatInput {
  readonly node = element("input", {
    id: "chat-input",
    hidden: true,
    ariaLabel: "Say to the room",
    placeholder: "Enter sends, Esc cancels",
    autocomplete: "off",
    enterKeyHint: "send",
    maxLength: MAX_LINE_CHARS,
  });

  constructor(private readonly typist: Typist) {
    // It keeps the focus while another window is in front.
    this.node.addEventListener("blur", () => document.activeElement === this.node || this.close());
  }

  get isOpen(): boolean {
    return !this.node.hidden;
  }

  open(): void {
    this.node.hidden = false;
    this.node.focus();
    this.typist.toggled();
  }

  close(): void {
    if (!this.isOpen) return;
    this.node.hidden = true;
    this.node.blur();
    this.typist.toggled();
  }

  takeKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "Tab") event.preventDefault();
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    const line = event.key === "Enter" ? this.node.value.trim() : "";
    if (line && !this.typist.send(line)) return;
    this.node.value = "";
    this.close();
  }
}
