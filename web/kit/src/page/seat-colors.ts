/** CSS colours that are easy to tell apart, by seat. */
export const SEAT_COLORS: readonly string[] = [
  "#ff6b3d",
  "#2f9bff",
  "#ffc933",
  "#b565f0",
  "#22c58b",
  "#ff6fae",
  "#25cfe0",
  "#a5d83a",
  "#e23d4d",
  "#6470f3",
  "#f4f1e8",
  "#a8693a",
  "#0f8a8a",
  "#d92bc4",
  "#ffb49a",
  "#a9c4ff",
];

export function seatColor(seat: number): string {
  return SEAT_COLORS[seat % SEAT_COLORS.length]!;
}
