const fs = require('fs');
const assert = require('assert');
const {Worker} = require('worker_threads');
fs.mkdirSync('tree');
fs.writeFileSync('tree/a', 'ok');
fs.copyFileSync('tree/a', 'b');
fs.cpSync('tree', 'copy', {recursive: true, preserveTimestamps: true});
assert.equal(new Date(0).toLocaleString('en-GB', {timeZone: 'Asia/Tokyo', hour: 'numeric'}), '09');
new Worker('', {eval: true}).on('exit', async () => {
  console.log(await fs.promises.readFile('copy/a', 'utf8'));
  process.exit(0);
});
