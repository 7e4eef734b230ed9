// Checks and runs JavaScript submissions. wire_format.h describes what it reads and writes.
//   driver build TASK LIBRARIES SOURCE...   check the entry, and write its plan to "product"
//   driver run TASK PRODUCT ARG...          run it once
'use strict';

const fs = require('fs');
const path = require('path');
const vm = require('vm');
/** @type {any} The same as require('module'), which would slow every start. */
const Module = require.main.constructor;

const [VOID, BOOL, SIGNED, REAL, CHAR, OBJECT, LIST] = [0, 1, 2, 4, 5, 7, 8];
const REPLY_FD = 3;
const [BROKEN, LACKING] = [1, 4];  // exit statuses: see recipe.h
const STAGE = path.dirname(process.argv[1]);
const WARM_UP_NS = 60e6;
const MEASURING_NS = 20e6;
const MODULE_PARAMETERS = ['require', 'module', 'exports', '__filename', '__dirname'];

/** @typedef {{name: string, answer: number, counts: boolean, types: number[][]}} Callee */
/** @typedef {{callee: Callee, args: any[], target: any}} Step */

/** @type {any} What the entry exports. */
let exported = {};
/** @type {any} */
const globals = globalThis;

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

/** @param {string} name @returns {any} What the entry calls that, however it declared it. */
function lookUp(name) {
  try {
    return globals.rookjudgeEval(name) || exported[name];
  } catch (undeclared) {
    return exported[name] || (exported.default || {})[name];
  }
}

