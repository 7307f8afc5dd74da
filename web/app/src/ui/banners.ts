import type { Client } from "@tickhost/sdk";
import { element } from "./dom";
import { sentence } from "./endings";
import "./banners.css";

const NOTICE_MS = 5000;

/** The server's notices, and the banner that shows while the page reconnects. */
export function makeBanners(client: Client): HTMLElement {
  const reconnecting = element("p", { id: "reconnecting", className: "panel" }, "Reconnecting…");
  const notice = element("p", { id: "notice", className: "panel", hidden: true });

  let timer: ReturnType<typeof setTimeout> | undefined;
  const tell = (text: string) => {
    notice.textContent = text;
    notice.hidden = false;
    clearTimeout(timer);
    timer = setTimeout(() => (notice.hidden = true), NOTICE_MS);
  };
  client.on("notice", ({ text }) => tell(sentence(text)));
  client.on("resynced", ({ tick, entity, field }) => {
    const place = entity === null ? field : `${field} of entity ${entity}`;
    tell(`Your game had drifted at tick ${tick} (${place}), and is back in step.`);
  });
  return element("div", { id: "banners", role: "status" }, reconnecting, notice);
}
