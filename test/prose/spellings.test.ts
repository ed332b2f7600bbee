import { expect, test } from 'vitest';
import { LANGUAGES } from '../../server/src/prose/languages';
import { foldText, mayHaveSense } from '../../server/src/prose/spellings';
import { termsOf } from '../../server/src/prose/terms';

const TEXTS = {
  en: 'Using, tying and copying the probabilities of repositories, happily fixing C# and C++ bugs in a Résumé',
  de: 'Überprüft größere Häuser, Straßen und Maße, aendert Bäume und erstellt Ergebnisse',
  fr: 'Crée les journaux, les baux et les réseaux, généralement, et vérifie la première façon',
  es: 'Añade soluciones, revisándolas rápidamente según la tecnología y las diferencias',
  ja: 'データベースのバックアップを作成して設定を確認する',
  zh: '创建数据库备份并检查配置',
};

test.each(LANGUAGES)('a text passes the quick test for each of its words: $code', (language) => {
  const text = TEXTS[language.code];
  const terms = termsOf(text, language);
  expect(terms.length).toBeGreaterThan(2);
  expect(terms.filter((term) => !mayHaveSense(term)(foldText(term.word)))).toEqual([]);
  expect(terms.filter((term) => !mayHaveSense(term)(foldText(text)))).toEqual([]);
});

test('a text without the word or a synonym fails it', () => {
  const [term] = termsOf('invoices', LANGUAGES[0]);
  expect(mayHaveSense(term)(foldText('Rotates images.'))).toBe(false);
});
