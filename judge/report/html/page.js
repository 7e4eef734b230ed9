// The page: what the run came to, what changed, and a section for each suite.

const CHANGES_AT_A_TIME = 100;
const CHANGE_ORDER = ["broke", "slower", "altered", "mended", "faster", "new", "gone"];
const MOST_NOTICES = 10;

/** @param {Candidate[]} candidates */
function tally(candidates) {
    const verdicts = [...new Set(candidates.map(({verdict}) => verdict))].sort((a, b) =>
        Number(b === "AC") - Number(a === "AC") || verdictOrder(a) - verdictOrder(b));
    return html("ul", {class: "tally"}, ...verdicts.map(code => html("li", {}, badge(code), " ",
        html("strong", {}, String(candidates.filter(({verdict}) => verdict === code).length)),
        ` ${record.verdictWords[code]}`)));
}

/** @param {Candidate[]} candidates */
function headline(candidates) {
    const all = counted(candidates.length, "candidate");
    const wrong = candidates.filter(({isAsItShouldBe}) => !isAsItShouldBe).length;
    if (candidates.some(({expected}) => expected))
        return wrong ? `${wrong} of ${all} did not get the expected verdict`
            : `${all}: each got the expected verdict`;
    if (candidates.some(({stress}) => stress))
        return `${wrong} of ${all} failed under stress`;
    const fastest = candidates.filter(({timing}) => timing && timing.rank === 1);
    if (record.suites.length === 1 && candidates.length > 1 && fastest.length)
        return fastest.length === 1 ? `${fastest[0].name} is the fastest of ${all}`
            : `${fastest.length} of ${all} tie for fastest`;
    return `${candidates.filter(({verdict}) => verdict === "AC").length} of ${all} accepted`;
}

/** @param {Change} change */
function changeRow({kind, suite, candidate, test, before, after, message}) {
    return [html("strong", kind === "broke" || kind === "slower" ? {class: "bad"} : {}, kind),
        record.suites.length > 1 ? `${suite}: ${candidate}` : candidate, test,
        before ? badge(before) : "–", after ? badge(after) : "–", message];
}

/** @param {Baseline["scores"][0]} change */
function scoreChangeRow([student, before, after]) {
    const change = Number((after - before).toFixed(6));
    return [student, String(before), String(after), `${change > 0 ? "+" : ""}${change}`];
}

/** @param {Baseline} baseline */
function baselineSection({path, conclusion, isWorse, changes, scores}) {
    const sorted =
        [...changes].sort((a, b) => CHANGE_ORDER.indexOf(a.kind) - CHANGE_ORDER.indexOf(b.kind));
    const list = html("div"), more = html("button", {type: "button"});
    let shown = 0;
    const showMore = () => {
        shown += CHANGES_AT_A_TIME;
        list.replaceChildren(table(["Change", "Candidate", "Case", "Was", "Now", "Why"],
            sorted.slice(0, shown).map(changeRow), "changes"));
        more.textContent = `Show more (${sorted.length - shown} left)`;
        more.hidden = shown >= sorted.length;
    };
    more.addEventListener("click", showMore);
    showMore();
    return html("section", {id: "baseline"},
        html("h2", isWorse ? {class: "bad"} : {}, `Since the baseline, ${conclusion}`),
        html("p", {class: "muted"}, `${counted(changes.length, "change")} from ${path}`),
        scores.length > 0 && html("div", {class: "card padded"},
            table(["Student", "Was", "Now", "Change"], scores.map(scoreChangeRow), "figures")),
        changes.length > 0 && html("div", {class: "card padded"}, list, more));
}

/** @param {Suite} suite @param {number} index */
function suiteSection(suite, index) {
    const {candidates} = suite, [first] = candidates;
    const limits = `${timeText(suite.cpuLimitUs * 1000)} and ` +
        `${sizeText(suite.memoryLimitBytes / 1024)} each`;
    const section = html("section", {id: `suite-${index}`}, html("h2", {}, suite.name));
    if (first && first.stress)
        return fill(section, {}, [stressCard(suite, first, first.stress)]);
    return fill(section, {}, [
        html("p", {class: "muted"}, `${counted(suite.cases.length, "case")}, with ${limits}`),
        ...candidates.filter(({isAsItShouldBe}) => !isAsItShouldBe).slice(0, MOST_NOTICES)
            .map(expectationNotice),
        ...suite.advice.map(advice => notice("Warning.", advice)),
        overviewPanel(suite),
        timingsCard(suite),
        growthCard(suite),
        first && (suite.overview ? studentsPanel : matrixPanel)(suite, `matrix-${index}`)]);
}

/** @param {Suite} suite @param {number} index */
function suiteLink({name, candidates}, index) {
    const isWell = candidates.every(({isAsItShouldBe}) => isAsItShouldBe);
    return html("a", {href: `#suite-${index}`},
        html("span", isWell ? {} : {class: "bad"}, isWell ? "✓ " : "✗ "),
        candidates.length && candidates[0].stress ? candidates[0].name : name);
}

function drawPage() {
    const {suites, baseline, sandbox, elapsedUs, suiteFaults} = record;
    const candidates = suites.flatMap(suite => suite.candidates);
    document.title = `${suites.length === 1 ? suites[0].name : counted(suites.length, "suite")}` +
        " · rookjudge";
    document.body.append(
        html("header", {},
            html("h1", {}, headline(candidates), suiteFaults ? ", but there are faults" : ""),
            tally(candidates),
            suites.length > 1 && html("nav", {"aria-label": "Suites"}, ...suites.map(suiteLink))),
        html("main", {},
            suiteFaults !== undefined && html("section", {id: "faults"},
                html("h2", {class: "bad"}, "Faults of the suites"),
                html("div", {class: "card padded"}, html("pre", {}, suiteFaults))),
            baseline && baselineSection(baseline), ...suites.map(suiteSection)),
        html("footer", {class: "muted"}, "rookjudge",
            elapsedUs > 0 && ` · ${timeText(elapsedUs * 1000)}`,
            sandbox.length ? ` · sandbox: ${sandbox.join(", ")}` : " · no sandbox"));
}

drawPage();
