import { stemmer } from '@orama/stemmers/spanish';
import { CLAUSE_END, type Language, phrases } from './language';

export const spanish: Language = {
  code: 'es',
  markers: 'el la los las del de una un y con para por cuando en al que tu tus su o es se a usuario',
  // Without its plural ending, "tareas" is not taken for a verb.
  stem: (word) => stemmer(word.replace(/as$/, 'a')),
  abstractEnding: /...(?:mente|os[oa]s?|[ai]bles?|iv[oa]s?|idad)$/,
  blanks: {
    what: '[La tarea, y sobre qué trabaja].',
    when: 'Usar cuando [las peticiones o situaciones].',
    whenNot: 'No usar para [peticiones parecidas].',
  },
  placeholder: phrases(
    String.raw`^\W*(?:pendiente de (?:redactar|escribir|completar|definir)|por (?:definir|redactar)|sin descripción|en construcción)|(?:completar|rellenar) (?:más tarde|luego|después)`,
    String.raw`descripción (?:aquí|pendiente|por (?:completar|definir))|^\W*(?:(?:pendiente|por (?:hacer|completar))(?=\W*$|\s*:)|(?:esto es|solo) una prueba|skill de (?:prueba|ejemplo))`,
    '(?:añad|agreg|escrib|insert|describ)[a-z]+ .{0,30}(?:aquí .{0,10}descripción|qué hace (?:esta|este|la|el) (?:skill|habilidad))',
  ),
  offersHelp: phrases('ayudar?|asiste|asistencia|apoy[ao]'),
  claimsAll: phrases(
    `(?:hace(?:rlo)? (?:de )?todo|para todo|cualquier (?:cosa|tarea|situación|petición)|todas las (?:situaciones|tareas))${CLAUSE_END}`,
    'sea cual sea (?:el|la) (?:tema|tarea|petición)|sin importar (?:el|la) (?:tema|tarea)',
  ),
  broad: phrases('(?:cualquier|tod[oa]s l[oa]s) (?:tareas?|textos?|archivos?|solicitud(?:es)?)|(?:usar|úsalo) siempre'),
  saysWhen: phrases(
    String.raw`cuando|si|antes de|después de|tras|durante|en caso|en cuanto|siempre que|cada vez|ante|al \w+[aei]r|activ\w+|actív\w+|dispara`,
    String.raw`usar|usa|[úu]sal[oa]|[úu]sese|util[ií]\w+|invocar|aplica|pid[ae]|quier[ae]|mencion[ae]|(?:ideal|útil|indicad[oa]) para|(?:^|[.;:] )para`,
    String.raw`mientras|una vez|apenas|al (?:final|inicio)|palabras clave|disparador\S*|casos? de uso|emplear|invoca\S*|inv[óo]cal[oa]|cargar|recurr\S+|pensad[oa] para|sirve para|conviene|situaci\S+`,
    // A schedule, an event or a condition.
    String.raw`cada (?:día|mañana|semana|mes|lunes|martes|miércoles|jueves|viernes)|al (?:cierre|comienzo|principio)|luego de|a petición|bajo demanda|tan pronto|frente a|a la hora de`,
    String.raw`[úu]same|úsel[oa]|necesit\S+|solicit[ae]`,
  ),
  saysWhenNot: phrases(
    'no|nunca|excepto|salvo|solo|sólo|únicamente|exclu[a-z]+|limitad[oa]|sin|ni|menos|en (?:vez|lugar) de',
  ),
  exclusions: [
    /\b(?:no|nunca)(?: (?:l[oa] |se |debe )?(?:usar(?:l[oa]|se)?|uses?|utilizar|utilices?|activar|es|sirve|aplica))? (?:para\b:?(?<subjects>.+)|(?:cuando|si)\b:?(?<situation>.+))/dis,
  ],
  starters: {
    askFor: (subject) => `Necesito ayuda con este tema: ${subject}`,
    clear: 'una petición que requiera claramente esta skill',
    ambiguous: 'una petición que necesite esta skill sin usar sus palabras',
    impossible: 'una petición que las herramientas de esta skill no puedan cumplir',
    nearMiss: 'una petición cercana al tema, pero que no corresponda a esta skill',
    typical: 'una petición típica',
    terse: 'la misma petición, en pocas palabras',
    translated: 'la misma petición, en otro idioma',
    inSituation: 'una petición en esta situación',
    fillIn: 'completa esta petición',
    forRival: 'una petición que corresponda a esta otra skill',
  },
};
