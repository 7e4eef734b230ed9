// The candidate-by-case matrix: an ARIA grid with one tab stop. Of a large one, only the cells in
// view exist, so that drawing it costs the same for any class.

const ROW_HEIGHT = 28;
const MOST_CELLS_DRAWN_WHOLE = 2500;
const SPARE_CELLS = 3;
const HEADINGS = -1;

class Matrix {
    /**
     * @param {Suite} suite
     * @param {string} id
     * @param {(candidate: Candidate, test?: number) => void} onOpen
     */
    constructor(suite, id, onOpen) {
        this.suite = suite;
        this.onOpen = onOpen;
        this.columns = columnsOf(suite);
        this.lefts = [0];
        for (const {width} of this.columns)
            this.lefts.push(this.lefts[this.lefts.length - 1] + width);
        this.sorted = this.rows = suite.candidates;
        /** @type {(candidate: Candidate) => boolean} */
        this.isWanted = () => true;
        this.order = {column: -1, sign: 1};
        this.cursor = {row: HEADINGS, column: 0};
        /** @type {{candidate?: Candidate, column?: number}} */
        this.opened = {};
        this.drawnView = "";
        this.heightShare = 0.72;

        const longest = suite.cases.reduce((most, {name}) => Math.max(most, name.length), 0);
        this.headHeight = Math.round(Math.min(32 + 6.2 * longest, 150));
        this.sheet = html("div", {class: "sheet", role: "rowgroup"});
        this.sheet.style.width = `${this.lefts[this.columns.length]}px`;
        this.element = html("div", {id, class: "matrix", role: "grid", tabindex: 0,
            "aria-label": `${suite.name}: candidates by cases`,
            "aria-colcount": this.columns.length}, this.sheet);
        this.element.addEventListener("keydown", event => this.onKey(event));
        this.element.addEventListener("click", event => this.onClick(event));
        this.element.addEventListener("scroll", () => this.follow());
        window.addEventListener("resize", () => this.draw());
    }

    mostHeight() {
        return Math.max(this.heightShare * window.innerHeight, this.headHeight + 5 * ROW_HEIGHT);
    }

    /** The rows and columns to draw, as half-open ranges. The names are always drawn. */
    view() {
        const rows = this.rows.length, columns = this.columns.length;
        if (rows * columns * record.suites.length <= MOST_CELLS_DRAWN_WHOLE)
            return {top: 0, bottom: rows, left: 1, right: columns};
        // Nothing is laid out before the first drawing, and the window is an upper bound.
        const {scrollTop = 0, scrollLeft = 0, clientWidth = window.innerWidth} =
            this.element.isConnected ? this.element : {};
        const rowsInView = Math.ceil((this.mostHeight() - this.headHeight) / ROW_HEIGHT);
        const top = Math.min(Math.floor(scrollTop / ROW_HEIGHT), rows - rowsInView);
        const columnAt = (/** @type {number} */ x) => this.lefts.filter(left => left <= x).length;
        return {
            top: Math.max(top - SPARE_CELLS, 0),
            bottom: Math.min(top + rowsInView + SPARE_CELLS, rows),
            left: Math.max(columnAt(scrollLeft + this.lefts[1]) - SPARE_CELLS, 1),
            right: Math.min(columnAt(scrollLeft + clientWidth) + SPARE_CELLS, columns),
        };
    }

    follow() {
        if (JSON.stringify(this.view()) !== this.drawnView)
            this.draw();
    }

    draw() {
        const view = this.view();
        const rows = [this.drawRow(HEADINGS, view.left, view.right)];
        for (let row = view.top; row < view.bottom; row++)
            rows.push(this.drawRow(row, view.left, view.right));
        rows[0].style.marginBottom = `${view.top * ROW_HEIGHT}px`;
        this.sheet.style.height = `${this.headHeight + this.rows.length * ROW_HEIGHT}px`;
        this.element.style.setProperty("--most-height", `${this.mostHeight()}px`);
        this.sheet.replaceChildren(...rows);
        this.element.setAttribute("aria-rowcount", String(this.rows.length + 1));
        this.drawnView = JSON.stringify(view);
        this.mark();
    }

