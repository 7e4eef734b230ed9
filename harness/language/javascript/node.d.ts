// What the driver takes from Node.js, for the type checker. Not every build of Node.js has its types.
declare const Buffer: any;
declare const console: any;
declare const process: {exit(status: number): never; [other: string]: any};
declare const require: any;
type Buffer = any;
declare function setImmediate(callback: () => void): void;
