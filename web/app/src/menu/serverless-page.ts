import { homeServer } from "@tickhost/sdk";
import { goTo, reload } from "../navigation";
import { button, element } from "../ui/dom";
import { filePicker } from "./file-picker";
import { offlineForm } from "./offline-form";
import type { Basics } from "./services";

/** All of the menu where no server has answered, or where an offline game has asked for none. */
export function serverlessPage(basics: Basics): HTMLElement[] {
  const { account, place } = basics;
  const [text, action] =
    place.offline === undefined
      ? [absence(), button({}, "Look again", () => reload(account))]
      : [
          "This page is using no server.",
          button({ id: "leave-offline" }, "Leave offline play", () =>
            goTo({ menu: true }, account),
          ),
        ];
  const note = element("p", { id: "serverless" }, text);
  return [
    element("section", { className: "line" }, note, action),
    offlineForm(basics),
    filePicker(basics),
  ];
}

/** A browser does not tell a server that is down from one that refuses this page's origin. */
function absence(): string {
  const server = homeServer();
  if (server === location.href) return "There is no server here.";
  return `${new URL(server).host} does not answer, or does not allow pages from ${location.origin}.`;
}
