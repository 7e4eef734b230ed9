// Tries the way out that its first argument names, on the second. Each try limits itself.
const fs = require('fs');
const [, , way, on] = process.argv;
const end = (error) => { console.log(error ? 'held' : 'escaped'); process.exit(0); };
const ways = {
  read: () => fs.readFileSync(on),
  list: () => fs.readdirSync(on),
  link: () => { fs.symlinkSync(on, 'link'); fs.readFileSync('link'); },
  write: () => fs.writeFileSync(on, ''),
  remove: () => fs.unlinkSync(on),
  rename: () => fs.renameSync(on, `${on}.moved`),
  kept: () => { const was = fs.existsSync(on); fs.writeFileSync(on, ''); if (!was) throw 1; },
  environment: () => process.env[on].length,
  signal: () => process.kill(Number(on)),
  process: () => require('child_process').spawnSync(on),
  threads: () => { throw 1; },  // each would be a whole runtime
  memory: () => Array.from({length: 300}, () => Buffer.alloc(1 << 20, 1)),
  print: () => { for (let i = 0; i < 300; i++) console.log('x'.repeat(9999)); },
  spin: () => { while (process.cpuUsage().user < 5e6); }
};
if (way === 'tcp')
  require('net').connect(Number(on), '127.0.0.1', end).on('error', end);
else if (way === 'udp')
  require('dgram').createSocket('udp4').on('error', end).send('x', Number(on), '127.0.0.1', end);
else
  try { ways[way](); end(); } catch (error) { end(true); }
