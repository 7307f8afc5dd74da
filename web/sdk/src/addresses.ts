/** The WebSocket address of a path relative to a page, secure if the page is. */
export function socketUrl(path: string, pageUrl: string): string {
  const url = new URL(path, pageUrl);
  return url.href.replace(/^http/, "ws");
}

/** The HTTP address of the server behind a room's WebSocket address, with any path prefix. */
export function serverUrl(roomUrl: string): string {
  const { origin, pathname } = new URL(roomUrl.replace(/^ws/, "http"));
  return origin + pathname.replace(/\/(rooms\/[^/]+|ws)?$/, "") + "/";
}

/** A room's address for a client that holds a seat there already. */
export function resumeUrl(roomUrl: string): string {
  const url = new URL(roomUrl);
  url.searchParams.set("resume", "1");
  return url.href;
}
