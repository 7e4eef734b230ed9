// The ranking of a comparison, with a bar for each median and a whisker for its interval.

/** @typedef {{ticks: number[], at: (value: number) => number, isLog: boolean}} Scale */

// Past this ratio, the fast candidates' bars would be too short to tell apart.
const MOST_LINEAR_RATIO = 40;

/**
 * From zero; `at` gives a fraction of the axis.
 * @param {number} most
 * @returns {Scale}
 */
function linearScale(most) {
    const power = 10 ** Math.floor(Math.log10(most / 5));
    const step = power * ([1, 2, 5].find(factor => 5 * factor * power >= most) || 10);
    const steps = Math.ceil(most / step);
    return {ticks: Array.from({length: steps + 1}, (_, i) => i * step), isLog: false,
        at: value => Math.max(value, 0) / (steps * step)};
}

/**
 * Over whole powers of ten.
 * @param {number} least
 * @param {number} most
 * @returns {Scale}
 */
function logScale(least, most) {
    const from = Math.floor(Math.log10(Math.max(least, 0.1)));
    const decades = Math.max(Math.ceil(Math.log10(most)) - from, 1);
    return {ticks: Array.from({length: decades + 1}, (_, i) => 10 ** (from + i)), isLog: true,
        at: value => (Math.log10(Math.max(value, 10 ** from)) - from) / decades};
}

/** @param {number} fraction */
function percent(fraction) {
    return `${(100 * fraction).toFixed(2)}%`;
}

/** @param {Timing} time @param {Scale} scale @param {number} floorNs */
function intervalBar(time, scale, floorNs) {
    const [low, middle, high] = [time.low_ns, time.ns, time.high_ns]
        .map(ns => percent(scale.at(ns)));
    /** @type {(ns: number, className: string) => Element} */
    const rule = (ns, className) => svg("line",
        {class: className, x1: percent(scale.at(ns)), x2: percent(scale.at(ns)), y2: "100%"});
    return svg("svg", {class: time.rank === 1 ? "interval best" : "interval", role: "img",
        "aria-label": `${timeText(time.ns)}, within ${intervalText(time)}`},
        ...scale.ticks.map(tick => rule(tick, "rule")),
        // A length means nothing on an axis that has no zero.
        scale.isLog ? svg("circle", {class: "bar", cx: middle, cy: 16, r: 6})
            : svg("rect", {class: "bar", y: 7, width: middle, height: 18, rx: 2}),
        floorNs > 0 && rule(floorNs, "floor"),
        svg("line", {class: "whisker", x1: low, x2: high, y1: 16, y2: 16}),
        ...[low, high].map(x => svg("line", {class: "whisker", x1: x, x2: x, y1: 11, y2: 21})));
}

/** @param {Suite} suite */
function timingsCard(suite) {
    const timed = suite.candidates.flatMap(({name, timing}) => timing ? [{name, timing}] : [])
        .sort((a, b) => a.timing.ns - b.timing.ns);
    if (!timed.length)
        return false;
    const least = Math.min(...timed.map(({timing}) => timing.ns));
    const most = Math.max(1, ...timed.map(({timing}) => timing.high_ns));
    const scale = most > MOST_LINEAR_RATIO * least ? logScale(least, most) : linearScale(most);
    const labelEvery = Math.ceil(scale.ticks.length / 6);
    const axis = svg("svg", {class: "axis", role: "img", "aria-label": "Time"},
        ...scale.ticks.map((tick, i) => i % labelEvery === 0 &&
            svg("text", {x: percent(scale.at(tick)), y: 13}, tick ? timeText(tick) : "0")));
    const rows = timed.map(({name, timing}) => [
        (timed.some(other => other.timing !== timing && other.timing.rank === timing.rank)
            ? "=" : "") + timing.rank,
        html("span", {}, name,
            timing.method === "fresh_process" &&
                html("small", {}, "only right in a fresh process"),
            timing.clocks_disagree && html("small", {}, "its clock and the kernel's disagree")),
        intervalBar(timing, scale, suite.floorNs),
        html("strong", {}, timeText(timing.ns)),
        intervalText(timing),
        timing.ratio ? `${timing.ratio.toFixed(timing.ratio < 100 ? 2 : 0)}×` : "–",
        sizeText(timing.memory_kib)]);
    const headings = ["Rank", "Candidate", axis, "Median", "95% interval", "Ratio", "Memory"];
    const unranked = suite.candidates.length - timed.length;
    return html("div", {class: "card padded"},
        html("h3", {}, suite.floorNs ? "CPU time for one run" : "Time for one call"),
        table(headings, rows, "timings"),
        html("p", {class: "muted"}, "Candidates that cannot be told apart share a rank.",
            scale.isLog && " The axis is logarithmic.",
            suite.floorNs > 0 &&
                ` The dashed line is an empty program: ${timeText(suite.floorNs)}.`,
            unranked > 0 && ` Not ranked: ${counted(unranked, "candidate")}, shown below.`));
}
