export {
  executeOpenAICall,
  executeOpenAIChatCall,
  toOpenAIChatTools,
  toOpenAITools,
  type OpenAIOptions,
} from '../adapters/openai.js';