/** @param {any} value @param {number} leaf @param {number} depth @param {any[]} tree @returns {any} */
function argument(value, leaf, depth, tree) {
  if (depth) return Array.from(value, (item) => argument(item, leaf, depth - 1, tree));
  if (leaf < LIST) return value;
  if (!Array.isArray(value)) return tree.find((node) => node.val === value);
  const Node = lookUp(leaf === LIST ? 'ListNode' : 'TreeNode');
  if (leaf === LIST)
    return value.reduceRight((next, val) => Object.assign(new Node(val), {val, next}), null);
  tree.length = 0;
  value.forEach((val, position) => {
    if (val === null) return;
    const node = Object.assign(new Node(val), {val, left: null, right: null});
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
   * By the declared type where the value allows, and else as what it is, to be shown as wrong.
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
  const whole = exported.default || exported;
  if (isClass) return ifFunction(lookUp(name)) || ifFunction(whole);
  let target = methodOf(lookUp('Solution')) || ifFunction(lookUp(name));
  for (const owner of declared) target = target || methodOf(lookUp(owner));
  return target || methodOf(whole) || ifFunction(whole);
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

/** @param {any[][]} runs @param {Callee[]} callees @param {any[]} targets @param {boolean} isDesign */
function runPass(runs, callees, targets, isDesign) {
  const prepared = runs.map((calls) => {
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
  const end = new Writer();
  end.number(now() - started, SIGNED);
  return Buffer.concat([...parts, end.bytes()]);
}

/** @param {any} error @param {string} [note] @returns {never} */
function report(error, note = '') {
  const frames = String(error instanceof Error ? error.stack : '')
                     .matchAll(/(?:at |\()(?:file:\/\/)?(\/.*?):(\d+):\d+/g);
  const frame = [...frames].find(
      ([, file]) => !file.includes('/rookjudge-driver'));
  const words = `${frame ? `${path.basename(frame[1])}:${frame[2]}: ` : ''}${
      error instanceof Error ? error : `uncaught ${String(error)}`}`;
  return finish(/allocation failed/.test(words) ? 'O' : 'X', words.slice(0, note ? 140 : 300) + note);
}

/**
 * Code that looks beside itself expects its working folder there.
 * @param {string[]} names @returns {string} The new root.
 */
function copyStage(names) {
  try {
    for (const name of names) {
      fs.mkdirSync(path.dirname(name), {recursive: true});
      fs.writeFileSync(name, fs.readFileSync(path.join(STAGE, name)), {flag: 'wx'});
    }
    return process.cwd();
  } catch (sealedOrTaken) {
    return STAGE;
  }
}

/** @param {string} entry @returns {Promise<any>} The error that stopped it, if any. */
async function load(entry) {
  const {exit} = process;
  process.exit = () => {
    throw new Error('the file exits before it defines what is called');
  };
  try {
    try {
      exported = require(entry) || {};
    } catch (error) {
      if (!/^ERR_REQUIRE_(ESM|ASYNC)/.test(Object(error).code)) throw error;
      // @ts-ignore: the checker takes this file for a browser's script
      exported = await import(require('url').pathToFileURL(entry).href);
    }
  } catch (error) {
    exported = (lookUp('module') || {}).exports || {};
    return error;
  } finally {
    Object.assign(process, {exit});
  }
}

/** @param {string[]} task @param {string} entry @param {string[]} declared */
async function call(task, entry, declared) {
  const data = fs.readFileSync(0);
  const callees = task.slice(1).map(parseCallee);
  const isDesign = task[0] === 'design';
  globals.ListNode = function(val = 0, next = null) {
    this.val = val;
    this.next = next;
  };
  globals.TreeNode = function(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  };
  // The author's own tests may follow the solution, and fail for want of input.
  const failure = await load(entry);
  const targets = callees.map(
      ({name}, i) => name && !(isDesign && i) ? findTarget(name, declared, isDesign) : true);
  if (!targets.every(Boolean))
    report(
        failure || new Error('what is called is not defined at the top level'),
        failure ? ' (in top-level code, before the function was defined)' : '');
  const pass = (/** @type {any[][]} */ runs) => runPass(runs, callees, targets, isDesign);
  finish(
      'L',
      data[0] === 'T'.charCodeAt(0) ? timeCalls(data, pass) :
                                      pass([decode(data, 0)]).writer.bytes());
}

/**
 * Node.js writes to a file at once, but queues what a pipe cannot take, and loses that at an exit.
 * A stream is made only when it is first asked for, which most of a start's time depends on.
 * @param {string} name
 */
function writeAtOnce(name) {
  const property = Object(Object.getOwnPropertyDescriptor(process, name));
  const get = () => {
    const stream = property.get.call(process);
    if (stream._handle) stream._handle.setBlocking(true);
    Object.defineProperty(process, name, property);
    return stream;
  };
  Object.defineProperty(process, name, {...property, get});
}

/** @param {string[]} task @param {string} product @param {string[]} args */
function run(task, product, args) {
  if (product === '-') return;
  const plan = JSON.parse(fs.readFileSync(product, 'utf8'));
  const entry = path.join(plan.copied.length ? copyStage(plan.copied) : STAGE, plan.entry);
  if (plan.libraries) {
    process.env.NODE_PATH = plan.libraries;
    Module._initPaths();
  }
  // People mix `import` and `require`, though Node.js itself gives a module no `require`.
  if (plan.isModule) globals.require = require('module').createRequire(entry);
  process.on('uncaughtExceptionMonitor', (/** @type {any} */ error) => {
    if (!process.listenerCount('uncaughtException')) report(error);
  });
  ['stdout', 'stderr'].forEach(writeAtOnce);
  process.argv = [process.argv[0], entry, ...args];
  if (task[0] === 'program')
    Module.runMain(entry);
  else
    call(task, entry, plan.declared).catch(report);
}

/** @param {number} status @param {string} message @returns {never} */
function refuse(status, message) {
  console.error(message);
  return process.exit(status);
}

/** @param {string} name @param {string} text */
function overlay(name, text) {
  fs.mkdirSync(path.dirname(`overlay/${name}`), {recursive: true});
  fs.writeFileSync(`overlay/${name}`, text);
}

/** @param {string} text @param {string} file @returns {boolean} Whether it is an ES module. */
function checkSyntax(text, file) {
  let complaint;
  try {
    vm.compileFunction(text.replace(/^#!/, '//'), MODULE_PARAMETERS, {filename: 'entry'});
    return false;
  } catch (error) {
    complaint = Object(error).stack;
  }
  if (/\b(import|export|await)\b/.test(text)) {
    // Files, because a tool may not open the sockets that Node.js uses for pipes.
    const stdio = [fs.openSync(file), 'ignore', fs.openSync('complaint', 'w')];
    const {spawnSync} = require('child_process');
    if (spawnSync(process.execPath, ['--input-type=module', '--check'], {stdio}).status === 0)
      return true;
    if (/^\s*(import|export)\b/m.test(text)) complaint = fs.readFileSync('complaint', 'utf8');
  }
  const line = Number((complaint.match(/^.*:(\d+)\n/) || [])[1]) || 1;
  const cause = (complaint.match(/^\w*Error\b.*/m) || ['SyntaxError'])[0];
  const shown = text.split('\n')[line - 1] || '';
  return refuse(BROKEN, `${file}:${line}: error: ${cause}\n    ${shown.slice(0, 200)}`);
}

/**
 * Refuses only what cannot work. Which class is called is settled once the code has run.
 * @param {string} text @param {string} name @param {boolean} isElsewhere @param {string} file
 */
function checkDefined(text, name, isElsewhere, file) {
  const code = text.replace(/^\s*(\/\*[^]*?\*\/|\/\/.*)/gm, '');
  const has = (/** @type {string} */ pattern, within = code) => new RegExp(pattern, 'm').test(within);
  const owners = (code.match(/^class\s[^]*?(?=^\S(?<!\})|$(?![^]))/gm) || [])
                     .filter((block) => has(`[\\s{]${name}\\s*\\([^()]*\\)\\s*\\{`, block))
                     .map((block) => block.split(/[\s{]+/)[1]);
  if (owners.length > 1 && !has(`\\b(Solution|exports?)\\b|(function|var|let|const)\\s+${name}\\b`))
    refuse(BROKEN, `${file}: error: several classes define ${name}: ${owners.join(', ')}`);
  const isNamed = has(`(?<![\\w$.])${name}(?![\\w$])|\\.${name}\\s*=`);
  const mayBorrow = isElsewhere && has('\\b(extends|exports?|Solution)\\b');
  if (!isNamed && !mayBorrow && !has('(module\\.exports\\s*=|export\\s+default)\\s*(function\\s*)?\\('))
    refuse(LACKING, `${file}: error: the function ${name} is missing`);
}

/**
 * Opens the entry's top level to `lookUp`, with each line where it was. This comes first, so that
 * it holds even if the rest throws.
 * @param {string} text
 */
function withHooks(text) {
  const code = text.replace(/^#!/, '//');
  const isStrict = /^['"]use strict['"]/.test(code.replace(/^(\s+|\/\/.*|\/\*[^]*?\*\/)*/, ''));
  return `${isStrict ? '"use strict";' : ''}globalThis.rookjudgeEval = (rookjudgeName) => eval(rookjudgeName);${code}`;
}

/** @param {string[]} task @param {string} libraries @param {string[]} files */
function build(task, libraries, files) {
  const names = files.map((file) => path.relative(STAGE, file));
  const texts = files.map((file) => fs.readFileSync(file, 'utf8'));
  const isModule = checkSyntax(texts[0], files[0]);
  // An older Node.js has to be told.
  if (isModule && !process.features.require_module && !fs.existsSync(`${STAGE}/package.json`))
    overlay('package.json', '{"type": "module"}');
  for (const {name} of task.slice(1, task[0] === 'design' ? 2 : undefined).map(parseCallee)) {
    const isElsewhere = Boolean(libraries) || texts.slice(1).some((text) => text.includes(name));
    if (name) checkDefined(texts[0], name, isElsewhere, files[0]);
  }
  if (task[0] !== 'program') overlay(names[0], withHooks(texts[0]));
  const declarations = texts[0].matchAll(/\b(?:class|function|var|let|const)\s+([\w$]+)/g);
  const looksBesideItself = texts.some((text) => /__dirname|__filename|import\.meta/.test(text));
  fs.writeFileSync('product', JSON.stringify({
    entry: names[0],
    isModule,
    libraries,
    declared: [...new Set([...declarations].map(([, name]) => name))],
    copied: looksBesideItself && !fs.existsSync('overlay/package.json') ? names : []
  }));
}

const [, , mode, task, ...rest] = process.argv;
if (mode === 'build')
  build(task.split(','), rest[0].slice(1), rest.slice(1));
else
  run(task.split(','), rest[0], rest.slice(1));
