// Checks and runs JavaScript candidates. wire_format.h describes what it reads and writes.
//   driver build TASK SOURCE...      check the sources, and write them to "product"
//   driver run TASK PRODUCT ARG...   run one case
'use strict';

const fs = require('fs');
const path = require('path');
const vm = require('vm');

const [VOID, BOOL, SIGNED, REAL, CHAR, OBJECT, LIST] = [0, 1, 2, 4, 5, 7, 8];
const REPLY_FD = 3;
const WARM_UP_NS = 60e6;
const MEASURING_NS = 20e6;
const MODULE_PARAMETERS = ['require', 'module', 'exports', '__filename', '__dirname'];

/** @typedef {{name: string, answer: number, counts: boolean, types: number[][]}} Callee */
/** @typedef {{callee: Callee, args: any[], target: any}} Step */
/** @typedef {{name: string, text: string}} Source */

/** @param {string} text @returns {Callee} */
function parseCallee(text) {
  const [name, answer, counts, ...types] = text.split(':');
  return {
    name,
    answer: Number(answer),
    counts: counts === '1',
    types: types.map((t) => t.split('.').map(Number))
  };
}

/** @param {string} kind @param {Buffer | string} content @returns {never} */
function finish(kind, content) {
  const body = Buffer.from(content);
  const frame = Buffer.concat([Buffer.from(`${kind}....`), body]);
  frame.writeUInt32LE(body.length, 1);
  fs.writeFileSync(REPLY_FD, frame);
  return process.exit(0);
}

/** @param {Buffer} data @param {number} at @returns {any} */
function decode(data, at) {
  /** @returns {any} */
  const value = () => {
    const tag = String.fromCharCode(data[at++]);
    if ('nft'.includes(tag)) return tag === 'n' ? null : tag === 't';
    const start = at;
    at += 'qud'.includes(tag) ? 8 : 4;
    if (tag === 'i') return data.readInt32LE(start);
    if (tag === 'd') return data.readDoubleLE(start);
    if (tag === 'l') return Array.from({length: data.readUInt32LE(start)}, value);
    if (tag === 's') return data.toString('utf8', at, (at += data.readUInt32LE(start)));
    const big = tag === 'q' ? data.readBigInt64LE(start) : data.readBigUInt64LE(start);
    return Number.isSafeInteger(Number(big)) ? Number(big) : big;
  };
  return value();
}

/** @param {string} name @returns {any} What the candidate calls that, however it declared it. */
function lookUp(name) {
  return vm.runInThisContext(
      `typeof ${name} === 'undefined' ? module.exports[${JSON.stringify(name)}] : ${name}`);
}

/** @param {any} value @param {number} leaf @param {number} depth @param {any[]} tree @returns {any} */
function argument(value, leaf, depth, tree) {
  if (depth) return Array.from(value, (item) => argument(item, leaf, depth - 1, tree));
  if (leaf < LIST) return value;
  if (!Array.isArray(value)) return tree.find((node) => node.val === value);
  const Node = lookUp(leaf === LIST ? 'ListNode' : 'TreeNode');
  if (leaf === LIST)
    return value.reduceRight((next, val) => Object.assign(new Node(val), {next}), null);
  tree.length = 0;
  value.forEach((val, position) => {
    if (val === null) return;
    const node = Object.assign(new Node(val), {left: null, right: null});
    if (tree.length) tree[(position - 1) >> 1][position % 2 ? 'left' : 'right'] = node;
    tree.push(node);
  });
  return tree[0] || null;
}

/**
 * Subtrees may be shared, but nothing can be deeper than it has different nodes.
 * @param {any} root @param {number} leaf @returns {any[]}
 */
function nodeValues(root, leaf) {
  const values = [];
  const seen = new Set();
  for (let level = [root], depth = 1; level.length; depth++) {
    const nodes = level.filter(Boolean);
    for (const node of level) values.push(node ? node.val : null);
    nodes.forEach((node) => seen.add(node));
    if (nodes.length && depth > seen.size)
      finish('M', `returned a ${leaf === LIST ? 'list' : 'tree'} with a cycle`);
    level = nodes.flatMap((node) => (leaf === LIST ? [node.next] : [node.left, node.right]));
  }
  while (values.length && values[values.length - 1] === null) values.pop();
  return values;
}

class Writer {
  constructor() {
    this.data = Buffer.allocUnsafe(4096);
    this.size = 0;
  }

  /** @param {string} tag @param {number} size @returns {number} Where the bytes after the tag go. */
  open(tag, size) {
    if (this.size + size + 1 > this.data.length)
      this.data = Buffer.concat([this.data], 2 * (this.size + size + 1));
    this.data[this.size] = tag.charCodeAt(0);
    this.size += 1 + size;
    return this.size - size;
  }

