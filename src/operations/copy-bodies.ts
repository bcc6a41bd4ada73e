export { runFill } from './cells/fill-lines.js';
export { runPaste } from './clipboard/paste-clip.js';
