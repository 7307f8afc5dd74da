/** A table whose first row is its head. All columns but the first are set to the right. */
export function markdown(rows: string[][]): string {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const rule = widths.map((width, column) => (column ? ":" : "-").padStart(width, "-"));
  const pad = (cell: string, column: number) =>
    column ? cell.padStart(widths[column]!) : cell.padEnd(widths[column]!);
  return rows
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map(pad).join(" | ")} |`)
    .join("\n");
}
