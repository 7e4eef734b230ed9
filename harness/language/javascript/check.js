// Checks a submission without running any of it, and writes its plan to "product".

const [BROKEN, LACKING] = [1, 4];  // exit statuses: see recipe.h
const MODULE_PARAMETERS = ['require', 'module', 'exports', '__filename', '__dirname'];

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
    require.main.require('vm').compileFunction(text.replace(/^#!/, '//'), MODULE_PARAMETERS, {filename: 'entry'});
    return false;
  } catch (error) {
    complaint = Object(error).stack;
  }
  if (/\b(import|export|await)\b/.test(text)) {
    // Files, because a tool may not open the sockets that Node.js uses for pipes.
    const stdio = [fs.openSync(file), 'ignore', fs.openSync('complaint', 'w')];
    const {spawnSync} = require.main.require('child_process');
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
  if (task.length > 1) overlay(names[0], withHooks(texts[0]));
  const declarations = texts[0].matchAll(/\b(?:class|function|var|let|const)\s+([\w$]+)/g);
  const whole = texts.join('\n');
  const packages = task.length === 1 ? [] : packagesFor(whole);
  const lacking = packages.filter((name) => !findPackage(name, libraries));
  if (lacking.length)
    overlay('rookjudge-lacks', lacking.map((name) => `${name} (npm install -g ${name})\n`).join(''));
  const looksBesideItself = texts.some((text) => /__dirname|__filename|import\.meta/.test(text));
  fs.writeFileSync('product', JSON.stringify({
    entry: names[0],
    isModule,
    libraries,
    packages,
    prints: /console\s*\.|stdout/.test(whole.replace(/^\s*(\/\*[^]*?\*\/|\/\/.*)/gm, '')),
    readsStream: /readline|process\s*\.\s*stdin\b(?!\.fd)/.test(whole),
    declared: [...new Set([...declarations].map(([, name]) => name))],
    copied: looksBesideItself && !fs.existsSync('overlay/package.json') ? names : []
  }));
}
