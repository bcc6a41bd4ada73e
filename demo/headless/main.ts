import { createAgentLoop, type Block, type Message } from 'agent-sheet/core';
import { createProvider } from 'agent-sheet/providers';
import 'agent-sheet/sheet-grid';

const find = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag, id = ''): HTMLElementTagNameMap[Tag] =>
  document.querySelector(tag + id) as HTMLElementTagNameMap[Tag];

const grid = find('sheet-grid');
grid.columns = [
  { id: 'item', header: 'Item' },
  { id: 'price', header: 'Price', type: 'number', format: '#,##0.00' },
];
grid.rows = [
  { id: 'tea', item: 'Tea', price: 100 },
  { id: 'jam', item: 'Jam', price: 40 },
];
const { controller } = grid;
const loop = createAgentLoop({ controller, send: createProvider({ kind: 'demo' }) });

function describeBlock(block: Block): string[] {
  if (block.type === 'text') return [`Assistant: ${block.text}`];
  return block.type === 'tool_use' ? [`Runs ${block.name}`] : [];
}

function describeMessage(message: Message): string[] {
  if (message.role === 'user') return [`You: ${message.content}`];
  if (message.role === 'assistant') return message.content.flatMap(describeBlock);
  return message.content.flatMap(({ output }) => (output.ok ? [] : [`Refused: ${output.message}`]));
}

function render(): void {
  const { messages, partial, thinking, error } = loop.getState();
  const lines = [...messages.flatMap(describeMessage), ...partial.flatMap(describeBlock)];
  // As text, never as HTML: what the cells say can steer a model's words.
  find('ol').replaceChildren(
    ...lines.map((textContent) => Object.assign(document.createElement('li'), { textContent })),
  );
  find('p', '#error').textContent = error?.message ?? '';
  find('p', '#review').hidden = thinking || !controller.draft;
  find('button', '#stop').hidden = !thinking;
  find('output').value = String(grid.rows.reduce((sum, { price }) => sum + (typeof price === 'number' ? price : 0), 0));
}

loop.subscribe(render);
for (const type of ['transaction.committed', 'draft.accepted', 'draft.rejected'] as const) controller.on(type, render);
render();

find('form').addEventListener('submit', (event) => {
  event.preventDefault();
  void loop.send(find('input').value);
  find('input').value = '';
});
find('button', '#stop').addEventListener('click', () => loop.cancel());
find('button', '#keep').addEventListener('click', () => controller.draft?.accept());
find('button', '#discard').addEventListener('click', () => controller.draft?.reject());
