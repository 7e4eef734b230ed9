// A class's matrix with its filters, and one student's failure beside their source.

const MOST_NAMES_IN_GROUP = 8;

/** @typedef {{verdict: string, what: string, members: Set<Candidate>}} FailureGroup */

/**
 * Without letter case or accents.
 * @param {string} text
 */
function folded(text) {
    return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * The first failure in words that do not depend on whose file it was in.
 * @param {Suite} suite
 * @param {Candidate} candidate
 */
function failureGist(suite, {runs, decidingCase, buildMessage = ""}) {
    const run = runs[decidingCase], explanation = run && record.explanations[run[4]];
    const words = explanation ? explanation.message
        : (buildMessage.match(/error:.*/) || buildMessage.split("\n"))[0];
    const gist = words.replace(/^[^:]*\.\w+(:\d+)+: /, "");
    return explanation ? `${suite.cases[decidingCase].name}: ${gist}` : gist;
}

/**
 * Students who get the same verdict on every case, and the same first failure. The largest
 * group is first.
 * @param {Suite} suite
 */
function failureGroups(suite) {
    /** @type {Map<string, FailureGroup>} */
    const groups = new Map();
    for (const candidate of suite.candidates.filter(({verdict}) => isFailure(verdict))) {
        const what = failureGist(suite, candidate);
        const key = `${candidate.runs.map(run => run && run[0])} ${what}`;
        const group = groups.get(key) || {verdict: candidate.verdict, what, members: new Set()};
        groups.set(key, group);
        group.members.add(candidate);
    }
    return [...groups.values()].filter(({members}) => members.size > 1)
        .sort((a, b) => b.members.size - a.members.size);
}

/** @param {FailureGroup[]} groups @param {(group: FailureGroup) => void} onChoose */
function groupsCard(groups, onChoose) {
    const rows = groups.map(group => {
        const names = [...group.members].map(({name}) => name);
        const button = html("button", {type: "button"}, `Show ${names.length}`);
        button.addEventListener("click", () => onChoose(group));
        return html("li", {}, button, html("div", {}, badge(group.verdict), " ", group.what,
            html("div", {class: "muted"}, names.slice(0, MOST_NAMES_IN_GROUP).join(", "),
                names.length > MOST_NAMES_IN_GROUP && ", …")));
    });
    return groups.length > 0 && html("div", {class: "card padded alike"},
        html("h3", {}, "Students who fail in the same way"), fill(html("ul"), {}, rows));
}

/** @param {string} label @param {string} all @param {[string, string][]} choices */
function choice(label, all, choices) {
    return fill(html("select", {"aria-label": label}, html("option", {value: ""}, all)), {},
        choices.map(([value, text]) => html("option", {value}, text)));
}

class StudentFilters {
    /** @param {Matrix} matrix @param {() => void} onChange */
    constructor(matrix, onChange) {
        const {candidates, cases} = matrix.suite;
        /** @type {(test: (candidate: Candidate) => boolean) => number} */
        const count = test => candidates.filter(test).length;
        const verdicts = [...new Set(candidates.map(({verdict}) => verdict))]
            .sort((a, b) => verdictOrder(a) - verdictOrder(b));
        this.matrix = matrix;
        this.onChange = onChange;
        /** @type {FailureGroup | undefined} */
        this.group = undefined;
        this.name = html("input", {type: "search", placeholder: "Filter by name",
            "aria-label": "Filter candidates by name"});
        this.onlyFailing = html("input", {type: "checkbox"});
        this.verdict = choice("Filter by verdict", "Any verdict", verdicts.map(code =>
            [code, `${code} (${count(({verdict}) => verdict === code)})`]));
        this.test = choice("Filter by failing case", "Any case", cases.flatMap(({name}, test) => {
            const failed = count(candidate => StudentFilters.fails(candidate, test));
            return failed ? [[String(test), `Fails ${name} (${failed})`]] : [];
        }));
        this.status = html("span", {class: "muted", role: "status"});
        this.clear = html("button", {type: "button", hidden: ""}, "Show all");
        this.clear.addEventListener("click", () => this.reset());
        this.element = html("div", {class: "filters"}, this.name, this.verdict, this.test,
            html("label", {}, this.onlyFailing, " Only failing"), this.status, this.clear);
        this.element.addEventListener("input", () => this.apply());
        this.element.addEventListener("change", ({target}) =>
            target instanceof HTMLSelectElement && this.apply());
    }

    /** @param {Candidate} candidate @param {number} test */
    static fails({runs}, test) {
        const run = runs[test];
        return Boolean(run && isFailure(run[0]));
    }

    /** @param {FailureGroup} [group] the only students to show */
    reset(group) {
        this.name.value = this.verdict.value = this.test.value = "";
        this.onlyFailing.checked = false;
        this.group = group;
        this.apply();
    }

    apply() {
        const {matrix, group, verdict, test} = this, words = folded(this.name.value).split(/\s+/);
        /** @type {(candidate: Candidate) => string} */
        const known = ({name, student}) => folded(`${name} ${student && student.id || ""}`);
        matrix.filter(candidate => words.every(word => known(candidate).includes(word)) &&
            (!group || group.members.has(candidate)) &&
            (!verdict.value || candidate.verdict === verdict.value) &&
            (!test.value || StudentFilters.fails(candidate, Number(test.value))) &&
            !(this.onlyFailing.checked && candidate.isAsItShouldBe));
        this.status.textContent = `${matrix.rows.length} of ${matrix.suite.candidates.length}`;
        this.clear.hidden = matrix.rows.length === matrix.suite.candidates.length;
        this.onChange();
    }
}

/** @param {Suite} suite @param {Candidate} candidate @param {number} test @returns {Child[]} */
function studentDetail(suite, candidate, test) {
    const {student} = candidate, marks = student && student.marks || [];
    const note = student && student.note || "";
    const copies =
        suite.overview && suite.overview.copies.find(all => all.includes(candidate.name));
    const [name, verdict, ...failure] = candidateDetail(suite, candidate, test);
    return [name, verdict, ...marks.map(line => html("p", {class: "marks"}, line)),
        copies && notice("The same code as",
            copies.filter(other => other !== candidate.name).join(", ")),
        note && html("p", {class: "marks muted"}, note), ...failure];
}

class StudentView {
    /** @param {Suite} suite @param {string} id */
    constructor(suite, id) {
        this.suite = suite;
        this.detail = html("aside", {class: "detail", tabindex: 0, "aria-live": "polite",
            "aria-label": "Details"});
        this.sources = html("div", {class: "sources", tabindex: 0, "aria-label": "Source"});
        this.position = html("span", {class: "muted"});
        const previous = html("button", {type: "button"}, "Previous");
        const next = html("button", {type: "button"}, "Next");
        previous.addEventListener("click", () => this.step(-1));
        next.addEventListener("click", () => this.step(1));
        this.element = html("div", {class: "card student"},
            html("div", {class: "filters"}, previous, next, this.position, html("span",
                {class: "muted keys"}, "j and k, or n and p, step through students; / searches")),
            this.detail, this.sources);
        this.matrix = new Matrix(suite, id, (candidate, test) => {
            this.show(candidate, test);
            this.element.scrollIntoView({block: "nearest"});
        });
        this.filters = new StudentFilters(this.matrix, () => this.follow());
    }

    /** @param {Candidate} candidate @param {number} test */
    show(candidate, test = candidate.decidingCase) {
        const {matrix, sources} = this;
        this.detail.replaceChildren(html("div", {}, ...studentDetail(this.suite, candidate, test)));
        sources.replaceChildren(html("div", {}, ...sourceBlocks(candidate, test)));
        this.position.textContent =
            `${matrix.rows.indexOf(candidate) + 1} of ${matrix.rows.length}`;
        this.detail.scrollTop = 0;
        requestAnimationFrame(() => {
            const mark = sources.querySelector("mark");
            sources.scrollTop = mark ? mark.offsetTop - sources.clientHeight / 3 : 0;
        });
    }

    /**
     * At the case that the filter names, or else at the first failure.
     * @param {Candidate} candidate
     */
    open(candidate) {
        const {matrix} = this, chosen = this.filters.test.value;
        const test = chosen ? Number(chosen) : candidate.decidingCase;
        matrix.opened = {candidate,
            column: Math.max(matrix.columns.findIndex(column => column.test === test), 0)};
        matrix.mark();
        this.show(candidate, test);
    }

    /** After a filter has changed. */
    follow() {
        const {rows, opened: {candidate}} = this.matrix;
        if (rows.length)
            this.open(candidate && rows.includes(candidate) ? candidate : rows[0]);
        else
            this.position.textContent = "Nobody matches";
    }

    /** @param {number} by */
    step(by) {
        const {matrix} = this, {rows, opened: {candidate}} = matrix;
        const row = (candidate ? rows.indexOf(candidate) : -1) + by;
        if (!rows[row])
            return;
        matrix.reveal(row, matrix.cursor.column);
        this.open(rows[row]);
        this.element.scrollIntoView({block: "nearest"});
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
        const {target, key} = event;
        const isTyping = target === this.filters.name || target instanceof HTMLSelectElement;
        if (event.ctrlKey || event.metaKey || event.altKey)
            return;
        if (target === this.filters.name && key === "Enter")
            this.detail.focus();
        else if (!isTyping && /^[jnkp]$/.test(key))
            this.step("jn".includes(key) ? 1 : -1);
        else if (!isTyping && key === "/")
            this.filters.name.focus();
        else
            return;
        event.preventDefault();
    }
}

/** @param {Suite} suite @param {string} id */
function studentsPanel(suite, id) {
    const view = new StudentView(suite, id), {matrix, filters} = view;
    matrix.heightShare = 0.3;
    matrix.draw();
    view.open(suite.candidates.find(each => !each.isAsItShouldBe) || suite.candidates[0]);
    const panel = html("div", {class: "class"},
        groupsCard(failureGroups(suite), group => {
            filters.reset(group);
            view.element.scrollIntoView({block: "nearest"});
        }),
        html("div", {class: "card"}, filters.element, matrix.element), view.element);
    (record.suites.length > 1 ? panel : document.body)
        .addEventListener("keydown", event => view.onKey(event));
    return panel;
}
