// The words that tell what a section of a skill is for, in English, German, French, Spanish, Chinese and Japanese.
// Skills often mix languages, so each cue holds all of them. A wrong match of a cue that keeps a section in place costs
// a few tokens, while a missed one changes what the skill does. Those cues are therefore broad, and `reference` is
// narrow.
import { lazy } from '../base/memo';
import { anyOf, anyWord } from '../base/patterns';

/** `\b` knows only ASCII letters, so the patterns are written without accents and are matched against this. */
export const withoutAccents = (text: string): string =>
  text.replace(/[À-ÿ]/g, (letter) => (letter === 'ß' ? 'ss' : letter.normalize('NFD').charAt(0))).replaceAll('’', "'");

const cue = (words: readonly RegExp[], ...others: readonly RegExp[]): RegExp => anyOf([anyWord(words), ...others], 'i');

export const sectionCues = lazy(() => ({
  /** A heading of material that is looked up when it is needed. */
  reference: cue(
    [
      /examples?|samples?|references?|troubleshoot\w*|faqs?|frequently asked questions|appendix|appendices|glossary/,
      /templates|apis?(?! (?:gateway|keys?|tokens?)\b)|endpoints|catalog(?:ue)?|recipes|snippets|cookbook|cheat ?sheet|changelog/,
      /(?:version|change|release) history|case stud(?:y|ies)|further reading|external (?:links|resources)|bibliography|benchmarks/,
      /common (?:tasks|operations|commands|patterns|scenarios|use cases)|(?:design|code|usage|integration) patterns/,
      /(?:coverage|compatibility|support|comparison|conversion|look-?up) (?:matrix|tables?)|types by|supported \w+s$/,
      /usage scenarios|(?:cli|command-line) (?:usage|commands|options)/,
      /(?:fields|parameters|flags)$|template [a-z\d](?=:)/,
      /(?:common|known|frequent)(?: \w+)? (?:issues|errors|problems)|(?:error|status|exit) (?:codes|messages)/,
      /\w*beispiele?|beispiel\w+|\w*referenz(?:en)?|\w*vorlagen|muster(?:texte?|formulierungen)|\w*bausteine|anhang/,
      /glossar|fachbegriffe|fehler(?:behebung|suche|codes|meldungen)|problembehebung|haufige (?:fragen|probleme)/,
      /\w*tabellen?|literatur|fundstellen|(?:ae|a)nderungsverlauf/,
      /exemples?|depannage|glossaire|annexes?|questions frequentes|codes d'erreur|problemes courants/,
      /ejemplos?|referencias?|glosario|plantillas|anexos?|preguntas frecuentes|(?:re)?solucion de problemas/,
    ],
    /示例|范例|案例|参考|常见问题|故障排[查除]|术语|附录|错误码|速查/,
    /(?:使用|具体|実装|記載|計算|仕訳|^)例$|サンプル|リファレンス|トラブルシューティング|よくある.{0,4}(?:質問|パターン)|用語集|付録|早見表/,
  ),

  /** A heading that labels one example. Its other words tell what the example is about, even if they are cues. */
  oneExample: /^(?:example|beispiel|exemple|ejemplo|示例)(?: ?\d| ?[:：]| workflow$)/i,

  /**
   * A heading of something that the model needs in every run: rules, the skill's purpose, or the form of its answer.
   */
  essential: cue(
    [
      /critical|important|essential|required|requirements?|rules?|principles?|constraints?|boundaries|guardrails?/,
      /guidelines?|guidance|polic(?:y|ies)|conventions?|standards?|contract|protocol|discipline|safety|security|gates?/,
      /best practices|anti-?patterns?|pitfalls?|gotchas?|mistakes|traps|red flags|warnings?|caveats?|limitations|avoid/,
      /when (?:not )?to|how to use|overview|purpose|scope|role|persona|tone|voice|style|triggers?|inputs?|outputs?(?! (?:dir|folder|file))/,
      /(?:response|report|answer) (?:formats?|structure|template)|deliverables?|prompt|quick[ -](?:links|check)/,
      /routing|router|routes?|decisions?|choos\w+|select\w+|which|triage|criteria|rubric|scor\w+|severity|escalation/,
      /core|key|rationalizations?|read (?:this|first)|start here|(?:error|failure) handling/,
      /(?:related|other) skills|bundled|scripts|helpers?|(?:reference|supporting) files|concepts|targets|stack|structure|controls/,
      /cross-references|reference categories|querverweise|adapting/,
      /wichtig\w*|\w*regeln?|\w*grundsa?e?tze?|leitplanken|\w*vorgaben|\w*pflicht\w*|zweck|u?e?berblick|eingaben?/,
      /ausgabe\w*|(?:schreib|konversations|sprach)?stil|zitierweise|sicherheit\w*|risik\w+|typische fehler|\w*kriterien|entscheidung\w*|\w*ampel|skill-tour/,
      /regles?|principes?|contraintes?|consignes?|securite|objectif|sortie|pieges|bonnes pratiques/,
      /reglas?|principios?|restricciones|seguridad|objetivo|salida|buenas practicas/,
    ],
    /规则|原则|规范|铁律|红线|约束|注意|安全|概述|输出|何时|路由|决策|陷阱|反模式|最佳实践|判断|借口/,
    /ルール|原則|規約|制約|重要|概要|目的|出力|判定|方針|ガイドライン/,
  ),

  /** Words that only qualify a `reference` heading, as in "More code examples". */
  qualifier: anyWord([/more|further|quick|api|usage|code|worked|full|complete|and|weitere|und|autres|et|mas|y/], 'i'),

  /** The head of a table of facts, such as options, fields or error codes. */
  factTable: cue(
    [
      /flags?|options?|param\w*|arguments?|fields?|propert(?:y|ies)|attributes?|methods?|functions?|endpoints?|events?/,
      /commands?|errors?|codes?|symptoms?|defaults?|values?|settings?|constants?|terms?|definition|formula|examples?/,
      /languages?|platforms?|providers?|repository|repo|url|versions?|features?|rates?|prices?|units?|country/,
      /types?|category|description|tools?|metrics?|kpi|services?|tactic|technique/,
      /felde?r?|befehle?|fehler|werte?|begriffe?|beispiele?|land|preis|champs?|commande|erreur|valeur|campo|comando|valor/,
    ],
    /参数|字段|命令|错误码|默认值|パラメータ|フィールド|コマンド|エラー/,
  ),

  /** The head of a table that tells the model what to do in which case. */
  decisionTable: cue(
    [
      /when|if|situation|signals?|triggers?|actions?|do|instead|excuse|reality|decision|recommend\w*|response|check|steps?/,
      /wann|wenn|empf\w+|massnahmen?|aktion|pr(?:u|ue)f\w+|schritt|quand|si|cuando|accion/,
    ],
    /场景|情况|何时|动作|做法|場合|対応/,
  ),

  /** A heading of a procedure, or of one of its steps. */
  procedure: cue(
    [
      /steps?|phases?|stages?|workflows?|process|procedures?|instructions|quick ?start|getting started|checklists?/,
      /set-?up|install\w*|prerequisites?|pre-?flight|before|after|first|next|then|finally|verification|validation|modes?|\w*modus/,
      /schritte?|\w*ablauf|vorgehen\w*|anleitung|\w*schema|checkliste|schnellstart|voraussetzungen|zuerst|danach|bevor/,
      /etapes?|processus|deroulement|prerequis|avant|ensuite|pasos?|fases?|proceso|procedimiento|flujo|antes|despues/,
    ],
    /步骤|流程|阶段|第.步|清单|前置|手順|ステップ|フェーズ|フロー|前提|チェック/,
  ),

  /** A heading that tells the model to do something, such as "Add examples" or "Beispiele sammeln". */
  action: anyOf([
    anyOf([
      /^\W*[A-Za-z]+(?: up| out)? (?:[Tt]he|[Aa]n?|[Yy]our|[Aa]ll|[Ee]ach|die|den|das|alle|les?|la|une?|el|l[oa]s)\b/,
    ]),
    /^\W*(?:Add|Analy[sz]e|Apply|Ask|Back up|Build|Call|Check|Choose|Clean|Collect|Commit|Configure|Confirm|Copy|Create|Define|Delete|Deploy|Document|Draft|Fetch|Fill|Find|Fix|Follow|Gather|Generate|Identify|Implement|Load|List|Look|Make|Migrate|Open|Pick|Prepare|Present|Provide|Publish|Read|Register|Remove|Review|Run|Save|Send|Show|Start|Study|Test|Try|Update(?! \w+s (?:by|for|per) )|Use|Validate|Verify|Write)(?: |$)/,
    /[A-Z]\w+ [a-z]+(?:en|eln|ern)$/,
    /^\W*(?:Ajouter|Creer|Ecrire|Generer|Lancer|Verifier|Agregar|Anadir|Crear|Ejecutar|Escribir|Generar|Verificar) /,
    /^(?:编写|添加|生成|创建|运行|收集|检查)|を|する$|の(?:作成|追加|確認|実行)$/,
  ]),

  /** The first of several numbered headings, if they number chapters rather than steps. */
  firstChapter: cue(
    [/overview|introduction|purpose|when to use|einleitung|u?e?berblick|zweck|introduccion/],
    /概述|简介|概要|はじめに/,
  ),

  /** A sentence that makes the sections below it a sequence. */
  sequence: cue(
    [
      /in (?:this |that |the following |the given )?(?:order(?! to)|sequence)|sequentially|one (?:by one|after)|top to bottom/,
      /(?:these|following|all|each|every)(?: of the| \w+)? (?:steps?|phases?|stages?)|(?:steps|phases) below/,
      /reihenfolge|der reihe nach|nacheinander|(?:diese|folgende|alle|jede)n? schritte?/,
      /dans (?:cet |l')ordre|(?:ces|les) etapes|en (?:este )?orden|(?:estos|los|siguientes) pasos/,
    ],
    /按.{0,4}顺序|依次|以下步骤|順番|順に|以下の手順/,
  ),

  /** Text that obliges the model to do something, or forbids it. */
  obligation: cue(
    [
      /must|mustn't|(?<=(?:is|are|be) )never|never(?! \w{3,}ed\b)|always(?!-)|shall|mandatory|forbidden|prohibited|non-?negotiable|under no circumstances/,
      /(?:is|are) required|required to|not (?:allowed|permitted|optional)|you (?:should|need to|have to|may not)/,
      /you(?: are|'re) (?:not )?to|(?:remember|be sure) to|(?:essential|crucial|vital|imperative) (?:that|to)|(?:cannot|can't) (?:be )?(?:skip|omit)\w*/,
      /(?:each|every|all)\b[^.\n]{0,40}\b(?:ha(?:s|ve)|needs?) to|no \w+(?: \w+)? may/,
      /follow (?:this|these|them|it)\b[^.\n]{0,40}\b(?:exactly|strictly|closely|precisely)|no exceptions/,
      /should (?:not|be|have|contain|include|use)|shouldn't|only (?:after|with)|ask (?:the user|first|before|for (?:permission|confirmation|approval))/,
      /muss|musst|m(?:u|ue)ssen|nie|niemals|immer|stets|zwingend\w*|unbedingt|keinesfalls|pflicht|verpflichtend|verboten/,
      /(?:darf|darfst|d(?:u|ue)rfen)\b[^.\n]{0,80}\b(?:nicht|kein\w*|nur)|auf keinen fall/,
      /(?:ist|sind)\b[^.\n]{0,80} (?:zu [a-z]+|[a-z]{2,6}zu[a-z]+)(?:en|ern|eln)(?=[.;]|$)/,
      /when not to use|rules?(?=\W{0,2}:)|regeln?(?=\W{0,2}:)/,
      /dois|doit|doivent|devez|il faut|jamais|toujours|obligatoire\w*|interdit\w*|imperati\w+|ne \w+ pas/,
      /debes?|deben|nunca|jamas|siempre|obligatori\w+|prohibid\w+|hay que/,
    ],
    // These bind only where they open a sentence. Elsewhere they describe: "the tests do not run".
    /(?:^|\n|[.!:;,—–|*>(-] ?|\b(?:so|but|then|please) )[\s*_]*(?:do not|don't|only use|use only)\b/,
    // German gives orders in the infinitive too: "Keine Urteile aus dem Gedächtnis zitieren."
    /(?:^|\n|[.:;*-] )(?:kein\w*|nicht|nur) [^.;:\n]{0,80}(?:ieren|nden|[cs]hen|tzen|ben|nnen|llen|gen|hmen|ern|eln)[.;!]/,
    /\bvor (?:der |jeder )?(?:ausgabe|verwendung|versand)\b|\bbefore (?:you )?(?:answer|respond|reply)/,
    /\b(?:important|critical|warning|caution|wichtig|achtung|attention|importante)\W{0,2}\s?[:!\]]|⚠|🚨|⛔/,
    /^\W*required\W{0,2}:/,
    /\bdo [*_]+not\b|[*_]do not\b/,
    /必须|务必|禁止|严禁|不得|不要|不能|切勿|绝不|始终|一定要|必ず|必須|絶対|常に|厳守|ならない|いけない|しないで|[るい]こと(?:。|$)/,
  ),

  /** The start of a paragraph that is a step, even if a block of code makes up most of it. */
  order:
    /^\W*(?:run|execute|first|then|next|now|finally|after(?:wards)?|before|once|f(?:u|ue)hre|zuerst|dann|danach|lance|ensuite|ejecuta|luego)\b|^(?:首先|然后|运行|まず|次に)/i,

  /** A reference by position, which leads nowhere from another file. */
  position: /\b(?:see|siehe)\b[^.\n]{0,40}\b(?:above|below|oben|unten)\b|\bsection (?:above|below)\b/i,

  /** Weaker wording. In an example or in troubleshooting it describes a remedy, and elsewhere it is a rule. */
  advice: cue(
    [
      /(?:make|be) sure|ensure|avoid|prefer|should|stelle sicher|achte darauf|vermeide|sollte\w*|evite[rz]?|evita|asegurate/,
    ],
    /确保|避免/,
  ),

  /** Capitals bind wherever they stand, also in a comment in code. This cue alone is case-sensitive. */
  shoutedObligation:
    /\b(?:MUST|NEVER|(?<!GENERATED )ALWAYS|MANDATORY|IMPORTANT|DO NOT|Do NOT|do NOT|DON'T|MUSS|NIEMALS|IMMER|PFLICHT|WICHTIG)\b/,

  /** A word with which a sentence refers to another part of the same document. */
  crossReference: cue(
    [/below|above|sections?|unten|oben|abschnitt\w*|ci-dess\w+|abajo|arriba|seccion/],
    /\]\(#|下文|上文|下記|上記/,
  ),
}));
