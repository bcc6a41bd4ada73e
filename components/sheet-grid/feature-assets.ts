// What every feature relies on, and the cells don't. It arrives with the first feature.
export { widgetStyles as styles } from '../../styles/sheet-grid/panels/widgets.js';
export { DEFAULT_STRINGS as strings } from './strings.js';
