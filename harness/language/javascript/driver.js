// Checks and runs JavaScript submissions.
//   driver build TASK LIBRARIES SOURCE...   check the entry, and write its plan to "product"
//   driver run TASK PRODUCT ARG...          run it once, or once for each turn

const TURN_FILE = `${STAGE}/rookjudge-turn`;

/** @param {any} error @param {string} [note] @returns {never} */
function report(error, note = '') {
  const frames = String(error instanceof Error ? error.stack : '')
                     .matchAll(/(?:at |\()(?:file:\/\/)?(\/.*?):(\d+):\d+/g);
  const frame = [...frames].find(
      ([, file]) => !file.includes('/rookjudge-driver'));
  const words = `${frame ? `${path.basename(frame[1])}:${frame[2]}: ` : ''}${
      error instanceof Error ? error : `uncaught ${String(error)}`}`;
  const lacking = packageBehind(words);
  if (lacking) finish('N', `${words.split('\n')[0].slice(0, 140)} (it is in ${lacking})`);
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
  process.exit = () => {
    throw new Error('the file exits before it defines what is called');
  };
  try {
    try {
      entryModule.exports = require(entry) || {};
    } catch (error) {
      if (!/^ERR_REQUIRE_(ESM|ASYNC)/.test(Object(error).code)) throw error;
      // @ts-ignore: the checker takes this file for a browser's script
      entryModule.exports = await import(require.main.require('url').pathToFileURL(entry).href);
    }
  } catch (error) {
    entryModule.exports = (lookUp('module') || {}).exports || {};
    return error;
  } finally {
    Object.assign(process, {exit: exitProcess});
  }
}

/** @param {string[]} task @param {string} entry @param {string[]} declared */
async function call(task, entry, declared) {
  const callees = task.slice(1).map(parseCallee);
  const isDesign = task[0] === 'design';
  for (const leaf of new Set([LIST, TREE, ...callees.flatMap(({types}) => types.map((t) => t[0]))]))
    if (leaf >= LIST) supplyClass(leaf);
  // The driver's own code is compiled on this call, which is not the solution's time.
  const idle = [parseCallee(`:0:0:${SIGNED}.0`)];
  answer(Buffer.from('l\x01\0\0\0l\x01\0\0\0i\0\0\0\0'), idle, [Number], false);
  const stays = signal(0);
  const first = readFileSync(stays ? TURN_FILE : 0);
  // The author's own tests may follow the solution, and fail for want of input.
  const failure = await load(entry);
  for (let data = first;; data = readFileSync(TURN_FILE)) {
    const targets = callees.map(
        ({name}, i) => name && !(isDesign && i) ? findTarget(name, declared, isDesign) : true);
    if (!targets.every(Boolean))
      report(
          failure || new Error('what is called is not defined at the top level'),
          failure ? ' (in top-level code, before the function was defined)' : '');
    send('L', answer(data, callees, targets, isDesign));
    if (!signal(0)) process.reallyExit(0);
  }
}

/** In a process that stays, the usual ways to read standard input lead to the turn's file. */
function redirectInput() {
  const isInput = (/** @type {any} */ file) => file === 0 || file === '/dev/stdin';
  const redirected = (/** @type {any} */ file, /** @type {any} */ options) =>
      readFileSync(isInput(file) ? TURN_FILE : file, options);
  /** @type {any} */
  let stream;
  const get = () => stream ||
      (stream = Object.assign(new (require.main.require('stream').PassThrough)(), {fd: 0})
                    .end(readFileSync(TURN_FILE)));
  fs.readFileSync = redirected;
  Object.defineProperty(process, 'stdin', {get, configurable: true});
}

/** @param {string} entry @param {boolean} isModule */
function runProgram(entry, isModule) {
  const Module = require.main.constructor;
  const {emit} = process;
  const stays = signal(0);
  const start = () => {
    if (stays) redirectInput();
    Module.runMain(entry);
  };
  const restart = () => {
    for (const name of Object.keys(Module._cache))
      if (name !== require.main.filename) delete Module._cache[name];
    ['exit', 'beforeExit'].forEach((name) => process.removeAllListeners(name));
    process.exitCode = undefined;
    setImmediate(start);
  };
  // The turn ends after the program's own listeners, and before the runtime is torn down.
  process.emit = function(/** @type {string} */ name, /** @type {any[]} */...rest) {
    const wasHeard = emit.call(this, name, ...rest);
    const goesOn = stays && !isModule && name === 'beforeExit' && !wasHeard;
    if (goesOn) emit.call(this, 'exit', process.exitCode || 0);
    if (goesOn && signal(Number(process.exitCode) || 0)) restart();
    if (name === 'exit' && !stays) signal(Number(process.exitCode) || 0);
    return wasHeard;
  };
  start();
}

/**
 * Node.js writes to a file at once, but queues what a pipe cannot take, and loses that at an exit.
 * The getter is wrapped, and not called, because making a stream would slow every start.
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

/**
 * Node.js loads these parts of itself only at their first use, which is not the solution's time.
 * @param {any} plan @param {string} anyFile @param {() => void} next
 */
function warmUp(plan, anyFile, next) {
  if (plan.prints) process.stdout.write('');
  if (!plan.readsStream) return next();
  const input = fs.createReadStream(anyFile).on('close', () => setImmediate(next));
  require.main.require('readline').createInterface({input}).on('line', Boolean);
}

/** @param {string[]} task @param {string} product @param {string[]} args */
function run(task, product, args) {
  const plan = JSON.parse(readFileSync(product, 'utf8'));
  const entry = path.join(plan.copied.length ? copyStage(plan.copied) : STAGE, plan.entry);
  if (plan.libraries) addModuleFolders(plan.libraries);
  supplyPackages(plan.packages, plan.libraries);
  // People mix `import` and `require`, though Node.js itself gives a module no `require`.
  if (plan.isModule) globals.require = require.main.require('module').createRequire(entry);
  process.on('uncaughtExceptionMonitor', (/** @type {any} */ error) => {
    if (!process.listenerCount('uncaughtException')) report(error);
  });
  ['stdout', 'stderr'].forEach(writeAtOnce);
  process.argv = [process.argv[0], entry, ...args];
  warmUp(
      plan, product,
      () => task.length === 1 ? runProgram(entry, plan.isModule) :
                                    call(task, entry, plan.declared).catch(report));
}

const [, , mode, task, ...rest] = process.argv;
if (mode === 'build')
  build(task.split(','), rest[0].slice(1), rest.slice(1));
else
  run(task.split(','), rest[0], rest.slice(1));
