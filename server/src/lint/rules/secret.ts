import { findSecrets } from '../../base/secrets';
import { defineRule } from '../rule';

export const secret = defineRule({
  id: 'secret',
  severity: 'warning',
  why: 'A skill is sent to the model and shared with others, so it must not contain credentials.',
  check({ skill, report }) {
    for (const found of findSecrets(skill.text)) {
      report(
        found,
        `The file seems to contain ${found.kind}. The model and everyone who gets the skill can read it. Revoke ` +
          'it, and use an environment variable instead.',
      );
    }
  },
});
