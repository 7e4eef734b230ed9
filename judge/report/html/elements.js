// Elements and the words in them. Text only ever enters the page as text nodes and attributes.

/**
 * @typedef {Node | string | false | undefined} Child
 * @typedef {Record<string, string | number>} Attributes
 */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
    for (const name in attributes)
        element.setAttribute(name, String(attributes[name]));
    for (const child of children)
        if (child)
            element.append(child);
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function html(tag, attributes = {}, ...children) {
    return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
function svg(tag, attributes, ...children) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Child[]} headings @param {Child[][]} rows @param {string} className */
function table(headings, rows, className) {
    const head = html("tr", {}, ...headings.map(heading => html("th", {scope: "col"}, heading)));
    const body = rows.map(row => html("tr", {}, ...row.map(cell => html("td", {}, cell))));
    return html("table", {class: className}, html("thead", {}, head),
        fill(html("tbody"), {}, body));
}

/** @param {string} verdict */
function badge(verdict) {
    return html("abbr", {class: `badge ${verdict}`, title: record.verdictWords[verdict]}, verdict);
}

/** @param {string} label @param {Child[]} children */
function notice(label, ...children) {
    return html("p", {class: "notice"}, html("strong", {}, label), " ", ...children);
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Three significant digits.
 * @param {number} amount
 * @param {number} step
 * @param {string[]} units
 */
function quantity(amount, step, units) {
    let unit = 0;
    for (; unit < units.length - 1 && amount >= step - 0.5; unit++)
        amount /= step;
    return `${amount >= 100 ? Math.round(amount) : Number(amount.toPrecision(3))} ${units[unit]}`;
}

/** @param {number} ns */
function timeText(ns) {
    return quantity(ns, 1000, ["ns", "µs", "ms", "s"]);
}

/** @param {number} kib */
function sizeText(kib) {
    return quantity(kib, 1024, ["KiB", "MiB", "GiB"]);
}

/** @param {Estimate} time */
function intervalText(time) {
    return `${timeText(time.low_ns)} – ${timeText(time.high_ns)}`;
}

/** @param {Candidate} candidate */
function scoreText({score, maxScore}) {
    return `${score === null ? "–" : score}/${maxScore}`;
}
