import { button, byId, element } from "../ui/dom";
import { showGame } from "../ui/screens";

/** Leaves the result up once the room has closed, with the ways on from it. */
export function showAftermath(openMenu: () => void, playAgain: (() => void) | undefined): void {
  const again = playAgain ? [button({ className: "primary" }, "Play again", playAgain)] : [];
  byId("run").append(element("footer", {}, ...again, button({}, "Menu", openMenu)));
  showGame("over");
}
