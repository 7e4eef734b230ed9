// The record that html_record.c writes. The scripts of this folder share one scope.

/**
 * @typedef {[label: string, text: string]} Field
 * @typedef {{message: string, place?: string, fields: Field[]}} Explanation
 * @typedef {[verdict: string, cpuUs: number, wallUs: number, memoryKib: number,
 *            explanation: number]} Run
 * @typedef {{ns: number, low_ns: number, high_ns: number}} Estimate
 * @typedef {Estimate & {ratio: number, rank: number, rounds: number, memory_kib: number,
 *            method: string, clocks_disagree: boolean}} Timing
 * @typedef {{points: (Estimate & {size: number})[], exponent?: number, low_exponent: number,
 *            high_exponent: number, fitted_from: number, dropped_at?: number,
 *            drop_reason?: string}} Growth
 * @typedef {{inputs: number, firstSeed: string, failingSeed: string, reduction?: string,
 *            yaml?: string, savedIn?: string, isForFolder: boolean}} Stress
 * @typedef {{kind: string, suite: string, candidate: string, test?: string, before?: string,
 *            after?: string, message: string}} Change
 * @typedef {{path: string, conclusion: string, isWorse: boolean, changes: Change[],
 *            scores: [student: string, before: number, after: number][]}} Baseline
 * @typedef {{id?: string, note?: string, marks: string[], sources: Field[]}} Student
 * @typedef {{name: string, isHidden: boolean, failed: number, tried: number,
 *            verdict: string}} HardCase
 * @typedef {{bands: {name: string, count: number}[], mean: number, median: number,
 *            maxScore: number, scored: number, notBuilt: number, hardCases: HardCase[],
 *            late: string[], lateCosts: boolean, copies: string[][], notes: Field[]}} Overview
 */

/**
 * @typedef {object} Candidate
 * @property {string} name
 * @property {string} verdict
 * @property {string} [expected] by verify
 * @property {boolean} isAsItShouldBe
 * @property {string} [objection] if it breaks a package's rules
 * @property {boolean} [isExcused] a package's own, in a language that is not there
 * @property {string} [buildMessage]
 * @property {(Run | null)[]} runs in suite order; null for a case that did not run
 * @property {number} decidingCase the number of cases, if none failed
 * @property {number | null} score
 * @property {number} maxScore
 * @property {number} slowestUs
 * @property {number} totalUs
 * @property {number} memoryKib
 * @property {Student} [student] in a class
 * @property {Stress} [stress]
 * @property {Timing} [timing]
 * @property {Growth} [growth]
 */

/**
 * @typedef {object} Suite
 * @property {string} name
 * @property {number} cpuLimitUs
 * @property {number} memoryLimitBytes
 * @property {number} floorNs
 * @property {string[]} advice
 * @property {Overview} [overview] of a class
 * @property {{name: string, input: Field[]}[]} cases
 * @property {Candidate[]} candidates
 */

/**
 * @type {{suites: Suite[], explanations: Explanation[], verdictWords: Record<string, string>,
 *         sandbox: string[], elapsedUs: number, baseline?: Baseline, suiteFaults?: string}}
 */
const record = JSON.parse(document.getElementsByTagName("script")[0].text);

/** @param {string} verdict */
function isFailure(verdict) {
    return verdict !== "AC" && verdict !== "SKIP";
}

/** @param {Candidate} candidate */
function isHole(candidate) {
    return candidate.verdict === "AC" && !candidate.isAsItShouldBe;
}

/**
 * The order in which verdicts are listed and sorted: failures first.
 * @param {string} verdict
 */
function verdictOrder(verdict) {
    const codes = Object.keys(record.verdictWords);
    return codes.indexOf(verdict) + (isFailure(verdict) ? 0 : codes.length);
}
