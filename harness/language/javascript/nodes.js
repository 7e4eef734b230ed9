// Linked nodes, to and from the lists that LeetCode prints.

/** @type {Record<number, string[]>} In the order of their constructors' parameters. */
const LINKS = {
  [LIST]: ['next'],
  [TREE]: ['left', 'right'],
  [NARY_TREE]: ['children'],
  [GRAPH]: ['neighbors'],
  [RANDOM_LIST]: ['next', 'random'],
  [NEXT_TREE]: ['left', 'right', 'next'],
  [MULTILEVEL_LIST]: ['prev', 'next', 'child']
};

/** @param {number} leaf @returns {string[]} LeetCode has had two names for the others. */
function classNames(leaf) {
  return leaf === LIST ? ['ListNode'] : leaf === TREE ? ['TreeNode'] : ['_Node', 'Node'];
}

/** @param {number} leaf It is written out, as a solution may make millions of them. */
function supplyClass(leaf) {
  const empty = leaf === NARY_TREE || leaf === GRAPH ? '[]' : 'null';
  const made = new Function(
      'val = 0', ...LINKS[leaf].map((link) => `${link} = ${empty}`),
      ['val', ...LINKS[leaf]].map((field) => `this.${field} = ${field};`).join(''));
  for (const name of classNames(leaf)) globals[name] = made;
}

/** @param {any} head @returns {any[]} */
function chain(head) {
  const nodes = new Set();
  for (let node = head; node; node = node.next) {
    if (nodes.has(node)) finish('M', 'returned a list with a cycle');
    nodes.add(node);
  }
  return [...nodes];
}

/** @param {any} first @returns {any[]} */
function graphNodes(first) {
  const seen = new Set(first ? [first] : []);
  for (const node of seen)
    for (const each of node.neighbors || []) seen.add(each);
  const nodes = [...seen].sort((a, b) => a.val - b.val);
  if (nodes.some((node, i) => node.val !== i + 1))
    finish('M', `returned ${nodes.length} nodes that are not numbered 1 to ${nodes.length}`);
  return nodes;
}

/** @param {any[]} nodes @returns {any[]} */
function randomRows(nodes) {
  const positions = new Map(nodes.map((node, i) => [node, i]));
  return nodes.map(({val, random}, i) => {
    if (random && !positions.has(random))
      finish('M', `the random pointer of node ${i} leads out of the list`);
    return [val, positions.get(random)];
  });
}

/**
 * Subtrees may be shared, but a tree cannot be deeper than it has different nodes.
 * @param {number} leaf @param {any} root @returns {any[]}
 */
function treeValues(leaf, root) {
  const values = [];
  const seen = new Set();
  for (let level = [root], depth = 1; level.length; depth++) {
    const nodes = level.filter(Boolean);
    const shown = leaf !== NEXT_TREE ? level : nodes.length ? [...chain(nodes[0]), null] : [];
    for (const node of shown) values.push(node ? node.val : null);
    nodes.forEach((node) => seen.add(node));
    if (nodes.length && depth > seen.size) finish('M', 'returned a tree with a cycle');
    level = nodes.flatMap(
        (node) => leaf === NARY_TREE ? [null, ...(node.children || [])] : [node.left, node.right]);
  }
  while (leaf !== NEXT_TREE && values[values.length - 1] === null) values.pop();
  return values;
}

/**
 * One null ends a level; each further one moves the next level's parent along it.
 * @param {any[]} nodes
 */
function linkLevels(nodes) {
  /** @type {any[]} */
  let [level, last, parent] = [];
  for (const node of nodes) {
    if (!node) {
      parent = last || !parent ? level : parent.next;
    } else if (last) {
      [last.next, node.prev] = [node, last];
    } else {
      level = node;
      if (parent) parent.child = node;
    }
    last = node;
  }
}

/** One case's linked nodes. The grader has checked that its lists make such structures. */
class Nodes {
  /** @param {(name: string) => any} lookUp */
  constructor(lookUp) {
    this.lookUp = lookUp;
    /** @type {any[]} A later argument may name one of its nodes by its value. */
    this.tree = [];
    this.toCopy = new Set();
  }

  /** @param {number} leaf @param {any[]} values @returns {any[]} */
  make(leaf, values) {
    const names = classNames(leaf);
    const Own = names.map(this.lookUp).find((found) => found !== globals[names[0]]);
    const Kind = Own || globals[names[0]];
    return values.map((val) => {
      const node = val === null ? null : Object.assign(new Kind(val), {val});
      for (const link of node ? LINKS[leaf] : [])
        node[link] = leaf === NARY_TREE || leaf === GRAPH ? [] : null;
      return node;
    });
  }

  /** @param {number} leaf @param {any} items @returns {any} */
  build(leaf, items) {
    if (!Array.isArray(items)) return this.tree.find((node) => node.val === items);
    if (leaf === GRAPH || leaf === RANDOM_LIST) return this.buildRows(leaf, items);
    const nodes = this.make(leaf, items);
    const made = nodes.filter(Boolean);
    let parent = -1;
    if (leaf === TREE || leaf === NEXT_TREE) this.tree = made;
    if (leaf === MULTILEVEL_LIST) linkLevels(nodes);
    for (let i = 1; i < nodes.length && leaf !== MULTILEVEL_LIST; i++) {
      if (!nodes[i])
        parent++;
      else if (leaf === LIST)
        nodes[i - 1].next = nodes[i];
      else if (leaf === NARY_TREE)
        made[parent].children.push(nodes[i]);
      else
        made[(i - 1) >> 1][i % 2 ? 'left' : 'right'] = nodes[i];
    }
    return made[0] || null;
  }

  /** @param {number} leaf @param {any[][]} rows @returns {any} */
  buildRows(leaf, rows) {
    const made = this.make(leaf, rows.map((row, i) => leaf === GRAPH ? i + 1 : row[0]));
    made.forEach((node, i) => {
      this.toCopy.add(node);
      if (leaf === GRAPH)
        node.neighbors = rows[i].map((number) => made[number - 1]);
      else
        [node.next, node.random] = [made[i + 1] || null, made[rows[i][1]] || null];
    });
    return made[0] || null;
  }

  /** @param {number} leaf @param {any} root @returns {any[]} */
  values(leaf, root) {
    if (leaf === TREE || leaf === NARY_TREE || leaf === NEXT_TREE) return treeValues(leaf, root);
    const nodes = leaf === GRAPH ? graphNodes(root) : chain(root);
    nodes.forEach((node, i) => {
      if (this.toCopy.has(node))
        finish('M', `returned the input's own node with value ${node.val}, not a copy`);
      if (leaf === MULTILEVEL_LIST && (node.child || (node.prev || undefined) !== nodes[i - 1]))
        finish(
            'M',
            `the node with value ${node.val} ${
                node.child ? 'still has a child' : 'has the wrong prev pointer'}`);
    });
    const valueOf = (/** @type {any} */ node) => node.val;
    if (leaf === GRAPH) return nodes.map((node) => (node.neighbors || []).map(valueOf));
    return leaf === RANDOM_LIST ? randomRows(nodes) : nodes.map(valueOf);
  }
}
