import { stemmer } from '@orama/stemmers/german';
import { CLAUSE_END, type Language, phrases } from './language';

export const german: Language = {
  code: 'de',
  markers:
    'der die das und mit für fuer bei beim wenn ein eine einen nach von zu zum zur auf aus im den dem oder nicht ist wird',
  stem: (word) => stemmer(word),
  compounds: true,
  abstractEnding:
    /...(?:lich|ig|isch|bar|sam|voll|los|haft|iv|reich|end|orientiert|gerecht|fähig|weise)(?:e?re?|e?ste|e)?[mnrs]?$|(?:heit|keit)(?:en)?$/,
  blanks: {
    what: '[Die Aufgabe, und woran sie arbeitet].',
    when: 'Verwenden, wenn [die Anfragen oder Situationen].',
    whenNot: 'Nicht für [ähnliche Anfragen].',
  },
  placeholder: phrases(
    String.raw`(?:noch|später|bitte) (?:ausfüllen|ergänzen|eintragen|auszufüllen|zu ergänzen)|wird (?:noch|später) (?:ergänzt|nachgereicht|geschrieben)|^\W*(?:kommt noch|folgt|in arbeit|keine beschreibung)`,
    'beschreibung (?:hier |bitte )?(?:einfügen|eintragen|ergänzen|folgt|fehlt)|hier (?:kommt|steht) .{0,20}beschreibung',
    String.raw`^\W*(?:platzhalter(?:text)?(?=\W*$|[.,:])|(?:nur|dies ist|das ist) ein (?:test|beispiel)|(?:ein |mein )?(?:test|beispiel)-?skill)`,
    'was (?:der|dieser) skill (?:tut|macht)',
  ),
  offersHelp: phrases('hilft|helfen?|hilfe|unterst(?:ü|ue)tz(?:t|en|ung)|assistiert'),
  claimsAll: phrases(
    `(?:kann|macht|für|bei|erledigt) (?:einfach |wirklich )?(?:alles|allem|(?:alle|allen|jede|jeder) (?:aufgaben?|anfragen?|fragen?|situation(?:en)?))${CLAUSE_END}`,
    'egal,? (?:worum|was|welche[mnrs]?)|unabhängig vo[mn] (?:thema|inhalt)',
  ),
  broad: phrases(
    '(?:alle|allen|jede[mnrs]?) (?:art(?:en)? von )?(?:aufgaben?|anfragen?|texten?|text|dateien|dokumenten?)|immer (?:verwenden|nutzen)',
  ),
  saysWhen: phrases(
    'wenn|falls|sobald|sofern|wann|bevor|nachdem|während|waehrend|bei|beim|vor|im falle?|immer dann|nach (?:jede[mr]|dem|der|einem|einer)',
    String.raw`(?:be)?nutzen?|verwenden?|einsetzen|einzusetzen|einsatz|anwenden|anzuwenden|anwendungsf\S+|aktivier\w+|ausl(?:ö|oe)s\w+|greift|trigger\w*`,
    String.raw`laden?|l(?:ä|ae)dt|aufrufen|geeignet|gedacht|fragt|sagt|will|möchte|braucht|stichw\S+|(?:^|[.;:] )(?:f(?:ü|ue)r|nach|zu[mr])`,
    String.raw`\S*(?:laden|zuziehen|zusetzen|zurufen|nutzt|wendet)|heranziehen|anlass|anl(?:ä|ae)ss\S+|situation\S*|typisch\S*|ideal|hilfreich|n(?:ü|ue)tzlich|passend|relevant|zust(?:ä|ae)ndig|springt|reagiert|schl(?:ü|ue)sselw\S+|signalw\S+|schlagw\S+|anfragen? wie|fragen (?:wie|zu[mr]?)|solange|ehe|jedes mal|im rahmen|am ende`,
    // A schedule or an event.
    String.raw`jede[nms]? (?:\S*tag|mittwoch|morgen|abend|woche|monat|quartal|jahr)|auf (?:anfrage|wunsch|zuruf)|(?:zu[mr]?|am) (?:\S*(?:ende|beginn|anfang|abschluss)|start|release)|nach \S+ungen|anl(?:ä|ae)sslich|im anschluss`,
    // A condition without a conjunction has a verb at the start of both clauses: "Startet die VM nicht, prüft er …".
    String.raw`(?:^|[.;:] )\S+[tn] (?:der|die|das|ein|eine|sich|du|man|es) [^.,]{1,80}, (?:so |dann |\S+t (?:dieser|der skill|er|sie|es) |wird |werden )\S+`,
    '(?:^|[.;:] )wer|zum zuge?|ins spiel|anlaufstelle|f(?:ü|ue)r alle, die',
  ),
  saysWhenNot: phrases(
    String.raw`nicht|nie|niemals|kein\w*|außer|ausser|nur|stattdessen|statt|ausgenommen|ausschlie\S+|lediglich|abgesehen|ausnahme|ohne|beschränkt|begrenzt|sofern|ungeeignet|übernimmt|siehe`,
  ),
  exclusions: [
    /\b(?:nicht|nie(?:mals)?)(?: (?:zu )?(?:verwenden|(?:be)?nutzen|einsetzen|aktivieren|auslösen|geeignet|gedacht|zuständig))?,? (?:(?:für|fuer|bei)\b:?(?<subjects>.+?)(?: (?:verwenden|(?:be)?nutzen|einsetzen|geeignet|gedacht|zuständig)\b|$)|(?:wenn|falls)\b:?(?<situation>.+))/dis,
  ],
  starters: {
    askFor: (subject) => `Ich brauche Hilfe bei diesem Thema: ${subject}`,
    clear: 'eine Anfrage, die eindeutig nach diesem Skill verlangt',
    ambiguous: 'eine Anfrage, die diesen Skill braucht, ohne seine Wörter zu verwenden',
    impossible: 'eine Bitte um etwas, das die Werkzeuge dieses Skills nicht können',
    nearMiss: 'eine Anfrage, die dem Thema nahe ist, aber nicht zu diesem Skill gehört',
    typical: 'eine typische Anfrage',
    terse: 'dieselbe Anfrage, knapp formuliert',
    translated: 'dieselbe Anfrage in einer anderen Sprache',
    inSituation: 'eine Anfrage in dieser Situation',
    fillIn: 'diese Anfrage vervollständigen',
    forRival: 'eine Anfrage, die zu diesem anderen Skill gehört',
  },
};
