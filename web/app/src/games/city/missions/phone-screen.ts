import { element } from "../../../ui/dom";
import { dollars } from "../items/stacks";
import { control } from "../panels/control";
import type { Mission } from "./book";
import type { Entry } from "./inbox";

type Job = Pick<Mission, "name" | "summary" | "reward">;
export type Page = "jobs" | "messages";

/** All that the phone shows. */
export interface Contents {
  offers: (Job & { number: number })[];
  /** The one that the player is on. */
  job: Job | undefined;
  mayAbandon: boolean;
  entries: readonly Entry[];
  /** Those that the last line waits for. */
  replies: readonly string[];
}

/** What its buttons do. */
export interface Actions {
  turnTo(page: Page): void;
  accept(number: number): void;
  abandon(): void;
  reply(choice: number): void;
  photograph(): void;
  close(): void;
}

function primary(name: string, label: string, act: () => void): HTMLElement {
  return Object.assign(control(name, label, act), { className: "primary" });
}

function card({ name, summary, reward }: Job, action: HTMLElement | ""): HTMLElement {
  const pay = element("b", {}, reward ? dollars(reward) : "");
  return element(
    "article",
    {},
    element("h3", {}, name),
    element("p", {}, summary),
    element("footer", {}, pay, action),
  );
}

function jobs({ job, offers, mayAbandon }: Contents, actions: Actions, isSure: boolean): Node[] {
  if (job) {
    const label = isSure ? "Really abandon?" : "Abandon";
    return [card(job, mayAbandon ? control("abandon", label, actions.abandon) : "")];
  }
  if (offers.length === 0) return [element("small", {}, "No jobs are on offer.")];
  return offers.map((offer) => {
    const accept = primary(`accept-${offer.number}`, "Accept", () => actions.accept(offer.number));
    accept.ariaLabel = `Accept ${offer.name}`;
    return card(offer, accept);
  });
}

function messages({ entries, replies }: Contents, actions: Actions): Node[] {
  if (entries.length === 0) return [element("small", {}, "No messages.")];
  return [
    ...entries.map(({ sort, from, text }) =>
      element("p", { className: sort }, from && element("b", {}, from), text),
    ),
    ...replies.map((text, choice) => primary(`reply-${choice}`, text, () => actions.reply(choice))),
  ];
}

/** The phone's parts. `isSure` says that "Abandon" has been pressed once. */
export function screenOf(page: Page, contents: Contents, actions: Actions, isSure: boolean) {
  const tab = (name: Page, label: string) =>
    Object.assign(
      control(name, label, () => actions.turnTo(name)),
      { ariaPressed: `${name === page}` },
    );
  const body = page === "jobs" ? jobs(contents, actions, isSure) : messages(contents, actions);
  return [
    element("nav", {}, tab("jobs", "Jobs"), tab("messages", "Messages")),
    element("div", { id: "phone-page", className: page }, ...body),
    element(
      "nav",
      {},
      control("photo", "Take a photo", actions.photograph),
      control("close", "Close", actions.close),
    ),
  ];
}
