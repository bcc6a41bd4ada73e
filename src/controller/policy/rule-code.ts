export { publicObjects } from './private-attachments.js';
export { checkProtection, checkProtectionKept } from './protection.js';
export { checkHiddenAttachments, checkSheetValidations } from './sheet-validations.js';
