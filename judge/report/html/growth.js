// Time against size on logarithmic axes, where the slope of a line is its exponent.

const PLOT = {width: 600, height: 330, left: 58, right: 20, top: 12, bottom: 44};
const SERIES_COLOURS = 6;

// Marks and dashes tell the series apart without colour.
const MARKS = ["M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "M-3.5-3.5h7v7h-7z", "M0-5l4.5 8h-9z",
    "M0-5l5 5-5 5-5-5z", "M0 5l4.5-8h-9z", "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z"];
const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "13 4"];

/** @param {number} index @param {string} line @param {Child[]} children */
function seriesGroup(index, line, ...children) {
    return svg("g", {class: `series series-${index % SERIES_COLOURS}`},
        svg("path", {class: "line", d: line, "stroke-dasharray": DASHES[index % DASHES.length]}),
        ...children);
}

/** @param {number} index @param {number} x @param {number} y @param {Child[]} children */
function seriesMark(index, x, y, ...children) {
    return svg("path", {class: "mark", d: MARKS[index % MARKS.length],
        transform: `translate(${x} ${y})`}, ...children);
}

/** @param {{name: string, growth: Growth}[]} series @param {number[]} sizes in order */
function growthPlot(series, sizes) {
    const times = series.flatMap(({growth}) => growth.points);
    const scale = logScale(Math.min(...times.map(({ns}) => ns)),
        Math.max(...times.map(({high_ns}) => high_ns)));
    const right = PLOT.width - PLOT.right, bottom = PLOT.height - PLOT.bottom;
    const span = Math.log(sizes[sizes.length - 1] / sizes[0]), inset = 14;
    const x = (/** @type {number} */ size) => PLOT.left + inset +
        (right - PLOT.left - 2 * inset) * (span ? Math.log(size / sizes[0]) / span : 0.5);
    const y = (/** @type {number} */ ns) => bottom - (bottom - PLOT.top) * scale.at(ns);
    let labelledX = -Infinity;
    const labelled = sizes.filter(size => x(size) - labelledX > 44 && (labelledX = x(size)));
    return svg("svg", {class: "growth", viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img",
        "aria-label": "Time against size, on logarithmic axes. The tables give the figures."},
        ...scale.ticks.flatMap(ns => [
            svg("line", {class: "rule", x1: PLOT.left, x2: right, y1: y(ns), y2: y(ns)}),
            svg("text", {class: "end", x: PLOT.left - 8, y: y(ns) + 4}, timeText(ns))]),
        ...labelled.flatMap(size => [
            svg("line", {class: "rule", x1: x(size), x2: x(size), y1: PLOT.top, y2: bottom}),
            svg("text", {x: x(size), y: bottom + 18}, String(size))]),
        svg("text", {x: (PLOT.left + right) / 2, y: PLOT.height - 6}, "size n"),
        ...series.map(({name, growth: {points}}, i) => seriesGroup(i,
            points.map((time, j) => `${j ? "L" : "M"}${x(time.size)} ${y(time.ns)}`).join(""),
            ...points.flatMap(({size, ns, low_ns, high_ns}) => [
                svg("line", {x1: x(size), x2: x(size), y1: y(low_ns), y2: y(high_ns)}),
                seriesMark(i, x(size), y(ns),
                    svg("title", {}, `${name} at ${size}: ${timeText(ns)}`))]))));
}

/** @param {{name: string, growth: Growth}[]} series */
function growthLegend(series) {
    const rows = series.map(({name, growth}, i) => [
        svg("svg", {class: "key", "aria-hidden": "true"},
            seriesGroup(i, "M0 7h40", seriesMark(i, 20, 7))),
        html("span", {}, name, growth.dropped_at !== undefined &&
            html("small", {}, `dropped out at ${growth.dropped_at} with ${growth.drop_reason}`)),
        ...(growth.exponent === undefined ? ["–", "", ""] : [
            html("strong", {}, growth.exponent.toFixed(2)),
            `${growth.low_exponent.toFixed(2)} – ${growth.high_exponent.toFixed(2)}`,
            String(growth.fitted_from)])]);
    return table(["", "Candidate", "Exponent", "95% interval", "From n"], rows, "legend");
}

/** @param {Suite} suite */
function growthCard(suite) {
    const series = suite.candidates.flatMap(({name, growth}) => growth ? [{name, growth}] : []);
    if (!series.length)
        return false;
    const sizes = [...new Set(series.flatMap(({growth}) => growth.points.map(({size}) => size)))]
        .sort((a, b) => a - b);
    const figures = series.map(({name, growth}) => [name, ...sizes.map(size => {
        const point = growth.points.find(each => each.size === size);
        return point && html("span", {title: intervalText(point)}, timeText(point.ns));
    })]);
    return html("div", {class: "card padded"}, html("h3", {}, "Growth with size"),
        html("div", {class: "beside"}, sizes.length > 0 && growthPlot(series, sizes),
            growthLegend(series)),
        html("details", {}, html("summary", {}, "Times at each size"),
            table(["Candidate", ...sizes.map(String)], figures, "figures")));
}
