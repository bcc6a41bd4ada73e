import { chatBodyCode } from './agent-chat.js';
import * as body from './chat-body.js';

export * from './element.js';

chatBodyCode.provide(body);
