// Drives `werkbaum mcp` in the working directory with the official client, and calls every tool.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const path = 'plan.werkbaum';
const { command, args } = JSON.parse(readFileSync('.mcp.json', 'utf8')).mcpServers.werkbaum;
const client = new Client({ name: 'interop', version: '1' });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));

const { tools } = await client.listTools();
const unused = new Set(tools.map((tool) => tool.name));
const hints = (name) => tools.find((tool) => tool.name === name).annotations;
assert.equal(hints('werkbaum_inspect').readOnlyHint, true);
assert.equal(hints('werkbaum_add_node').destructiveHint, false);
assert.equal(hints('werkbaum_remove_node').destructiveHint, true);

const guide = await client.readResource({ uri: (await client.listResources()).resources[0].uri });
assert.match(guide.contents[0].text, /^# The Werkbaum notation/);

async function attempt(name, given) {
  unused.delete('werkbaum_' + name);
  return client.callTool({ name: 'werkbaum_' + name, arguments: name === 'list' ? {} : { path, ...given } });
}
async function call(name, given) {
  const result = await attempt(name, given);
  assert.ok(!result.isError, result.content[0].text);
  return result.structuredContent;
}
async function refused(name, given, why) {
  const before = readFileSync(path, 'utf8');
  const result = await attempt(name, given);
  assert.ok(result.isError);
  assert.match(result.content[0].text, why);
  assert.equal(readFileSync(path, 'utf8'), before);
}

assert.deepEqual((await call('list')).paths, [path]);
const { text, base } = await call('read');
assert.equal(text, readFileSync(path, 'utf8'));
assert.equal((await call('inspect')).nodes[1].label, '💳 Payments');
assert.equal((await call('check')).warnings[0].code, 'unknownDep');
assert.equal((await call('next', { only: 'is:ready' })).stations[0].id, 'pay');
assert.equal((await call('forecast', { today: '2027-03-01' })).end, '2027-03-04');

await call('add_node', { parent: '#pay', line: '[ ] 🏦 Bank (XS)\n[ ] Cards (XS)\nMistake' });
await call('set_status', { id: '🏦 Bank', status: 'done' });
await call('set_size', { id: '#pay', size: 'M' });
const updated = await call('update_node', { id: '🧺 Basket', removeNeeds: ['#gone'], due: '2027-04-01' });
assert.equal(updated.warningsLost[0].code, 'unknownDep');
await call('move_node', { id: 'Cards', before: '🏦 Bank' });
await call('remove_node', { id: 'Mistake' });
await refused('set_status', { id: 'Cards', status: 'production' }, /allowProd/);
await refused('move_node', { id: '#pay', parent: 'Cards' }, /own subtree/);
await refused('read', { path: '../plan.werkbaum' }, /outside the roots/);

// A person edits the file, and the agent then writes from its old base.
writeFileSync(path, readFileSync(path, 'utf8').replace('Shop', 'Shop @mira'));
await call('write', { base, newText: text.replaceAll('\r\n', '\n') + '  + 🎁 Gifts\n' });
assert.ok((await call('diff', { against: base })).changes.some((change) => change.kind === 'people'));

assert.deepEqual([...unused], []);
await client.close();
