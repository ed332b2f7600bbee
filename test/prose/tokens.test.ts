import { expect, it } from 'vitest';
import { estimateTokens } from '../../server/src/prose/tokens';

// The counts are for the new tokenizer, and come from the vocabulary that docs/figures.md names. A paragraph's error is
// larger than a whole skill's.
it.each([
  [
    'English',
    5,
    69,
    'Read the invoice and compare each line with the order. If an amount differs, write down the reason and ask the user before you change anything. When all lines agree, save a short summary in the reports folder, and tell the user which payments are still open.',
  ],
  [
    'German',
    5,
    128,
    'Lies die Rechnung und vergleiche jede Zeile mit der Bestellung. Wenn ein Betrag abweicht, notiere den Grund und frage nach, bevor du etwas änderst. Stimmen alle Zeilen, speichere eine kurze Zusammenfassung im Ordner für Berichte und nenne die Zahlungen, die noch offen sind.',
  ],
  [
    'French',
    15,
    108,
    "Lis la facture et compare chaque ligne avec la commande. Si un montant diffère, note la raison et demande à l'utilisateur avant de modifier quoi que ce soit. Quand toutes les lignes concordent, enregistre un bref résumé dans le dossier des rapports et indique les paiements encore ouverts.",
  ],
  [
    'Spanish',
    15,
    103,
    'Lee la factura y compara cada línea con el pedido. Si un importe es distinto, anota el motivo y pregunta al usuario antes de cambiar nada. Cuando todas las líneas coincidan, guarda un breve resumen en la carpeta de informes e indica qué pagos siguen pendientes.',
  ],
  [
    'Portuguese',
    25,
    114,
    'Leia a fatura e compare cada linha com o pedido. Se um valor for diferente, anote o motivo e pergunte ao usuário antes de alterar qualquer coisa. Quando todas as linhas estiverem corretas, salve um breve resumo na pasta de relatórios e informe quais pagamentos ainda estão em aberto.',
  ],
  [
    'Turkish',
    10,
    135,
    'Faturayı oku ve her satırı siparişle karşılaştır. Bir tutar farklıysa nedenini not et ve herhangi bir şeyi değiştirmeden önce kullanıcıya sor. Tüm satırlar uyuştuğunda raporlar klasörüne kısa bir özet kaydet ve hangi ödemelerin hâlâ açık olduğunu bildir.',
  ],
])('estimates a paragraph in %s within %i percent', (_, percent, count, text) => {
  expect(Math.abs(estimateTokens(text) / count - 1)).toBeLessThan(percent / 100);
});
