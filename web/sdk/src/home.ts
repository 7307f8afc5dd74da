/** The parts of `window` that say where a page belongs. `tickhost export` writes the meta tags. */
export interface HomePage {
  readonly location: Pick<Location, "href">;
  readonly document: {
    querySelector(selector: string): Pick<Element, "getAttribute"> | null;
  };
}

/**
 * The address of the page's server, for a `Lobby` or an `Archive`: the root that
 * `<meta name="tickhost-server">` names, or else the page's own address.
 */
export function homeServer(page: HomePage = window): string {
  const root = meta("tickhost-server", page);
  if (!root) return page.location.href;
  const url = new URL(root, page.location.href);
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url.href;
}

/**
 * The page's query. `places` names the parameters that say what to show. If the address has none of
 * them, `<meta name="tickhost-start">` fills in what the address leaves out.
 */
export function startQuery(places: readonly string[], page: HomePage = window): URLSearchParams {
  const query = new URL(page.location.href).searchParams;
  if (places.some((name) => query.has(name))) return query;
  for (const [name, value] of new URLSearchParams(meta("tickhost-start", page))) {
    if (!query.has(name)) query.set(name, value);
  }
  return query;
}

function meta(name: string, { document }: HomePage): string {
  return document.querySelector(`meta[name="${name}"]`)?.getAttribute("content")?.trim() ?? "";
}