  /** @param {number | bigint} value @param {number} leaf */
  number(value, leaf) {
    const isWhole = leaf !== REAL && (typeof value === 'bigint' || Number.isInteger(value)) &&
        value >= -(2 ** 63) && value < 2 ** 64;
    const isSmall = isWhole && value >= -(2 ** 31) && value < 2 ** 31;
    const at = this.open(isSmall ? 'i' : !isWhole ? 'd' : value < 0 ? 'q' : 'u', isSmall ? 4 : 8);
    if (isSmall)
      this.data.writeInt32LE(Number(value), at);
    else if (isWhole)
      this.data.writeBigUInt64LE(BigInt.asUintN(64, BigInt(value)), at);
    else
      this.data.writeDoubleLE(Number(value), at);
  }

  /**
   * By the suite's type where the value allows, and else as what it is, to be shown as wrong.
   * @param {any} value @param {number} leaf @param {number} depth
   */
  value(value, leaf, depth) {
    if (depth === 0 && leaf >= LIST && !Array.isArray(value))
      [value, leaf, depth] = [nodeValues(value, leaf), SIGNED, 1];
    if (depth === 1 && leaf === CHAR && Array.isArray(value)) value = value.join('');
    if (value === null || value === undefined || leaf === VOID || leaf === OBJECT) {
      this.open('n', 0);
    } else if (typeof value === 'boolean' || (leaf === BOOL && (value === 0 || value === 1))) {
      this.open(value ? 't' : 'f', 0);
    } else if (typeof value === 'string') {
      const size = Buffer.byteLength(value);
      const at = this.open('s', 4 + size);
      this.data.write(value, this.data.writeUInt32LE(size, at));
    } else if (typeof value === 'number' || typeof value === 'bigint') {
      this.number(value, leaf);
    } else {
      if (depth < -8 || !value[Symbol.iterator])
        finish('M', `returned a value of type ${typeof value}, which is not the type due`);
      const items = Array.from(value);
      const at = this.open('l', 4);
      this.data.writeUInt32LE(items.length, at);
      for (const item of items) this.value(item, leaf, depth - 1);
    }
  }

  /** @param {Step} step @param {any} result */
  answer({callee, args}, result) {
    let answer = callee.answer ? args[callee.answer - 1] : result;
    if (callee.counts && !(result >= 0 && result <= answer.length))
      finish('M', `returned ${result} as the length of ${answer.length} items`);
    if (callee.counts) answer = answer.slice(0, result);
    const [leaf, depth] = callee.types[callee.answer];
    this.value(answer, leaf, depth);
  }

  bytes() {
    return this.data.subarray(0, this.size);
  }
}

/** @param {Callee} callee @param {string} owner @returns {any} */
function findTarget(callee, owner) {
  if (!owner) {
    const {exports} = /** @type {any} */ (globalThis).module;
    return lookUp(callee.name) || (typeof exports === 'function' ? exports : undefined);
  }
  const Owner = lookUp(owner);
  const holder = typeof Owner === 'function' && !Owner[callee.name] ? new Owner() : Owner;
  return holder && holder[callee.name].bind(holder);
}

/** @param {Step[]} steps @param {boolean} isDesign @param {any[]} results */
function runSteps(steps, isDesign, results) {
  const {target, args} = steps[0];
  const first = isDesign ? new target(...args) : target(...args);
  results.push(first);
  for (let i = 1; i < steps.length; i++) {
    const result = first[steps[i].callee.name](...steps[i].args);
    results.push(Array.isArray(result) ? result.slice() : result);
  }
}

/** @param {any[][]} cases @param {Callee[]} callees @param {any[]} targets @param {boolean} isDesign */
function runPass(cases, callees, targets, isDesign) {
  const prepared = cases.map((calls) => {
    /** @type {any[]} */
    const tree = [];
    return calls.map(([index, ...values]) => {
      const callee = callees[index];
      const args = values.map(
          (/** @type {any} */ value, /** @type {number} */ i) =>
              argument(value, callee.types[i + 1][0], callee.types[i + 1][1], tree));
      return {callee, args, target: targets[index]};
    });
  });
  /** @type {any[]} */
  const results = [];
  const idle = prepared.map((steps) => [{...steps[0], target: Boolean}]);
  const started = process.hrtime.bigint();
  for (const steps of prepared) runSteps(steps, isDesign, results);
  const between = process.hrtime.bigint();
  for (const steps of idle) runSteps(steps, false, results);
  const ended = process.hrtime.bigint();
  const writer = new Writer();
  prepared.flat().forEach((step, i) => writer.answer(step, results[i]));
  return {writer, times: [Number(between - started), Number(ended - between)]};
}

