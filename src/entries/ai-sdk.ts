export {
  executeAiSdkCall,
  toAiSdkClientTools,
  toAiSdkTools,
  type AiSdkClientTool,
  type AiSdkTool,
} from '../adapters/ai-sdk.js';
