// The libraries that LeetCode gives a solution unasked, where they are installed.

/** @type {Record<string, string[]>} */
const PACKAGES = {
  '@datastructures-js/priority-queue': ['MinPriorityQueue', 'MaxPriorityQueue', 'PriorityQueue'],
  '@datastructures-js/queue': ['Queue'],
  '@datastructures-js/deque': ['Deque'],
  '@datastructures-js/heap': ['Heap', 'MinHeap', 'MaxHeap'],
  'lodash': ['_']
};

/** @param {string} name @param {string} libraries @returns {string} Its file; or nothing. */
function findPackage(name, libraries) {
  const prefixes = [path.resolve(process.execPath, '../..'), '/usr/local', '/usr'];
  const folders = [
    ...libraries.split(':').filter(Boolean).flatMap((each) => [each, `${each}/node_modules`]),
    ...prefixes.map((prefix) => `${prefix}/lib/node_modules`), '/usr/share/nodejs'
  ];
  const found = folders.map((folder) => `${folder}/${name}`).find(fs.existsSync);
  return found || '';
}

/** @param {string} text @returns {string[]} Those that it may want. */
function packagesFor(text) {
  const words = new Set(text.match(/[\w$]+/g));
  return Object.keys(PACKAGES).filter(
      (name) => text.includes(name) || PACKAGES[name].some((each) => words.has(each)));
}

/** @param {string} folders With colons between. */
function addModuleFolders(folders) {
  process.env.NODE_PATH = [process.env.NODE_PATH, folders].filter(Boolean).join(':');
  require.main.constructor._initPaths();
}

/** @param {string[]} names @param {string} libraries Each is loaded when it is first used. */
function supplyPackages(names, libraries) {
  for (const name of names) {
    const place = findPackage(name, libraries);
    if (place) addModuleFolders(place.slice(0, -name.length));
    for (const key of place ? PACKAGES[name] : []) {
      const set = (/** @type {any} */ value) =>
          Object.defineProperty(globals, key, {value, writable: true, configurable: true})[key];
      const get = () => set(key === '_' ? require.main.require(place) : require.main.require(place)[key]);
      Object.defineProperty(globals, key, {get, set, configurable: true});
    }
  }
}

/** @param {string} words Of an error. @returns {string} The package that it tells of; or nothing. */
function packageBehind(words) {
  const isMeant = (/** @type {string} */ name) => words.includes(`find module '${name}`) ||
      PACKAGES[name].some((each) => words.includes(`Error: ${each} is not defined`));
  return Object.keys(PACKAGES).find(isMeant) || '';
}
