import * as de from '../../components/locales/de/index.js';
import * as es from '../../components/locales/es/index.js';
import * as fr from '../../components/locales/fr/index.js';
import * as ja from '../../components/locales/ja/index.js';
import * as pt from '../../components/locales/pt/index.js';
import * as zh from '../../components/locales/zh/index.js';

export const PACKS = new Map(Object.entries({ de, fr, es, pt, ja, zh }));
