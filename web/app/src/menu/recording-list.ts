import { keepRoomSecret, roomSecret, SECRET_PATTERN } from "@tickhost/kit/ui";
import {
  Archive,
  homeServer,
  isPlayable,
  LobbyError,
  messageOf,
  type Summary,
} from "@tickhost/sdk";
import { goTo } from "../navigation";
import { placeOfRecording } from "../places";
import { button, element } from "../ui/dom";
import { sentence } from "../ui/endings";
import { filePicker } from "./file-picker";
import { recordingRow } from "./recording-row";
import type { Services } from "./services";

const section = (title: string, ...parts: HTMLElement[]) =>
  element("section", {}, element("h2", {}, title), ...parts);

/** The menu's page of recordings: the server's, and a way to open a file. */
export class RecordingList {
  private readonly list = element("ul", { id: "recordings" });
  private readonly status = element("p", { id: "recordings-status", role: "status" });
  private readonly more = button({ id: "more-recordings", hidden: true }, "Older", () =>
    this.load(this.lastId),
  );
  private readonly secret = element("input", {
    id: "room-secret",
    type: "password",
    placeholder: "Room secret",
    ariaLabel: "Room secret",
    autocomplete: "off",
    pattern: SECRET_PATTERN,
    required: true,
  });
  private readonly unlock = element("button", { id: "unlock" }, "Unlock");
  private readonly lock = button({ id: "lock" }, "Forget the room secret", () =>
    this.use(undefined),
  );
  private readonly refusal = element("p", { id: "secret-status", className: "problem" });
  readonly page = element("div", { id: "recordings-page" });
  private lastId: string | undefined;
  /** Counts requests, so that only the newest is shown. */
  private asked = 0;

  constructor(private readonly services: Services) {
    const form = element("form", { className: "line" }, this.secret, this.unlock, this.lock);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.use(this.secret.value);
    });
    this.page.append(section("Recordings", this.list, this.status, this.more));
    if (services.catalogue.replays) this.page.append(section("Private rooms", form, this.refusal));
    this.page.append(filePicker(services));
  }

  refresh(): void {
    if (this.services.catalogue.replays) void this.load(undefined);
    else this.status.textContent = "This server does not record its rooms.";
  }

  private use(secret: string | undefined): void {
    keepRoomSecret(secret);
    this.secret.value = this.refusal.textContent = "";
    this.refresh();
  }

  private async load(before: string | undefined): Promise<void> {
    const [{ room, token }, secret, request] = [this.services.place, roomSecret(), ++this.asked];
    this.secret.hidden = this.unlock.hidden = secret !== undefined;
    this.lock.hidden = secret === undefined;
    if (this.list.childElementCount === 0) this.status.textContent = "Looking…";
    try {
      const archive = new Archive(homeServer(), { room, token, secret });
      const { replays, more } = await archive.list(before);
      if (request !== this.asked) return;
      if (before === undefined) this.list.replaceChildren();
      this.list.append(...replays.map((summary) => this.row(summary)));
      this.lastId = replays.at(-1)?.id;
      this.more.hidden = !more;
      this.status.textContent = this.list.childElementCount === 0 ? "There are none yet." : "";
    } catch (error) {
      if (request !== this.asked) return;
      const refused = error instanceof LobbyError && [401, 403].includes(error.status);
      const wrongSecret = refused && secret !== undefined;
      if (wrongSecret) this.use(undefined);
      (wrongSecret ? this.refusal : this.status).textContent = sentence(messageOf(error));
    }
  }

  private row(summary: Summary): HTMLElement {
    const { account, place } = this.services;
    const open = () => goTo(placeOfRecording(summary, place), account);
    return recordingRow(summary, isPlayable(summary) ? open : undefined);
  }
}
