// A student's sources, with the lines that a failure names marked.

const PLACE = /([^\s:"'(),]+\.\w+)(?::|", line )(\d+)/g;

/**
 * The lines of this file that the text names. A message may have more or less of the path, and a
 * lone file may have been built under the suite's name for it.
 * @param {string} text
 * @param {string} name
 * @param {Field[]} sources
 */
function linesNamed(text, name, sources) {
    /** @type {Set<number>} */
    const lines = new Set();
    const last = (/** @type {string} */ path) => path.slice(path.lastIndexOf("/") + 1);
    for (const {0: whole, 1: path, 2: line, index = 0} of text.matchAll(PLACE)) {
        const upToLine = text.slice(Math.max(index - name.length, 0), index + path.length);
        const isWarning = /^(:\d+)?: (note|warning):/.test(text.substr(index + whole.length, 20));
        const isNamed = last(path) === last(name) || upToLine.endsWith(last(name));
        const isOthers = path !== name && sources.some(([other]) => other === path);
        if (isNamed && !isOthers && !isWarning)
            lines.add(Number(line));
    }
    return lines;
}

/**
 * What the grader said of a failure. A program's own output is left out, as it could name any line.
 * @param {Candidate} candidate
 * @param {number} test
 */
function failureWords(candidate, test) {
    const run = candidate.runs[test], explanation = run && record.explanations[run[4]];
    if (!explanation)
        return candidate.buildMessage || "";
    const own = `${explanation.place || ""}\n${explanation.message}`;
    const told = explanation.fields.filter(([label]) => label === "details" ||
        (label === "stderr" && run[0] === "RE"));
    return own.search(PLACE) >= 0 ? own : told.map(([, text]) => text).join("\n");
}

/**
 * Only a marked line has an element, so a long file costs little.
 * @param {Field} source
 * @param {Set<number>} marked
 */
function sourceBlock([name, text], marked) {
    const lines = text.replace(/\n$/, "").split("\n"), code = html("code");
    let start = 0;
    for (const line of [...marked].filter(n => n >= 1 && n <= lines.length).sort((a, b) => a - b)) {
        code.append(lines.slice(start, line - 1).map(each => `${each}\n`).join(""),
            html("mark", {title: `line ${line}`}, `${lines[line - 1]}\n`));
        start = line;
    }
    code.append(lines.slice(start).join("\n"));
    const numbers = lines.map((_, i) => marked.has(i + 1) ? `▶ ${i + 1}` : i + 1).join("\n");
    return html("figure", {}, html("figcaption", {}, name), html("div", {class: "listing"},
        html("pre", {class: "numbers", "aria-hidden": "true"}, numbers), html("pre", {}, code)));
}

/**
 * The files with a marked line come first.
 * @param {Candidate} candidate
 * @param {number} test
 */
function sourceBlocks(candidate, test) {
    const sources = candidate.student ? candidate.student.sources : [];
    const words = failureWords(candidate, test);
    const blocks = sources.map(source => ({source, marked: linesNamed(words, source[0], sources)}))
        .sort((a, b) => Number(b.marked.size > 0) - Number(a.marked.size > 0));
    return blocks.length ? blocks.map(({source, marked}) => sourceBlock(source, marked))
        : [html("p", {class: "muted"}, "There is no source to show.")];
}
