// The table that compares the searches. The bars beside "Expanded" are its chart.
import { element } from "../../web/dom.js";

const HEADINGS = ["Search", "Answer", "Expanded", "Duplicates", "Largest frontier"];

export function comparisonRows(searches) {
  const most = Math.max(1, ...searches.map((search) => search.expanded));
  const rows = searches.map(({ title, chosen, status, moves, expanded, duplicates, frontier }) => {
    const figure = (count) => `${count.toLocaleString("en")}${status === "unknown" ? "+" : ""}`;
    const bar = element("span", "pw-bar");
    bar.style.width = `${(100 * expanded) / most}%`;
    const answer = moves === null ? status : `${moves} move${moves === 1 ? "" : "s"}`;
    const chart = element("div", "pw-barred", {}, element("span", "", {}, figure(expanded)), element("span", "", {}, bar));
    const cells = [answer, chart, figure(duplicates), figure(frontier)].map((cell) => element("td", "", {}, cell));
    return element("tr", chosen ? "pw-chosen" : "", {}, element("th", "", { scope: "row" }, title), ...cells);
  });
  return [element("tr", "", {}, ...HEADINGS.map((text) => element("th", "", { scope: "col" }, text))), ...rows];
}
