import { LobbyError, messageOf } from "@tickhost/sdk";
import { GAMES } from "../games";
import { goTo, reload } from "../navigation";
import { button, element } from "../ui/dom";
import { sentence, STALE } from "../ui/endings";
import { choices } from "./choices";
import { gameNote } from "./game-note";
import type { Services } from "./services";

/** A choice of game and level, and the buttons that find or open a room for it. */
export function playForm({ lobby, catalogue, account, simVersion }: Services): HTMLElement {
  const games = catalogue.games.filter(({ name, levels }) => GAMES.has(name) && levels.length > 0);
  const game = element("select", { id: "menu-game" }, ...choices(games.map(({ name }) => name)));
  const level = element("select", { id: "menu-level" });
  const listLevels = () =>
    level.replaceChildren(...choices(games[game.selectedIndex]?.levels ?? []));
  game.addEventListener("change", listLevels);
  listLevels();

  const status = element("p", { id: "menu-status", role: "status" });
  const say = (className: string, ...parts: (Node | string)[]) => {
    status.className = className;
    status.replaceChildren(...parts);
  };
  const match = async (isPrivate: boolean) => {
    fields.disabled = true;
    say("", isPrivate ? "Opening a room…" : "Finding a room…");
    try {
      const wish = { game: game.value, level: level.value, sim_version: simVersion(game.value) };
      const { id } = await lobby.matchmake({ ...wish, private: isPrivate });
      goTo({ room: id }, account);
    } catch (error) {
      fields.disabled = false;
      if (error instanceof LobbyError && error.stale) {
        const again = button({ id: "menu-reload" }, "Reload", () => reload(account));
        say("problem", `${STALE.title}. `, again);
      } else {
        say("problem", sentence(messageOf(error)));
      }
    }
  };

  const fields = element(
    "fieldset",
    { disabled: games.length === 0 },
    element("label", {}, "Game", game),
    element("label", {}, "Level", level),
    gameNote(game),
    button({ id: "play", className: "primary" }, "Play", () => match(false)),
    button({ id: "play-private" }, "Open a private room", () => match(true)),
  );
  if (games.length === 0) say("problem", "This page can draw none of the server's games.");
  return element("section", {}, element("h2", {}, "Start"), fields, status);
}
