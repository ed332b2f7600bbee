// The English and German words by which a correction is read. All patterns are matched against lower case.
import { wordList } from '../../base/patterns';
import { phrases } from '../../prose/languages/language';

const words = (text: string): ReadonlySet<string> => new Set(wordList(text));

/** Openers such as "No, I told you:", which come before the wish itself. */
const OPENERS = [
  'no|nope|wrong|actually|again|stop|not like that|correction|ok|okay|wait|sorry|on second thoughts?|ugh',
  "that['’]s (?:wrong|not right)|i(?:['’]ve| have)? changed my mind",
  'i (?:told you|said)(?: before| already)?|as i said',
  'nein|falsch|nochmal|nicht so|korrektur|wie gesagt|stopp|doch|ich habe? es mir anders überlegt',
];
export const LEAD = new RegExp(
  String.raw`^(?:(?:${OPENERS.join('|')})\s*[,.:;!–—-]+\s*|no (?=use |please |you ))+`,
  'i',
);

export const CONJUNCTION = /^(?:but|and|so|just|aber|sondern|und|also) /i;

/** A question that is really an order: "Can you stop using emojis?" */
export const POLITE_REQUEST = /^(?:can|could|would|will) you,? (?:please )?(?!tell|explain|show me why)(.+?)\?+$/i;

