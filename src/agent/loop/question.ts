import type { ToolCall, ToolOutput, ToolSpec } from './messages.js';

/** A question for the person, with answers to pick from. */
export interface ModelQuestion {
  question: string;
  choices: string[];
}

/** Lets the model ask. The call ends the turn and the answer is the next request, so a question survives a reload. */
export const questionTool: ToolSpec = {
  name: 'ask_user',
  description:
    'Ask the person one question when the request is ambiguous and a wrong guess would matter. ' +
    'This ends your turn; their answer is the next message.',
  input_schema: {
    type: 'object',
    properties: {
      question: { type: 'string' },
      choices: { type: 'array', items: { type: 'string' }, description: 'Two to six short answers to pick from.' },
    },
    required: ['question'],
  },
};

/** The question that a call asks, if it is a well-formed one. */
export function questionIn({ name, input }: ToolCall): ModelQuestion | undefined {
  const { question, choices = [] } = (input ?? {}) as Partial<ModelQuestion>;
  const wellFormed = Array.isArray(choices) && [question, ...choices].every((text) => typeof text === 'string' && text);
  return name === questionTool.name && question && wellFormed ? { question, choices } : undefined;
}

/** Answers a call of the question tool. */
export function acknowledgeQuestion(call: ToolCall): ToolOutput {
  return questionIn(call)
    ? { ok: true, value: 'The question is shown. The answer is the next message.' }
    : { ok: false, code: 'invalid_argument', message: 'Give `question` as text and `choices` as a list of texts.' };
}
