import { stemmer } from 'stemmer';
import { CLAUSE_END, type Language, phrases } from './language';

export const english: Language = {
  code: 'en',
  markers: 'the a and with when use for to of from this that or your into on is are it asks user any by using',
  stem: (word) => stemmer(word),
  slogans:
    /\b(?:battle.tested|(?:cutting|bleeding).edge|state.of.the.art|\w+.class|game.chang\w+|next.gen\w*|\w+-grade|top.notch|production.ready|one.stop(?: shop)?|swiss.army.knife|end.to.end|out.of.the.box|best.in.\w+)\b/gi,
  abstractEnding: /..(?:[^bfimp]ly|ful|less|ous|ness|[ai]ble|ive|ish|wise|worthy|[ai]bility)$/,
  blanks: {
    what: '[The task, and what it works on].',
    when: 'Use when [the requests or situations].',
    whenNot: 'Not for [similar requests].',
  },
  placeholder: phrases(
    String.raw`^\W*(?:todo|tbd|fixme|wip)\W*(?:[,(]|will |add |write |fill |describe )|^\W*to be (?:written|done|added|defined|determined|completed|filled)`,
    String.raw`(?:fill|write|finish|add) (?:this|it|me)(?: in| out)? later|(?:replace|change|edit|update) (?:me|this (?:text|description|line))|description (?:is )?(?:pending|missing|needed|tbd|not (?:available|provided))`,
    String.raw`skill (?:converted|imported|migrated|generated) from|^\W*[\w -]{0,30}skill from [\w/.-]+\W*$|skill placeholder|placeholder (?:skill|description|for)|^\W*see (?:the )?(?:readme|docs|below|above|skill)\S*(?: for (?:more )?\w+)?\W*$|(?:this (?:file|skill) )?needs (?:a )?translation$`,
    String.raw`^\W*(?:todo|tbd|fixme|wip|xxx+|n/a|none|placeholder|test(?:ing)?|foo|asdf\w*)(?:\W*$|\s*[:-])`,
    'lorem ipsum dolor',
    String.raw`^\W*(?:your |skill |short |brief |a )*description\W*$|^\W*skill_description\b|^\W*(?:auto-?generated|generated|new|untitled) skill`,
    String.raw`^\W*(?:(?:this is |just |only |my )+(?:an? )?|an? )?(?:first |simple )?(?:test|example|sample|demo|dummy|placeholder|template|new) (?:skill|description)(?=\W*$|[.,])`,
    String.raw`^\W*(?:add|insert|enter|write|put|replace|fill in|describe)\b.{0,40}\b(?:description(?= here| of (?:the|this|your) skill|\W*$)|(?:this|the|your) skill does)`,
    String.raw`description (?:goes here|here|of (?:what |when )?(?:the|this|your) skill)|^\W*what (?:this|the) skill does|^coming soon|^work in progress|^no description`,
  ),
  offersHelp: phrases('helps?|helping|assists?|assistance|aids?'),
  claimsAll: phrases(
    `(?:for|on|with|handles?|does|do|solves?|answers?) (?:absolutely |literally )?(?:everything|anything|(?:any|all|every)(?: and (?:all|every))?(?: (?:kinds?|types?|sorts?) of)?(?: single| user)? (?:task|request|question|situation|purpose|message|prompt|topic)s?)(?: at all| else| whatsoever)?${CLAUSE_END}`,
    '(?:and|or) (?:anything|everything|whatever) else|(?:any|every) (?:message|response|reply)(?=[.!]|$)',
    'no matter what the (?:user|task|topic|request)|regardless of (?:the )?(?:topic|task|request|subject)',
    `(?:any|every) (?:task|request|conversation|prompt|message|interaction)${CLAUSE_END}|whatever (?:you|the user) (?:needs?|asks?|wants?)`,
  ),
  broad: phrases(
    String.raw`(?:any|all|every)(?: kinds? of)? (?:\w+ )?(?:task|request|question|work|text|writing|code|file|document|conversation)s?(?! (?:to|in|on|for|that|with|about|involving|related|from|of|where|under)\b)`,
    `always use|whenever (?:the user |you )?(?:works?|working|writes?|writing) (?:with |on )?(?:code|text|files?|data)`,
  ),
  saysWhen: phrases(
    String.raw`ahead of|at (?:\w+ ){1,2}time|(?:every|each) (?:day|week|month|morning|release|commit)|should (?:a|an|the|you|someone)|got an?|anyone|someone|anything (?:to do with|involving|about)|pull (?:this )?in|bring (?:this )?in|turn to|consult|cue\w*|good fit|worth|use this|use with|(?:needed|handy|helps?) (?:with|on|in|at) (?:requests?|questions?)`,
    'when(?:ever)?|if|unless|while|once|before|after|during|upon|as soon as|in case|any ?time|each time|every time',
    String.raw`trigger\w*|activat\w+|invoked?|applies|appl(?:y|icable) (?:to|for|on)|fires?|kicks in|reach for|keywords?|asks?|asked|says|mentions?|wants?`,
    String.raw`use(?:d|ful)?(?: (?:it|this(?: skill)?|only|proactively|also|first))* (?:for|to|on|in|with|at|as)|use cases?`,
    String.raw`(?:ideal|best|good|perfect|suitable|suited|intended|meant|helpful|relevant|needed) for|(?:for|on|to) (?:\w+ )?(?:requests?|questions?|prompts?)`,
    String.raw`(?:^|[.;:—–] ?)(?:for|on|upon|following)|(?:load|read|run|call|consult|apply|pick|choose|select|use) (?:this|it|me)|prior to|at the (?:start|end|beginning)`,
    String.raw`(?:^|[.;:—–] ?)(?:use|load|run|call|consult|apply|invoke|engage)(?: \w+ly)? (?:for|on|in|at|with|only|right|first)|should be (?:used|loaded|run|applied|called)`,
    String.raw`(?:designed|made|built|aimed|handy|great|appropriate|essential|required|recommended|reserved) (?:for|at|in|on)|comes? (?:in|into play)|steps? in|responds? to|reacts? to|in response to|in the event|the moment|as needed|on demand|where (?:a|an|the|you)|until|situations?|scenarios?|signals?:|symptoms?|phrases?|typical\w*|(?:who|that) (?:needs?|have|has|are)`,
    // A schedule or an event.
    String.raw`(?:run|use)s? (?:daily|weekly|monthly|nightly|regularly|periodically)|(?:on|at|with) (?:every|each)|(?:every|each) (?:\w+day|night|quarter|sprint|year)`,
    String.raw`on (?:save|push|commit|merge|request|failure|error|start-?up)|at (?:the )?(?:\w+[ -])?(?:end|start|close)(?![\w-])|following an?`,
    // A condition or a situation without a conjunction.
    String.raw`(?:^|[.;:—–] ?)(?:given|faced with|facing|stuck|having|need to|the user|you(?:r|['’]re|['’]ve)?)|you (?:need|have|are|see|get|hit)|users? (?:needs?|has|is|provides?|shares?|pastes?|uploads?|reports?|describes?)`,
    String.raw`for (?:\w+ ){1,2}(?:who|whose)|anything \w+ing|(?:like|such as|e\.g\.,?) ["“'][a-z]+ [a-z]+`,
    // Advice to use the skill.
    String.raw`(?:first stop|go-to(?: \w+)?|entry point|starting point|mandatory) for|start here|(?:^|[.;:—–] ?)use (?:[\w-]+ ){1,4}skill`,
  ),
  saysWhenNot: phrases(
    String.raw`not|no|never|\w+n['’]t|cannot|except|exclu\w+|instead|only|solely|skip|unless|avoid|ignore[sd]?|rather than|other than`,
    String.raw`apart from|aside from|but for|out of scope|outside|(?:limited|restricted|confined|specific) to|leaves? .{1,60} (?:to|alone|untouched)|defers? to|belongs? (?:to|in)|handled by|as long as|provided that`,
    String.raw`for [^.]{1,80}[,:]? (?:use|see|prefer|choose|try)|(?:longer|shorter|larger|more|fewer|less) than`,
  ),
  exclusions: [
    /\b(?:not|never|(?:do not|don['’]t|never|not(?: to be)?|should not be) (?:used?|trigger|invoke|activate|intended|meant|suitable)(?: (?:it|this(?: skill)?))?|skip(?: (?:it|this(?: skill)?))?) (?:for\b:?(?<subjects>.+)|(?:when|if)\b:?(?<situation>.+))/dis,
    // "For newsletters, see email-campaigns." After "use", only a word that looks like a name points to another skill.
    /^\s*for\b(?<subjects>.+?),? (?:see (?:the )?[`/]?[\w:-]+`?|use (?:the )?[`/]?(?:\w+[:-][\w:-]+`?|(?!this)\w+`?(?= skill| instead)))(?: skill)?(?: instead)?\s*$/dis,
  ],
  starters: {
    askFor: (subject) => `I need help with this: ${subject}`,
    clear: 'a request that plainly calls for this skill',
    ambiguous: 'a request that needs this skill without using its words',
    impossible: "ask for something that this skill's tools cannot do",
    nearMiss: 'a request that is close to the subject and is not for this skill',
    typical: 'a typical request',
    terse: 'the same, terse',
    translated: 'the same, in another language',
    inSituation: 'a request in this situation',
    fillIn: 'complete this request',
    forRival: 'a request that belongs to this other skill',
  },
};
