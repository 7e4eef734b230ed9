// What there is to say about one candidate, or about one of its cases.

const MOST_BOARD_SIDE = 20;

/**
 * The squares of an argument that was drawn as a small board, or null.
 * @param {Field} field
 */
function boardOf([label, text]) {
    const rows = text.split("\n");
    const isBoard = label !== "input" && rows.length > 1 && rows.length <= MOST_BOARD_SIDE &&
        rows[0].length <= MOST_BOARD_SIDE &&
        rows.every(row => row.length === rows[0].length && /^[!-Z^-~]+$/.test(row));
    return isBoard ? rows : null;
}

/**
 * It is still text, so a copy can be pasted into a suite.
 * @param {string[]} rows
 */
function drawBoard(rows) {
    return html("div", {class: "board"}, ...rows.map(row => html("div", {},
        ...[...row].map(square => html("span", square === "." ? {class: "blank"} : {}, square)))));
}

/** @param {string} text */
function textBlock(text) {
    return text ? html("pre", {}, text) : html("em", {class: "muted"}, "nothing");
}

/** @param {Field[]} input @param {Field[]} outcome */
function fieldList(input, outcome) {
    const entries = [...input, ...outcome].map((field, i) => {
        const [label, text] = field, board = i < input.length && boardOf(field);
        const isShort = i >= input.length && text.length < 16 && !text.includes("\n");
        return html("div", isShort ? {class: "short"} : {}, html("dt", {}, label),
            html("dd", {}, board ? drawBoard(board) : textBlock(text)));
    });
    return html("dl", {}, ...entries);
}

/** @param {Suite} suite @param {Candidate} candidate @param {number} test @returns {Child[]} */
function caseDetail(suite, candidate, test) {
    const run = candidate.runs[test], {name, input} = suite.cases[test];
    const heading = html("h4", {}, badge(run ? run[0] : "SKIP"), " ", name);
    if (!run)
        return [heading, html("p", {}, "This case did not run.")];
    const [verdict, cpuUs, wallUs, memoryKib, position] = run;
    const {message, place, fields} = record.explanations[position] ||
        {message: record.verdictWords[verdict], fields: []};
    const words = place ? `${place}: ${message.replace(/; --sanitize.*/, "")}` : message;
    return [heading, html("p", {}, words), fieldList(input, fields),
        html("p", {class: "muted"}, `CPU ${timeText(cpuUs * 1000)} · ` +
            `wall ${timeText(wallUs * 1000)} · memory ${sizeText(memoryKib)}`)];
}

/** @param {Candidate} candidate */
function expectationNotice(candidate) {
    if (candidate.objection)
        return notice("Not as the package expects.", html("bdi", {}, candidate.name),
            `: ${candidate.objection}.`);
    if (isHole(candidate))
        return notice("A hole in the suite.", html("bdi", {}, candidate.name),
            ` should get ${candidate.expected}, but passes every case. `,
            html("code", {}, "rookjudge stress"), " can look for an input on which it fails.");
    return Boolean(candidate.expected) && !candidate.isAsItShouldBe &&
        notice("Not the expected verdict.", html("bdi", {}, candidate.name),
            ` got ${candidate.verdict}, but its folder says ${candidate.expected}.`);
}

/**
 * @param {Suite} suite
 * @param {Candidate} candidate
 * @param {number} test by default, the one that decided the verdict
 * @returns {Child[]}
 */
function candidateDetail(suite, candidate, test = candidate.decidingCase) {
    const {name, verdict, buildMessage} = candidate;
    const score = candidate.stress ? "" : ` · score ${scoreText(candidate)}`;
    const cost = candidate.totalUs && !candidate.stress
        ? ` · ${timeText(candidate.totalUs * 1000)} in all` : "";
    return [html("h3", {}, name),
        html("p", {class: "muted"}, record.verdictWords[verdict] + score + cost),
        buildMessage && textBlock(buildMessage),
        ...(test < suite.cases.length ? caseDetail(suite, candidate, test) : [])];
}

/** @param {Suite} suite @param {Candidate} candidate @param {Stress} stress */
function stressCard(suite, candidate, stress) {
    const inputs = counted(stress.inputs, "input");
    const card = html("div", {class: "card detail stress"});
    if (!stress.yaml && !isFailure(candidate.verdict))
        return fill(card, {}, [html("h3", {}, candidate.name),
            html("p", {}, `No failure in ${inputs}, from seed ${stress.firstSeed} on.`)]);
    return fill(card, {}, [html("div", {}, ...candidateDetail(suite, candidate)),
        stress.yaml && html("div", {},
            html("p", {}, `Found in ${inputs}, and ${stress.reduction}. `,
                html("code", {}, `--seed ${stress.failingSeed}`), " finds it again."),
            html("p", {}, stress.savedIn ? `It is now in ${stress.savedIn}:`
                : stress.isForFolder
                ? "To keep it, add an input file and an answer file with these:"
                : "Paste this into the suite's cases:"),
            textBlock(stress.yaml))]);
}
