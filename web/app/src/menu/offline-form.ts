import { goTo } from "../navigation";
import { offeredLevels, placeOfWorld, SEED_RULE, seedIn } from "../offline/worlds";
import { element } from "../ui/dom";
import { choices } from "./choices";
import { gameNote } from "./game-note";
import type { Basics } from "./services";

const ABOUT = "The game runs in this tab, for you alone. The same seed gives the same world.";

/** A choice of game, level and seed, for the page to host. It starts at those that are in play. */
export function offlineForm({ bundled, account, place }: Basics): HTMLElement {
  const games = bundled.filter((it) => offeredLevels(it).length > 0);
  const game = element("select", { id: "offline-game" }, ...choices(games.map(({ name }) => name)));
  const level = element("select", { id: "offline-level" });
  const noun = element("span");
  const listLevels = () => {
    const chosen = games[game.selectedIndex];
    const word = chosen?.level_noun ?? "level";
    noun.textContent = word.charAt(0).toUpperCase() + word.slice(1);
    level.replaceChildren(...choices(chosen ? offeredLevels(chosen) : []));
  };
  game.addEventListener("change", listLevels);
  preselect(game, place.offline);
  listLevels();
  preselect(level, place.level);

  const seed = element("input", {
    id: "offline-seed",
    placeholder: "Random",
    inputMode: "numeric",
    autocomplete: "off",
  });
  const status = element("p", { id: "offline-status", className: "problem", role: "status" });
  seed.addEventListener("input", () => (status.textContent = ""));
  const fields = element(
    "fieldset",
    { disabled: games.length === 0 },
    element("label", {}, "Game", game),
    element("label", {}, noun, level),
    gameNote(game),
    element("label", {}, "Seed", seed),
    element("button", { id: "play-offline", className: "primary" }, "Play offline"),
  );
  const form = element("form", { id: "offline-form" }, element("p", {}, ABOUT), fields, status);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const number = seedIn(seed.value);
    if (number === undefined) status.textContent = SEED_RULE;
    else goTo(placeOfWorld({ game: game.value, level: level.value, seed: number }), account);
  });
  return element("section", {}, element("h2", {}, "Play offline"), form);
}

function preselect(list: HTMLSelectElement, wanted: string | undefined): void {
  const option = [...list.options].find(({ value }) => value === wanted);
  if (option) option.selected = true;
}
