// Sorts the table by the column whose heading is clicked.

const collator = new Intl.Collator(undefined, { numeric: true });

/** @type {(heading: HTMLTableCellElement, body: HTMLTableSectionElement) => void} */
function sortBy(heading, body) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of document.querySelectorAll("th")) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  /** @type {(row: HTMLTableRowElement) => string} */
  const key = (row) => row.cells[heading.cellIndex].textContent ?? "";
  body.append(...[...body.rows].sort((a, b) => direction * collator.compare(key(a), key(b))));
}

const body = document.querySelector("tbody");
for (const heading of document.querySelectorAll("th")) {
  heading.querySelector("button")?.addEventListener("click", () => body && sortBy(heading, body));
}
