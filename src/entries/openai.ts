export {
  executeOpenAICall,
  executeOpenAIChatCall,
  toOpenAIChatTools,
  toOpenAITools,
  type OpenAIOptions,
  type FunctionDefinition,
} from '../adapters/openai.js';
