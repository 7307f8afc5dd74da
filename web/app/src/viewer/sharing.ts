import { roomSecret } from "@tickhost/kit/ui";
import { type Archive, homeServer, messageOf, type Replay } from "@tickhost/sdk";
import { linkTo, type Place, placeOfRecording } from "../places";
import { copyFrom } from "../ui/clipboard";
import { button, element } from "../ui/dom";

const COPY = "Copy link";
const DOWNLOAD = "Download";
const FEEDBACK_MS = 2500;

/** Where a recording on a server came from. */
export interface Origin {
  archive: Archive;
  place: Place;
}

/** The link to the present tick, and the download. A file from disk has neither. */
export class Sharing {
  private readonly link = element("input", {
    id: "tick-link",
    type: "text",
    readOnly: true,
    hidden: true,
    ariaLabel: "Link to this tick",
  });
  private readonly copy = button({ id: "copy-tick", title: "A link to this tick" }, COPY, () =>
    this.copyLink(),
  );
  private readonly download = element("a", { id: "download" }, DOWNLOAD);
  readonly tools = [this.link, this.copy, this.download];

  constructor(
    private readonly replay: Replay,
    private readonly origin: Origin,
    private readonly followedSeat: () => number | undefined,
  ) {
    const { id, access } = replay.manifest;
    this.download.href = origin.archive.fileUrl(id);
    this.download.download = id.endsWith(".tkr") ? id : `${id}.tkr`;
    this.download.addEventListener("click", (event) => {
      // A link cannot carry the secret's header, and the room's id may be all that it needs.
      const linkWorks = access === "public" || (access === "link" && origin.place.room);
      if (linkWorks || roomSecret() === undefined) return;
      event.preventDefault();
      void this.fetchFile();
    });
    this.link.addEventListener("blur", () => (this.link.hidden = true));
  }

  frame(): void {
    const { status, room_is_live } = this.replay.manifest;
    this.download.hidden = status === "live" || room_is_live;
  }

  private async copyLink(): Promise<void> {
    const { replay, link } = this;
    const place = placeOfRecording(replay.manifest, this.origin.place);
    const moment = { tick: Math.floor(replay.tick), seat: this.followedSeat() };
    link.value = linkTo({ ...place, ...moment }, homeServer());
    link.hidden = false;
    const copied = await copyFrom(link);
    link.hidden = copied;
    this.copy.textContent = copied ? "Copied" : "Copy it by hand";
    setTimeout(() => (this.copy.textContent = COPY), FEEDBACK_MS);
  }

  private async fetchFile(): Promise<void> {
    const { download } = this;
    download.textContent = "Downloading…";
    try {
      const href = URL.createObjectURL(await this.origin.archive.file(this.replay.manifest.id));
      element("a", { href, download: download.download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      Object.assign(download, { textContent: DOWNLOAD, title: "" });
    } catch (error) {
      Object.assign(download, { textContent: "Download failed", title: messageOf(error) });
    }
  }
}
