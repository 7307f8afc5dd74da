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
      ? ["There is no server here.", button({}, "Look again", () => reload(account))]
      : [
          "This page is using no server.",
          button({ id: "leave-offline" }, "Leave offline play", () => goTo({}, account)),
        ];
  const note = element("p", { id: "serverless" }, text);
  return [
    element("section", { className: "line" }, note, action),
    offlineForm(basics),
    filePicker(basics),
  ];
}