    /** @param {number} row @param {number} left @param {number} right */
    drawRow(row, left, right) {
        const cells = [this.drawCell(row, 0)];
        for (let column = left; column < right; column++)
            cells.push(this.drawCell(row, column));
        cells[1].style.marginLeft = `${this.lefts[left] - this.lefts[1]}px`;
        const element = html("div", {role: "row", "aria-rowindex": row + 2}, ...cells);
        element.style.height = `${row === HEADINGS ? this.headHeight : ROW_HEIGHT}px`;
        return element;
    }

    /** @param {number} row @param {number} column */
    drawCell(row, column) {
        const cell = row === HEADINGS ? this.drawHeading(column)
            : this.columns[column].cell(this.rows[row]);
        cell.style.width = `${this.columns[column].width}px`;
        return fill(cell, {id: `${this.element.id}:${row}:${column}`, "aria-colindex": column + 1,
            role: row === HEADINGS ? "columnheader" : column ? "gridcell" : "rowheader"}, []);
    }

    /** @param {number} column */
    drawHeading(column) {
        const {heading, kind = ""} = this.columns[column];
        const cell = html("div", {title: heading, class: kind}, html("span", {}, heading));
        if (column === this.order.column)
            cell.setAttribute("aria-sort", this.order.sign > 0 ? "ascending" : "descending");
        return cell;
    }

    /** @param {number} row @param {number} column */
    cellAt(row, column) {
        return this.sheet.querySelector(`[id="${this.element.id}:${row}:${column}"]`);
    }

    /** Shows where the cursor is, and which cell is open. */
    mark() {
        for (const cell of this.sheet.querySelectorAll(".cursor, [aria-selected]")) {
            cell.classList.remove("cursor");
            cell.removeAttribute("aria-selected");
        }
        const {candidate, column = 0} = this.opened;
        const openedRow = candidate ? this.rows.indexOf(candidate) : -1;
        const opened = openedRow >= 0 && this.cellAt(openedRow, column);
        if (opened)
            opened.setAttribute("aria-selected", "true");
        const cursor = this.cellAt(this.cursor.row, this.cursor.column);
        if (cursor)
            cursor.classList.add("cursor");
        this.element.setAttribute("aria-activedescendant", cursor ? cursor.id : "");
    }

    /** @param {(candidate: Candidate) => boolean} isWanted */
    filter(isWanted) {
        this.isWanted = isWanted;
        this.rows = this.sorted.filter(isWanted);
        this.cursor.row = Math.min(this.cursor.row, this.rows.length - 1);
        this.element.scrollTop = 0;
        this.draw();
    }

    /**
     * Sorting again reverses the order. Ties keep theirs.
     * @param {number} column
     */
    sort(column) {
        const sign = column === this.order.column ? -this.order.sign : 1;
        const {compare} = this.columns[column];
        this.order = {column, sign};
        this.sorted = [...this.sorted].sort((a, b) => sign * compare(a, b));
        this.filter(this.isWanted);
    }

    activate() {
        const {row, column} = this.cursor;
        if (row === HEADINGS) {
            this.sort(column);
            return;
        }
        this.opened = {candidate: this.rows[row], column};
        this.mark();
        this.onOpen(this.rows[row], this.columns[column].test);
    }

    /** Moves the cursor, and scrolls it clear of the names and headings. */
    reveal(/** @type {number} */ row, /** @type {number} */ column) {
        /** @type {(least: number, value: number, most: number) => number} */
        const clamp = (least, value, most) => Math.min(Math.max(least, value), most);
        row = clamp(HEADINGS, row, this.rows.length - 1);
        column = clamp(0, column, this.columns.length - 1);
        this.cursor = {row, column};
        const {element, lefts} = this, top = row * ROW_HEIGHT;
        element.scrollTop = clamp(top + ROW_HEIGHT + this.headHeight - element.clientHeight,
            element.scrollTop, top);
        element.scrollLeft = clamp(lefts[column + 1] - element.clientWidth, element.scrollLeft,
            lefts[column] - lefts[1]);
        this.follow();
        this.mark();
    }

