/** Teaching an answer that counts at once, and seeing what the assistant makes of it. */
import { api } from "../api.js";
import { Button, Loaded, Notice } from "../parts.js";
import { Field, FormModal } from "../../shared/forms.js";
import { html, Modal, useLoaded, useRef, useState } from "../../shared/ui.js";

const plain = (text) => text.replace(/\s+/g, " ").trim();

function Replay({ lesson: { questions: [question], answer, changed_draft: changedDraft }, conversation, onClose }) {
  const replayed = useLoaded(() => api("trail/replay", { question, conversation }), []);
  return html`
    <${Modal} title="The answer is saved" onClose=${onClose}>
      <div class="stack">
        <p>Asked again${conversation && " by somebody with this customer’s records"}: “${question}”</p>
        <${Loaded} of=${replayed}>
          ${(reply) => html`
            <blockquote class="quote" dir="auto">${reply}</blockquote>
            <div role="status">${plain(reply).includes(plain(answer))
              ? html`<${Notice} tone="good" icon="check">The assistant now gives your answer.<//>`
              : html`<${Notice} tone="warn">The assistant still does not give your answer here. Something else comes first, such as the customer’s own record or a request for a person.<//>`}</div>`}
        <//>
        ${changedDraft && html`<${Notice}>The draft had another answer to this. It was taken out, so that publishing does not undo yours.<//>`}
        <div class="actions"><${Button} autofocus onClick=${onClose}>Done<//></div>
      </div>
    <//>`;
}

export function Teach({ questions, conversation, reply, onTaught, onClose }) {
  const [lesson, setLesson] = useState(null);
  const taught = useRef(false);
  async function teach(values) {
    const learnt = await api("trail/lessons", { ...values, conversation, reply });
    taught.current = true;
    setLesson({ ...values, ...learnt });
    onTaught();
  }
  if (lesson) return html`<${Replay} lesson=${lesson} conversation=${conversation} onClose=${onClose} />`;
  return html`
    <${FormModal} title="Teach an answer" verb="Teach" action=${teach} onClose=${() => taught.current || onClose()}>
      <${Field} label="Questions" name="questions" type="lines" value=${questions} required hint="One wording to a line. Take out names and anything else personal: a customer's details are refused." />
      <${Field} label="The right answer" name="answer" type="textarea" rows="4" maxlength="1000" required hint="Every customer who asks something like this gets it, word for word." />
    <//>`;
}
