// A scenario's `lesson`, for a teacher. What a run or a trial changes about the scenario is written in the YAML.
import type { JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { Button } from '../controls/button.tsx';
import { Select } from '../controls/inputs.tsx';
import { Menu } from '../controls/menu.tsx';
import { itemsOf, textOf } from '../editor/paths.ts';
import { TextField, YamlField } from './fields.tsx';
import { useForm } from './form.ts';
import { addChallenge, addQuestion, addRun, CHALLENGE, PREDICT, RUNS, startLesson } from './lesson-edits.ts';
import { OrderField, ProseField, TextList } from './lesson-fields.tsx';
import { RunRow } from './lesson-runs.tsx';
import { FormRow, RemoveButton, Section, Summary } from './row.tsx';

function QuestionRow({ predict }: { predict: JsonObject }) {
  const { edit } = useForm();
  const [choices, answer] = [[...PREDICT, 'choices'], Number(predict.answer)];
  function removeChoice(index: number) {
    edit((draft) => {
      draft.splice(choices, index, 1);
      // If the right one goes, the teacher has to choose again.
      if (index + 1 <= answer) draft.set([...PREDICT, 'answer'], index + 1 === answer ? undefined : answer - 1);
    });
  }
  return (
    <FormRow path={PREDICT} summary={<Summary prose badge="question" text={textOf(predict.question)} />}>
      <ProseField path={[...PREDICT, 'question']} label="Question, about the first run" />
      <TextList list={choices} noun="Choice" sample="Something else." onRemove={removeChoice} />
      <Select
        wide
        label="Right answer"
        value={textOf(predict.answer)}
        options={itemsOf(predict.choices).map((choice, index) => [
          String(index + 1),
          `${index + 1}. ${textOf(choice)}`,
        ])}
        onChange={(chosen) => edit((draft) => draft.set([...PREDICT, 'answer'], Number(chosen)))}
      />
      <div className="form-actions">
        <RemoveButton path={PREDICT} />
      </div>
    </FormRow>
  );
}

function ChallengeRow({ challenge }: { challenge: JsonObject }) {
  const kind = challenge.fix === undefined ? 'break' : 'fix';
  const at = (...keys: string[]) => [...CHALLENGE, ...keys];
  return (
    <FormRow path={CHALLENGE} summary={<Summary prose badge={`${kind} it`} text={textOf(challenge[kind])} />}>
      <ProseField required path={at(kind)} label="Task" />
      <OrderField path={at('order')} label="Order that the learner starts with" placeholder="the one on the timeline" />
      {kind === 'fix' && (
        <TextField wide list path={at('edit')} label="Clients that the learner may change" placeholder="all" />
      )}
      <TextList list={at('hints')} noun="Hint" sample="Look at what each client has read." />
      {kind === 'break' ? (
        <OrderField path={at('solution', 'order')} label="Order that breaks it" />
      ) : (
        <>
          <TextField list path={at('may', 'change')} label="A fix may change" placeholder="configmap/counter" />
          <TextField list path={at('may', 'delete')} label="And may delete" placeholder="pods" />
          <YamlField required path={at('solution', 'clients')} label="Clients that fix it" />
          <YamlField
            path={at('trials')}
            label="Other circumstances that a fix must pass"
            placeholder="- { name: Alone, clients: { bob: null } }"
          />
        </>
      )}
      <ProseField path={at('solution', 'explain')} label="Why the solution works" />
      <div className="form-actions">
        <RemoveButton path={CHALLENGE} />
      </div>
    </FormRow>
  );
}

export function LessonForm() {
  const { outline, get, edit } = useForm();
  const { trace } = outline;
  if (get(['lesson']) === undefined) {
    return (
      <div className="row">
        <Button variant="link" onClick={() => edit((draft) => startLesson(draft, trace))}>
          Make a lesson of this race
        </Button>
      </div>
    );
  }

  const { intro, predict, runs, challenge } = objectIn(get(['lesson']));
  const challenges = [
    { label: 'Challenge: break it', hint: 'The learner looks for an order that fails', kind: 'break' },
    { label: 'Challenge: fix it', hint: 'The learner changes the clients until every order passes', kind: 'fix' },
  ] as const;
  const items = [
    {
      label: 'Run',
      hint: 'The order on the timeline, with claims about it',
      onSelect: () => edit((draft) => addRun(draft, trace)),
    },
    ...(predict
      ? []
      : [{ label: 'Question', hint: 'The learner predicts the first run', onSelect: () => edit(addQuestion) }]),
    ...(challenge ? [] : challenges).map(({ kind, ...words }) => ({
      ...words,
      onSelect: () => edit((draft) => addChallenge(draft, kind, trace)),
    })),
  ];
  const add = (
    <Menu small variant="quiet" icon="plus" items={items} aria-label="Add a part to the lesson">
      Part
    </Menu>
  );
  return (
    <Section title="Lesson" actions={add}>
      <div className="form-card">
        <FormRow path={['lesson', 'intro']} summary={<Summary prose badge="intro" text={textOf(intro)} />}>
          <TextField wide prose path={['title']} label="Title" />
          <ProseField path={['lesson', 'intro']} label="Introduction" placeholder="A blank line parts paragraphs." />
          <TextList list={['lesson', 'errors']} noun="Searchable error" sample="the object has been modified" />
          <div className="form-actions">
            <RemoveButton path={['lesson']} label="Remove the lesson" />
          </div>
        </FormRow>
        {predict !== undefined && <QuestionRow predict={objectIn(predict)} />}
        {itemsOf(runs).map((run, index) => (
          <RunRow key={index} path={[...RUNS, index]} run={objectIn(run)} />
        ))}
        {challenge !== undefined && <ChallengeRow challenge={objectIn(challenge)} />}
      </div>
    </Section>
  );
}
