// The strings and styles that all features share. They load with the first feature, since the cells need none of them.
export { widgetStyles as styles } from '../../styles/sheet-grid/panels/widgets.js';
export { DEFAULT_STRINGS as strings } from './strings.js';