/**
 * Each pass that is reported is the median of many, after the compiler has had time to work.
 * @param {Buffer} data @param {(cases: any[][]) => ReturnType<typeof runPass>} pass @returns {Buffer}
 */
function timeCalls(data, pass) {
  const now = () => Number(process.hrtime.bigint());
  const started = now();
  const cases = decode(data, 17);
  const parts = [];
  for (let passes = data.readUInt32LE(9); passes > 0; passes--) {
    const began = now();
    const first = pass(cases);
    let [last, kept] = [first, [first.times]];
    while (data.readUInt16LE(15) && now() - began < WARM_UP_NS + MEASURING_NS &&
           last.writer.bytes().equals(first.writer.bytes())) {
      last = pass(cases);
      if (now() - began < WARM_UP_NS) kept = [];
      kept.push(last.times);
    }
    for (const column of [0, 1])
      last.writer.number(
          kept.map((times) => times[column]).sort((a, b) => a - b)[kept.length >> 1], SIGNED);
    parts.push(last.writer.bytes());
  }
  const end = new Writer();
  end.number(now() - started, SIGNED);
  return Buffer.concat([...parts, end.bytes()]);
}

/** @param {any} error @param {Source[]} sources @returns {never} */
function report(error, sources) {
  const frames = String(error instanceof Error ? error.stack : '')
                     .matchAll(/(?:at |\()([^\s():]+):(\d+):\d+/g);
  const frame = [...frames].find(([, file]) => sources.some(({name}) => name === file));
  const words = `${frame ? `${frame[1]}:${frame[2]}: ` : ''}${
      error instanceof Error ? error : `uncaught ${String(error)}`}`;
  return finish(/allocation failed/.test(words) ? 'O' : 'X', words.slice(0, 300));
}

/**
 * A `require` that also finds the submission's other files.
 * @param {Source[]} sources @param {any} main
 */
function makeRequire(sources, main) {
  const loaded = new Map();
  /** @param {Source} source @param {any} module */
  const load = (source, module) => {
    loaded.set(source, module);
    vm.compileFunction(source.text, MODULE_PARAMETERS, {filename: source.name})(
        own, module, module.exports, source.name, '.');
    return module;
  };
  const own = Object.assign((/** @type {string} */ name) => {
    const source = name.startsWith('.') &&
        sources.find((each) => path.parse(each.name).name === path.parse(name).name);
    return source ? (loaded.get(source) || load(source, {exports: {}})).exports : require(name);
  }, {main, load});
  return own;
}

/** @param {string[]} task @param {string} product @param {string[]} args */
function run(task, product, args) {
  if (product === '-') return;
  /** @type {{sources: Source[], owners: string[]}} */
  const {sources, owners} = JSON.parse(fs.readFileSync(product, 'utf8'));
  const module = {exports: {}};
  process.on('uncaughtException', (/** @type {any} */ error) => report(error, sources));
  if (task[0] === 'program') {
    process.argv = [process.argv[0], sources[0].name, ...args];
    makeRequire(sources, module).load(sources[0], module);
    return;
  }
  const data = fs.readFileSync(0);
  const callees = task.slice(1).map(parseCallee);
  const isDesign = task[0] === 'design';
  Object.assign(globalThis, {require: makeRequire(sources, null), module, exports: module.exports});
  vm.runInThisContext(
      `globalThis.ListNode = function (val = 0, next = null) { this.val = val; this.next = next; };
    globalThis.TreeNode = function (val = 0, left = null, right = null) { this.val = val; this.left = left; this.right = right; };`);
  let failure;
  const {exit} = process;
  process.exit = () => {
    throw new Error('the file exits before it defines what the suite calls');
  };
  try {
    vm.runInThisContext(sources[0].text, {filename: sources[0].name, displayErrors: false});
  } catch (error) {
    failure = error;  // the author's own tests may follow the solution, and fail for want of input
  }
  process.exit = exit;
  const targets = callees.map(
      (callee, i) =>
          callee.name && !(isDesign && i) ? findTarget(callee, isDesign ? '' : owners[i]) : true);
  if (!targets.every(Boolean))
    report(failure || new Error('what the suite calls is not defined at the top level'), sources);
  const pass = (/** @type {any[][]} */ cases) => runPass(cases, callees, targets, isDesign);
  finish(
      'L',
      data[0] === 'T'.charCodeAt(0) ? timeCalls(data, pass) :
                                      pass([decode(data, 0)]).writer.bytes());
}

/** @param {string} message @returns {never} */
function refuse(message) {
  console.error(message);
  return process.exit(1);
}

/**
 * A module's imports and exports as a script's, with each line where it was.
 * @param {string} text
 */
function asScript(text) {
  const exported = [...text.matchAll(
      /^[ \t]*export\s+(?:async\s+)?(?:function|class|var|let|const)\s+([\w$]+)/gm)];
  const ending = exported.map(([, name]) => `\n;module.exports.${name} = ${name};`).join('');
  return (text + ending)
      .replace(/\bimport\.meta\b/g, '({url: "file:///" + __filename})')
      .replace(/^#!/, '//')
      .replace(
          /^([ \t]*)import\s+(?:\*\s+as\s+)?([\w$]+|\{[^}]*\})\s+from\s+(['"][^'"]+['"])/gm,
          (_, indent, names, from) =>
              `${indent}const ${names.replace(/\s+as\s+/g, ': ')} = require(${from})`)
      .replace(
          /^([ \t]*)export\s+(?:default\s+)?(?=(?:async\s+)?function\s+[\w$]|class\b|var\b|let\b|const\b)/gm,
          '$1')
      .replace(/^([ \t]*)export\s+default\b/gm, '$1module.exports =')
      .replace(/^([ \t]*)export\s*(?=\{)/gm, '$1module.exports = ');
}

/**
 * The class or object that has the function, or '' if it stands alone.
 * @param {string} text @param {string} name @param {string} file
 */
function findOwner(text, name, file) {
  const code = text.replace(/\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g, ' ');
  if (new RegExp(
          `(?:function\\s*\\*?|var|let|const|class)\\s+${name}\\b|(?:^|[;,]|exports\\.)\\s*${
              name}\\s*=[^=]`,
          'm')
          .test(code))
    return '';
  const blocks = code.split(/(?=^[ \t]*class\s|^(?:var|let|const)\s+[\w$]+\s*=\s*\{)/m);
  const owners =
      blocks
          .filter(
              (block) =>
                  new RegExp(`(?:[\\s{,]|prototype\\.)${name}\\s*(?:\\([^()]*\\)\\s*\\{|[:=])`)
                      .test(block))
          .map(
              (block) =>
                  (block.match(/([\w$]+)\.prototype\./) ||
                   block.match(/^\s*(?:class|var|let|const)\s+([\w$]+)/) || [])[1])
          .filter(Boolean);
  if (owners.length > 1)
    refuse(`${file}: error: several classes define ${name}: ${owners.join(', ')}`);
  if (!owners.length && !/module\.exports\s*=\s*(?:function\s*)?\(/.test(code))
    refuse(`${file}: error: the function ${name} is missing`);
  return owners[0] || '';
}

/**
 * A program may await at its top level, as a module may.
 * @param {string} text @param {string} filename
 */
function asProgram(text, filename) {
  try {
    vm.compileFunction(text, MODULE_PARAMETERS, {filename});
    return text;
  } catch (error) {
    if (!/\bawait\b/.test(text)) throw error;
    const wrapped = `(async () => {${text}\n})();`;
    vm.compileFunction(wrapped, MODULE_PARAMETERS, {filename});
    return wrapped;
  }
}

/** @param {string[]} task @param {string[]} files */
function build(task, files) {
  const sources = files.map((file) => ({
                              name: path.basename(file).replace(/[\s():]/g, '_'),
                              text: asScript(fs.readFileSync(file, 'utf8'))
                            }));
  try {
    if (task[0] === 'program')
      sources[0].text = asProgram(sources[0].text, files[0]);
    else
      new vm.Script(sources[0].text, {filename: files[0]});
  } catch (error) {
    const [place] = String(error instanceof Error ? error.stack : '').split('\n');
    const line = Number(place.slice(files[0].length + 1)) || 1;
    const shown = fs.readFileSync(files[0], 'utf8').split('\n')[line - 1] || '';
    refuse(`${files[0]}:${line}: error: ${error}\n    ${shown.slice(0, 200)}`);
  }
  const names =
      task.slice(1, task[0] === 'design' ? 2 : undefined).map((text) => parseCallee(text).name);
  const owners = names.map((name) => name && findOwner(sources[0].text, name, files[0]));
  fs.writeFileSync('product', JSON.stringify({sources, owners}));
}

const [, , mode, task, ...rest] = process.argv;
if (mode === 'build')
  build(task.split(','), rest);
else
  run(task.split(','), rest[0], rest.slice(1));
