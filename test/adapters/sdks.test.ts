import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { createOpenAI } from '@ai-sdk/openai';
import { LLMock } from '@copilotkit/aimock';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { McpServer } from '@modelcontextprotocol/server';
import { generateText, isStepCount } from 'ai';
import OpenAI from 'openai';
import { toStrictJsonSchema } from 'openai/lib/transform';
import { executeAiSdkCall, toAiSdkClientTools, toAiSdkTools } from '../../src/entries/ai-sdk.js';
import { toJsonTools } from '../../src/entries/core.js';
import { callMcpTool, registerMcpTools, toMcpTools } from '../../src/entries/mcp.js';
import {
  executeOpenAICall,
  executeOpenAIChatCall,
  toOpenAIChatTools,
  toOpenAITools,
} from '../../src/entries/openai.js';
import { registerWebMcpTools } from '../../src/entries/webmcp.js';
import { column, grid, ok } from '../controller/support.js';

const RETIRE = { where: { column: 'age', op: 'gt', value: 40 }, set: [{ column: 'team', value: 'retired' }] };
const prompt = 'Retire the oldest';
let mock;

before(async () => {
  mock = new LLMock({ port: 0 });
  mock.on({ hasToolResult: true }, { content: 'Proposed.' });
  mock.onMessage(prompt, { toolCalls: [{ name: 'grid_update_rows', arguments: JSON.stringify(RETIRE) }] });
  await mock.start();
});
after(() => mock.stop());

function assertProposed(controller) {
  assert.deepEqual(column(controller, 'team'), ['core', 'web', 'core']);
  ok(controller.draft.accept());
  assert.deepEqual(column(controller, 'team'), ['core', 'web', 'retired']);
}

describe('with the openai package', () => {
  const client = () => new OpenAI({ baseURL: `${mock.url}/v1`, apiKey: 'test' });

  it('runs a call from the Responses API', async () => {
    const controller = grid();
    const { output } = await client().responses.create({ model: 'm', input: prompt, tools: toOpenAITools(controller) });
    const call = output.find(({ type }) => type === 'function_call');
    const answer = await executeOpenAICall(controller, call);
    assert.deepEqual([answer.call_id, JSON.parse(answer.output).value.status], [call.call_id, 'staged']);
    assertProposed(controller);
  });

  it('runs a call from Chat Completions', async () => {
    const controller = grid();
    const request = { model: 'm', messages: [{ role: 'user', content: prompt }], tools: toOpenAIChatTools(controller) };
    const { message } = (await client().chat.completions.create(request)).choices[0];
    request.messages.push(message, await executeOpenAIChatCall(controller, message.tool_calls[0]));
    assert.equal((await client().chat.completions.create(request)).choices[0].message.content, 'Proposed.');
    assertProposed(controller);
  });

  it('gives strict schemas that the package itself finds nothing to change in', () => {
    for (const { name, parameters } of toOpenAITools(grid(), { strict: true, profile: 'full' })) {
      assert.deepEqual(toStrictJsonSchema(structuredClone(parameters)), parameters, name);
    }
  });

  it('reads strict arguments: a forced null changes nothing, and open objects come as text', async () => {
    const controller = grid({ approval: 'never' });
    const strictly = async (name, given, options = {}) => {
      const { parameters } = toOpenAITools(controller, { strict: true, ...options }).find((tool) => tool.name === name);
      const input = { ...Object.fromEntries(parameters.required.map((field) => [field, null])), ...given };
      const call = { call_id: 'c', name, arguments: JSON.stringify(input) };
      return ok(JSON.parse((await executeOpenAICall(controller, call, { strict: true, ...options })).output));
    };
    ok(controller.setFilter({ column: 'team', op: 'eq', value: 'core' }));
    await strictly('grid_set_view', { sort: [{ columnId: 'age', direction: 'desc' }] });
    await strictly('grid_add_rows', { rows: ['{"name":"Di"}'] });
    await strictly('grid_update_rows', { rowIds: ['a'], set: [{ column: 'name', value: null, formula: null }] });
    await strictly(
      'grid_execute',
      { name: 'grid_set_cell', input: '{"rowId":"c","columnId":"name","value":"C"}' },
      { deferred: true },
    );
    assert.deepEqual(column(controller, 'name', { scope: 'view' }), ['C', null, 'Di']);
  });
});

describe('with the ai package', () => {
  const model = () => createOpenAI({ baseURL: `${mock.url}/v1`, apiKey: 'test' }).chat('m');

  it('runs tools beside the grid', async () => {
    const controller = grid();
    const { text } = await generateText({
      model: model(),
      prompt,
      tools: toAiSdkTools(controller),
      stopWhen: isStepCount(3),
    });
    assert.equal(text, 'Proposed.');
    const sent = mock
      .getRequests()
      .at(-1)
      .body.tools.map((tool) => tool.function.parameters);
    assert.deepEqual(
      sent,
      toJsonTools(grid()).map(({ input_schema }) => input_schema),
    );
    assertProposed(controller);
  });

  it('declares client tools on a server, and runs their calls on the page', async () => {
    const controller = grid();
    const tools = toAiSdkClientTools(JSON.parse(JSON.stringify(toJsonTools(controller))));
    const [call] = (await generateText({ model: model(), prompt, tools })).toolCalls;
    assert.equal(controller.draft, null);
    const { tool, toolCallId, output } = await executeAiSdkCall(controller, call);
    assert.deepEqual([tool, toolCallId, output.ok], ['grid_update_rows', call.toolCallId, true]);
    assertProposed(controller);
  });
});

describe('on a host’s MCP server, with the official client', () => {
  it('offers tools and guides, and tells when the policy changes them', async () => {
    const controller = grid();
    const [server, client] = [
      new McpServer({ name: 'host', version: '1' }),
      new Client({ name: 'client', version: '1' }),
    ];
    const stop = registerMcpTools(server, controller);
    const [near, far] = InMemoryTransport.createLinkedPair();
    await Promise.all([server.connect(far), client.connect(near)]);
    assert.deepEqual(
      (await client.listTools()).tools.map(({ name, annotations }) => [name, annotations]),
      toMcpTools(controller).map(({ name, annotations }) => [name, annotations]),
    );
    const { contents } = await client.readResource({ uri: 'agent-sheet://guides/grid_move_row' });
    assert.match(contents[0].text, /toIndex/);

    assert.equal(
      (await client.callTool({ name: 'grid_update_rows', arguments: { ...RETIRE, dryRun: 'false' } })).isError,
      false,
    );
    assertProposed(controller);
    const mistake = await client.callTool({ name: 'grid_read_range', arguments: { range: 'nowhere' } });
    assert.deepEqual([mistake.isError, JSON.parse(mistake.content[0].text).code], [true, 'invalid_argument']);

    const told = new Promise((resolve) => client.setNotificationHandler('notifications/tools/list_changed', resolve));
    ok(controller.setPolicy({ readOnly: true }));
    await told;
    const names = (await client.listTools()).tools.map(({ name }) => name);
    assert.deepEqual([names.includes('grid_query'), names.includes('grid_update_rows')], [true, false]);
    assert.equal((await callMcpTool(controller, { name: 'grid_update_rows', arguments: RETIRE })).isError, true);
    stop();
    assert.deepEqual((await client.listTools()).tools, []);
    await client.close();
  });
});

it('does nothing where there is no WebMCP', () => {
  assert.equal(registerWebMcpTools(grid())(), undefined);
});
