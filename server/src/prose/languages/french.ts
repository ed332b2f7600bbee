import { stemmer } from '@orama/stemmers/french';
import { CLAUSE_END, type Language, phrases } from './language';

export const french: Language = {
  code: 'fr',
  markers: 'le la les des du de une un et avec pour dans quand sur à au aux est votre vos ou qui ce cette l d qu en',
  stem: (word) => stemmer(word),
  abstractEnding: /...(?:[eé]ment|amment|eux|euses?|[ai]bles?|ifs?|ives?|ité)$/,
  blanks: {
    what: '[La tâche, et ce sur quoi elle porte].',
    when: 'À utiliser quand [les demandes ou situations].',
    whenNot: 'Pas pour [les demandes voisines].',
  },
  placeholder: phrases(
    String.raw`^\W*(?:à (?:rédiger|définir|venir)|en cours de rédaction|pas de description)|(?:à|a) (?:compléter|remplir|rédiger) plus tard`,
    String.raw`description (?:à (?:compléter|venir|rédiger|remplir)|ici)|^\W*(?:à (?:compléter|faire|remplir)(?=\W*$|\s*:)|(?:ceci est|juste) un test)`,
    '(?:ajoute[rz]|insére[rz]|décri(?:re|vez)) .{0,30}(?:description ici|ce que fait)',
  ),
  offersHelp: phrases('aider?|assiste|assistance|accompagne'),
  claimsAll: phrases(
    `(?:tout faire|fait tout|pour tout|n['’]importe quoi|toutes? (?:les )?(?:situations?|tâches?|demandes?))${CLAUSE_END}`,
    'quel(?:le)? que soit (?:le|la) (?:sujet|domaine|demande|question)',
  ),
  broad: phrases(
    "(?:tous?|toutes?|n['’]importe quel(?:le)?) (?:les )?(?:tâches?|demandes?|textes?|fichiers?)|toujours utiliser",
  ),
  saysWhen: phrases(
    String.raw`quand|lorsqu\w*|lors|si|s['’]il|dès|en cas|avant|après|pendant|chaque fois|au moment|déclench\S+|activ\w+`,
    'utilise[rz]?|invoquer|employer|demande|veut|souhaite|mentionne|idéal pour|(?:^|[.;:] )pour',
    String.raw`face à|suite à|en fin de|au début|à chaque|une fois|mots?[- ]cl[ée]s?|cas d['’]usage|s['’]applique|intervient|convient|destinée?|utile|charger|appeler|solliciter|mobiliser|recourir|utilisée?|situations?`,
    // A schedule, an event or a condition.
    String.raw`tous les (?:jours|matins|soirs|mois|\S+dis)|chaque (?:jour|matin|semaine|mois|\S+di)|en début de|(?:dans le|au) cas où|à la (?:fin|suite)|en vue d\S*|tant que`,
    'à (?:lancer|exécuter|privilégier)|sert à|besoin',
  ),
  saysWhenNot: phrases(
    'pas|jamais|sauf|hors|uniquement|seulement|plutôt|hormis|excepté|exception|exclu[a-z]*|limitée?|réservée?|sans|ni',
  ),
  exclusions: [
    /\b(?:pas|jamais)(?: (?:l['’])?(?:utiliser|employer|déclencher|activer|conçue?|adaptée?|faite?))? (?:pour\b ?:?(?<subjects>.+)|(?:quand|lorsque|si)\b ?:?(?<situation>.+))/dis,
  ],
  starters: {
    askFor: (subject) => `J’ai besoin d’aide sur ce sujet : ${subject}`,
    clear: 'une demande qui appelle clairement ce skill',
    ambiguous: 'une demande qui nécessite ce skill sans en reprendre les mots',
    impossible: 'une demande que les outils de ce skill ne peuvent pas satisfaire',
    nearMiss: 'une demande proche du sujet, mais qui ne relève pas de ce skill',
    typical: 'une demande typique',
    terse: 'la même demande, en bref',
    translated: 'la même demande, dans une autre langue',
    inSituation: 'une demande dans cette situation',
    fillIn: 'compléter cette demande',
    forRival: 'une demande qui relève de cet autre skill',
  },
};
