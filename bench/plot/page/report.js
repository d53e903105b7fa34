// Sorts and filters the table of cells, and shows it a page at a time.
"use strict";
const PAGE_ROWS = 200;
const STATUS = 5;
const cells = JSON.parse(document.getElementById("data").textContent);
const headings = [...document.querySelectorAll("#table th")];
const filter = document.getElementById("filter");
const more = document.getElementById("more");
const collator = new Intl.Collator("en", {numeric: true});
let shown = PAGE_ROWS;

// Every word must occur in the row's text. A word after a minus must not be the whole of any field.
function matches(cell, words) {
    const fields = cell.filter(field => typeof field === "string").map(field => field.toLowerCase());
    return words.every(word => word.startsWith("-") ? word === "-" || !fields.includes(word.slice(1))
                                                    : fields.some(field => field.includes(word)));
}

function tableRow(cell) {
    const row = document.createElement("tr");
    row.className = cell[STATUS] === "ok" ? "" : "failed";
    for (const field of cell) {
        const box = row.insertCell();
        box.className = typeof field === "number" ? "figure" : "";
        box.textContent = field?.toLocaleString("en");
    }
    return row;
}

function show() {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = words.length ? cells.filter(cell => matches(cell, words)) : cells;
    document.querySelector("#table tbody").replaceChildren(...found.slice(0, shown).map(tableRow));
    document.getElementById("count").textContent =
        `showing ${Math.min(shown, found.length).toLocaleString("en")} of ${found.length.toLocaleString("en")}`;
    more.hidden = shown >= found.length;
}

// Cells without the figure go last in either direction.
function sortBy(column) {
    const direction = headings[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headings.forEach(heading => heading.removeAttribute("aria-sort"));
    headings[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    cells.sort(({[column]: a}, {[column]: b}) => {
        if (a === null || b === null)
            return (a === null) - (b === null);
        return direction * (typeof a === "number" ? a - b : collator.compare(a, b));
    });
    show();
}

headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
filter.addEventListener("input", () => { shown = PAGE_ROWS; show(); });
more.addEventListener("click", () => { shown *= 5; show(); });
show();
