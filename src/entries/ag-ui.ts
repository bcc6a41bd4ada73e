export {
  createAgUiSend,
  executeAgUiCall,
  toAgUiTools,
  type AgUiOptions,
  type AgUiTool,
  type AgUiToolMessage,
} from '../adapters/ag-ui.js';
