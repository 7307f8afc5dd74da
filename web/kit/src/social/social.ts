import type { Client, GameTypes, Say } from "@tickhost/sdk";
import type { Camera } from "three";
import { element, takesTyping } from "../ui/dom";
import { Bubbles, type FindPlayer } from "./bubbles";
import { ChatInput } from "./chat-input";
import { ChatLog } from "./chat-log";
import { keyButton, KEYS } from "./keys";
import { Picker } from "./picker";
import { PointerLoan } from "./pointer-loan";
import { RosterPanel } from "./roster-panel";
import { VoteBanner } from "./vote-banner";
import { emoteLabel, verdict } from "./wording";
import "./social.css";

/** The keys that work a panel's buttons. */
const BUTTON_KEY = /^(Tab|Enter|NumpadEnter|Space)$/;

/** A room's chat, emotes, roster and votes, for any game. A spectator only reads. */
export class Social<G extends GameTypes = GameTypes> {
  /** Put it over the picture. */
  readonly layer = element("div", { id: "social", hidden: true });
  private readonly log = new ChatLog();
  private readonly bubbles = new Bubbles();
  private readonly pointer = new PointerLoan();
  private readonly picker = new Picker((say) => this.say(say));
  private readonly input = new ChatInput({
    send: (line) => this.say({ line }),
    toggled: () => this.toggled(),
  });
  private readonly roster: RosterPanel;
  private readonly vote: VoteBanner;
  private readonly bar = element("nav", { id: "social-bar", ariaLabel: "Chat and players" });

  /** Make it before the welcome, and before whatever else listens for keys. */
  constructor(
    private readonly client: Client<G>,
    signal: AbortSignal,
  ) {
    const { log, bubbles, picker, input, bar } = this;
    const vote = (this.vote = new VoteBanner(client, (say) => this.say(say)));
    const roster = (this.roster = new RosterPanel(client, {
      kick: (seat) => vote.call(seat),
      toggled: () => this.toggled(),
    }));
    const column = element(
      "div",
      { id: "social-column" },
      vote.node,
      log.node,
      picker.node,
      input.node,
      bar,
    );
    // A button that took the focus would close the input, and be pressed again by Space.
    column.addEventListener("mousedown", (event) => {
      if (event.target !== input.node) event.preventDefault();
    });
    this.layer.append(bubbles.node, column, roster.node);
    addEventListener("keydown", (event) => this.takeKey(event), { signal, capture: true });
    signal.addEventListener("abort", () => this.end());
    this.listen(signal);
  }

  /** Call each frame, once the camera is in place. */
  draw(camera: Camera, find: FindPlayer): void {
    this.bubbles.draw(camera, find);
  }

  private listen(signal: AbortSignal): void {
    const { client, log, bubbles, roster, vote } = this;
    const on: Client<G>["on"] = (type, listener) => client.on(type, listener, signal);
    on("welcome", (welcome) => {
      const offer = (code: string, label: string) => {
        if (this.actionOf(code)) this.bar.append(keyButton(code, label, this.actionOf(code)!));
      };
      this.layer.hidden = false;
      this.picker.fill(welcome);
      offer(KEYS.chat, "Chat");
      offer(KEYS.picker, "Quick");
      offer(KEYS.roster, "Players");
    });
    on("chat", ({ seat, name, text }) => {
      if (!roster.isMuted(seat)) log.addSaid(seat, name, text, "line");
    });
    on("emote", ({ seat, name, emote }) => {
      if (roster.isMuted(seat)) return;
      log.addSaid(seat, name, emoteLabel(emote), "emote");
      bubbles.add(seat, emote);
    });
    on("vote", (news) => {
      vote.show(news);
      if (news.passed !== null) log.addNews(verdict(news), "news");
    });
    on("refused", ({ reason }) => log.addNews(reason, "refusal"));
    on("joined", () => roster.refresh());
    on("left", ({ seat }) => {
      roster.vacate(seat);
      bubbles.remove(seat);
    });
    on("closed", () => this.end());
  }

  private say(say: Say): boolean {
    const hasGone = this.client.say(say);
    if (!hasGone) this.log.addNews("Not sent: there is no connection.", "refusal");
    return hasGone;
  }

  private toggled(): void {
    const { input, roster } = this;
    if (input.isOpen || roster.isOpen) this.picker.toggle(false);
    this.layer.toggleAttribute("data-typing", input.isOpen);
    this.log.scrollToEnd();
    this.pointer.set(input.isOpen || roster.isOpen);
  }

  private takeKey(event: KeyboardEvent): void {
    if (this.layer.hidden) return;
    // The game gets releases, but no presses, while the player types.
    if (event.target === this.input.node) {
      event.stopImmediatePropagation();
      return this.input.takeKey(event);
    }
    const { code, target, repeat, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || takesTyping(target)) return;
    if (document.querySelector("dialog[open]")) return;
    if (BUTTON_KEY.test(code) && target instanceof Node && this.layer.contains(target)) {
      return event.stopImmediatePropagation();
    }
    const action = this.actionOf(code);
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!repeat) action();
  }

  private actionOf(code: string): (() => void) | undefined {
    const { input, picker, roster, vote } = this;
    if (code === "Escape" && picker.isOpen) return () => picker.toggle(false);
    if (code === KEYS.roster || (code === "Escape" && roster.isOpen)) return () => roster.toggle();
    if (this.client.seat === undefined) return undefined;
    if (code === KEYS.chat) return () => input.open();
    if (code === KEYS.picker) return () => picker.toggle();
    if (vote.asks && code === KEYS.yes) return () => vote.cast(true);
    if (vote.asks && code === KEYS.no) return () => vote.cast(false);
    return picker.actionOf(code);
  }

  private end(): void {
    this.pointer.forget();
    this.input.close();
    this.roster.toggle(false);
    this.vote.hide();
    this.layer.hidden = true;
  }
}
