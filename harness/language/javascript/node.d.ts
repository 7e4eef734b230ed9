// What the driver takes from Node.js, for the type checker. Not every build of Node.js has its types.
declare const Buffer: any;
declare const console: any;
declare const process: {exit(status: number): never; [other: string]: any};
type Buffer = any;
declare module 'fs';
declare module 'path';
declare module 'vm';
