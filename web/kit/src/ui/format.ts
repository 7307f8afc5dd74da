const twoDigits = (value: number) => `${value}`.padStart(2, "0");

/** A span of time, such as `4:05` or `1:04:05`. */
export function duration(seconds: number): string {
  const whole = Math.max(Math.floor(seconds), 0);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(whole % 60)}`;
}

/** The server's reasons are written for logs too, and start in lower case. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[^.!?…]$/.test(text) ? "." : "");
}
