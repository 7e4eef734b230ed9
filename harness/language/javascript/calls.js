// Calls a solution's functions, or times them.

const WARM_UP_NS = 60e6;
const MEASURING_NS = 20e6;

/** @type {{exports: any}} */
const entryModule = {exports: {}};

/** @param {string} name @returns {any} What the entry calls that, however it declared it. */
function lookUp(name) {
  try {
    return globals.rookjudgeEval(name) || entryModule.exports[name];
  } catch (undeclared) {
    return entryModule.exports[name] || (entryModule.exports.default || {})[name];
  }
}

/** @param {any} value @param {number} leaf @param {number} depth @param {Nodes} nodes @returns {any} */
function argument(value, leaf, depth, nodes) {
  if (depth) return Array.from(value, (item) => argument(item, leaf, depth - 1, nodes));
  return leaf < LIST ? value : nodes.build(leaf, value);
}

/**
 * Solution's method, or else the function of that name, or else another class's or object's method.
 * @param {string} name @param {string[]} declared @param {boolean} isClass @returns {any}
 */
function findTarget(name, declared, isClass) {
  const methodOf = (/** @type {any} */ owner) => {
    const holder = owner && owner.prototype && name in owner.prototype ? new owner() : owner;
    const isOwn = holder !== owner || (holder && !holder[Symbol.iterator]);  // no array or string
    return isOwn && typeof holder[name] === 'function' && holder[name].bind(holder);
  };
  const ifFunction = (/** @type {any} */ value) => typeof value === 'function' && value;
  const whole = entryModule.exports.default || entryModule.exports;
  if (isClass) return ifFunction(lookUp(name)) || ifFunction(whole);
  let target = methodOf(lookUp('Solution')) || ifFunction(lookUp(name));
  for (const owner of declared) target = target || methodOf(lookUp(owner));
  return target || methodOf(whole) || ifFunction(whole);
}

/** A prototype in C does not show whether a method starts with a capital. */
function respell(/** @type {Callee} */ method, /** @type {any} */ object) {
  const capital = method.name[0].toUpperCase() + method.name.slice(1);
  if (!(method.name in object) && capital in object) method.name = capital;
}

/**
 * @param {Step[]} steps @param {boolean} isDesign
 * @param {(result: any, step: Step) => void} take
 */
function runSteps(steps, isDesign, take) {
  const {target, args} = steps[0];
  const first = isDesign ? new target(...args) : target(...args);
  take(first, steps[0]);
  for (let i = 1; i < steps.length; i++) {
    const {callee} = steps[i];
    if (!first[callee.name]) respell(callee, first);
    take(first[callee.name](...steps[i].args), steps[i]);
  }
}

/** @param {any[]} calls @param {Callee[]} callees @param {any[]} targets @param {Nodes} nodes */
function prepareSteps(calls, callees, targets, nodes) {
  return calls.map(([index, ...values]) => {
    const callee = callees[index];
    const args = values.map(
        (/** @type {any} */ value, /** @type {number} */ i) =>
            argument(value, callee.types[i + 1][0], callee.types[i + 1][1], nodes));
    return {callee, args, target: targets[index]};
  });
}

/** @param {any[][]} runs @param {Callee[]} callees @param {any[]} targets @param {boolean} isDesign */
function runPass(runs, callees, targets, isDesign) {
  const nodes = new Nodes(lookUp);
  const prepared = runs.map((calls) => prepareSteps(calls, callees, targets, nodes));
  /** @type {any[]} */
  const results = [];
  const take = (/** @type {any} */ result) =>
      results.push(isDesign && Array.isArray(result) ? result.slice() : result);
  const idle = prepared.map((steps) => [{...steps[0], target: Boolean}]);
  const started = process.hrtime.bigint();
  for (const steps of prepared) runSteps(steps, isDesign, take);
  const between = process.hrtime.bigint();
  for (const steps of idle) runSteps(steps, false, take);
  const ended = process.hrtime.bigint();
  const writer = new Writer(nodes);
  prepared.flat().forEach((step, i) => writer.answer(step, results[i]));
  return {writer, times: [Number(between - started), Number(ended - between)]};
}

/**
 * Each pass that is reported is the median of many, after the compiler has had time to work.
 * @param {Buffer} data @param {(runs: any[][]) => ReturnType<typeof runPass>} pass @returns {Buffer}
 */
function timeCalls(data, pass) {
  const now = () => Number(process.hrtime.bigint());
  const started = now();
  const runs = decode(data, 17);
  const parts = [];
  for (let passes = data.readUInt32LE(9); passes > 0; passes--) {
    const began = now();
    const first = pass(runs);
    let [last, kept] = [first, [first.times]];
    while (data.readUInt16LE(15) && now() - began < WARM_UP_NS + MEASURING_NS &&
           last.writer.bytes().equals(first.writer.bytes())) {
      last = pass(runs);
      if (now() - began < WARM_UP_NS) kept = [];
      kept.push(last.times);
    }
    for (const column of [0, 1])
      last.writer.number(
          kept.map((times) => times[column]).sort((a, b) => a - b)[kept.length >> 1], SIGNED);
    parts.push(last.writer.bytes());
  }
  const end = new Writer(null);
  end.number(now() - started, SIGNED);
  return Buffer.concat([...parts, end.bytes()]);
}

/**
 * Each result is read before the next call can change it.
 * @param {Buffer} data @param {Callee[]} callees @param {any[]} targets @param {boolean} isDesign
 */
function answer(data, callees, targets, isDesign) {
  if (data[0] === 'T'.charCodeAt(0))
    return timeCalls(data, (runs) => runPass(runs, callees, targets, isDesign));
  const nodes = new Nodes(lookUp);
  const writer = new Writer(nodes);
  const steps = prepareSteps(decode(data, 0), callees, targets, nodes);
  runSteps(steps, isDesign, (result, step) => writer.answer(step, result));
  return writer.bytes();
}