/** Idioms whose single words would mislead, each with plainer words that point the same way. */
export const IDIOMS: readonly (readonly [RegExp, string])[] = [
  [/^(?:did|does)(?: not|n't)/g, 'you not'],
  [
    /\b(?:don't|doesn't|do not|does not|wouldn't) mind\b|\b(?:no (?:problem|objection)|nothing wrong)\b|\bnichts (?:mehr )?gegen\b/g,
    'fine',
  ],
  [/\b(?:you )?(?:don't|do not) (?:have|need) to\b/g, 'not'],
  [/\b(?:must|should|ha(?:ve|s) to|needs? to) go\b(?! \w)|\bfree of\b|\banything but\b|\bto a minimum\b/g, 'avoid'],
  [/\b(mach|schalte?) (.{0,40}) (?:aus|ab)\W*$|^lass (?!das|es)(\S+ \S+)(?<! weg)(?: sein)?\W*$/g, 'vermeide $2 $3'],
  [/\bbullet points?\b/g, 'bullets'],
  [/\b24[- ]?(?:hour|h)\b/g, 'military'],
  [/\b12[- ]?(?:hour|h)\b|\bam\/pm\b/g, 'meridiem'],
  [/\bwhy not\b|\b(?:don't|do not) hesitate\b|\bfeel free\b/g, 'can'],
  [/\b(?:can't|cannot) stand\b|\b(?:sick|tired) of\b|\b(?:fed up|done) with\b/g, 'hate'],
  [/\b(?:too (?:few|little)|not enough|zu wenige?|nicht genug)\b/g, 'missing'],
  [/\bno (?:longer|more)\b(?! than)/g, 'no'],
  [/\b(?:no|not|nicht) (?:more than|mehr als)\b/g, 'maximum'],
  [/\bas long as\b/g, 'only if'],
  [/\b(?:leaves?|leaving|left|cuts?|takes?|keeps?)\b(.{0,40}?)\b(?:out|off)\b/g, 'omit $1'],
  [
    /\b(?:get rid of|cut (?:down|back) on|tone down|(?:go )?easy on|stay away from|steer clear of|lay off|hold back on)\b/g,
    'avoid',
  ],
  [/\b(?:turn|switch)\b(.{0,40}?)\boff\b/g, 'avoid $1'],
  [/\b(?:hör|höre|hören sie)\b(.{0,40}?)\bauf\b,?/g, 'stop $1'],
  [/\b(\p{L}+)-free\b/gu, 'no $1'],
  [/\b(?:switch|change|move|wechsle|wechsel) (?:from|von) (.+?) (?:to|zu|auf) ([^,;]+)/g, 'use $2 instead of $1'],
  [/\b(?:replace|ersetze) (.+?) (?:with|by|durch) ([^,;]+)/g, 'use $2 instead of $1'],
  [/\b(prefers?|lieber) (.+?) (?:over|to(?= \S+$)|als) /g, '$1 $2 instead of '],
  [/\b(?:from now on|going forward|in (?:the )?future|at all|ab (?:jetzt|sofort)|in zukunft)\b/g, 'always'],
  [/\bauf (?:gar )?keinen fall\b/g, 'nie'],
  [/\bcannot\b|\b(?:do|does|did|should|must|ca|wo|would|could|is|are|was|were|have|has)n'?t\b/g, 'not'],
];

export const INSTEAD_OF = /\b(?:instead of|rather than|in place of|anstatt|statt|anstelle)\b/;
/** Refers to what was asked for just before: "Use yarn instead." */
export const INSTEAD = phrases('instead(?! of)|stattdessen');

export const NEGATIONS = words(`not no never neither nor none zero
  nicht nie niemals nichts kein keine keinen keinem keiner keines keinerlei weder
  pas jamais nunca`);

/** Words that speak against what follows. A negation turns them round: "Don't forget the sources." */
export const REJECTIONS = words(`stop stops stopped stopping quit cease avoid avoids avoided avoiding refrain omit omits
  omitting skip skipping drop dropping remove removing delete strip ditch lose exclude disable ban banned forbid forbidden
  forget fewer less reduce enough dislike dislikes disliked off away gone minimise minimize
  vermeide vermeiden vermeidet verzichte verzichten weg weglassen entferne entfernen streiche streichen lösche schluss
  aufhören unterlasse unterlassen spar spare weniger genug verboten vergiss raus sparen`);

/** Only these turn a "without" round. "Delete files without asking" still asks for no question. */
export const PROHIBITS = phrases('not|no|never|stop|avoid|nicht|nie|niemals|kein\\w*|vermeide');
export const WITHOUT = /\b(?:without|ohne)\b/;

/** A complaint that something is there. */
export const TOO_MUCH = phrases(
  String.raw`too \w+|annoy\w*|irritat\w*|distract\w*|unprofessional|childish|ugly|awful|terrible|useless|unnecessary|pointless|sucks?|bad|hate[sd]?|bothers?|hurts?|silly|^(?:so )?many|overus\w*`,
  'complain(?:s|ed|t)|object(?:s|ed) to',
  'zu (?:viele?n?|oft|lang|kurz|knapp|ausführlich|förmlich|formell|locker)|nerv(?:t|en|ig)|stör(?:t|en)|unnötig|überflüssig|albern|unprofessionell|schrecklich|beschwert|hass(?:e|t)|lauter',
);

/** A complaint that something is not there. */
export const TOO_LITTLE = phrases(
  'forgot|forgotten|(?:always|keep) forget(?:ting)?|vergisst|miss|misses|missed|missing|lacks?|lacking|vergessen|fehl(?:t|en)|vermiss(?:e|t)',
);
export const ASKS_WHERE = phrases('^(?:where|what happened to|wo)');

/** Reports what the agent did, which the user would hardly do if it had been right. */
export const REPROACH = phrases(
  "^(?:why|warum|wieso|still|schon wieder|wieder|immer (?:noch|wieder|diese?))|^you(?:'re|'ve)?(?! (?:should|must|need|have to|can|may|could|always have))",
  'keine?n? .{0,40} (?:an|hinzu|ein|aus)?ge[a-zäöü]{2,}(?:t|en)(?=\\W*$)',
  '^du (?:hast|bist|machst|benutzt|verwendest|nutzt|schreibst)',
);
/** The same, unless the sentence is an order: "Emojis again!", but "Use emojis again." */
export const AGAIN = phrases('again|still|schon wieder|immer noch');

/** Praise or permission, which shows what is wanted but is no line to follow. */
export const APPROVAL = phrases(
  'fine|ok|okay|allowed|welcome|great|good|nice|liked|loved|^(?:you )?(?:can|may)',
  'erlaubt|in ordnung|gut|super|toll|darfst|dürfen|kannst|ruhig',
);

/** Takes a wish back without saying what holds now. */
export const WITHDRAWAL = phrases(
  'never ?mind|scratch that|(?:forget|ignore|disregard|cancel|undo|revert) (?:that|it|this|what|about|my|the \\S+ (?:rule|thing))|take (?:that|it) back|changed (?:my|his|her|their) mind|the opposite|other way (?:a)?round|used to|(?:no longer|not) (?:appl(?:y|ies)|holds?|care)|up to you|lift(?:ed)?',
  'vergiss(?: das| es|,? was| die regel)(?=$|[.,!]| (?:mit|ich|wieder|zu))|anders überlegt|meinung geändert|nehme .{0,30}zurück|gilt nicht mehr|aufgehoben|gegenteil|andersherum|(?:mir|ist|sind) egal|^früher',
);
/** "Don't forget it" and "Vergiss das nicht" take nothing back. */
export const REMINDER = phrases("(?:don't|not|never) (?:forget|ignore|cancel|undo|revert)");

/** The wish holds only in part, or only for now. */
export const HEDGE = phrases(
  'only (?:.{0,40} )?(?:when|if|in|for|on|where)|only$|unless|except|but not|sometimes|occasionally|sparingly|rarely|seldom|maybe|perhaps|this time|this once|for now|today',
  'nur (?:.{0,40} )?(?:wenn|bei|in|im|für)|außer|aber nicht|manchmal|gelegentlich|sparsam|selten|vielleicht|diesmal|ausnahmsweise|heute',
);
export const ADDITION = phrases('also|as well|too$|auch|außerdem|zusätzlich');
export const CHANGE = phrases(
  'instead|from now on|now|actually|rather|switch|stattdessen|ab (?:jetzt|sofort)|jetzt|doch|lieber',
);

/** Verbs that carry a wish for their object, and so say nothing about its subject. */
export const CARRIERS =
  words(`use uses using add adds adding include includes including write writes writing put putting give
  gives giving keep keeps keeping make makes making show showing be being answer reply respond prefer prefers preferred want
  wants wanted like likes love loves need needs bring start stick switch go remember said told
  verwende verwenden verwendet benutze benutz benutzen benutzt nutze nutz nutzen nutzt schreib schreibe schreiben gib geben
  angeben halte halten füge hinzufügen einfügen mach mache machen nimm setze zeige zeig sei fasse antworte bevorzuge
  bevorzugt möchte will mag wünscht lass lasse`);

/** After these, the object is wanted whatever follows. "Keep" is not so plain: "Keep emojis to yourself." */
export const PLAIN_VERBS = words(`use uses add include write put give show prefer prefers want wants like likes
  verwende benutze nutze schreib schreibe gib füge setze zeige bevorzuge bevorzugt möchte`);

/** Verbs that are as plain, but belong to the subject: running tests is not writing them. */
export const ACTIONS = words(`ask book call check cite commit confirm convert create explain group highlight indent
  link list mark mention name plan prefix push quote read report round run save say schedule send sign sort suggest test
  translate update wrap
  erkläre frag frage nenne prüfe runde sende sortiere übersetze zitiere`);

/** These make a sentence a wish: a modal verb wherever it stands, an opener at the start, after any preludes. */
export const MODALS = words('should must soll sollen sollst sollte sollten muss müssen');
export const WISH_OPENERS = words('always more immer stets lieber mehr');
export const PRELUDES = words('please bitte now jetzt actually instead statt of');

/** Words that fit any wish. */
export const FILLERS =
  words(`user users please thanks anymore ever really actually definitely absolutely sure stuff thing things
  answers replies response responses text texts explanation explanations output message messages format says asked
  asks explicitly corrected insists insisted mentioned used got gave wrote added maximum rule seriously ugh whatsoever
  nutzer benutzer bitte danke antwort antworten texte texten nachricht nachrichten wirklich gerne gern hinzu gesagt
  ausdrücklich künftig zukünftig grundsätzlich stattdessen regel`);

/** What follows says where a wish holds, or how. */
export const PREPOSITIONS = words('in for when if on at inside within unless except im bei beim für wenn falls außer');

export const PRONOUNS = words('it them that this those these so sie es das damit die');

export const CONDITION = phrases('^(?:if|when|whenever|unless|wenn|falls)');

/**
 * Tells what happened or gives an opinion, whatever verbs it has: "The agent used emojis", "Using emojis is childish".
 */
export const REPORT = phrases(
  String.raw`^(?:the )?(?:agent|assistant|model|claude|your|deine?|this|that|it)(?! \S* ?(?:should|must|soll))`,
  String.raw`^(?:[a-z]+[^e\W]ed(?<!embed)|\w+s \w+ed(?=\W*$)|wrong|incorrect|falsche?[mnrs]?)`,
  '^(?:using|use of|not|no|without|ohne) (?:(?!(?:when|if|that|which|wenn) )\\S+ ){1,3}(?:is|was|makes|feels|ist|war)',
);

/** A sentence that starts like this, or has such a verb, states something and orders nothing. */
export const STATEMENT = phrases(
  '^(?:the|this|that|these|those|it|they|there|he|she|my|what|how|which|who|is|are|der|die|das|es|was|wie|mentioned|talked|asked about|erwähnte?|sprach)',
  '^(?:(?!(?:when|if|that|which|what|where|wenn|falls|sure)\\b)\\S+ ){1,4}(?:is|are|was|were|looks?|seems?|feels?|ist|sind|war|waren|wirk(?:t|en)|finde|findet)',
  '^(?:i|we|ich|wir|user|nutzer)',
);
