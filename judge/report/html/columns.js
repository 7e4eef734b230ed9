// The columns of the matrix: what each shows, and how it sorts.

/**
 * @typedef {object} Column
 * @property {string} heading
 * @property {number} width in pixels
 * @property {(candidate: Candidate) => HTMLElement} cell
 * @property {(a: Candidate, b: Candidate) => number} compare
 * @property {string} [kind] the class of its heading
 * @property {number} [test] the position of its case
 */

const CASE_WIDTH = 32;
const collator = new Intl.Collator(undefined, {numeric: true});

/** @param {(candidate: Candidate) => number} key @returns {Column["compare"]} */
function byNumber(key) {
    return (a, b) => key(a) - key(b);
}

/**
 * @param {string} heading
 * @param {(candidate: Candidate) => number} key
 * @param {(candidate: Candidate) => string} text
 * @returns {Column}
 */
function numberColumn(heading, key, text) {
    return {heading, kind: "number", width: 76, compare: byNumber(key),
        cell: candidate => html("div", {class: "number"}, text(candidate))};
}

/** @param {Suite} suite @returns {Column} */
function nameColumn(suite) {
    const longest = suite.candidates.reduce((most, {name}) => Math.max(most, name.length), 10);
    return {
        heading: "Candidate",
        width: Math.round(Math.min(24 + 7.2 * longest, 320, 0.45 * window.innerWidth)),
        cell: ({name}) => html("div", {title: name}, name),
        compare: (a, b) => collator.compare(a.name, b.name),
    };
}

/** @type {Column} */
const expectedColumn = {
    heading: "Expected",
    width: 108,
    cell: candidate => html("div", {}, badge(candidate.expected || "SKIP"), " ",
        candidate.isAsItShouldBe ? html("span", {class: "muted"}, candidate.isExcused ? "–" : "ok")
            : html("strong", {class: "bad"}, isHole(candidate) ? "HOLE" : "WRONG")),
    compare: byNumber(({isAsItShouldBe, expected}) =>
        100 * Number(isAsItShouldBe) + verdictOrder(expected || "SKIP")),
};

/**
 * Failures come first, and then the rest by time.
 * @param {string} name
 * @param {number} test
 */
function caseColumn(name, test) {
    /** @type {Run} */
    const notRun = ["SKIP", 0, 0, 0, -1];
    /** @type {Column} */
    const column = {
        heading: name,
        width: CASE_WIDTH,
        kind: "case",
        test,
        cell({runs}) {
            const run = runs[test], [verdict] = run || notRun;
            const words = run ? record.verdictWords[verdict] : "not run";
            return html("div", {class: `run ${verdict}`, "aria-label": words},
                verdict === "AC" ? "✓" : verdict === "SKIP" ? "–" : verdict);
        },
        compare(a, b) {
            const first = a.runs[test] || notRun, second = b.runs[test] || notRun;
            return verdictOrder(first[0]) - verdictOrder(second[0]) || first[1] - second[1];
        },
    };
    return column;
}

/** @param {Suite} suite @returns {Column[]} */
function columnsOf(suite) {
    const isVerified = suite.candidates.some(({expected}) => expected);
    const costs = [
        numberColumn("Slowest", ({slowestUs}) => slowestUs,
            ({slowestUs}) => slowestUs ? timeText(slowestUs * 1000) : "–"),
        numberColumn("Memory", ({memoryKib}) => memoryKib,
            ({memoryKib}) => memoryKib ? sizeText(memoryKib) : "–"),
    ];
    return [
        nameColumn(suite),
        {heading: "Verdict", width: 68, cell: ({verdict}) => html("div", {}, badge(verdict)),
            compare: byNumber(({verdict}) => verdictOrder(verdict))},
        ...(isVerified ? [expectedColumn] : []),
        numberColumn("Score", ({score}) => score === null ? -1 : score, scoreText),
        ...(isVerified ? [] : costs),
        ...suite.cases.map(({name}, test) => caseColumn(name, test)),
    ];
}
