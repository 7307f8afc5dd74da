import { seatColor } from "../page/seat-colors";
import { element } from "../ui/dom";

const MOST_LINES = 100;
const FRESH_MS = 12_000;

/** What has been said. A line shows for a while, and again whenever the player types. */
export class ChatLog {
  readonly node = element("div", { id: "chat-log", role: "log", ariaLabel: "Chat" });

  /** The name is apart from the words, so that nobody can pass for another or for the page. */
  addSaid(seat: number, name: string, text: string, sort: "line" | "emote"): void {
    const speaker = element("b", {}, sort === "line" ? `${name}:` : name);
    speaker.style.color = `color-mix(in srgb, ${seatColor(seat)} 70%, white)`;
    this.add(sort, speaker, " ", element("bdi", {}, text));
  }

  addNews(text: string, sort: "news" | "refusal"): void {
    this.add(sort, text);
  }

  scrollToEnd(): void {
    this.node.scrollTop = this.node.scrollHeight;
  }

  private add(sort: string, ...parts: (Node | string)[]): void {
    const { node } = this;
    const isReadingBack = node.scrollHeight - node.scrollTop - node.clientHeight > 8;
    const line = node.appendChild(element("p", {}, ...parts));
    line.dataset.sort = sort;
    setTimeout(() => (line.dataset.stale = ""), FRESH_MS);
    if (node.childElementCount > MOST_LINES) node.firstElementChild?.remove();
    if (!isReadingBack) this.scrollToEnd();
  }
}
