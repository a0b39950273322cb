export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const percent = (share) => `${Math.round(100 * share)}%`;

export function printTable(head, rows) {
  console.log([head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join(""));
}
