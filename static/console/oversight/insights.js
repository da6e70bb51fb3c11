/** Every figure for a period, and the questions that still lack an answer. */
import { apiUrl, go, link, useApi } from "../api.js";
import { Button, Loaded, Page, Section, useDialog } from "../parts.js";
import { dayOf } from "../../shared/format.js";
import { Table } from "../../shared/parts.js";
import { html } from "../../shared/ui.js";
import { Figure } from "./charts.js";
import { dateOf, number, PeriodPicker, PrintButton } from "./parts.js";
import { Funnels } from "./procedures.js";
import { Teach } from "./teach.js";

function Gaps({ period }) {
  const gaps = useApi("insights/gaps", period);
  const [dialog, open] = useDialog();
  const teach = (gap) => open((close) => html`<${Teach} questions=${gap.wordings.slice(0, 5)} conversation=${gap.last_in} onTaught=${gaps.reload} onClose=${close} />`);
  const columns = [
    { title: "Question", cell: ({ wordings: [first, ...others] }) => html`${first}${others.slice(0, 2).map((other) => html`<p class="quiet">${other}</p>`)}` },
    { title: "Conversations", number: true, cell: (gap) => number(gap.conversations) },
    { title: "Last asked", cell: (gap) => html`<a class="when" href=${link("trail", gap.last_in)}>${dayOf(gap.last_at)}</a>` },
    { actions: true, cell: (gap) => html`<${Button} look="small" aria-label="Teach an answer to: ${gap.wordings[0]}" onClick=${() => teach(gap)}>Teach<//>` },
  ];
  return html`
    <${Section} title="Unanswered questions" text="Most asked first. One leaves the list once an article or a taught answer covers it.">
      <${Loaded} of=${gaps}>${(rows) => html`<${Table} label="Unanswered questions" columns=${columns} rows=${rows} empty=${{ title: "Nothing in this period lacks an answer" }} />`}<//>
      ${dialog}
    <//>`;
}

export default function Insights({ me, query: { first, last } }) {
  const period = { first, last };
  const insights = useApi("insights", period);
  const staleness = useApi("insights/staleness");
  const cases = html`<a href=${link("test", "cases")}>Run the cases</a>`;
  const next = { write_precision: html`<a href=${link("approvals", "sample", period)}>Review writes</a>`, retrieval_precision: cases, recall_coverage: cases };
  const { value } = insights;
  return html`
    <${Page} title="Insights" wide text=${value && `${dateOf(value.first)} to ${dateOf(value.last)}, by ${value.step}, in ${me.timezone} time. Each figure is compared with the period before.`}
      actions=${html`<${PrintButton} /><${Button} icon="download" href=${apiUrl("insights.csv", period)}>Export CSV<//>`}>
      <div class="filters"><${PeriodPicker} today=${me.today} ...${period} onChange=${(chosen) => go("insights", chosen)} /></div>
      <${Loaded} of=${insights}>
        ${({ figures, step }) =>
          [...Map.groupBy([...figures, ...(staleness.value ? [staleness.value] : [])], ({ meaning }) => meaning.group)].map(([group, members]) => html`
            <h2 class="group">${group}</h2>
            <div class="figures">${members.map((figure) => html`<${Figure} key=${figure.id} figure=${figure} step=${step} period=${period}>${next[figure.id]}<//>`)}</div>`)}
      <//>
      ${value && html`<${Funnels} me=${me} period=${period} /><${Gaps} period=${period} />`}
    <//>`;
}
