import { copyFrom } from "../ui/clipboard";
import { button, element } from "../ui/dom";

const COPY = "Copy link";

/** The link that brings others to the player's room. */
export class Invitation {
  private readonly link = element("input", {
    id: "invite-link",
    readOnly: true,
    ariaLabel: "Invite link",
  });
  private readonly copy = button({ id: "copy-invite" }, COPY, async () => {
    this.copy.textContent = (await copyFrom(this.link)) ? "Copied" : "Copy it by hand";
  });
  private readonly code = element("b", { id: "invite-code", title: "The room's code" });
  readonly section = element(
    "section",
    { hidden: true },
    element("h2", {}, "Invite to this room"),
    element("div", { className: "line" }, this.code, this.link, this.copy),
  );

  constructor() {
    this.copy.addEventListener("blur", () => (this.copy.textContent = COPY));
  }

  show(address: string | undefined, code: string | undefined): void {
    this.code.hidden = code === undefined;
    this.code.textContent = code ?? "";
    this.section.hidden = address === undefined;
    this.link.value = address ?? "";
  }
}
