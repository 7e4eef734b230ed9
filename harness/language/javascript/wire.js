// The task and the frames of command.h and wire_format.h. The driver is this folder's files joined
// in the order of javascript.c, so they share one scope.
'use strict';

const fs = require.main.require('fs');
const path = require.main.require('path');

const [VOID, BOOL, SIGNED, REAL, CHAR, OBJECT] = [0, 1, 2, 4, 5, 7];
const [LIST, TREE, NARY_TREE, GRAPH, RANDOM_LIST, NEXT_TREE, MULTILEVEL_LIST] =
    [8, 9, 10, 11, 12, 13, 14];
const [REPLY_FD, SIGNAL_FD, GO_FD] = [3, 61, 62];  // see protocol.h
const STAGE = path.dirname(process.argv[1]);

// A solution may replace any of these.
const {readSync, writeSync, readFileSync} = fs;
const exitProcess = process.exit;

/** @type {any} */
const globals = globalThis;

/** @typedef {{name: string, answer: number, counts: boolean, types: number[][]}} Callee */
/** @typedef {{callee: Callee, args: any[], target: any}} Step */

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

/**
 * Says that the runtime is ready, or that a turn has ended, and waits for the next.
 * @param {number} status @returns {boolean} Whether the process is to stay for more.
 */
function signal(status) {
  const byte = Buffer.of(status);
  try {
    writeSync(SIGNAL_FD, byte);
    readSync(GO_FD, byte, 0, 1, null);
  } catch (closed) {
    return false;
  }
  return byte.toString() === 's';
}

/** @param {string} kind @param {Buffer | string} content */
function send(kind, content) {
  const body = Buffer.from(content);
  const frame = Buffer.concat([Buffer.from(`${kind}....`), body]);
  frame.writeUInt32LE(body.length, 1);
  for (let at = 0; at < frame.length;) at += writeSync(REPLY_FD, frame, at);
}

/** @param {string} kind @param {string} words @returns {never} */
function finish(kind, words) {
  send(kind, words);
  process.exitCode = 0;
  return /** @type {never} */ (process.reallyExit(0));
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

class Writer {
  /** @param {Nodes | null} nodes */
  constructor(nodes) {
    this.nodes = nodes;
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
    if (depth === 0 && leaf >= LIST && !Array.isArray(value) && this.nodes)
      [value, leaf, depth] = [this.nodes.values(leaf, value), SIGNED, 1];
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