    /**
     * The same, and scrolls the page to it.
     * @param {number} row @param {number} column
     */
    moveTo(row, column) {
        this.reveal(row, column);
        const cell = this.cellAt(this.cursor.row, this.cursor.column);
        if (cell)
            cell.scrollIntoView({block: "nearest", inline: "nearest"});
    }

    /** @param {MouseEvent} event */
    onClick({target}) {
        const cell = target instanceof Element && target.closest("[aria-colindex]");
        if (!cell)
            return;
        const [, row, column] = cell.id.split(":").map(Number);
        this.cursor = {row, column};
        this.activate();
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
        const {row, column} = this.cursor, isFar = event.ctrlKey || event.metaKey;
        const page = Math.floor((this.element.clientHeight - this.headHeight) / ROW_HEIGHT);
        /** @type {Record<string, [number, number] | undefined>} */
        const moves = {
            ArrowUp: [row - 1, column],
            ArrowDown: [row + 1, column],
            ArrowLeft: [row, column - 1],
            ArrowRight: [row, column + 1],
            PageUp: [row - page, column],
            PageDown: [row + page, column],
            Home: [isFar ? HEADINGS : row, 0],
            End: [isFar ? Infinity : row, Infinity],
        };
        const move = moves[event.key];
        if (move && !event.altKey)
            this.moveTo(...move);
        else if (event.key === "Enter" || event.key === " ")
            this.activate();
        else
            return;
        event.preventDefault();
    }
}

/** @param {Matrix} matrix */
function matrixFilters(matrix) {
    const {candidates} = matrix.suite;
    const name = html("input", {type: "search", placeholder: "Filter by name",
        "aria-label": "Filter candidates by name"});
    const onlyFailing = html("input", {type: "checkbox"});
    const status = html("span", {class: "muted", role: "status"});
    const bar = html("div", {class: "filters"}, name, html("label", {}, onlyFailing,
        candidates[0].expected ? " Only unexpected" : " Only failing"), status);
    bar.addEventListener("input", () => {
        const part = name.value.toLowerCase();
        matrix.filter(candidate => candidate.name.toLowerCase().includes(part) &&
            !(onlyFailing.checked && candidate.isAsItShouldBe));
        status.textContent = `${matrix.rows.length} of ${candidates.length}`;
    });
    return bar;
}

/** The matrix, and beside it the open cell: at first, the first failure. */
function matrixPanel(/** @type {Suite} */ suite, /** @type {string} */ id) {
    const detail = html("aside", {class: "card detail", tabindex: 0, "aria-live": "polite",
        "aria-label": "Details"});
    /** @type {(candidate: Candidate, test?: number) => void} */
    const show = (candidate, test) => {
        detail.replaceChildren(html("div", {}, ...candidateDetail(suite, candidate, test)));
    };
    const matrix = new Matrix(suite, id, (candidate, test) => {
        show(candidate, test);
        detail.scrollTop = 0;
        // In a narrow window it is below the matrix.
        if (detail.getBoundingClientRect().top > window.innerHeight - 100)
            detail.scrollIntoView({block: "nearest"});
    });
    const candidate = suite.candidates.find(each => !each.isAsItShouldBe) ||
        suite.candidates.find(each => each.decidingCase < suite.cases.length) ||
        suite.candidates[0];
    const column = matrix.columns.findIndex(({test}) => test === candidate.decidingCase);
    matrix.opened = {candidate, column: Math.max(column, 0)};
    matrix.draw();
    show(candidate);
    return html("div", {class: "panel"},
        html("div", {class: "card"}, matrixFilters(matrix), matrix.element,
            html("p", {class: "hint muted"}, "Arrow keys move. Click or press Enter on a cell " +
                "for its details, or on a heading to sort.")),
        detail);
}
