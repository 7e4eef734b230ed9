// A class as a whole: its scores, the cases that most fail, who was late, and how work was read.

/** @param {Child[]} children */
function overviewCard(...children) {
    return html("div", {class: "card padded"}, ...children);
}

/** @param {Overview} overview @param {number} students */
function scoresCard({bands, mean, median, maxScore, scored, notBuilt}, students) {
    const fullest = Math.max(...bands.map(({count}) => count));
    const rows = bands.map(({name, count}) => [name, String(count),
        svg("svg", {"aria-hidden": "true"},
            svg("rect", {class: "bar", width: percent(count / fullest), height: 14, rx: 2}))]);
    return overviewCard(html("h3", {}, "Scores"),
        html("p", {class: "muted"},
            `Mean ${mean}, median ${median}, out of ${maxScore}.`,
            notBuilt > 0 && ` ${notBuilt} scored 0 with nothing that compiles.`,
            scored < students && ` ${students - scored} without a score: not counted.`),
        table(["Score", "Students", ""], rows.reverse(), "bands"));
}

/** @param {Suite} suite */
function overviewPanel({overview, candidates}) {
    if (!overview)
        return false;
    const {hardCases, late, lateCosts, copies, notes} = overview;
    const hardRows = hardCases.map(({name, isHidden, failed, tried, verdict}) =>
        [isHidden ? `${name} (hidden)` : name, `${failed} of ${tried}`, badge(verdict)]);
    return html("div", {class: "overview"},
        overview.scored > 0 && overview.maxScore > 0 && scoresCard(overview, candidates.length),
        hardRows.length > 0 && overviewCard(html("h3", {}, "Cases that most students fail"),
            table(["Case", "Failed", "Mostly"], hardRows, "hard")),
        late.length > 0 && overviewCard(html("h3", {}, counted(late.length, "late submission")),
            html("p", {class: "late"}, late.join(", ")),
            html("p", {class: "muted"},
                lateCosts ? "Points are taken off." : "No points are taken off.")),
        copies.length > 0 && overviewCard(html("h3", {}, "The same code"),
            ...copies.map(names => html("p", {class: "copies"}, names.join(", "))),
            html("p", {class: "muted"},
                "But for comments, layout and names. No score is changed.")),
        notes.length > 0 && overviewCard(html("h3", {}, "How submissions were read"),
            table(["Student", "Note"],
                notes.map(([name, note]) => [name, note.trim().replace(/\n/g, " ")]), "notes")));
}
